import { readFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { ArrayInfo, StructInfo, type TypeInfo, WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";
import * as engineConstants from "../cpu-reference/constants.ts";
import * as kernelConstants from "../shaders/constants.ts";
import type { Binding, Struct, Structs } from "../shaders/shader.ts";

const SHADER_ROOT = resolve(import.meta.dirname, "../shaders");
const IMPORT = /^#import "(.+)"$/gm;
const RESOURCE = /^var<(?:uniform|storage).*?> (\w+).*/gm;

/** A file's text without its comments. */
function textOf(path: string): string {
  return readFileSync(path, "utf8")
    .replaceAll("\r\n", "\n")
    .replace(/\/\/.*/g, "");
}

/** A file and all that it imports, each once. WGSL's declarations may come in any order. */
function filesOf(path: string, seen = new Set<string>()): Set<string> {
  if (seen.has(path)) return seen;
  seen.add(path);
  for (const [, target] of textOf(path).matchAll(IMPORT)) filesOf(resolve(dirname(path), target), seen);
  return seen;
}

/** What a file adds to every shader that imports it: all but its imports and its resources. */
function bodyOf(path: string): string {
  return textOf(path).replace(IMPORT, "").replace(RESOURCE, "");
}

/** What is a shader's own: the shared constants that it uses, and the resources that it uses, numbered. */
function headerOf(files: string[]): string {
  const source = files.map(bodyOf).join("\n");
  const resources = files.flatMap((file) => [...textOf(file).matchAll(RESOURCE)]);
  const isUsed = (name: string, text = source): boolean => new RegExp(`(?<![.\\w])${name}\\b`).test(text);
  const bindings = resources
    .filter(([, name]) => isUsed(name))
    .map(([line], i) => `@group(0) @binding(${i}) ${line}\n`);
  const constants = Object.entries({ ...engineConstants, ...kernelConstants })
    .filter(([name]) => isUsed(name, source + bindings.join("")))
    .map(([name, value]) => `const ${name} = ${value};\n`);
  return [...constants, ...bindings].join("");
}

/** Drops the white space that means nothing. */
function squeeze(code: string): string {
  return code.replace(/\s+/g, " ").replace(/ ?([{}()[\],;:]) ?/g, "$1");
}

/** Only declarations are reflected: wgsl_reflect cannot parse every statement that WGSL allows. */
function reflect(code: string): WgslReflect {
  return new WgslReflect(code.replace(/^(@(compute|vertex|fragment).*\n)?fn [^]*?^}/gm, ""));
}

function strideOf(type: TypeInfo): number {
  if (type instanceof ArrayInfo) return type.stride;
  const last = type instanceof StructInfo ? type.members.at(-1)?.type : undefined;
  return last instanceof ArrayInfo && last.count === 0 ? last.stride : type.size;
}

function bindingsOf(reflection: WgslReflect): Binding[] {
  return (reflection.getBindGroups()[0] ?? []).map((variable) => {
    const storage = variable.access === "read_write" ? "storage" : "read-only-storage";
    const type = reflection.uniforms.includes(variable) ? "uniform" : storage;
    return { name: variable.name, type, stride: strideOf(variable.type) };
  });
}

function offsetsOf(struct: StructInfo, prefix = "", base = 0): [string, number][] {
  return struct.members.flatMap(({ name, offset, type }): [string, number][] =>
    type instanceof StructInfo ? offsetsOf(type, `${prefix}${name}.`, base + offset) : [[prefix + name, base + offset]],
  );
}

function structsOf(reflection: WgslReflect): Structs {
  const entries = reflection.structs.map((struct): [string, Struct] => [
    struct.name,
    { size: struct.size, offsets: Object.fromEntries(offsetsOf(struct)) },
  ]);
  return Object.fromEntries(entries);
}

/**
 * Importing `x.wgsl` gives its linked `Shader`, and `x.wgsl?structs` the layouts of its structs.
 * So WGSL is the one definition of each layout, and no parser ships with the engine. A file that many
 * shaders import ships once, as `x.wgsl?body`.
 */
export function wgsl(): Plugin {
  return {
    name: "wgsl",
    enforce: "pre",
    load(id) {
      const [path, query] = id.split("?");
      if (!path.endsWith(".wgsl")) return undefined;
      const asModule = (code: string) => ({ code, moduleType: "js" });
      const flags = new URLSearchParams(query);
      const files = [...filesOf(resolve(path))];
      for (const file of files) this.addWatchFile(file);
      if (flags.has("body")) return asModule(`export default ${JSON.stringify(squeeze(bodyOf(path)))};`);
      const header = headerOf(files);
      const reflection = reflect(header + files.map(bodyOf).join("\n"));
      if (flags.has("structs")) return asModule(`export default ${JSON.stringify(structsOf(reflection))};`);

      const name = relative(SHADER_ROOT, path)
        .replaceAll(sep, "/")
        .replace(/\.wgsl$/, "");
      const imports = files.map((file, i) => `import part${i} from ${JSON.stringify(`${normalizePath(file)}?body`)};`);
      const code = [JSON.stringify(squeeze(header)), ...files.map((_, i) => `part${i}`)].join(" + ");
      const bindings = JSON.stringify(bindingsOf(reflection));
      return asModule(
        `${imports.join("\n")}\nexport default { name: "${name}", code: ${code}, bindings: ${bindings} };`,
      );
    },
  };
}

import { readFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import type { Plugin } from "vite";
import { ArrayInfo, StructInfo, type TypeInfo, WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";
import * as engineConstants from "../cpu-reference/constants.ts";
import * as kernelConstants from "../shaders/constants.ts";
import type { Binding, Shader, Struct, Structs } from "../shaders/shader.ts";

const SHADER_ROOT = resolve(import.meta.dirname, "../shaders");
const IMPORT = /^#import "(.+)"$/gm;
const RESOURCE = /^var<(uniform|storage)(?:, (read|read_write))?> (\w+)/gm;

/** A file's text with each `#import` replaced by that file's text, the first time that it is named. */
function expand(path: string, seen: Set<string>): string {
  if (seen.has(path)) return "";
  seen.add(path);
  return readFileSync(path, "utf8")
    .replaceAll("\r\n", "\n")
    .replace(IMPORT, (_line, target: string) => expand(resolve(dirname(path), target), seen));
}

/** Joins imports, drops comments and unused resources, declares shared constants and numbers the bindings. */
function link(path: string, seen: Set<string>): string {
  const source = expand(path, seen).replace(/\/\/.*/g, "");
  const uses = (name: string): number => source.match(new RegExp(`(?<![.\\w])${name}\\b`, "g"))?.length ?? 0;
  const constants = Object.entries({ ...engineConstants, ...kernelConstants })
    .filter(([name]) => uses(name) > 0)
    .map(([name, value]) => `const ${name} = ${value};\n`);
  let binding = 0;
  const numbered = source.replace(new RegExp(`${RESOURCE.source}.*`, "gm"), (line, _space, _access, name: string) =>
    uses(name) > 1 ? `@group(0) @binding(${binding++}) ${line}` : "",
  );
  return constants.join("") + numbered;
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
 * So WGSL is the one definition of each layout, and no parser ships with the engine.
 */
export function wgsl(): Plugin {
  return {
    name: "wgsl",
    enforce: "pre",
    load(id) {
      const [path, query] = id.split("?");
      if (!path.endsWith(".wgsl")) return undefined;
      const files = new Set<string>();
      const linked = link(resolve(path), files);
      const code = linked.replace(/\s*\n\s*/g, "\n");
      for (const file of files) this.addWatchFile(file);
      const reflection = reflect(linked);
      const name = relative(SHADER_ROOT, path)
        .replaceAll(sep, "/")
        .replace(/\.wgsl$/, "");
      const wantsStructs = new URLSearchParams(query).has("structs");
      const value: Structs | Shader = wantsStructs
        ? structsOf(reflection)
        : { name, code, bindings: bindingsOf(reflection) };
      return { code: `export default ${JSON.stringify(value)};`, moduleType: "js" };
    },
  };
}

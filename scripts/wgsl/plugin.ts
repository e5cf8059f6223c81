import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { equationFiles } from "../equations/modules.ts";
import { bindingsOf, reflect, structsOf } from "./reflect.ts";
import { shortener, squeeze } from "./shorten.ts";
import { bodyOf, filesOf, GENERATED, importsOf, resourcesOf, SHADER_ROOT } from "./source.ts";

/** A module that holds one value, and is named by its hash. So equal values ship once. */
const SHARED = "wgsl-value:";

/**
 * Importing `x.wgsl` gives its linked `Shader`, and `x.wgsl?structs` the layouts of the structs that the importer names. So WGSL
 * is the one definition of each layout, and no parser ships with the engine. A build shortens its names.
 * `x.wgsl?source` gives its text and that of its imports, with the names as they are, to go beside a program's own.
 */
export function wgsl(): Plugin {
  let shorten = (code: string): string => code;
  const values = new Map<string, string>();
  return {
    name: "wgsl",
    enforce: "pre",
    configResolved({ command }) {
      if (command === "build") shorten = shortener();
    },
    resolveId(id, importer) {
      if (id.endsWith(".wgsl?structs")) {
        const names = new Set(readFileSync(importer!.split("?")[0], "utf8").match(/(?<=")(scree_)?[A-Z]\w+(?=")/g));
        return `${normalizePath(resolve(dirname(importer!), id))}=${[...names].join()}`;
      }
      return id.startsWith(SHARED) ? `\0${id}` : id.startsWith(normalizePath(GENERATED)) ? id : undefined;
    },
    load(id) {
      if (id.startsWith(`\0${SHARED}`)) return `export default ${values.get(id.slice(1))};`;
      const [path, query] = id.split("?");
      if (!path.endsWith(".wgsl")) return undefined;
      const files = [...filesOf(resolve(path))];
      for (const file of files.flatMap((one) => (one.startsWith(GENERATED) ? equationFiles() : one)))
        this.addWatchFile(file);
      const imports: string[] = [];
      const imported = (from: string): string =>
        `part${imports.push(`import part${imports.length + 1} from ${JSON.stringify(from)};`)}`;
      const shared = (value: unknown): string => {
        const json = JSON.stringify(value);
        const name = SHARED + hash("sha1", json);
        values.set(name, json);
        return imported(name);
      };
      const exporting = (value: string) => ({
        code: [...imports, `export default ${value};`].join("\n"),
        moduleType: "js",
      });

      const flags = new URLSearchParams(query);
      const partOf = (file: string): string => imported(`${normalizePath(file)}?part`);
      if (flags.has("part"))
        return exporting(
          `[${[JSON.stringify(squeeze(shorten(bodyOf(path)))), ...importsOf(resolve(path)).map(partOf)].join()}]`,
        );
      if (flags.has("source")) return exporting(JSON.stringify(squeeze(files.map(bodyOf).join("\n"))));
      const reflection = reflect(files);
      if (flags.has("structs")) {
        // A list of edits is named after them.
        const names = flags
          .get("structs")!
          .split(",")
          .flatMap((name) => [name, `${name}s`]);
        const members = Object.entries(structsOf(reflection))
          .filter(([name]) => names.includes(name))
          .map(([name, struct]) => `${name}: ${shared(struct)}`);
        return exporting(`{ ${members.join()} }`);
      }
      const resources = resourcesOf(files).map((line) => squeeze(shorten(line)));
      const bindings = bindingsOf(reflection).map((binding, i) => shared([...binding, resources[i]]));
      const name = relative(SHADER_ROOT, path).replaceAll(sep, "/").slice(0, -".wgsl".length);
      imports.push(`import { link } from ${JSON.stringify(normalizePath(join(SHADER_ROOT, "shader.ts")))};`);
      return exporting(`/* @__PURE__ */ link("${name}", ${[partOf(path), ...bindings].join()})`);
    },
  };
}

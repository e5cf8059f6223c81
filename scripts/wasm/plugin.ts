import { hash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Plugin } from "vite";
import { assemblyScript } from "../equations/forms.ts";
import { equationFiles } from "../equations/modules.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const ID = "virtual:hot-loops/";
/** With a memory base, the optimiser would no longer fold the offsets of fields into loads and stores. */
const OPTIONS =
  "-O3 --runPasses reorder-locals,reorder-functions-by-name --noAssert --runtime stub --enable simd --importMemory --noExportMemory --disableWarning 112 --use abort=";

/** Of the engine's TypeScript, AssemblyScript sees the const enums and the constants that are numbers. */
const numbersOf = (source: string): string =>
  (source.match(/^export const (enum [^]*?^\}|[A-Z_\d]+ = [^;{"]*;)/gm) ?? [])
    .map((line) => `@lazy ${line}`)
    .join("\n");

/** The files of `assembly/`, and what they import from outside it, by their paths from the root. */
function sourcesOf(): Map<string, string> {
  const sources = new Map<string, string>();
  const add = (path: string, filter = (source: string) => source): string => {
    const source = filter(readFileSync(path, "utf8"));
    // AssemblyScript adds the extension itself.
    sources.set(relative(ROOT, path), source.replaceAll('.ts";', '";'));
    return source;
  };
  for (const file of readdirSync(join(ROOT, "assembly"), { recursive: true, encoding: "utf8" })) {
    if (!file.endsWith(".ts")) continue;
    const path = join(ROOT, "assembly", file);
    for (const [, from] of add(path).matchAll(/from "(.*\/(?:model|cpu-reference)\/.*)"/g))
      add(resolve(path, "..", from), numbersOf);
  }
  return sources;
}

async function compile(entry: string, sources: Map<string, string>): Promise<Uint8Array> {
  const asc = await import("assemblyscript/asc");
  let binary = new Uint8Array();
  // Names let a profiler tell the loops apart.
  const extra = process.env.SCREE_WASM_NAMES ? ["--debug"] : [];
  const { error } = await asc.main([entry, "-o", "out.wasm", ...OPTIONS.split(" "), ...extra], {
    stderr: process.stderr,
    readFile: (name) => sources.get(relative(ROOT, resolve(ROOT, name))) ?? null,
    writeFile: (_name, contents) => void (binary = new Uint8Array(contents as Uint8Array)),
    listFiles: () => [],
  });
  if (error) throw new Error("assembly/ does not compile; the messages above say why.");
  return binary;
}

/** Importing `virtual:hot-loops/x` gives what `assembly/x.ts` compiles to. That takes seconds, so it is kept in `.cache/wasm`. */
export function hotLoops(): Plugin {
  return {
    name: "hot-loops",
    resolveId: (id) => (id.startsWith(ID) ? `\0${id}` : undefined),
    async load(id) {
      if (!id.startsWith(`\0${ID}`)) return undefined;
      const entry = `assembly/${id.slice(ID.length + 1)}.ts`;
      const sources = sourcesOf();
      for (const file of [...sources.keys(), ...equationFiles()]) this.addWatchFile(resolve(ROOT, file));
      if (entry === "assembly/index.ts") sources.set("assembly/equations.ts", assemblyScript());
      const { version } = JSON.parse(readFileSync(join(ROOT, "node_modules/assemblyscript/package.json"), "utf8"));
      const key = hash("sha1", JSON.stringify([entry, ...sources, OPTIONS, version, process.env.SCREE_WASM_NAMES]));
      const path = join(ROOT, ".cache/wasm", `${key}.wasm`);
      if (!existsSync(path)) {
        mkdirSync(join(path, ".."), { recursive: true });
        writeFileSync(`${path}.${process.pid}`, await compile(entry, sources));
        renameSync(`${path}.${process.pid}`, path);
      }
      // Gzipped, hex is a sixth smaller than base64.
      return `export default ${JSON.stringify(readFileSync(path, "hex"))};`;
    },
  };
}

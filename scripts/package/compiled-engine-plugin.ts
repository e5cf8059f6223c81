import { readdirSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { build, normalizePath, type Plugin } from "vite";
import { equations } from "../equations/forms.ts";
import { hotLoops } from "../wasm/plugin.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const FOLDERS = ["cpu-reference", "model"];
const OUTPUT = join(ROOT, ".cache/engine");

let compiled: Promise<unknown> | undefined;

function compile(): Promise<unknown> {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
  );
  const entry = Object.fromEntries(
    files.filter((file) => /(?<!\.d)\.ts$/.test(file)).map((file) => [file.slice(0, -".ts".length), join(ROOT, file)]),
  );
  return build({
    configFile: false,
    logLevel: "warn",
    oxc: false,
    plugins: [hotLoops(), equations()],
    build: { outDir: OUTPUT, emptyOutDir: true, minify: false, sourcemap: true, lib: { entry, formats: ["es"] } },
  });
}

/**
 * Has tests import the CPU engine as it ships: compiled by the bundler, and loaded by Node itself.
 * In vitest's own module runner every constant is a getter, and a step takes ten times as long.
 */
export function compiledEngine(): Plugin {
  return {
    name: "compiled-engine",
    enforce: "pre",
    apply: (_config, { mode }) => mode === "test",
    config: () => ({ test: { server: { deps: { external: [/\.cache\/engine\//] } } } }),
    async resolveId(source, importer) {
      const path = importer && source.endsWith(".ts") ? relative(ROOT, resolve(dirname(importer), source)) : "";
      if (!FOLDERS.includes(path.split(sep)[0]!)) return undefined;
      await (compiled ??= compile());
      return normalizePath(join(OUTPUT, path.replace(/\.ts$/, ".js")));
    },
  };
}

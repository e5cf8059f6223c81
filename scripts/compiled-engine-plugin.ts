import { readdirSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { build, normalizePath, type Plugin } from "vite";

const SOURCE = resolve(import.meta.dirname, "../cpu-reference");
const OUTPUT = resolve(import.meta.dirname, "../.cache/cpu-reference");

let compiled: Promise<unknown> | undefined;

function compile(): Promise<unknown> {
  const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  const entry = Object.fromEntries(files.map((file) => [file.slice(0, -".ts".length), join(SOURCE, file)]));
  return build({
    configFile: false,
    logLevel: "warn",
    oxc: false,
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
    config: () => ({ test: { server: { deps: { external: [/\.cache\/cpu-reference\//] } } } }),
    async resolveId(source, importer) {
      const path = importer && source.endsWith(".ts") ? relative(SOURCE, resolve(dirname(importer), source)) : "..";
      if (path.startsWith("..")) return undefined;
      await (compiled ??= compile());
      return normalizePath(join(OUTPUT, path.replace(/\.ts$/, ".js")));
    },
  };
}

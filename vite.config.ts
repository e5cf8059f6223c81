import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { equations } from "./scripts/equations/forms.ts";
import { compiledEngine } from "./scripts/package/compiled-engine-plugin.ts";
import { ENTRIES } from "./scripts/package/entries.js";
import { hotLoops } from "./scripts/wasm/plugin.ts";
import { wgsl } from "./scripts/wgsl/plugin.ts";

const fromRoot = (path: string): string => resolve(import.meta.dirname, path);

const entry = Object.fromEntries(ENTRIES.map(({ file, source }) => [file, fromRoot(source)]));

export default defineConfig(({ command }) => ({
  plugins: [wgsl(), hotLoops(), equations(), compiledEngine()],
  // Left to compile TypeScript itself, the bundler inlines const enums across files. That makes the
  // CPU engine's field offsets constants, and doubles its speed.
  oxc: command === "build" ? false : undefined,
  worker: { format: "es", plugins: () => [wgsl(), hotLoops(), equations()] },
  resolve: {
    // Demos, scenes, benchmarks and tests import the engine as its users do.
    alias: ENTRIES.map(({ name, file }) => ({ find: new RegExp(`^${name}$`), replacement: entry[file] })),
  },
  build: {
    target: "es2023",
    minify: false,
    // The libraries are bundled, so that the package loads with no bundler. Their licences go with it.
    license: { fileName: "LICENSES.md" },
    // As an entry of its own, the GPU back end shares no chunk with the CPU engine, which it would then load.
    lib: { entry: { ...entry, "gpu-backend": fromRoot("src/gpu/gpu-backend.ts") }, formats: ["es"] },
    // A constant that is imported is loaded and checked at each use, even in optimised code.
    rolldownOptions: {
      external: ["webgpu"],
      optimization: { inlineConst: { mode: "all", pass: 3 } },
      checks: { ineffectiveDynamicImport: false, pluginTimings: false },
    },
  },
  test: {
    // Test files share their worker's device, and with it the compiled pipelines.
    isolate: false,
    maxWorkers: Math.min(availableParallelism(), 4),
    // Not measures of speed: these only end a test that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.ts"], exclude: ["test/long/**"] } },
      {
        extends: true,
        test: {
          name: "long",
          include: ["test/long/**/*.test.ts", "test/**/*.property.test.ts"],
          env: { SCREE_LONG: "1" },
          testTimeout: 3_600_000,
        },
      },
    ],
  },
}));

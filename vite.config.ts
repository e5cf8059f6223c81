import { resolve } from "node:path";
import { defineConfig } from "vite";
import { wgsl } from "./scripts/wgsl-plugin.ts";

const fromRoot = (path: string): string => resolve(import.meta.dirname, path);

const entry = {
  index: fromRoot("src/index.ts"),
  render: fromRoot("src/render/index.ts"),
  node: fromRoot("src/node.ts"),
};

export default defineConfig({
  plugins: [wgsl()],
  // Left to itself, the bundler compiles TypeScript and inlines const enums across files.
  oxc: false,
  resolve: {
    // Demos, scenes, benchmarks and tests import the engine as its users do.
    alias: [
      { find: /^scree2d$/, replacement: entry.index },
      { find: "scree2d/render", replacement: entry.render },
      { find: "scree2d/node", replacement: entry.node },
    ],
  },
  build: {
    target: "es2023",
    minify: false,
    lib: { entry, formats: ["es"] },
    rolldownOptions: { external: ["webgpu"] },
  },
});

// Builds the demos into a static site, and with --serve serves it.

import { join, relative } from "node:path";
import { ensurePackages } from "./setup/packages.js";
import { CACHE, ROOT } from "./setup/shell.js";

const PAGES = ["index", "compare", "integrations/pixi", "integrations/three", "integrations/worker"];

ensurePackages();
const { build, preview } = await import("vite");

const serves = process.argv.includes("--serve");
const outDir = serves ? join(CACHE, "demos") : join(ROOT, "build", "demos");
// They are served bundled too, because the CPU engine runs at half speed as loose modules.
const config = {
  configFile: join(ROOT, "vite.config.ts"),
  root: join(ROOT, "demos"),
  base: "./",
  logLevel: "warn",
  build: {
    lib: false,
    outDir,
    emptyOutDir: true,
    minify: true,
    chunkSizeWarningLimit: 4000,
    rolldownOptions: { input: PAGES.map((page) => join(ROOT, "demos", `${page}.html`)), external: ["box2d3-wasm"] },
  },
};
await build(config);
if (serves) {
  const server = await preview({ ...config, preview: { port: Number(process.env.PORT ?? 5173) } });
  console.log(`The demos are at ${server.resolvedUrls.local[0]}`);
} else {
  console.log(`Wrote ${relative(ROOT, outDir)}. Any static host can serve it, from any path, with no special headers.`);
}

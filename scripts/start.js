import { join } from "node:path";
import { ensurePackages } from "./setup/packages.js";
import { CACHE, ROOT } from "./setup/shell.js";

ensurePackages();
const { build, preview } = await import("vite");

// The demos are served bundled, because the CPU engine runs at half speed as loose modules.
const config = {
  configFile: join(ROOT, "vite.config.ts"),
  root: join(ROOT, "demos"),
  base: "./",
  logLevel: "warn",
  build: {
    lib: false,
    outDir: join(CACHE, "demos"),
    emptyOutDir: true,
    chunkSizeWarningLimit: 4000,
    rolldownOptions: {
      input: ["index.html", "compare.html"].map((page) => join(ROOT, "demos", page)),
      external: ["box2d3-wasm"],
    },
  },
};
await build(config);
const server = await preview({ ...config, preview: { port: Number(process.env.PORT ?? 5173) } });
console.log(`The demos are at ${server.resolvedUrls.local[0]}`);

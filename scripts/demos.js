// Builds the demos into a static site, and with --serve serves it. Only with --peers does serving install the
// other engines for the comparison page.

import { join, relative } from "node:path";
import { ensurePackages, hasPackages, PEER_IMPORTS } from "./setup/packages.js";
import { CACHE, ROOT } from "./setup/shell.js";

const PAGES = ["index", "compare", "integrations/pixi", "integrations/three", "integrations/worker"];

const serves = process.argv.includes("--serve");
const hasPeers = !serves || process.argv.includes("--peers") || hasPackages("peers");
ensurePackages("demos", ...(hasPeers ? ["peers"] : []));
const { build, preview } = await import("vite");

const outDir = serves ? join(CACHE, "demos") : join(ROOT, "build", "demos");
// They are served bundled too, because the CPU engine runs at half speed as loose modules.
const config = {
  configFile: join(ROOT, "vite.config.ts"),
  root: join(ROOT, "demos"),
  base: "./",
  logLevel: "warn",
  define: { "import.meta.env.LACKS_PEERS": !hasPeers },
  build: {
    lib: false,
    outDir,
    emptyOutDir: true,
    minify: true,
    chunkSizeWarningLimit: 4000,
    rolldownOptions: {
      input: PAGES.map((page) => join(ROOT, "demos", `${page}.html`)),
      external: [hasPeers ? "box2d3-wasm" : PEER_IMPORTS],
    },
  },
};
await build(config);
if (serves) {
  const server = await preview({ ...config, preview: { port: Number(process.env.PORT ?? 5173) } });
  console.log(`The demos are at ${server.resolvedUrls.local[0]}`);
} else {
  console.log(`Wrote ${relative(ROOT, outDir)}. Any static host can serve it, from any path, with no special headers.`);
}

// Builds the site, and with --serve serves it. --out names its folder, and --quick leaves out the manual and the package.

import { writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ensurePackages } from "./setup/packages.js";
import { CACHE, fail, ROOT, run, toolCommand } from "./setup/shell.js";

/** Box2D 3 has SIMD only on a page that is cross-origin isolated. Nothing else needs these. */
const HEADERS = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

const { serve, quick, out } = parseArgs({ strict: false, options: { out: { type: "string" } } }).values;
const outDir = out ? resolve(out) : serve ? join(CACHE, "demos") : join(ROOT, "build", "demos");
ensurePackages("demos", "peers");
const { build, preview } = await import("vite");

// It is served bundled too, because the CPU engine runs at half speed as loose modules.
const config = { configFile: join(ROOT, "scripts/site/vite.config.ts"), logLevel: "warn", build: { outDir } };
await build(config);
if (!quick) {
  if (run(...toolCommand("vitepress", ["build", "docs", "--outDir", join(outDir, "manual")])) !== 0)
    fail("The manual did not build.");
  await (await import("./site/pack.js")).packTo(join(outDir, "scree2d.tgz"));
}
// Netlify and Cloudflare Pages read this file.
const lines = Object.entries(HEADERS).map(([name, value]) => `  ${name}: ${value}\n`);
writeFileSync(join(outDir, "_headers"), `/*\n${lines.join("")}`);

if (serve) {
  const server = await preview({ ...config, preview: { port: Number(process.env.PORT ?? 5173), headers: HEADERS } });
  console.log(`The site is at ${server.resolvedUrls.local[0]}`);
} else {
  console.log(`Wrote ${relative(ROOT, outDir)}. Any static host can serve it, from any path.`);
}

import { join, relative } from "node:path";
import { ensureAdapter } from "./setup/adapter.js";
import { ensurePackages, PEER_IMPORTS } from "./setup/packages.js";
import { CACHE, ROOT, run } from "./setup/shell.js";

ensurePackages("peers", "runtimes");
const { build } = await import("vite");

/** Bundles a program, with the engine and its shaders, into one file for Node. Returns its path. */
async function bundle(entry, outDir, fileName) {
  await build({
    root: ROOT,
    logLevel: "warn",
    ssr: { noExternal: true },
    build: {
      lib: false,
      license: false,
      ssr: entry,
      outDir,
      emptyOutDir: false,
      rolldownOptions: { external: [PEER_IMPORTS], output: { entryFileNames: fileName, codeSplitting: false } },
    },
  });
  return join(outDir, fileName);
}

const args = process.argv.slice(2);
if (args[0] === "--bundle") {
  const path = relative(ROOT, await bundle("bench/standalone.ts", join(ROOT, "build"), "scree-bench.mjs"));
  console.log(`Wrote ${path}. Copy it to a folder where \`npm install webgpu\` has run, and run it with Node.`);
} else {
  const env = await ensureAdapter();
  process.exit(run(process.execPath, ["--expose-gc", await bundle("bench/main.ts", CACHE, "bench.mjs"), ...args], env));
}

import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { ENTRIES } from "./package/entries.js";
import { ensureAdapter } from "./setup/adapter.js";
import { ensurePackages, PEER_IMPORTS } from "./setup/packages.js";
import { announce, CACHE, ROOT, run } from "./setup/shell.js";

ensurePackages("peers", "runtimes");
const { build } = await import("vite");

/** Bundles a program, with the engine and its shaders, into one file for Node. Returns its path. */
async function bundle(entry, outDir, fileName, alias = []) {
  await build({
    root: ROOT,
    logLevel: "warn",
    resolve: { alias },
    ssr: { noExternal: true },
    build: {
      lib: false,
      license: false,
      ssr: entry,
      outDir,
      emptyOutDir: false,
      rolldownOptions: {
        external: [PEER_IMPORTS],
        shimMissingExports: alias.length > 0,
        output: { entryFileNames: fileName, codeSplitting: false },
      },
    },
  });
  return join(outDir, fileName);
}

/** Builds the package of another commit, and bundles the present cases against that. */
async function bundleEarlier(revision) {
  const git = (args, env) =>
    execFileSync("git", args, { cwd: ROOT, encoding: "utf8", env: { ...process.env, ...env } });
  const commit = git(["rev-parse", "--verify", "--end-of-options", `${revision}^{commit}`]).trim();
  const folder = join(CACHE, "commits", commit);
  if (!existsSync(join(folder, "dist/index.js"))) {
    mkdirSync(folder, { recursive: true });
    // With an index of its own, this leaves the checkout alone.
    git(["--work-tree", folder, "read-tree", "--reset", "-u", commit], { GIT_INDEX_FILE: `${folder}.index` });
    announce(`Installing and building commit ${revision} in ${relative(ROOT, folder)}.`);
    execSync("npm ci --include=dev --ignore-scripts && npm run build", { cwd: folder, stdio: "inherit" });
  }
  const alias = ENTRIES.map(({ name, file }) => ({
    find: new RegExp(`^${name}$`),
    replacement: join(folder, `dist/${file}.js`),
  }));
  return bundle("bench/subject.ts", folder, "subject.mjs", alias);
}

const args = process.argv.slice(2);
if (args[0] === "--bundle") {
  const path = relative(ROOT, await bundle("bench/standalone.ts", join(ROOT, "build"), "scree-bench.mjs"));
  console.log(`Wrote ${path}. Copy it to a folder where \`npm install webgpu\` has run, and run it with Node.`);
} else {
  const env = { ...(await ensureAdapter()) };
  const { commit } = parseArgs({ args, strict: false, options: { commit: { type: "string" } } }).values;
  if (commit) env.SCREE_EARLIER_BENCH = await bundleEarlier(commit);
  process.exit(run(process.execPath, ["--expose-gc", await bundle("bench/main.ts", CACHE, "bench.mjs"), ...args], env));
}

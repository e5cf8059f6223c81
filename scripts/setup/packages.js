// The root package has only what a build needs, since an install from a git URL fetches all of that. The rest are
// sets in `tools/`, each with its own lock file. A command installs those that it needs, and links their packages
// into the root's `node_modules`, where every import finds them.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { announce, fail, readJson, ROOT } from "./shell.js";

const folderOf = (set) => join(ROOT, "tools", set);
const namesIn = (folder) => Object.keys(readJson(folder, "package.json").devDependencies);

/** Matches an import of any other physics engine. */
export const PEER_IMPORTS = new RegExp(`^(${namesIn(folderOf("peers")).join("|")})(/|$)`);

/** Whether each package of a folder is there at its locked version. */
function isInstalled(folder) {
  const { packages } = readJson(folder, "package-lock.json");
  return namesIn(folder).every((name) => {
    const manifest = join(folder, "node_modules", name, "package.json");
    return existsSync(manifest) && readJson(manifest).version === packages[`node_modules/${name}`].version;
  });
}

function install(folder) {
  if (isInstalled(folder)) return;
  const where = relative(ROOT, join(folder, "package.json"));
  announce(`Installing the npm packages of ${where}.`);
  // On Windows npm is a batch file, which only a shell can start.
  const { status } = spawnSync("npm ci --include=dev", { cwd: folder, stdio: "inherit", shell: true });
  if (status !== 0) fail(`\`npm ci\` failed for ${where}; its output above says why.`);
}

function link(folder, name) {
  const target = realpathSync(join(folder, "node_modules", name));
  const path = join(ROOT, "node_modules", name);
  if (existsSync(path) && realpathSync(path) === target) return;
  rmSync(path, { recursive: true, force: true });
  mkdirSync(dirname(path), { recursive: true });
  // Windows makes a junction without special rights.
  symlinkSync(target, path, "junction");
}

/** Whether a set of `tools/` is installed already. */
export const hasPackages = (set) => isInstalled(folderOf(set));

/** Installs the root's packages and those of some sets of `tools/`, unless they are there. */
export function ensurePackages(...sets) {
  install(ROOT);
  for (const folder of sets.map(folderOf)) {
    install(folder);
    for (const name of namesIn(folder)) link(folder, name);
  }
}

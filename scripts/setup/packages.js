import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { announce, fail, ROOT, run } from "./shell.js";

const readJson = (...path) => JSON.parse(readFileSync(join(ROOT, ...path), "utf8"));

/** Installs the development packages unless each is there at its locked version. */
export function ensurePackages() {
  const { packages } = readJson("package-lock.json");
  const isInstalled = (name) =>
    existsSync(join(ROOT, "node_modules", name, "package.json")) &&
    readJson("node_modules", name, "package.json").version === packages[`node_modules/${name}`].version;
  if (Object.keys(packages[""].devDependencies).every(isInstalled)) return;
  announce("Installing the npm packages.");
  if (run("npm", ["ci", "--include=dev"]) !== 0) fail("`npm ci` failed; its output above says why.");
}

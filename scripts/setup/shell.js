import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
export const CACHE = join(ROOT, ".cache");

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Runs a program in the project's root, showing its output. Returns its exit status. */
export function run(command, args, env = {}) {
  return spawnSync(command, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } }).status ?? 1;
}

/** The command and arguments that start a package's program. On Windows the shims in `.bin` need a shell. */
export function toolCommand(name, args, project = ROOT) {
  const folder = join(project, "node_modules", name);
  const { bin } = readJson(folder, "package.json");
  const [file] = typeof bin === "string" ? [bin] : Object.values(bin);
  return file.endsWith(".exe") ? [join(folder, file), args] : [process.execPath, [join(folder, file), ...args]];
}

export function findOnPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export function announce(message) {
  console.log(`[set-up] ${message}`);
}

export function fail(message) {
  console.error(`[set-up] ${message}`);
  process.exit(1);
}

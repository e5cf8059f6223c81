import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildPackage } from "../package/build.js";
import { CACHE, fail, readJson, ROOT } from "../setup/shell.js";

/** Writes the file that `npm pack` would, and leaves `dist/` alone. */
export async function packTo(path) {
  const folder = mkdtempSync(join(CACHE, "pack-"));
  await buildPackage(join(folder, "dist"));
  const { scripts: _scripts, ...manifest } = readJson(ROOT, "package.json");
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, undefined, 2));
  for (const file of ["README.md", "LICENSE"]) copyFileSync(join(ROOT, file), join(folder, file));
  const { status, stderr } = spawnSync("npm pack", { cwd: folder, shell: true, encoding: "utf8" });
  if (status !== 0) fail(`\`npm pack\` failed: ${stderr}`);
  copyFileSync(join(folder, `${manifest.name}-${manifest.version}.tgz`), path);
  rmSync(folder, { recursive: true });
}

import { join } from "node:path";
import { build } from "vite";
import { ROOT } from "../setup/shell.js";
import { shortenMembers } from "./shorten-members.js";
import { writeTypes } from "./types.js";

/** Writes the package's code and types to a folder. */
export async function buildPackage(outDir) {
  // svgpath is CommonJS, which a user's bundler cannot shake out of a file. It can leave out a whole file.
  const groups = [
    { name: "polygon", test: /shapes[\\/](polygon|chain)\.ts/, priority: 1 },
    { name: "path-shapes", test: /shapes[\\/]path\.ts/ },
  ];
  // As an entry the CPU engine gets a file of its own, which a program that runs on the GPU need not load.
  const entry = { "cpu-world": join(ROOT, "src/world/create-cpu-world.ts") };
  await build({
    root: ROOT,
    logLevel: "warn",
    build: { outDir, emptyOutDir: true, lib: { entry }, rolldownOptions: { output: { codeSplitting: { groups } } } },
  });
  writeTypes(outDir);
  shortenMembers(outDir);
}

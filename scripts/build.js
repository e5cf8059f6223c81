// Writes the package to dist/. With --reference, also writes docs/api.md from its types.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { referenceOf } from "./package/reference.js";
import { writeTypes } from "./package/types.js";
import { ROOT } from "./setup/shell.js";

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
  build: { lib: { entry }, rolldownOptions: { output: { codeSplitting: { groups } } } },
});
writeTypes(join(ROOT, "dist"));
if (process.argv.includes("--reference")) writeFileSync(join(ROOT, "docs/api.md"), referenceOf(join(ROOT, "dist")));

// Writes the package to dist/. With --reference, also writes docs/api.md from its types.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { referenceOf } from "./package/reference.js";
import { writeTypes } from "./package/types.js";
import { ROOT } from "./setup/shell.js";

await build({ root: ROOT, logLevel: "warn" });
writeTypes(join(ROOT, "dist"));
if (process.argv.includes("--reference")) writeFileSync(join(ROOT, "docs/api.md"), referenceOf(join(ROOT, "dist")));

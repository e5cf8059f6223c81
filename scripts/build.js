// Writes the package to dist/. With --reference, also writes docs/api.md from its types.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildPackage } from "./package/build.js";
import { referenceOf } from "./package/reference.js";
import { ROOT } from "./setup/shell.js";

await buildPackage(join(ROOT, "dist"));
if (process.argv.includes("--reference")) writeFileSync(join(ROOT, "docs/api.md"), referenceOf(join(ROOT, "dist")));

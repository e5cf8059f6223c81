// Runs the linter, the formatter or the type checker: the package that the first argument names.

import { delimiter, join } from "node:path";
import { ensurePackages } from "./setup/packages.js";
import { ROOT, run, toolCommand } from "./setup/shell.js";

const [name, ...args] = process.argv.slice(2);
// All but the formatter read the types of everything that the project imports.
ensurePackages("checks", ...(name === "oxfmt" ? [] : ["demos", "peers", "runtimes"]));
// The linter looks for its type checker on the path.
const PATH = [join(ROOT, "tools/checks/node_modules/.bin"), process.env.PATH].join(delimiter);
process.exit(run(...toolCommand(name, args), { PATH }));

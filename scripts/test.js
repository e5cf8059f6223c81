import { ensureAdapter } from "./setup/adapter.js";
import { ensureChromium } from "./setup/chromium.js";
import { ensurePackages } from "./setup/packages.js";
import { run, toolCommand } from "./setup/shell.js";

const args = process.argv.slice(2);
const project = args.includes("--long") ? "long" : "quick";
const rest = args.filter((arg) => arg !== "--long");

ensurePackages("checks", "demos", "peers", "runtimes", ...(project === "long" ? ["corpus"] : []));
const env = {
  CHROMIUM_PATH: await ensureChromium(),
  ...(await ensureAdapter()),
  // Test files already run side by side, and on small worlds lavapipe's own threads only add latency.
  LP_NUM_THREADS: process.env.LP_NUM_THREADS ?? "0",
};
process.exit(run(...toolCommand("vitest", ["run", "--project", project, ...rest]), env));

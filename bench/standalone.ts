import { CHECKS } from "../checks/all.ts";
import { runCommand } from "./cli.ts";

await runCommand(CHECKS, "scree-bench.json");

import { runCommand } from "./cli.ts";

await runCommand([]);

import { exec, execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { build } from "vite";
import { toolCommand } from "../../scripts/setup/shell.js";

/** Bundles a program with the engine, as a release is built, and returns the file's path. */
export async function bundle(entry, name) {
  const output = { entryFileNames: `${name}.mjs`, codeSplitting: false };
  const settings = {
    lib: false,
    license: false,
    ssr: entry,
    outDir: ".cache/programs",
    emptyOutDir: false,
    rolldownOptions: { output },
  };
  await build({ mode: "production", logLevel: "error", ssr: { noExternal: true }, build: settings });
  return resolve(`.cache/programs/${name}.mjs`);
}

async function printedBy(running) {
  try {
    return (await running).stdout.trim();
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** What a program prints. It rejects, with all that was printed, if the program fails. */
export const outputOf = (command, args, options = {}) =>
  printedBy(promisify(execFile)(command, args, { maxBuffer: 1 << 26, ...options }));

/** The same for the program of an npm package: one of this project, or of `options.project`. */
export const outputOfTool = (name, args, options = {}) =>
  outputOf(...toolCommand(name, args, options.project), options);

/** The same for npm, which on Windows only a shell can start. Every shell knows double quotes. */
export const outputOfNpm = (args, options = {}) =>
  printedBy(promisify(exec)(`npm ${args.map((arg) => `"${arg}"`).join(" ")}`, options));

import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { build } from "vite";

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

/** What a program prints. It rejects, with all that was printed, if the program fails. */
export async function outputOf(command, args, options = {}) {
  try {
    return (await promisify(execFile)(command, args, { maxBuffer: 1 << 26, ...options })).stdout.trim();
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

export const toolPath = (name) => resolve("node_modules/.bin", name);

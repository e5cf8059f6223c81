import { build } from "vite";

/** Bundles a TypeScript program, with the engine and its shaders, into one file for Node. */
export async function bundle(entry, outDir, fileName, external = []) {
  await build({
    logLevel: "warn",
    ssr: { noExternal: true },
    build: {
      lib: false,
      ssr: entry,
      outDir,
      emptyOutDir: false,
      rolldownOptions: { external, output: { entryFileNames: fileName, codeSplitting: false } },
    },
  });
}

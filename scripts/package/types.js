import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { CACHE, fail, ROOT, run, toolCommand } from "../setup/shell.js";
import { ENTRIES } from "./entries.js";

/** Builds may run side by side. */
const DECLARATIONS = join(CACHE, `types-${process.pid}`);

/** These merge with the real types where a program has them, and stand in for them where it has not. */
const PRELUDE = `/// <reference lib="esnext.disposable" />

declare global {
    interface CanvasRenderingContext2D {}
    interface GPUBuffer {}
    interface GPUDevice {}
    interface GPURenderPassEncoder {}
    interface GPUTexture {}
    interface HTMLCanvasElement {}
    interface HTMLImageElement {}
    interface ImageBitmap {}
    interface ImageData {}
    interface OffscreenCanvas {}
    interface OffscreenCanvasRenderingContext2D {}
}

type GPUTextureFormat = GPUTexture extends { format: infer Format } ? Format : string;

`;

/** All that the entries export, and what that refers to, as one file with nothing internal. */
function rollUp(path) {
  const all = join(DECLARATIONS, "all.d.ts");
  writeFileSync(all, ENTRIES.map(({ source }) => `export * from "./${source}";\n`).join(""));
  const compilerOptions = { lib: ["ESNext", "DOM"], module: "Preserve", types: ["@webgpu/types"], skipLibCheck: true };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: join(ROOT, "package.json"),
    configObject: {
      projectFolder: ROOT,
      mainEntryPointFilePath: all,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [all] } },
      dtsRollup: { enabled: true, untrimmedFilePath: path },
    },
  });
  const messageCallback = (message) => (message.handled = message.logLevel !== "error");
  if (!Extractor.invoke(config, { localBuild: true, messageCallback }).succeeded) fail("The types did not roll up.");
  // The tool renames what shadows a global, such as the DOM's `Body`, and editors would show those names.
  const text = readFileSync(path, "utf8")
    .replace(/^export \{ \w+_2 as \w+ \}\n/gm, "")
    .replace(/^(declare \w+ \w+_2)/gm, "export $1")
    .replace(/_2\b/g, "");
  writeFileSync(path, PRELUDE + text);
}

/** Writes `types.d.ts`, and for each entry a file that exports its share of that. */
export function writeTypes(folder) {
  if (run(...toolCommand("typescript", ["-p", "tsconfig.build.json", "--outDir", DECLARATIONS])) !== 0)
    fail("The source does not type-check.");
  rollUp(join(folder, "types.d.ts"));
  for (const { file, source } of ENTRIES) {
    const text = readFileSync(join(DECLARATIONS, source.replace(/ts$/, "d.ts")), "utf8");
    const shares = text
      .replace(/^(\/\*\*.*\n)?export declare function (\w+).*$/gm, 'export { $2 } from "";')
      .replace(/from "[^"]*"/g, 'from "./types.js"');
    writeFileSync(join(folder, `${file}.d.ts`), shares);
  }
  rmSync(DECLARATIONS, { recursive: true });
}

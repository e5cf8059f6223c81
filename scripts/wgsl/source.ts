// Reads WGSL files, and follows their `#import` lines.

import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import * as engineConstants from "../../model/constants.ts";
import * as particleConstants from "../../model/particles/constants.ts";
import * as kernelConstants from "../../shaders/constants.ts";
import { wgslOf } from "../equations/forms.ts";

export const SHADER_ROOT = resolve(import.meta.dirname, "../../shaders");
/** No such folder exists. Its files are what `#import { name }` asks for: the WGSL form of that name in `equations/`. */
export const GENERATED = join(SHADER_ROOT, "equations");
const IMPORT = /^#import (?:"(.+)"|\{ (.+) \})$/gm;
const RESOURCE = /^var(?:<(?:uniform|storage).*?>)? (\w+).*/gm;
const CONSTANTS: Readonly<Partial<Record<string, number>>> = {
  ...engineConstants,
  ...particleConstants,
  ...kernelConstants,
};

/** A file's text without its comments, and with the values of the shared constants in place of their names. */
export function textOf(path: string): string {
  return (dirname(path) === GENERATED ? wgslOf(basename(path, ".wgsl")) : readFileSync(path, "utf8"))
    .replaceAll("\r\n", "\n")
    .replace(/\/\/.*/g, "")
    .replace(/\b[A-Z][A-Z_]+\b/g, (name) => String(CONSTANTS[name] ?? name));
}

export const importsOf = (path: string): string[] =>
  [...textOf(path).matchAll(IMPORT)].flatMap(([, target, names]) =>
    target ? resolve(dirname(path), target) : names.split(", ").map((name) => join(GENERATED, `${name}.wgsl`)),
  );

/** A file and all that it imports, each once. WGSL's declarations may come in any order. */
export function filesOf(path: string, seen = new Set<string>()): Set<string> {
  if (seen.has(path)) return seen;
  seen.add(path);
  for (const file of importsOf(path)) filesOf(file, seen);
  return seen;
}

/** What a file adds to every shader that imports it: all but its imports and its resources. */
export function bodyOf(path: string): string {
  return textOf(path).replace(IMPORT, "").replace(RESOURCE, "");
}

/** The declarations of the resources that some files use. Of two with one name, the first counts: a kernel's own. */
export function resourcesOf(files: string[]): string[] {
  const source = files.map(bodyOf).join("\n");
  return files
    .flatMap((file) => [...textOf(file).matchAll(RESOURCE)])
    .filter(([, name], i, all) => all.findIndex((other) => other[1] === name) === i)
    .filter(([, name]) => new RegExp(`(?<![.\\w])${name}\\b`).test(source))
    .map(([line]) => line);
}

// Makes WGSL small for shipping.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { SHADER_ROOT, textOf } from "./source.ts";

const NAME = /\b[A-Za-z_]\w*/g;
const DECLARED = /\b(?:fn|let|var(?:<[^>]*>)?|const|struct|alias) (\w+)|(\w+):/g;
/** Words of the language that are also the names of some variables or members. */
const ALSO_BUILT_IN = /^([xyzw]{1,4}|[rgba]{1,4}|position|vertex|fragment|compute|location|group|binding|size|flat)$/;
const LETTERS = "cdefhijklmnopqstuvABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Drops the white space that means nothing. Signs that could run together into another stay apart. */
export function squeeze(code: string): string {
  return code
    .replace(/\s+/g, " ")
    .replace(/ ?([{}()[\],;:]) ?/g, "$1")
    .replace(/(?<=[\w)\]]) (?=[-+*/%=<>&|^!])|(?<=[-+*/%=&|^<]) (?=\w)/g, "")
    .replace(/,([})])/g, "$1");
}

/** Gives a function that replaces each name that the shaders declare with a short one, the same in every file. */
export function shortener(): (code: string) => string {
  const files = readdirSync(SHADER_ROOT, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".wgsl"),
  );
  const source = files
    .sort()
    .map((file) => textOf(join(SHADER_ROOT, file)).replace(/^#import.*/gm, ""))
    .join("\n");
  const counts = new Map<string, number>();
  for (const [name] of source.matchAll(NAME)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const isBuiltInCall = (name: string): boolean =>
    new RegExp(`\\b${name}\\(`).test(source) && !new RegExp(`\\b(fn|struct|alias) ${name}\\b`).test(source);
  const declared = new Set([...source.matchAll(DECLARED)].map(([, first, second]) => first ?? second));
  const renamed = [...declared].filter(
    (name) => /^\D/.test(name) && name !== "default" && !ALSO_BUILT_IN.test(name) && !isBuiltInCall(name),
  );
  // No keyword and no swizzle has a digit or a capital, or is one of these letters.
  const shorts = [
    ...LETTERS.split(""),
    ...LETTERS.split("").flatMap((first) =>
      (LETTERS.slice(18) + "0123456789").split("").map((second) => first + second),
    ),
  ];
  const kept = new Set([...counts.keys()].filter((name) => !renamed.includes(name)));
  const free = shorts.filter((short) => !kept.has(short));
  const names = new Map(renamed.sort((a, b) => counts.get(b)! - counts.get(a)!).map((name, i) => [name, free[i]]));
  return (code) => code.replace(NAME, (name) => names.get(name) ?? name);
}

// Makes WGSL small for shipping.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { shareNames } from "./share-names.js";
import { filesOf, SHADER_ROOT, textOf } from "./source.ts";

/** A name, and the dot before it if it is a member's. */
const NAME = /(\.?)\b([A-Za-z_]\w*)/g;
const GLOBAL = /^(?:fn|var(?:<[^>]*>)?|const|struct|alias) (\w+)/gm;
const LOCAL = /\b(?:let|var(?:<[^>]*>)?|const) (\w+)|([a-z]\w*):/g;
const MEMBER = /(\w+):/g;
/** Words of the language that are also the names of some variables or members. */
const ALSO_BUILT_IN = /^(position|vertex|fragment|compute|location|group|binding|size|flat|default)$/;
const SWIZZLE = /^([xyzw]{1,4}|[rgba]{1,4})$/;
const SMALL = "abcdefghijklmnopqrstuvwxyz".split("");
const CAPITAL = SMALL.map((letter) => letter.toUpperCase());
const DIGITS = "0123456789".split("");

/** Drops the white space that means nothing. Signs that could run together into another stay apart. */
export function squeeze(code: string): string {
  return code
    .replace(/\s+/g, " ")
    .replace(/ ?([{}()[\],;:]) ?/g, "$1")
    .replace(/(?<=[\w)\]]) (?=[-+*/%=<>&|^!])|(?<=[-+*/%=&|^<]) (?=\w)/g, "")
    .replace(/,([})])/g, "$1")
    .replace(/(?<=>) (?=\w)/g, "")
    .replace(/(?<=\d\.)0(?!\w)/g, "");
}

/** No keyword has a digit or a capital, or is one letter. */
const shortsOf = (firsts: string[], seconds: string[]): string[] => [
  ...firsts,
  ...firsts.flatMap((first) => seconds.map((second) => first + second)),
];
const LOCAL_SHORTS = shortsOf(SMALL, DIGITS);
const MEMBER_SHORTS = shortsOf([...SMALL, ...CAPITAL], DIGITS).filter((short) => !SWIZZLE.test(short));
const GLOBAL_SHORTS = shortsOf(CAPITAL, [...SMALL, ...CAPITAL, ...DIGITS]);

const declarationsOf = (code: string): string[] => code.split(/^(?=@|(?:fn|var|const|struct|alias)\b)/m);
const namesIn = (code: string, pattern: RegExp): string[] =>
  [...new Set(Array.from(code.matchAll(pattern), ([, first, second]) => first ?? second))].filter(
    (name) => !ALSO_BUILT_IN.test(name),
  );

/** Whether a function has a name as a parameter, or declares it in its outermost block before any use. It then means nothing else there. */
function isDeclaredAtOnce(name: string, code: string): boolean {
  const [before, ...rest] = code.split(new RegExp(`(?<![.\\w])${name}\\b`));
  const isParameter = !before.includes("{") && rest[0].startsWith(":");
  return isParameter || (/\n {2}(let|var) $/.test(before) && rest[1] !== undefined && rest[0].includes(";"));
}

/**
 * Gives a function that replaces each name that the shaders declare with a short one. A global or a member has the same in
 * every file, and may share it with one of another shader or struct. A function's own names start anew from `a`, which compresses better.
 */
export function shortener(): (code: string) => string {
  const files = readdirSync(SHADER_ROOT, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".wgsl"),
  );
  const closures = files.map((file) => [...filesOf(join(SHADER_ROOT, file))]);
  const texts = new Map(
    [...new Set(closures.flat())].sort().map((file) => [file, textOf(file).replace(/^#import.*/gm, "")]),
  );
  const source = [...texts.values()].join("\n");
  const counts = new Map<string, number>();
  for (const [, , name] of source.matchAll(NAME)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const byUse = (names: string[]): string[] => names.sort((a, b) => counts.get(b)! - counts.get(a)!);
  const structs = declarationsOf(source).filter((code) => code.startsWith("struct "));
  const members = shareNames(
    byUse(namesIn(structs.join(), MEMBER).filter((name) => !SWIZZLE.test(name))),
    structs.map((code) => new Set(namesIn(code, MEMBER))),
    MEMBER_SHORTS,
  );
  // A variable may bear the name of another shader's global, so a shader's scope has every name in its text.
  const words = new Map([...texts].map(([file, text]) => [file, namesIn(text, /(?<![.\w])(\w+)/g)]));
  const globals = shareNames(
    byUse(namesIn(source, GLOBAL)),
    closures.map((closure) => new Set(closure.flatMap((file) => words.get(file)!))),
    GLOBAL_SHORTS,
  );
  const shorten = (code: string): string => {
    // A variable whose name is used before it is declared, or for a function, hides a global or a built-in one, and keeps on hiding it.
    const hides = (name: string): boolean =>
      new RegExp(`\\b${name}\\(`).test(code) || (globals.has(name) && !isDeclaredAtOnce(name, code));
    const locals = code.startsWith("fn ") ? namesIn(code, LOCAL).filter((name) => !hides(name)) : [];
    return code.replace(NAME, (_, dot: string, name: string, at: number) => {
      const isMember = dot || (code.startsWith("struct ") && code[at + name.length] === ":");
      return dot + ((isMember ? members.get(name) : (LOCAL_SHORTS[locals.indexOf(name)] ?? globals.get(name))) ?? name);
    });
  };
  return (code) => declarationsOf(code).map(shorten).join("");
}

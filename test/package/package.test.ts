import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { ENTRIES } from "../../scripts/package/entries.js";
import { referenceOf } from "../../scripts/package/reference.js";
import { outputOf, outputOfNpm, outputOfTool } from "../support/programs.ts";

const PACKED = `.cache/scree2d-${JSON.parse(readFileSync("package.json", "utf8")).version}.tgz`;

// Packing builds it too.
beforeAll(() =>
  outputOfNpm(["pack", "--pack-destination", ".cache"], { env: { ...process.env, NODE_ENV: undefined } }),
);

test("the public types are those of the reference; after a change that breaks no one, run `npm run docs:api`", () => {
  expect(referenceOf("dist")).toBe(readFileSync("docs/api.md", "utf8"));
});

test.each(ENTRIES)("$name exports just the values that it declares, and sets no global", async ({ name, file }) => {
  const program = `
    const before = Reflect.ownKeys(globalThis).length;
    const names = Object.keys(await import("${name}"));
    console.log(JSON.stringify([names, Reflect.ownKeys(globalThis).length - before]));`;
  const lists = readFileSync(`dist/${file}.d.ts`, "utf8").matchAll(/^export \{(.*)\}/gm);
  const declared = [...lists].flatMap(([, list]) => list.replace(/type \w+/g, "").match(/\w+/g));
  const output = await outputOf(process.execPath, ["--input-type=module", "--eval", program]);
  const [names, added] = JSON.parse(output);
  expect([new Set(names), added]).toEqual([new Set(declared), 0]);
});

test("publint and arethetypeswrong find nothing", async () => {
  expect(await outputOfTool("publint", ["--strict", PACKED])).toMatch(/All good/);
  // That rule only says that the package is ES modules.
  expect(await outputOfTool("@arethetypeswrong/cli", [PACKED, "--ignore-rules", "cjs-resolves-to-esm"])).toMatch(
    /No problems found/,
  );
});

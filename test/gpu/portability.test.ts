// What Dawn and wgpu compile, and other browsers or drivers get wrong. docs/development.md gives the reasons.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SHADER_ROOT, textOf } from "../../scripts/wgsl/source.ts";

const sources = readdirSync(SHADER_ROOT, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".wgsl"))
  .map((file) => ({ file, text: textOf(join(SHADER_ROOT, file)) }));
const uniforms = sources.flatMap(({ text }) => [...text.matchAll(/var<uniform> (\w+)/g)].map(([, name]) => name));

/** The reads of a uniform whose index is not a number, a part of the dispatch's argument, or the counter of a loop of fixed length. */
function perThreadReadsIn(text) {
  const reads = text.matchAll(new RegExp(`(?<![.\\w])(?:${uniforms.join("|")})(?:\\.\\w+)*\\[([^\\]]*)\\]`, "g"));
  return [...reads].flatMap(({ 0: read, 1: index, index: at }) => {
    const inFunction = text.slice(text.lastIndexOf("\nfn ", at) + 1, at);
    const isCounter =
      /^\w+$/.test(index) && new RegExp(`for \\(var ${index} = 0u; ${index} <=? \\d+;`).test(inFunction);
    return /^(\d+|argument( \/ \d+)?)$/.test(index) || isCounter ? [] : [read];
  });
}

test("no shader calls atomicCompareExchangeWeak", () => {
  expect(sources.filter(({ text }) => text.includes("atomicCompareExchangeWeak")).map(({ file }) => file)).toEqual([]);
});

test("no shader indexes a uniform array per thread", () => {
  expect(perThreadReadsIn("fn run() { let start = status.colors[pair.color].start; }")).toEqual([
    "status.colors[pair.color]",
  ]);
  expect(sources.flatMap(({ file, text }) => perThreadReadsIn(text).map((read) => `${file}: ${read}`))).toEqual([]);
});

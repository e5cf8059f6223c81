// Makes one WGSL module of a program's code and the engine's part around it.

import { isContactStage, type Stage, summableOf } from "../../model/kernel.ts";
import { RECORD_AWAKE } from "../../shaders/constants.ts";
import bodySource from "../../shaders/kernels/program/body.wgsl?source";
import postSolveSource from "../../shaders/kernels/program/post-solve.wgsl?source";
import preSolveSource from "../../shaders/kernels/program/pre-solve.wgsl?source";
import { type Binding, link, type Resource, type Shader } from "../../shaders/shader.ts";
import { Words } from "../gpu/layout.ts";
import type { KernelRecord } from "./driver.ts";

const SOURCES: Readonly<Record<Stage, string>> = {
  beforeStep: bodySource,
  preSolve: preSolveSource,
  postSolve: postSolveSource,
  afterStep: bodySource,
};

/** Each member of `body`, its type, and its value in a body's record. */
const BODY_MEMBERS = [
  ["index", "u32", "index"],
  ["mass", "f32", "record.mass"],
  ["inertia", "f32", "record.inertia"],
  ["load", "f32", "record.load"],
  ["position", "vec2f", "record.position"],
  ["angle", "f32", "record.angle"],
  ["velocity", "vec2f", "record.velocity"],
  ["angularVelocity", "f32", "record.spin"],
  ["force", "vec2f", "record.force"],
  ["torque", "f32", "record.torque"],
  ["awake", "bool", `(record.flags & ${RECORD_AWAKE}) != 0`],
  ["destroy", "bool", "false"],
];

/** Whether a kernel's code has a word. One that it lacks costs nothing. */
export const mentions = ({ wgsl }: KernelRecord, word: string): boolean => new RegExp(`\\b${word}\\b`).test(wgsl!);

/** The attributes that a kernel adds to, in the order of their sums. */
export const summedBy = (kernel: KernelRecord) =>
  summableOf(kernel).filter(({ name }) => mentions(kernel, `add_${name}`));

/** Vectors come first, so that no member needs padding. */
const paramsOf = ({ params }: KernelRecord) =>
  Object.entries(params).sort(([, a], [, b]) => Number(typeof b === "object") - Number(typeof a === "object"));

/** The contents of `params`. */
export function packParams(kernel: KernelRecord): Words {
  const values = paramsOf(kernel).flatMap(([, value]) => (typeof value === "object" ? [value.x, value.y] : value));
  const words = Words.allocate(4 * Math.ceil((values.length + 1) / 4));
  words.f32.set(values);
  return words;
}

/** The host binds `name`, and the code says `variable`. */
function bind(name: string, variable: string, type: string, kind: Binding["type"] = "storage"): Resource {
  const space = { uniform: "uniform", storage: "storage, read_write", "read-only-storage": "storage, read" }[kind];
  return [name, 0, `var<${space}> ${variable}: ${type};`];
}

/** Attribute number i is bound as `attribute i`, and a buffer as `input` and its name. */
function bindingsOf(kernel: KernelRecord): Resource[] {
  const isOfContacts = isContactStage(kernel.stage);
  const bodies = isOfContacts ? "read-only-storage" : "storage";
  return [
    bind("kernelRun", "scree_run", "scree_Run", "uniform"),
    bind("kernelParams", "params", "scree_Params", "uniform"),
    bind("bodyRecords", "scree_bodies", "scree_BodyRecords", bodies),
    ...(isOfContacts ? [bind("contactRecords", "scree_contacts", "scree_ContactRecords")] : []),
    ...(kernel.counters.length + summedBy(kernel).length > 0
      ? [bind("kernelTallies", "scree_tallies", "scree_Tallies")]
      : []),
    ...kernel.attributes.map(({ type }, i) => bind(`attribute ${i}`, `scree_attribute${i}`, `array<${type}>`, bodies)),
    ...Object.entries(kernel.buffers).map(([name, { type }]) =>
      bind(`input ${name}`, name, `array<${type}>`, "read-only-storage"),
    ),
  ];
}

/** What follows from a kernel's own names. */
function declarationsOf(kernel: KernelRecord): string[] {
  const { attributes, counters } = kernel;
  const members = [
    ...BODY_MEMBERS,
    ...attributes.map(({ name, type }, i) => [name, type, `scree_attribute${i}[index]`]),
  ];
  const params = paramsOf(kernel).map(([name, value]) => `${name}: ${typeof value === "object" ? "vec2f" : "f32"}`);
  const stores = attributes.map(({ name }, i) => `scree_attribute${i}[index] = body.${name};`);
  const summed = summedBy(kernel);
  return [
    `struct scree_Params { ${[...params, "scree_end: f32"].join()} }`,
    `struct scree_Body { ${members.map(([name, type]) => `${name}: ${type}`).join()} }`,
    `fn scree_bodyAt(index: u32) -> scree_Body {
      let record = scree_bodies.items[index];
      return scree_Body(${members.map(([, , value]) => value).join()});
    }`,
    isContactStage(kernel.stage) ? "" : `fn scree_storeAttributes(index: u32) { ${stores.join("")} }`,
    ...counters.map((name, i) => `fn count_${name}(amount: i32) { atomicAdd(&scree_tallies.items[${i}], amount); }`),
    ...summed.map(
      ({ name, type }, i) => `fn add_${name}(index: u32, amount: ${type}) {
        if index < scree_bodies.count { atomicAdd(&scree_tallies.items[${counters.length + i} + ${summed.length} * index], i32(amount)); }
      }`,
    ),
  ];
}

/** The program's code comes first, so that the compiler's line numbers are its own. */
export function linkKernel(kernel: KernelRecord): Shader {
  const linked = link(
    `${kernel.stage} kernel`,
    [[...declarationsOf(kernel), SOURCES[kernel.stage]].join("\n")],
    ...bindingsOf(kernel),
  );
  return { ...linked, code: `${kernel.wgsl}\n${linked.code}` };
}

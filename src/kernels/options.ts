// Checks what a program gives a kernel. Every name is checked here, before it goes into WGSL.

import { VALUE_TYPES, type ValueType } from "../../model/attribute.ts";
import type { InputBuffer, KernelSpec } from "../../model/kernel.ts";
import { anything, boolean, callback, type Check, invalid, isList, listOf, oneOf, text } from "../input/checks.ts";
import { identifier } from "../input/names.ts";
import { options } from "../input/options.ts";
import { frozenVec2, type Vec2 } from "../input/vec2.ts";
import { float, valuesOf, valueType } from "../stores/attribute-checks.ts";
import { bits } from "../stores/option-checks.ts";
import type { BufferData } from "./driver.ts";

/** The most attributes, and of each other kind of name, that a kernel has. */
export const MAX_NAMES = 32;
const MAX_PARAMS = 1024;

const memberName = identifier();
const globalName = identifier("body bodyA bodyB contact params time random each".split(" "));
const bufferName: Check<string> = (value, name) => {
  if (!/^(scree|count|add)_/.test(globalName(value, name))) return value as string;
  throw invalid(name, value, "a name that does not start with scree_, count_ or add_");
};
const typedBuffer = options({ buffer: anything, type: valueType });

function assertFew(count: number, most: number, name: string): void {
  if (count > most) throw invalid(`the length of ${name}`, count, `at most ${most}`);
}

/** A check of an object whose keys are names. */
function recordOf<T>(key: Check<string>, check: Check<T>, most: number): Check<Readonly<Record<string, T>>> {
  return (value, name) => {
    if (typeof value !== "object" || value === null || Symbol.iterator in value)
      throw invalid(name, value, "an object");
    const entries = Object.entries(value);
    assertFew(entries.length, most, name);
    return Object.freeze(
      Object.fromEntries(
        entries.map(([given, item]) => [key(given, `a key of ${name}`), check(item, `${name}.${given}`)]),
      ),
    );
  };
}

/** A check of a list that has nothing twice. */
export function distinct<T>(check: Check<T>): Check<T[]> {
  return (value, name) => {
    if (Array.isArray(value)) assertFew(value.length, MAX_NAMES, name);
    const list = listOf(check)(value, name);
    const twice = list.findIndex((item, i) => list.indexOf(item) < i);
    if (twice < 0) return list;
    throw invalid(`${name}[${twice}]`, list[twice], "one that the list does not have already");
  };
}

const vectorParam: Check<Vec2> = (value, name) => {
  const checked = valuesOf("vec2f", value, name);
  return frozenVec2(checked[0], checked[1]);
};
const param: Check<number | Vec2> = (value, name) => (typeof value === "object" ? vectorParam : float)(value, name);

/** A check of a change to some parameters. */
export function paramsLike(params: KernelSpec["params"]): Check<Partial<KernelSpec["params"]>> {
  const checks = Object.entries(params).map(([key, value]) => [key, typeof value === "object" ? vectorParam : float]);
  return options(Object.fromEntries(checks) as Record<string, Check<number | Vec2>>);
}

export const isGpuBuffer = (value: unknown): value is GPUBuffer =>
  typeof value === "object" && value !== null && "mapAsync" in value;

/** A typed array is copied. `former` is the type that the buffer must keep. */
export function inputBuffer(value: unknown, name: string, former?: ValueType): InputBuffer<BufferData> {
  const isBare = isList(value) || isGpuBuffer(value);
  const { buffer, type: given = former } = isBare ? { buffer: value } : typedBuffer(value, name);
  if (former && given !== former) throw invalid(`${name}.type`, given, `"${former}", as before`);
  if (isGpuBuffer(buffer) && given) {
    if (buffer.size >= 4 * VALUE_TYPES[given].width) return { type: given, data: buffer };
    throw invalid(`the size of ${name}`, buffer.size, `room for one ${given} or more`);
  }
  if (!isList(buffer) || !ArrayBuffer.isView(buffer) || buffer.constructor.name.startsWith("Big"))
    throw invalid(name, value, "a typed array, or { buffer, type } with a GPUBuffer");
  const kind = buffer.constructor.name[0];
  const type = given ?? (kind === "F" ? "f32" : kind === "I" ? "i32" : "u32");
  const { Array: Kind, width } = VALUE_TYPES[type];
  if (buffer.length === 0 || buffer.length % width !== 0) throw invalid(name, buffer, `one or more whole ${type}`);
  if (kind === "F" && Kind !== Float32Array) throw invalid(name, buffer, `an array of integers, for ${type}`);
  return { type, data: new Kind(buffer as ArrayLike<number>) };
}

const common = {
  mask: bits,
  attributes: anything,
  params: recordOf(memberName, param, MAX_PARAMS),
  buffers: recordOf(bufferName, inputBuffer, MAX_NAMES),
  counters: distinct(memberName),
  wgsl: text,
  js: (value: unknown, name: string) => (callback(value, name), value as (scope: never) => void),
};

export const contactStage = oneOf("preSolve", "postSolve");
export const bodyKernelOptions = options({ ...common, stage: oneOf("beforeStep", "afterStep"), sleeping: boolean });
export const contactKernelOptions = options({ ...common, stage: contactStage });

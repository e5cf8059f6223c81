import { anything, between, boolean, type Check, listOf, nonNegative, text, wholeBetween } from "../input/checks.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import { type Checked, options } from "../input/options.ts";
import { fieldOptions } from "../stores/fields.ts";
import { worldOptions } from "../stores/option-checks.ts";
import { type Grid, pack, type Part, reading, unpack } from "./container.ts";
import { type TableName, TABLES } from "./format.ts";
import { migrateWorld } from "./version-1.ts";

export const count = wholeBetween(0, 2 ** 52);
const finite = between(-Number.MAX_VALUE, Number.MAX_VALUE);

/** A check of an object that has all of its keys, but for those whose checks give a default. */
export function record<Checks extends Record<string, Check<unknown>>>(
  checks: Checks,
): Check<Required<Checked<Checks>>> {
  const check = options(checks);
  return (value, name) => {
    const checked = check(value, name);
    for (const key of Object.keys(checks))
      if (!(key in checked)) Object.assign(checked, { [key]: checks[key](undefined, `${name}.${key}`) });
    return checked as Required<Checked<Checks>>;
  };
}

/** A check of pairs of a number and a value. */
export function entries<T>(check: Check<T>): Check<[number, T][]> {
  return listOf((value, name) => {
    const [key, item] = listOf(anything)(value, name);
    return [count(key, name), check(item, name)];
  });
}

const counters = record({
  body: count,
  fixture: count,
  joint: count,
  field: count,
  plugin: count,
  group: count,
  category: count,
});

const header = record({
  options: worldOptions,
  stepCount: count,
  contactCount: count,
  /** The coming step's place in the cycle of sleep checks. */
  phase: count,
  /** How many of each were ever given out. */
  counters,
  /** The substep over which the saved impulses act, s. */
  substep: nonNegative,
  /** What the last step and the edits since have left for the next. */
  listensForTouches: boolean,
  hadReporters: boolean,
  renewedCount: count,
  isShifted: boolean,
  wakesAll: boolean,
  /** The rows of bodies and fixtures from these on are of destroyed ones, whose contacts have yet to end. */
  bodySlots: count,
  fixtureSlots: count,
  /** The body that stands for the world in joints, or 0. */
  groundId: (value: unknown, name: string) => count(value ?? 0, name),
  /** How far the origin has shifted since the contacts were listed. */
  contactShift: record({ x: finite, y: finite }),
  /** By id: the live fields, and those of the last step. */
  fields: entries(fieldOptions),
  steppedFields: entries(fieldOptions),
  /** Each by id. */
  bodyLabels: entries(text),
  jointLabels: entries(text),
  bodyData: entries(anything),
  fixtureData: entries(anything),
  jointData: entries(anything),
});

export type Header = ReturnType<typeof header>;

/** A whole world as plain data. */
export interface SnapshotData extends Record<TableName, Grid> {
  header: Header;
  parts: readonly Part[];
}

export function encode(snapshotData: SnapshotData): Uint8Array<ArrayBuffer> {
  return pack(snapshotData.header, TABLES, snapshotData, snapshotData.parts);
}

/** Each value is checked, but not how they fit together. */
export function decode(snapshot: unknown): SnapshotData {
  const { header: given, grids, parts } = unpack(snapshot, TABLES, migrateWorld, (byteCount) => byteCount);
  return { ...grids, header: reading(() => header(given, "header")), parts };
}

export const gridOf = (values: ArrayLike<number>, stride = 1): Grid => ({
  rows: new Float64Array(values),
  count: values.length / stride,
});

export const emptyGrid = (rowCount: number, stride: number): Grid => ({
  rows: new Float64Array(rowCount * stride),
  count: rowCount,
});

/** A copy of the first rows of a table. */
export const copyOf = (rows: Float64Array, rowCount: number, stride: number): Grid => ({
  rows: rows.slice(0, rowCount * stride),
  count: rowCount,
});

/** Whether `rows` has the numbers of `part` from `start` on. */
export function holds(rows: Float64Array, start: number, part: Float64Array): boolean {
  for (let i = 0; i < part.length; i++) if (!Object.is(part[i], rows[start + i])) return false;
  return true;
}

/** The slots of the rows that have ids, oldest first. The id is the field `idField`. */
export function byAge({ rows, count }: Grid, stride: number, idField: number): number[] {
  const slots = [];
  for (let slot = 0; slot < count; slot++) if (rows[slot * stride + idField] !== 0) slots.push(slot);
  return slots.sort((a, b) => rows[a * stride + idField] - rows[b * stride + idField]);
}

/** Pairs of an id and a value, as JSON has them now; but none unless they are wanted. */
export function userDataOf(all: Iterable<[number, unknown]>, isWanted: boolean): [number, unknown][] {
  try {
    return isWanted ? (JSON.parse(JSON.stringify([...all].filter(([, data]) => data !== undefined))) as []) : [];
  } catch (cause) {
    const message = `save: some userData is not JSON (${messageOf(cause)}). Give it a toJSON method, or save without it.`;
    throw new ScreeError("invalid-argument", message, { cause });
  }
}

import { anything, between, type Check, listOf } from "../input/checks.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import { options } from "../input/options.ts";
import type { Vec2 } from "../input/vec2.ts";
import { pack, unpack } from "./container.ts";
import { type TableName, TABLES } from "./format.ts";
import type { Grid } from "./grid.ts";
import { count, type Frame, type Saving } from "./item.ts";
import { migrateWorld } from "./version-1.ts";

/** A whole world as plain data. Of the header, these are the values that several items read, once one has checked them. */
export interface SnapshotData extends Record<TableName, Grid>, Frame {
  readonly header: Frame["header"] & {
    /** The rows of bodies and fixtures from these on are of destroyed ones, whose contacts have yet to end. */
    bodySlots: number;
    fixtureSlots: number;
    stepCount: number;
    counters: Record<string, number>;
    bodyLabels: [number, string][];
    /** All shifts of the origin, added up. */
    origin?: Vec2;
  };
}

export const encode = (file: SnapshotData): Uint8Array<ArrayBuffer> => pack(file.header, TABLES, file, file.parts);

/** Each number of the tables is checked, but not how they fit together. Each row has an id or a slot, and so takes a byte. */
export const decode = (snapshot: unknown): SnapshotData =>
  unpack(snapshot, TABLES, (byteCount) => byteCount, migrateWorld) as SnapshotData;

/** A check of an object that has all of its keys, but for those whose checks give a default. */
export function record<Checks extends Record<string, Check<unknown>>>(
  checks: Checks,
): Check<{ [Key in keyof Checks]: ReturnType<Checks[Key]> }> {
  const check = options(checks);
  return (value, name) => {
    const [checked, all] = [check(value, name), {} as { [Key in keyof Checks]: ReturnType<Checks[Key]> }];
    for (const key in checks) all[key] = (checked[key] ?? checks[key](undefined, `${name}.${key}`)) as never;
    return all;
  };
}

const finite = between(-Number.MAX_VALUE, Number.MAX_VALUE);
export const anyPoint = record({ x: finite, y: finite });

/** A check of pairs of an id and a value. */
export const entries = <T>(check: Check<T>): Check<[number, T][]> =>
  listOf((value, name) => [count(listOf(anything)(value, name)[0], name), check((value as unknown[])[1], name)]);

export function byId<T>(check: Check<T>): Check<Map<number, T>> {
  return (value, name) => new Map(entries(check)(value, name));
}

/** Pairs of an id and a value, as JSON has them now; but none unless they are wanted. */
export function userDataOf<T>(saving: Saving, all: Iterable<T>, entryOf: (item: T) => [number, unknown]): unknown {
  const given = saving.keepsUserData ? Array.from(all, entryOf).filter(([, data]) => data !== undefined) : [];
  try {
    return JSON.parse(JSON.stringify(given));
  } catch (cause) {
    const message = `save: some userData is not JSON (${messageOf(cause)}). Give it a toJSON method, or save without it.`;
    throw new ScreeError("invalid-argument", message, { cause });
  }
}

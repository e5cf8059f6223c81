// The frame of a snapshot: a header, some JSON, and tables stored column by column. docs/snapshots.md gives the format.

import type { Range, TableFormat } from "../../model/columns.ts";
import { invalid } from "../input/checks.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import { checksumOf } from "./checksum.ts";
import { Grid } from "./grid.ts";

/** "SCR2". */
const MAGIC = 0x32524353;
const VERSION = 2;
const MAX_SNAPSHOT_BYTES = 2 ** 31 - 16;
/** Every part starts at a multiple of this many bytes, and the header is as long. */
const ALIGNMENT = 16;
/** A column's encodings. With the first, one value stands for all. */
const ENCODINGS = [Float64Array, Uint8Array, Int32Array, Float32Array, Float64Array];

/** What a plugin has saved: a snapshot of its own. */
export interface Part {
  readonly tag: string;
  readonly bytes: Uint8Array;
}

/** For each table: its row count, and for each of its columns a digit a field, which is an index of ENCODINGS. */
export type Layout = Record<string, [number, Record<string, string>]>;

/** The JSON of a snapshot. It gives each part's tag and length. */
export type Contents = [header: unknown, layout: Layout, parts: [string, number][]];

const padded = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

function refuse(reason: string): never {
  throw new ScreeError("invalid-snapshot", `The snapshot ${reason}. Give the bytes that save() returned, unchanged.`);
}

export function assertSound(condition: unknown): asserts condition {
  if (!condition) refuse("contradicts itself");
}

/** Some lists together hold each number below `count` once. */
export function assertEachOnce(count: number, ...lists: ArrayLike<number>[]): void {
  const isSeen = new Uint8Array(count);
  for (const list of lists) for (let i = 0; i < list.length; i++) assertSound(isSeen[list[i]]++ === 0);
  assertSound(!isSeen.includes(0));
}

/** The live slots among a table's first `count`, oldest first. Their ids differ and were given out, and the rest are free. */
export function liveSlotsOf(grid: Grid, idField: number, newestId: number, free: Grid, count = grid.count): number[] {
  const slots = grid.byAge(idField, count);
  let former = 0;
  for (const slot of slots) assertSound(former < (former = grid.get(slot, idField)) && former <= newestId);
  assertEachOnce(count, slots, free.rows);
  return slots;
}

/** What a reader does not know is refused, since its meaning would be lost. */
export function assertKnown(condition: boolean, what: string): void {
  if (!condition) refuse(`has ${what} that needs a later release`);
}

/** A snapshot or a part as plain data. */
export type Unpacked<Name extends string> = Record<Name, Grid> & { header: Record<string, unknown>; parts: Part[] };

export function emptyFrame<Name extends string>(formats: Readonly<Record<Name, TableFormat>>): Unpacked<Name> {
  const grids = Object.entries<TableFormat>(formats).map(([name, { stride }]) => [name, new Grid(stride)]);
  return { ...(Object.fromEntries(grids) as Record<Name, Grid>), header: {}, parts: [] };
}

/** Runs a reader, and calls all that it finds wrong a fault of the snapshot. */
export function reading<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof ScreeError && error.code === "invalid-snapshot") throw error;
    return refuse(`is damaged (${messageOf(error)})`);
  }
}

/** The smallest that loses nothing of a column. */
function encodingOf({ rows, stride, count }: Grid, field: number): number {
  const [end, first] = [count * stride, rows[field] ?? 0];
  let at = field;
  while (at < end && Object.is(rows[at], first)) at += stride;
  if (at >= end) return 0;
  let bits = 0;
  for (at = field; at < end && Object.is(rows[at], rows[at] | 0); at += stride) bits |= rows[at];
  if (at >= end) return bits >>> 8 === 0 ? 1 : 2;
  for (at = field; at < end && Math.fround(rows[at]) === rows[at];) at += stride;
  return at >= end ? 3 : 4;
}

export function pack<Name extends string>(
  header: object,
  formats: Readonly<Record<Name, TableFormat>>,
  grids: Readonly<Record<NoInfer<Name>, Grid>>,
  parts: readonly Part[] = [],
): Uint8Array<ArrayBuffer> {
  const names = Object.keys(formats) as Name[];
  const values = new Float64Array(Math.max(0, ...names.map((name) => grids[name].count)));
  const runs: { readonly byteLength: number; readonly write: (buffer: ArrayBuffer, start: number) => void }[] = [];
  const addField = (grid: Grid, field: number): number => {
    const kind = encodingOf(grid, field);
    const length = kind === 0 ? Math.min(grid.count, 1) : grid.count;
    const write = (buffer: ArrayBuffer, start: number): void => {
      for (let row = 0, { rows, stride } = grid; row < length; row++) values[row] = rows[row * stride + field];
      new ENCODINGS[kind](buffer, start, length).set(values.subarray(0, length));
    };
    runs.push({ byteLength: length * ENCODINGS[kind].BYTES_PER_ELEMENT, write });
    return kind;
  };
  const layout: Layout = {};
  for (const name of names) {
    const kinds: Record<string, string> = {};
    for (const [key, { field, width = 1, role }] of Object.entries(formats[name].columns))
      for (let i = 0; i < width && role !== "derived"; i++)
        kinds[key] = (kinds[key] ?? "") + addField(grids[name], field + i);
    layout[name] = [grids[name].count, kinds];
  }
  const contents: Contents = [header, layout, parts.map(({ tag, bytes }) => [tag, bytes.length])];
  const text = new TextEncoder().encode(JSON.stringify(contents));
  const pieces = [text, ...runs, ...parts.map(({ bytes }) => bytes)];
  let size = ALIGNMENT;
  const starts = pieces.map(({ byteLength }) => (size += padded(byteLength)) - padded(byteLength));
  if (size > MAX_SNAPSHOT_BYTES)
    throw new ScreeError("limit-exceeded", `save: that takes ${size} bytes. Keep a snapshot to ${MAX_SNAPSHOT_BYTES}.`);

  const bytes = new Uint8Array(size);
  pieces.forEach((piece, i) => ("write" in piece ? piece.write(bytes.buffer, starts[i]) : bytes.set(piece, starts[i])));
  new Int32Array(bytes.buffer).set([MAGIC, VERSION, text.length, checksumOf(new Int32Array(bytes.buffer, ALIGNMENT))]);
  return bytes;
}

/** Checks the first `length` values, and copies them to a column. */
function scatter(values: Float64Array, length: number, range: Range, { rows, stride }: Grid, field: number): void {
  const { min, max, isWhole, isOptional } = range;
  for (let row = 0; row < length; row++) {
    const value = (rows[row * stride + field] = values[row]);
    if (value === 0) continue;
    if (value >= min && value <= max ? isWhole && Math.floor(value) !== value : !isOptional || value === value)
      refuse(`holds ${value} where it may not`);
  }
}

/**
 * Every number of the tables is in its range, and a column that the file lacks has its initial value. The header is
 * for the caller to check. `migrate` makes today's contents of version 1's. A table whose columns are all constant takes
 * no room, so only the caller can say how many rows a sound one has: `maxRows` keeps a small file from asking for much memory.
 */
export function unpack<Name extends string>(
  given: unknown,
  formats: Readonly<Record<Name, TableFormat>>,
  maxRows: (byteCount: number) => number,
  migrate = (contents: unknown) => contents as Contents,
): Unpacked<Name> {
  if (!(given instanceof Uint8Array)) throw invalid("The snapshot", given, "a Uint8Array, from await world.save()");
  if (given.length < 2 * ALIGNMENT || given.length % ALIGNMENT !== 0 || given.length > MAX_SNAPSHOT_BYTES)
    refuse(`cannot be ${given.length} bytes long`);
  // Typed arrays can view only what is aligned.
  const bytes = given.byteOffset === 0 && given.buffer.byteLength === given.length ? given : new Uint8Array(given);
  const [magic, version, textLength, checksum] = new Int32Array(bytes.buffer);
  if (magic !== MAGIC) refuse("is not one of Scree's");
  if (version < 1 || version > VERSION) refuse(`has format ${version}, which needs a later release`);
  if (checksum !== checksumOf(new Int32Array(bytes.buffer, ALIGNMENT))) refuse("fails its checksum");

  return reading(() => {
    let at = ALIGNMENT;
    const take = (size: number): number => {
      assertSound(Number.isInteger(size) && size >= 0 && at + size <= bytes.length);
      return (at += padded(size)) - padded(size);
    };
    const copyOf = (length: number): Uint8Array => new Uint8Array(bytes.buffer, take(length), length).slice();
    const text = new TextDecoder().decode(copyOf(textLength));
    const [header, layout, lengths] = version === 1 ? migrate(JSON.parse(text)) : (JSON.parse(text) as Contents);
    const grids: Record<Name, Grid> = emptyFrame(formats);
    for (const [name, [count, saved]] of Object.entries(layout)) {
      assertKnown(Object.hasOwn(formats, name), "a table");
      const [grid, { columns }] = [grids[name as Name], formats[name as Name]];
      assertSound(Number.isInteger(count) && count >= 0 && count <= maxRows(bytes.length));
      const [rows, values] = [grid.allocate(count), new Float64Array(count)];
      for (const { field, width = 1, initial = 0 } of Object.values(columns)) rows.fill(initial, field, field + width);
      const varying: (() => void)[] = [];
      for (const [key, kinds] of Object.entries(saved)) {
        assertKnown(Object.hasOwn(columns, key) && kinds.length <= (columns[key].width ?? 1), "a column");
        for (let i = 0, { range, field } = columns[key]; i < kinds.length; i++) {
          const [Encoding, length] = [ENCODINGS[Number(kinds[i])], kinds[i] === "0" ? Math.min(count, 1) : count];
          const run = new Encoding(bytes.buffer as ArrayBuffer, take(length * Encoding.BYTES_PER_ELEMENT), length);
          const read = (): void => (values.set(run), scatter(values, length, range, grid, field + i));
          if (length > 1) varying.push(read);
          else read();
        }
      }
      // The first row has the constant columns, and all rows start as that.
      for (let filled = grid.stride; filled < rows.length; filled *= 2) rows.copyWithin(filled, 0, filled);
      for (const read of varying) read();
    }
    const parts = lengths.map(([tag, length]) => ({ tag: String(tag), bytes: copyOf(length) }));
    assertSound(at === bytes.length && typeof header === "object" && header);
    return { ...grids, header: header as Record<string, unknown>, parts };
  });
}

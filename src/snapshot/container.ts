// The frame of a snapshot: a header, some JSON, and tables stored column by column. docs/snapshots.md gives the format.

import { messageOf, ScreeError } from "../error.ts";
import { invalid } from "../input/checks.ts";
import { checksumOf } from "./checksum.ts";

/** "SCR2". */
const MAGIC = 0x32524353;
const VERSION = 1;
const MAX_SNAPSHOT_BYTES = 2 ** 31 - 16;
/** Every part starts at a multiple of this many bytes, and the header is as long. */
const ALIGNMENT = 16;
/** A column's encodings. With the first, one value stands for all. */
const ENCODINGS = [Float64Array, Uint8Array, Int32Array, Float32Array, Float64Array];

/** The values that a column may hold. */
export interface Range {
  readonly min: number;
  readonly max: number;
  readonly isWhole?: boolean;
  /** Whether NaN may stand for no value. */
  readonly isOptional?: boolean;
}

/** The width of a table's rows in memory, and which of their fields are saved, in the order of the file. */
export interface Format {
  readonly stride: number;
  /** Each is a range, and the fields that have it. */
  readonly columns: readonly (readonly [Range, ...number[]])[];
}

export interface Grid {
  rows: Float64Array;
  count: number;
}

const padded = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

function refuse(reason: string): never {
  throw new ScreeError("invalid-snapshot", `The snapshot ${reason}. Give the bytes that save() returned, unchanged.`);
}

export function assertSound(condition: unknown): asserts condition {
  if (!condition) refuse("contradicts itself");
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

/** The first `length` values of a column, in `room`. */
function gather({ rows }: Grid, length: number, stride: number, field: number, room: Float64Array): Float64Array {
  for (let row = 0; row < length; row++) room[row] = rows[row * stride + field];
  return room.subarray(0, length);
}

/** The smallest that loses nothing. */
function encodingOf(values: Float64Array): number {
  const { length } = values;
  let row = 0;
  while (row < length && Object.is(values[row], values[0])) row++;
  if (row === length) return 0;
  let bits = 0;
  for (row = 0; row < length && Object.is(values[row], values[row] | 0); row++) bits |= values[row];
  if (row === length) return bits >>> 8 === 0 ? 1 : 2;
  for (row = 0; row < length && Math.fround(values[row]) === values[row];) row++;
  return row === length ? 3 : 4;
}

/** `blobs` are snapshots themselves. */
export function pack(
  header: object,
  tables: readonly (readonly [Format, Grid])[],
  blobs: readonly Uint8Array[] = [],
): Uint8Array<ArrayBuffer> {
  const values = new Float64Array(Math.max(...tables.map(([, { count }]) => count)));
  const columns: { readonly byteLength: number; readonly write: (buffer: ArrayBuffer, start: number) => void }[] = [];
  const layout = tables.map(([{ stride, columns: runs }, grid]) => {
    const kinds = runs
      .flatMap(([, ...fields]) => fields)
      .map((field) => {
        const kind = encodingOf(gather(grid, grid.count, stride, field, values));
        const length = kind === 0 ? Math.min(grid.count, 1) : grid.count;
        columns.push({
          byteLength: length * ENCODINGS[kind].BYTES_PER_ELEMENT,
          write: (buffer, start) =>
            new ENCODINGS[kind](buffer, start, length).set(gather(grid, length, stride, field, values)),
        });
        return kind;
      });
    return [grid.count, kinds.join("")];
  });
  const text = new TextEncoder().encode(JSON.stringify([header, layout, blobs.map(({ length }) => length)]));
  const parts = [new Uint8Array(new Int32Array([MAGIC, VERSION, text.length, 0]).buffer), text, ...columns, ...blobs];
  let size = 0;
  const starts = parts.map(({ byteLength }) => (size += padded(byteLength)) - padded(byteLength));
  if (size > MAX_SNAPSHOT_BYTES)
    throw new ScreeError("limit-exceeded", `save: that takes ${size} bytes. Keep a snapshot to ${MAX_SNAPSHOT_BYTES}.`);

  const bytes = new Uint8Array(size);
  parts.forEach((part, i) => ("write" in part ? part.write(bytes.buffer, starts[i]) : bytes.set(part, starts[i])));
  new Int32Array(bytes.buffer)[3] = checksumOf(new Int32Array(bytes.buffer, ALIGNMENT));
  return bytes;
}

/** Checks the first `length` values, and copies them to a column. One alone fills it. */
function scatter(
  values: Float64Array,
  length: number,
  { min, max, isWhole, isOptional }: Range,
  rows: Float64Array,
  stride: number,
  field: number,
): void {
  for (let row = 0; row < length; row++) {
    const value = (rows[row * stride + field] = values[row]);
    if (value >= min && value <= max ? isWhole && Math.floor(value) !== value : !isOptional || value === value)
      refuse(`holds ${value} where it may not`);
  }
  if (Object.is(values[0], 0)) return;
  for (let at = length * stride + field; at < rows.length; at += stride) rows[at] = values[0];
}

/** Every number of the tables is in its range. The header is as it was written, and is for the caller to check. */
export function unpack(
  given: unknown,
  formats: readonly Format[],
): { header: unknown; grids: Grid[]; blobs: Uint8Array[] } {
  if (!(given instanceof Uint8Array)) throw invalid("The snapshot", given, "a Uint8Array, from await world.save()");
  if (given.length < 2 * ALIGNMENT || given.length % ALIGNMENT !== 0 || given.length > MAX_SNAPSHOT_BYTES)
    refuse(`cannot be ${given.length} bytes long`);
  // Typed arrays can view only what is aligned.
  const bytes = given.byteOffset === 0 && given.buffer.byteLength === given.length ? given : new Uint8Array(given);
  const [magic, version, textLength, checksum] = new Int32Array(bytes.buffer);
  if (magic !== MAGIC) refuse("is not one of Scree's");
  if (version !== VERSION) refuse(`has format ${version}, which needs a later release`);
  if (checksum !== checksumOf(new Int32Array(bytes.buffer, ALIGNMENT))) refuse("fails its checksum");

  return reading(() => {
    let at = ALIGNMENT;
    const take = (size: number): number => {
      assertSound(Number.isInteger(size) && size >= 0 && at + size <= bytes.length);
      return (at += padded(size)) - padded(size);
    };
    const text = new TextDecoder().decode(new Uint8Array(bytes.buffer, take(textLength), textLength).slice());
    const [header, layout, lengths] = JSON.parse(text) as [unknown, [number, string][], number[]];
    const grids = formats.map(({ stride, columns }, table) => {
      const [count, kinds] = layout[table];
      // No table has more rows than the file has bytes, so a small file cannot ask for much memory.
      assertSound(Number.isInteger(count) && count >= 0 && count <= bytes.length);
      const rows = new Float64Array(count * stride);
      const values = new Float64Array(count);
      let column = 0;
      for (const [range, ...fields] of columns) {
        for (const field of fields) {
          const kind = Number(kinds[column++]);
          const length = kind === 0 ? Math.min(count, 1) : count;
          const start = take(length * ENCODINGS[kind].BYTES_PER_ELEMENT);
          values.set(new ENCODINGS[kind](bytes.buffer as ArrayBuffer, start, length));
          scatter(values, length, range, rows, stride, field);
        }
      }
      return { rows, count };
    });
    const blobs = lengths.map((length) => new Uint8Array(bytes.buffer, take(length), length).slice());
    assertSound(at === bytes.length);
    return { header, grids, blobs };
  });
}

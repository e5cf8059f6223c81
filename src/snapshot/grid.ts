import { withRoom } from "../../model/math/grow.ts";
import type { Table } from "../../model/table.ts";

/** One of a snapshot's tables, in memory. */
export class Grid {
  rows: Float64Array = new Float64Array(0);
  count = 0;

  constructor(readonly stride: number) {}

  /** Of a table of the model, or of other rows with one for each of its slots. */
  static copyOf({ slotCount, stride, rows }: Pick<Table, "slotCount" | "stride" | "rows">): Grid {
    return Object.assign(new Grid(stride), { rows: rows.slice(0, slotCount * stride), count: slotCount });
  }

  /** It is undefined past the last row, which the checks of a file rely on. */
  get(index: number, field: number): number {
    return this.rows[index * this.stride + field];
  }

  set(index: number, field: number, value: number): void {
    this.rows[index * this.stride + field] = value;
  }

  row(index: number): Float64Array {
    return this.rows.subarray(index * this.stride, (index + 1) * this.stride);
  }

  map<T>(each: (row: Float64Array, index: number) => T, first = 0): T[] {
    return Array.from({ length: this.count - first }, (_, i) => each(this.row(first + i), first + i));
  }

  /** Gives it so many rows of zeros, and returns their numbers. */
  allocate(count: number): Float64Array {
    return (this.rows = new Float64Array((this.count = count) * this.stride));
  }

  /** Adds one or more rows, and returns the index of the first. */
  append(values: ArrayLike<number>): number {
    const first = this.count;
    this.count += values.length / this.stride;
    (this.rows = withRoom(this.rows, this.count * this.stride)).set(values, first * this.stride);
    return first;
  }

  /** Those of the first `count` rows that have ids, oldest first. */
  byAge(idField: number, count = this.count): number[] {
    const slots = [];
    for (let slot = 0; slot < count; slot++) if (this.get(slot, idField) !== 0) slots.push(slot);
    return slots.sort((a, b) => this.get(a, idField) - this.get(b, idField));
  }
}

/** Whether `rows` has the numbers of `part` from `start` on. */
export function holds(rows: Float64Array, start: number, part: Float64Array): boolean {
  for (let i = 0; i < part.length; i++) if (!Object.is(part[i], rows[start + i])) return false;
  return true;
}

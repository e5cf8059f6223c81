import { withRoom } from "../../model/math/grow.ts";

/** One of a snapshot's tables, in memory. */
export class Grid {
  rows: Float64Array = new Float64Array(0);
  count = 0;

  constructor(readonly stride: number) {}

  /** Of the first `count` of some rows. */
  static copyOf(rows: Float64Array, count: number, stride: number): Grid {
    return Object.assign(new Grid(stride), { rows: rows.slice(0, count * stride), count });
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
    if (this.count * this.stride > this.rows.length) this.rows = withRoom(this.rows, this.count * this.stride);
    this.rows.set(values, first * this.stride);
    return first;
  }

  /** Those of the first `count` rows that have ids, oldest first. */
  byAge(idField: number, count = this.count): number[] {
    const slots: number[] = [];
    for (let slot = 0; slot < count; slot++) if (this.get(slot, idField) !== 0) slots.push(slot);
    const isSorted = slots.every((slot, i) => i === 0 || this.get(slots[i - 1], idField) < this.get(slot, idField));
    return isSorted ? slots : slots.sort((a, b) => this.get(a, idField) - this.get(b, idField));
  }
}

/** Whether `rows` has the numbers of `part` from `start` on. */
export function holds(rows: Float64Array, start: number, part: Float64Array): boolean {
  for (let i = 0; i < part.length; i++) if (!Object.is(part[i], rows[start + i])) return false;
  return true;
}

import { BitSet } from "./bit-set.ts";
import { withRoom } from "./math/grow.ts";

/** New values for a table's rows, which are taken in only as each row is used. */
export interface Arrival {
  /** It came with the rows below `count`, and has handed over those that are `taken`. */
  readonly count: number;
  readonly taken: readonly number[];
  /** Whether it has yet to hand over a row. */
  holds(slot: number): boolean;
  takeIn(slot: number, rows: Float64Array): void;
  /** For bodies: writes what it has of one to a row of its own; and the x, y, cos and sin of all that it came with. */
  peek(slot: number, row: Float64Array): void;
  packPoses(out: Float32Array): void;
}

/** Rows of numbers in one array. Freed slots are reused, last freed first, before the table grows. */
export class Table {
  /** Slots ever handed out, the free ones among them. */
  slotCount = 0;
  freeSlots: number[] = [];
  /** The slots that their store has written since the last checkpoint. */
  readonly written = new BitSet();
  arrival: Arrival | undefined = undefined;
  private storage = new Float64Array(0);

  constructor(readonly stride: number) {}

  get rows(): Float64Array<ArrayBuffer> {
    if (this.arrival) this.takeInAll(this.arrival);
    return this.storage;
  }

  set rows(rows: Float64Array<ArrayBuffer>) {
    this.storage = rows;
  }

  /** The same, for a caller that uses just one of them. */
  rowsFor(slot: number): Float64Array {
    this.arrival?.takeIn(slot, this.storage);
    return this.storage;
  }

  get liveCount(): number {
    return this.slotCount - this.freeSlots.length;
  }

  /** It never falls. */
  get capacity(): number {
    return Math.floor(this.storage.length / this.stride);
  }

  /** What `slotCount` will be after `count` more allocations. */
  slotCountAfter(count: number): number {
    return Math.max(this.slotCount, this.liveCount + count);
  }

  reserve(slotCount: number): void {
    this.storage = withRoom(this.storage, slotCount * this.stride);
  }

  /** Returns the slot of a row of zeros. `rows` may be replaced. */
  allocate(): number {
    const slot = this.freeSlots.pop() ?? this.slotCount++;
    this.reserve(this.slotCount);
    this.clear(slot);
    return slot;
  }

  release(slot: number): void {
    this.clear(slot);
    this.freeSlots.push(slot);
  }

  private clear(slot: number): void {
    // For one row, a loop is several times as fast as `fill`.
    const rows = this.rowsFor(slot);
    for (let at = slot * this.stride, end = at + this.stride; at < end; at++) rows[at] = 0;
  }

  private takeInAll(arrival: Arrival): void {
    for (let slot = 0; slot < this.slotCount; slot++) arrival.takeIn(slot, this.storage);
    this.arrival = undefined;
  }
}

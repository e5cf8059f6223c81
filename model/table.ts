import { withRoom } from "./math/grow.ts";

/** Rows of numbers in one array. Freed slots are reused, last freed first, before the table grows. */
export class Table {
  rows = new Float64Array(0);
  /** Slots ever handed out, the free ones among them. */
  slotCount = 0;
  freeSlots: number[] = [];

  constructor(readonly stride: number) {}

  get liveCount(): number {
    return this.slotCount - this.freeSlots.length;
  }

  /** What `slotCount` will be after `count` more allocations. */
  slotCountAfter(count: number): number {
    return Math.max(this.slotCount, this.liveCount + count);
  }

  reserve(slotCount: number): void {
    this.rows = withRoom(this.rows, slotCount * this.stride);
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

  /** Replaces all that it holds. Rows that `rows` lacks are zeros. */
  load(rows: Float64Array, slotCount: number, freeSlots: ArrayLike<number>): void {
    this.rows.fill(0, 0, this.slotCount * this.stride);
    this.reserve((this.slotCount = slotCount));
    this.rows.set(rows.subarray(0, slotCount * this.stride));
    this.freeSlots = Array.from(freeSlots, (slot) => slot | 0);
  }

  private clear(slot: number): void {
    this.rows.fill(0, slot * this.stride, (slot + 1) * this.stride);
  }
}

import { withRoom } from "./math/grow.ts";

/** A set of slots in the order of their arrival, with no object for each. */
export class SlotSet {
  private slots = new Uint32Array(0);
  private isHeld = new Uint8Array(0);
  private count = 0;

  add(slot: number): void {
    this.isHeld = withRoom(this.isHeld, slot + 1);
    if (this.isHeld[slot] === 1) return;
    this.isHeld[slot] = 1;
    this.slots = withRoom(this.slots, this.count + 1);
    this.slots[this.count++] = slot;
  }

  /** Empties the set. The list is valid until the next `add`. */
  take(): Uint32Array {
    const taken = this.slots.subarray(0, this.count);
    while (this.count > 0) this.isHeld[this.slots[--this.count]] = 0;
    return taken;
  }
}

/** Whether each slot is one more than the one before. */
export function isRun(slots: ArrayLike<number>): boolean {
  for (let i = 1; i < slots.length; i++) if (slots[i] !== slots[0] + i) return false;
  return true;
}

import { withRoom } from "../../model/math/grow.ts";

const REMOVED = -1;

/** Hands out ascending ids and finds the slot of each, with no object per entry. */
export class IdList {
  nextId = 1;
  private ids = new Float64Array(0);
  private slots = new Int32Array(0);
  private length = 0;
  private removedCount = 0;
  /** No id before this place is live. */
  private start = 0;

  add(slot: number): number {
    this.ids = withRoom(this.ids, this.length + 1);
    this.slots = withRoom(this.slots, this.length + 1);
    this.ids[this.length] = this.nextId;
    this.slots[this.length++] = slot;
    return this.nextId++;
  }

  /** The live slots whose ids are above this one. */
  slotsAfter(id: number): Int32Array {
    return this.slots.subarray(this.search(id + 1), this.length).filter((slot) => slot !== REMOVED);
  }

  /**
   * For a restore or a rewind, which has removed the ids that have gone: gives each of some slots the id that `idOf` says,
   * unless that is 0.
   */
  put(given: Int32Array | number[], idOf: (slot: number) => number): void {
    // A rewind gives the newest ids again.
    for (; this.slots[this.length - 1] === REMOVED; this.length--) this.removedCount--;
    this.start = 0;
    let place = -1;
    const forgotten = given.filter((slot) => {
      // Ids mostly ascend with their slots.
      if (++place >= this.length || this.ids[place] !== idOf(slot)) place = this.search(idOf(slot));
      if (place === this.length || this.ids[place] !== idOf(slot)) return idOf(slot) !== 0;
      if (this.slots[place] === REMOVED) this.removedCount--;
      this.slots[place] = slot;
      return false;
    });
    forgotten.sort((a, b) => idOf(a) - idOf(b));
    const length = this.length + forgotten.length;
    const [ids, slots] = [(this.ids = withRoom(this.ids, length)), (this.slots = withRoom(this.slots, length))];
    // A merge from the back. `this.length` is that of the part which has not moved yet.
    for (let i = forgotten.length - 1; i >= 0; i--) {
      place = this.search(idOf(forgotten[i]));
      if (place < this.length) for (const list of [ids, slots]) list.copyWithin(place + i + 1, place, this.length);
      ids[place + i] = idOf(forgotten[i]);
      slots[place + i] = forgotten[i];
      this.length = place;
    }
    this.length = length;
  }

  slotOf(id: number): number | undefined {
    const place = this.search(id);
    const isLive = place < this.length && this.ids[place] === id && this.slots[place] !== REMOVED;
    return isLive ? this.slots[place] : undefined;
  }

  /** `id` must be live. */
  remove(id: number): void {
    this.slots[this.search(id)] = REMOVED;
    if (++this.removedCount > this.length / 2) this.compact();
  }

  /** There must be a live id. */
  oldestSlot(): number {
    while (this.slots[this.start] === REMOVED) this.start++;
    return this.slots[this.start];
  }

  /** The slots of the live ids, oldest first. */
  liveSlots(): Int32Array {
    return this.slots.subarray(0, this.length).filter((slot) => slot !== REMOVED);
  }

  /** The place of the first id that is not below `id`. */
  private search(id: number): number {
    let low = 0;
    for (let high = this.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private compact(): void {
    let kept = 0;
    for (let place = 0; place < this.length; place++) {
      if (this.slots[place] === REMOVED) continue;
      this.ids[kept] = this.ids[place];
      this.slots[kept++] = this.slots[place];
    }
    this.length = kept;
    this.removedCount = this.start = 0;
  }
}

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

  /** Replaces its entries with some slots, oldest first. No id up to `newestId` will be handed out. */
  load(slots: readonly number[], idOf: (slot: number) => number, newestId: number): void {
    const nextId = Math.max(this.nextId, newestId + 1);
    this.length = this.removedCount = this.start = 0;
    for (const slot of slots) {
      this.nextId = idOf(slot);
      this.add(slot);
    }
    this.nextId = nextId;
  }

  /** For a rewind, which has removed the ids from `nextId` on: brings back some that were removed, given in ascending order. */
  rewind(revived: readonly { readonly id: number; readonly index: number }[], nextId: number): void {
    const end = this.search(nextId);
    this.removedCount -= this.length - end;
    this.length = end;
    this.nextId = nextId;
    this.start = 0;
    const forgotten = revived.filter(({ id, index }) => {
      const place = this.search(id);
      if (place === this.length || this.ids[place] !== id) return true;
      this.slots[place] = index;
      this.removedCount--;
      return false;
    });
    const ids = (this.ids = withRoom(this.ids, end + forgotten.length));
    const slots = (this.slots = withRoom(this.slots, end + forgotten.length));
    // A merge from the back. `length` is that of the part which has not moved yet.
    for (let i = forgotten.length - 1; i >= 0; i--) {
      const place = this.search(forgotten[i].id);
      for (const list of [ids, slots]) list.copyWithin(place + i + 1, place, this.length);
      ids[place + i] = forgotten[i].id;
      slots[place + i] = forgotten[i].index;
      this.length = place;
    }
    this.length = end + forgotten.length;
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

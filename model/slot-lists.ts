import type { BitSet } from "./bit-set.ts";
import { withRoom } from "./math/grow.ts";

/** A list of items for each owner, such as a body's colliders, linked both ways. A link is an item plus one, or 0. */
export class SlotLists {
  next = new Int32Array(0);
  previous = new Int32Array(0);
  private first = new Int32Array(0);

  add(item: number, owner: number): void {
    this.first = withRoom(this.first, owner + 1);
    this.next = withRoom(this.next, item + 1);
    this.previous = withRoom(this.previous, item + 1);
    const next = (this.next[item] = this.first[owner]);
    if (next > 0) this.previous[next - 1] = item + 1;
    this.previous[item] = 0;
    this.first[owner] = item + 1;
  }

  remove(item: number, owner: number): void {
    const next = this.next[item];
    const previous = this.previous[item];
    if (next > 0) this.previous[next - 1] = previous;
    if (previous > 0) this.next[previous - 1] = next;
    else this.first[owner] = next;
  }

  /** Or -1. */
  firstOf(owner: number): number {
    return owner < this.first.length ? this.first[owner] - 1 : -1;
  }

  clear(): void {
    this.first.fill(0);
  }

  /** Adds the items of the owners that a set has listed to another. */
  gather({ slots, count }: BitSet, items: BitSet): void {
    for (let i = 0; i < count; i++) this.gatherOf(slots[i], items);
  }

  gatherOf(owner: number, items: BitSet): void {
    for (let item = this.firstOf(owner); item >= 0; item = this.next[item] - 1) items.add(item);
  }
}

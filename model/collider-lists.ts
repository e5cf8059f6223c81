import type { BitSet } from "./bit-set.ts";
import { withRoom } from "./math/grow.ts";

/** Each body's colliders, as a list that is linked both ways. A link is a slot plus one, or 0. */
export class ColliderLists {
  private first = new Int32Array(0);
  private next = new Int32Array(0);
  private previous = new Int32Array(0);

  add(collider: number, body: number): void {
    this.first = withRoom(this.first, body + 1);
    this.next = withRoom(this.next, collider + 1);
    this.previous = withRoom(this.previous, collider + 1);
    const next = (this.next[collider] = this.first[body]);
    if (next > 0) this.previous[next - 1] = collider + 1;
    this.previous[collider] = 0;
    this.first[body] = collider + 1;
  }

  remove(collider: number, body: number): void {
    const next = this.next[collider];
    const previous = this.previous[collider];
    if (next > 0) this.previous[next - 1] = previous;
    if (previous > 0) this.next[previous - 1] = next;
    else this.first[body] = next;
  }

  /** Adds the colliders of the bodies that a set has listed to another. */
  gather({ slots, count }: BitSet, colliders: BitSet): void {
    for (let i = 0; i < count; i++) this.gatherOf(slots[i], colliders);
  }

  gatherOf(body: number, colliders: BitSet): void {
    const { first, next } = this;
    for (let link = body < first.length ? first[body] : 0; link > 0; link = next[link - 1]) colliders.add(link - 1);
  }
}

import { withRoom } from "./math/grow.ts";

/** A set of slots that lists them in ascending order, at a cost that follows their number and not the highest. */
export class BitSet {
  size = 0;
  /** What `list` last found. */
  slots = new Int32Array(0);
  count = 0;
  private words = new Int32Array(0);
  /** A bit for each word that may hold a slot. */
  private marks = new Int32Array(0);

  add(slot: number): void {
    const word = slot >> 5;
    if (word >= this.words.length) {
      this.words = withRoom(this.words, word + 1);
      this.marks = withRoom(this.marks, (this.words.length >> 5) + 1);
    }
    this.size += (~this.words[word] >> slot) & 1;
    this.words[word] |= 1 << slot;
    this.marks[word >> 5] |= 1 << word;
  }

  /** It lists the other set. */
  addAll(other: BitSet): this {
    const { slots, count } = other.list();
    for (let i = 0; i < count; i++) this.add(slots[i]);
    return this;
  }

  /** For a slot that it holds. */
  delete(slot: number): void {
    this.size--;
    if ((this.words[slot >> 5] &= ~(1 << slot)) === 0) this.marks[slot >> 10] &= ~(1 << (slot >> 5));
  }

  /** Fills `slots` and `count`. */
  list(): this {
    const { words, marks } = this;
    const slots = (this.slots = withRoom(this.slots, this.size));
    let count = 0;
    for (let mark = 0; count < this.size; mark++) {
      for (let held = marks[mark]; held !== 0; held &= held - 1) {
        const word = 32 * mark + 31 - Math.clz32(held & -held);
        for (let bits = words[word]; bits !== 0; bits &= bits - 1)
          slots[count++] = 32 * word + 31 - Math.clz32(bits & -bits);
      }
    }
    this.count = count;
    return this;
  }

  /** Lists it, and empties it. */
  take(): this {
    const { slots, count } = this.list();
    for (let i = 0; i < count; i++) this.words[slots[i] >> 5] = this.marks[slots[i] >> 10] = 0;
    this.size = 0;
    return this;
  }

  /** Undoes `take`. */
  putBack(): void {
    for (let i = 0; i < this.count; i++) this.add(this.slots[i]);
  }
}

// A persistent array: a radix tree whose versions share the nodes that they have in common (Driscoll, Sarnak, Sleator and
// Tarjan, "Making Data Structures Persistent", 1989). So a new version, and a comparison, cost what has changed.

import type { BitSet } from "../../model/bit-set.ts";

const BITS = 6;
const FAN = 1 << BITS;
/** Four levels hold every slot. */
const TOP_SHIFT = 3 * BITS;

type Node = readonly unknown[];

const EMPTY: Node = [];

export class SlotTree<Item> {
  constructor(private readonly root = EMPTY) {}

  at(slot: number): Item | undefined {
    let node: unknown = this.root;
    for (let shift = TOP_SHIFT; node && shift >= 0; shift -= BITS) node = (node as Node)[(slot >> shift) % FAN];
    return node as Item | undefined;
  }

  /** A version with other items in the slots that a set has listed. */
  with({ slots, count }: BitSet, itemOf: (slot: number) => Item | undefined): SlotTree<Item> {
    let next = 0;
    const copyOf = (node: Node, shift: number): Node => {
      const copy = node.slice();
      for (const prefix = slots[next] >> (shift + BITS); next < count && slots[next] >> (shift + BITS) === prefix;) {
        const place = (slots[next] >> shift) % FAN;
        copy[place] =
          shift === 0 ? itemOf(slots[next++]) : copyOf((node[place] as Node | undefined) ?? EMPTY, shift - BITS);
      }
      return copy;
    };
    return count === 0 ? this : new SlotTree(copyOf(this.root, TOP_SHIFT));
  }

  /** Adds the slots in which another version differs to a set. The other arguments are for a subtree. */
  compare(other: SlotTree<Item>, differing: BitSet, a = this.root, b = other.root, shift = TOP_SHIFT, first = 0): void {
    for (let place = 0; a !== b && place < Math.max(a.length, b.length); place++) {
      if (a[place] === b[place]) continue;
      const slot = first + (place << shift);
      if (shift === 0) differing.add(slot);
      else this.compare(other, differing, (a[place] ?? EMPTY) as Node, (b[place] ?? EMPTY) as Node, shift - BITS, slot);
    }
  }
}

import { withRoom } from "../../model/math/grow.ts";
import { PairField, type PairList } from "./pair-list.ts";
import type { Tree } from "./tree.ts";

/** A shorter list lies in the cache in any order. */
const LEAST_PAIRS = 1 << 15;

/**
 * Keeps the pairs that are not parked in the tree's order, so that each stage meets a body's pairs together, whatever its slot.
 * A pair that is out of place costs each step about what sorting costs each pair, so it sorts once those costs have met.
 */
export class PairOrder {
  private strayCount = 0;
  private waste = 0;
  private starts = new Int32Array(0);
  private places = new Int32Array(0);

  /** `addedCount` is how many pairs this step has added. */
  update(list: PairList, tree: Tree, addedCount: number): void {
    const count = list.count - list.first;
    this.strayCount = Math.min(this.strayCount + addedCount, count);
    this.waste += this.strayCount;
    if (count < LEAST_PAIRS || this.waste < list.count) return;
    this.strayCount = this.waste = 0;
    this.sort(list, tree);
  }

  /** A counting sort by the owner's leaf. Each swap puts one pair in its place. */
  private sort(list: PairList, { leafOf, child }: Tree): void {
    const { pairs, first, count } = list;
    const starts = (this.starts = withRoom(this.starts, (child.length >> 1) + 2).fill(0));
    const places = (this.places = withRoom(this.places, count));
    for (let index = first; index < count; index++)
      starts[(places[index] = leafOf[pairs[index * PairField.Stride + PairField.ColliderB]] >> 1) + 1]++;
    for (let leaf = 1; leaf < starts.length; leaf++) starts[leaf] += starts[leaf - 1];
    for (let index = first; index < count; index++) places[index] = first + starts[places[index]]++;
    for (let index = first; index < count; index++) {
      for (let place = places[index]; place !== index; place = places[index]) {
        list.swap(index, place);
        places[index] = places[place];
        places[place] = place;
      }
    }
  }
}

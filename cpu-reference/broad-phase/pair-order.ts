import { withRoom } from "../../model/math/grow.ts";
import { ContactField, PairField, type PairList } from "./pair-list.ts";
import type { Tree } from "./tree.ts";

/** A shorter list lies in the cache in any order. */
const LEAST_PAIRS = 1 << 15;

/**
 * Keeps a long pair list in the tree's order, so that each stage meets a body's pairs together, whatever its slot.
 * A pair that is out of place costs each step about what sorting costs each pair, so it sorts once those costs have met.
 */
export class PairOrder {
  private strayCount = 0;
  private waste = 0;
  private starts = new Int32Array(0);
  private places = new Int32Array(0);

  /** `addedCount` is how many pairs this step has added, and `activeShare` the share that it will work on. */
  update(list: PairList, tree: Tree, addedCount: number, activeShare: number): void {
    this.strayCount = Math.min(this.strayCount + addedCount, list.count);
    this.waste += activeShare * this.strayCount;
    if (list.count < LEAST_PAIRS || this.waste < list.count) return;
    this.strayCount = this.waste = 0;
    this.sort(list, tree);
  }

  /** A counting sort by the owner's leaf. Each swap puts one pair in its place. */
  private sort({ pairs, contacts, count }: PairList, { leafOf, child }: Tree): void {
    const starts = (this.starts = withRoom(this.starts, (child.length >> 1) + 2).fill(0));
    const places = (this.places = withRoom(this.places, count));
    for (let index = 0; index < count; index++)
      starts[(places[index] = leafOf[pairs[index * PairField.Stride + PairField.ColliderB]] >> 1) + 1]++;
    for (let leaf = 1; leaf < starts.length; leaf++) starts[leaf] += starts[leaf - 1];
    for (let index = 0; index < count; index++) places[index] = starts[places[index]]++;
    for (let index = 0; index < count; index++) {
      for (let place = places[index]; place !== index; place = places[index]) {
        swapRows(pairs, index, place, PairField.Stride);
        swapRows(contacts, index, place, ContactField.Stride);
        swapRows(places, index, place, 1);
      }
    }
  }
}

function swapRows(rows: Int32Array | Float64Array, a: number, b: number, stride: number): void {
  for (let field = 0; field < stride; field++) {
    const value = rows[a * stride + field];
    rows[a * stride + field] = rows[b * stride + field];
    rows[b * stride + field] = value;
  }
}

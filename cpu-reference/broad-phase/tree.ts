import { ColliderField } from "../../model/collider-columns.ts";
import { KEY_BITS, SPACED_KEY_BITS } from "../../model/constants.ts";
import { differencesOf } from "../../model/filter.ts";
import { withRoom } from "../../model/math/grow.ts";
import { codeOfBuckets, mayMeetBucket } from "../../model/spaces.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { Table } from "../../model/table.ts";
import { boxesOverlap, BoxField } from "./bounds.ts";
import { RadixSort } from "./radix-sort.ts";
import { writeSortKeys } from "./sort-keys.ts";

export const NO_NODE = -1;
/** The tree is worn once its boxes have moved this many times each, on average. */
const MOVES_PER_REBUILD = 4;

/**
 * A linear bounding volume hierarchy: the binary radix tree over sorted keys, numbered as in Karras,
 * "Maximizing Parallelism in the Construction of BVHs, Octrees, and k-d Trees" (2012). Of n leaves,
 * nodes 0 to n - 2 are branches and the leaves follow in key order. Node 0 is the root.
 *
 * A search needs no stack: from a branch that it meets it goes to `child`, from any other node to `escape`.
 */
export class Tree {
  readonly sorter = new RadixSort();
  leafCount = 0;
  /** Moves of boxes since it was built. Its owner adds them up. */
  moveCount = 0;
  boxes = new Float64Array(0);
  /** A branch's left child, or a leaf's collider. */
  child = new Int32Array(0);
  /** The node that follows this one's subtree. For a left child, that is its sibling. */
  escape = new Int32Array(0);
  /** All the flags of the colliders under each node, and the NEW_ flags of its leaves. */
  flags = new Int32Array(0);
  /** Which spaces lie under each node. */
  spaceCodes = new Uint16Array(0);
  private parent = new Int32Array(0);
  private leafOfCollider = new Int32Array(0);

  constructor(private readonly colliders: Table) {}

  /** Whether its boxes have moved so often that it is worth building again. */
  get isWorn(): boolean {
    return this.moveCount > MOVES_PER_REBUILD * this.leafCount;
  }

  /** Sorts the colliders by their boxes, and builds the tree over them. */
  build(colliderBoxes: Float64Array, plan: StepPlan): void {
    const { sorter, colliders } = this;
    const count = colliders.slotCount;
    sorter.reserve(count);
    writeSortKeys(colliders, colliderBoxes, plan, sorter.keys);
    sorter.sort(count, plan.hasSpaces ? SPACED_KEY_BITS : KEY_BITS);
    const { keys, order } = sorter;
    this.moveCount = 0;
    this.leafCount = count;
    this.boxes = withRoom(this.boxes, 2 * count * BoxField.Stride);
    this.child = withRoom(this.child, 2 * count);
    this.escape = withRoom(this.escape, 2 * count);
    this.flags = withRoom(this.flags, 2 * count);
    this.spaceCodes = withRoom(this.spaceCodes, 2 * count);
    this.parent = withRoom(this.parent, 2 * count);
    this.leafOfCollider = withRoom(this.leafOfCollider, count);
    for (let i = 0; i < count; i++) {
      const leaf = count - 1 + i;
      this.child[leaf] = order[i];
      this.leafOfCollider[order[i]] = leaf;
      this.fitLeaf(leaf, colliderBoxes, order[i] * BoxField.Stride);
      this.flagLeaf(leaf);
    }
    if (count > 0) this.link(keys, 0, 0, count - 1, NO_NODE, NO_NODE);
  }

  /** Brings the tree up to date with one collider's box, which starts at `box`. */
  refit(collider: number, colliderBoxes: Float64Array, box = collider * BoxField.Stride): void {
    this.fitLeaf(this.leafOfCollider[collider], colliderBoxes, box);
    this.fitAncestors(this.leafOfCollider[collider]);
  }

  /** Brings the tree up to date with the flags, body and filter of a collider that was renewed. */
  reflag(collider: number): void {
    const first = this.leafOfCollider[collider];
    for (let leaf = first; leaf <= first + 1 && leaf < 2 * this.leafCount - 1; leaf++) {
      this.flagLeaf(leaf);
      this.fitAncestors(leaf);
    }
  }

  /**
   * The first leaf from `node` on that meets the box at the start of `box` and has one of `flags`, or
   * with no flags any; or NO_NODE. A search starts at node 0, and goes on from `after` each leaf. It passes over
   * the spaces that `bucket` cannot meet.
   */
  find(node: number, box: Float64Array, flags: number, bucket = 0): number {
    let next = node;
    while (next !== NO_NODE) {
      const isMet =
        (flags === 0 || this.flags[next] & flags) &&
        boxesOverlap(this.boxes, next * BoxField.Stride, box, 0) &&
        (bucket === 0 || mayMeetBucket(this.spaceCodes[next], bucket));
      if (isMet && next >= this.leafCount - 1) break;
      next = isMet ? this.child[next] : this.escape[next];
    }
    return next;
  }

  /** Where a search goes on after a leaf. With an `exclusion`, it passes over the leaves that are excluded for the same reason. */
  after(leaf: number, exclusion: number): number {
    let next = this.escape[leaf];
    while (next !== NO_NODE && exclusion !== 0) {
      const differs = (this.flags[next] & exclusion) !== 0;
      if (differs && next >= this.leafCount - 1) break;
      next = differs ? this.child[next] : this.escape[next];
    }
    return next;
  }

  /** Builds the subtree over leaves `first` to `last`. It is at most a key's bits + log₂ n deep. */
  private link(keys: Uint32Array, node: number, first: number, last: number, parent: number, escape: number): void {
    this.parent[node] = parent;
    this.escape[node] = escape;
    this.spaceCodes[node] = codeOfBuckets(
      keys[2 * first + 1] >> (KEY_BITS - 32),
      keys[2 * last + 1] >> (KEY_BITS - 32),
    );
    if (first === last) return;

    // The left half ends at the last leaf that shares more leading bits with the first than all do.
    const sharedByAll = sharedPrefix(keys, first, last);
    let split = first;
    for (let beyond = last; beyond - split > 1;) {
      const middle = (split + beyond) >> 1;
      if (sharedPrefix(keys, first, middle) > sharedByAll) split = middle;
      else beyond = middle;
    }
    const firstLeaf = this.leafCount - 1;
    const left = split === first ? firstLeaf + split : split;
    const right = split + 1 === last ? firstLeaf + last : split + 1;
    this.child[node] = left;
    this.link(keys, left, first, split, node, right);
    this.link(keys, right, split + 1, last, node, escape);
    this.fitBranch(node);
  }

  private fitLeaf(leaf: number, colliderBoxes: Float64Array, box: number): void {
    for (let field = 0; field < BoxField.Stride; field++)
      this.boxes[leaf * BoxField.Stride + field] = colliderBoxes[box + field];
  }

  private flagLeaf(leaf: number): void {
    const { rows } = this.colliders;
    const own = this.child[leaf] * ColliderField.Stride;
    const before = this.child[Math.max(leaf - 1, this.leafCount - 1)] * ColliderField.Stride;
    this.flags[leaf] = rows[own + ColliderField.Flags] | differencesOf(rows, own, before);
  }

  private fitAncestors(leaf: number): void {
    let node = this.parent[leaf];
    while (node !== NO_NODE && this.fitBranch(node)) node = this.parent[node];
  }

  /** Sets a branch's box and flags to the unions of its children's, and says whether that changed them. */
  private fitBranch(node: number): boolean {
    const { boxes } = this;
    const own = node * BoxField.Stride;
    const left = this.child[node] * BoxField.Stride;
    const right = this.escape[this.child[node]] * BoxField.Stride;
    const flags = this.flags[this.child[node]] | this.flags[this.escape[this.child[node]]];
    let changed = flags !== this.flags[node];
    this.flags[node] = flags;
    for (let min: number = BoxField.MinX, max: number = BoxField.MaxX; max < BoxField.Stride; min++, max++) {
      const low = boxes[left + min] < boxes[right + min] ? boxes[left + min] : boxes[right + min];
      const high = boxes[left + max] > boxes[right + max] ? boxes[left + max] : boxes[right + max];
      if (low !== boxes[own + min] || high !== boxes[own + max]) changed = true;
      boxes[own + min] = low;
      boxes[own + max] = high;
    }
    return changed;
  }
}

/** How many leading bits two leaves' keys share. Equal keys are told apart by their places. */
function sharedPrefix(keys: Uint32Array, i: number, j: number): number {
  const low = keys[2 * i] ^ keys[2 * j];
  const high = keys[2 * i + 1] ^ keys[2 * j + 1];
  if (high !== 0) return Math.clz32(high);
  return low !== 0 ? 32 + Math.clz32(low) : 64 + Math.clz32(i ^ j);
}

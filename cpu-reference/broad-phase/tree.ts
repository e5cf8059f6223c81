import { BitSet } from "../../model/bit-set.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { AWAKE, KEY_BITS, NEW_BODY, NEW_GROUP, NEW_KIND, NEW_MASKS, SPACED_KEY_BITS } from "../../model/constants.ts";
import { differencesOf } from "../../model/filter.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { codeOfBuckets, mayMeetBucket } from "../../model/spaces.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { boxesOverlap, BoxField, emptyBox } from "./bounds.ts";
import { RadixSort } from "./radix-sort.ts";
import { writeSortKeys } from "./sort-keys.ts";

export const NO_NODE = -1;
/** The busy part is worn once its boxes have moved this many times each, on average, and so many more in all. */
const MOVES_PER_REBUILD = 4;
const LEAST_MOVES = 64;
/** The whole is built again once that has cost this many times as much in leaves that were not busy any more. */
const WASTE_PER_BUILD = 4;
const ALL_NEW = NEW_BODY | NEW_KIND | NEW_GROUP | NEW_MASKS;

export const isLeaf = (node: number): boolean => (node & 1) === 1;

/**
 * A linear bounding volume hierarchy: the binary radix tree over sorted keys of Karras, "Maximizing Parallelism in the
 * Construction of BVHs, Octrees, and k-d Trees" (2012). His branch i is node 2i, and his leaf i is node 2i + 1.
 *
 * It has two parts, each such a tree. The quiet part holds what was static or asleep when the whole was last built,
 * and is left alone. What is added or moves goes to the busy part, which is built often, and leaves an empty leaf behind.
 *
 * A search needs no stack: from a branch that it meets it goes to `child`, from any other node to `escape`. It starts
 * at `root`, and the busy part escapes to the quiet one.
 */
export class Tree {
  readonly sorter = new RadixSort();
  root = NO_NODE;
  /** Moves of boxes since the busy part was built. */
  moveCount = 0;
  /** The colliders of the busy part, and those that are to join it. */
  readonly busy = new BitSet();
  boxes = new Float64Array(0);
  /** A branch's left child, or a leaf's collider. */
  child = new Int32Array(0);
  /** The node that follows this one's subtree. For a left child, that is its sibling. */
  escape = new Int32Array(0);
  /** All the flags of the colliders under each node, and the NEW_ flags of its leaves. */
  flags = new Int32Array(0);
  /** Which spaces lie under each node. */
  spaceCodes = new Uint16Array(0);
  /** The size of the largest collider under each node that may be FROZEN, or 0, m. */
  frozenSizes = new Float64Array(0);
  /** For each collider, or 0. */
  leafOf = new Int32Array(0);
  private parent = new Int32Array(0);
  /** The same for each collider. */
  private ownFrozenSizes = new Float64Array(0);
  private quietRoot = NO_NODE;
  /** The quiet part's nodes lie below the first, and the busy part's from there up to the second. */
  private quietEnd = 0;
  private busyEnd = 0;
  private waste = 0;

  constructor(private readonly model: Pick<Model, "colliders" | "activity">) {}

  /** Whether its boxes have moved so often that it is worth a `rebuild`. */
  get isWorn(): boolean {
    return this.moveCount > MOVES_PER_REBUILD * this.busy.size + LEAST_MOVES;
  }

  /** To be called for each collider that is new or whose box has moved. */
  noteMove(collider: number): void {
    this.moveCount++;
    this.busy.add(collider);
  }

  /** Builds both parts. */
  build(colliderBoxes: Float64Array, plan: StepPlan): void {
    const { busy } = this;
    const quiet = new BitSet();
    busy.take();
    for (let slot = 0; slot < this.model.colliders.slotCount; slot++) (this.isAwake(slot) ? busy : quiet).add(slot);
    this.quietRoot = this.buildPart(quiet, 0, NO_NODE, colliderBoxes, plan);
    this.quietEnd = this.busyEnd;
    this.root = this.buildPart(busy, this.quietEnd, this.quietRoot, colliderBoxes, plan);
    this.waste = 0;
  }

  /** Builds the busy part, or both if that is about as cheap. */
  rebuild(colliderBoxes: Float64Array, plan: StepPlan): void {
    const { slots, count } = this.busy.list();
    const { slotCount } = this.model.colliders;
    for (let i = 0; i < count; i++) if (!this.isAwake(slots[i])) this.waste++;
    if (2 * count > slotCount || this.waste > WASTE_PER_BUILD * slotCount) return this.build(colliderBoxes, plan);
    for (let i = 0; i < count && slots[i] < this.leafOf.length; i++) {
      const leaf = this.leafOf[slots[i]];
      if (leaf === 0 || leaf > this.quietEnd || this.child[leaf] !== slots[i]) continue;
      this.leafOf[slots[i]] = this.frozenSizes[leaf] = 0;
      emptyBox(this.boxes, leaf * BoxField.Stride);
      this.reflag(leaf);
    }
    this.root = this.buildPart(this.busy, this.quietEnd, this.quietRoot, colliderBoxes, plan);
  }

  /** Brings the tree up to date with one collider's box, which starts at `box`. */
  refit(collider: number, colliderBoxes: Float64Array, box = collider * BoxField.Stride): void {
    this.fitLeaf(this.leafOf[collider], colliderBoxes, box);
    this.fitAncestors(this.leafOf[collider]);
  }

  /** Brings the tree up to date with the flags, body and filter of the collider in a leaf. */
  reflag(first: number): void {
    for (let leaf = first; leaf <= first + 2 && leaf < this.busyEnd; leaf += 2) {
      this.flagLeaf(leaf);
      this.fitAncestors(leaf);
    }
  }

  setFrozenSize(collider: number, size: number): void {
    this.frozenSizes[this.leafOf[collider]] = this.ownFrozenSizes[collider] = size;
    this.fitAncestors(this.leafOf[collider]);
  }

  /**
   * The first leaf from `node` on that meets the box at the start of `box` and has one of `flags`, or
   * with no flags any; or NO_NODE. A search goes on from `after` each leaf. It passes over
   * the spaces that `bucket` cannot meet.
   */
  find(node: number, box: Float64Array, flags: number, bucket = 0): number {
    let next = node;
    while (next !== NO_NODE) {
      const isMet =
        (flags === 0 || this.flags[next] & flags) &&
        boxesOverlap(this.boxes, next * BoxField.Stride, box, 0) &&
        (bucket === 0 || mayMeetBucket(this.spaceCodes[next], bucket));
      if (isMet && isLeaf(next)) break;
      next = isMet ? this.child[next] : this.escape[next];
    }
    return next;
  }

  /** Where a search goes on after a leaf. With an `exclusion`, it passes over the leaves that are excluded for the same reason. */
  after(leaf: number, exclusion: number): number {
    let next = this.escape[leaf];
    while (next !== NO_NODE && exclusion !== 0) {
      const differs = (this.flags[next] & exclusion) !== 0;
      if (differs && isLeaf(next)) break;
      next = differs ? this.child[next] : this.escape[next];
    }
    return next;
  }

  private isAwake(collider: number): boolean {
    const { colliders, activity } = this.model;
    return activity.islands[colliders.rows[collider * ColliderField.Stride + ColliderField.Body] | 0] === AWAKE;
  }

  /** Sorts some colliders by their boxes, and builds a tree over them from node `start` on. Returns where a search starts. */
  private buildPart(
    members: BitSet,
    start: number,
    escape: number,
    colliderBoxes: Float64Array,
    plan: StepPlan,
  ): number {
    const { sorter } = this;
    const { colliders } = this.model;
    const { slots, count } = members.list();
    sorter.reserve(count);
    writeSortKeys(colliders, members, colliderBoxes, plan, sorter.keys);
    sorter.sort(count, plan.hasSpaces ? SPACED_KEY_BITS : KEY_BITS);
    const end = (this.busyEnd = start + 2 * count);
    this.moveCount = 0;
    this.boxes = withRoom(this.boxes, end * BoxField.Stride);
    this.child = withRoom(this.child, end);
    this.escape = withRoom(this.escape, end);
    this.flags = withRoom(this.flags, end);
    this.spaceCodes = withRoom(this.spaceCodes, end);
    this.frozenSizes = withRoom(this.frozenSizes, end);
    this.ownFrozenSizes = withRoom(this.ownFrozenSizes, colliders.capacity);
    this.parent = withRoom(this.parent, end);
    this.leafOf = withRoom(this.leafOf, colliders.capacity);
    for (let i = 0, leaf = start + 1; i < count; i++, leaf += 2) {
      const collider = (this.child[leaf] = slots[sorter.order[i]]);
      this.leafOf[collider] = leaf;
      this.frozenSizes[leaf] = this.ownFrozenSizes[collider];
      this.fitLeaf(leaf, colliderBoxes, collider * BoxField.Stride);
      this.flagLeaf(leaf);
    }
    if (count === 0) return escape;
    const root = count === 1 ? start + 1 : start;
    this.link(start, root, 0, count - 1, NO_NODE, escape);
    return root;
  }

  /** Builds the subtree over a part's leaves `first` to `last`. It is at most a key's bits + log₂ n deep. */
  private link(start: number, node: number, first: number, last: number, parent: number, escape: number): void {
    const { keys } = this.sorter;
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
    const left = start + 2 * split + (split === first ? 1 : 0);
    const right = start + 2 * (split + 1) + (split + 1 === last ? 1 : 0);
    this.child[node] = left;
    this.link(start, left, first, split, node, right);
    this.link(start, right, split + 1, last, node, escape);
    this.fitBranch(node);
  }

  private fitLeaf(leaf: number, colliderBoxes: Float64Array, box: number): void {
    for (let field = 0; field < BoxField.Stride; field++)
      this.boxes[leaf * BoxField.Stride + field] = colliderBoxes[box + field];
  }

  /** A leaf that was left behind is like no other. */
  private flagLeaf(leaf: number): void {
    const { child, leafOf } = this;
    const { rows } = this.model.colliders;
    const own = child[leaf] * ColliderField.Stride;
    const follows = leaf > 1 && leafOf[child[leaf]] === leaf && leafOf[child[leaf - 2]] === leaf - 2;
    this.flags[leaf] =
      rows[own + ColliderField.Flags] |
      (follows ? differencesOf(rows, own, child[leaf - 2] * ColliderField.Stride) : ALL_NEW);
  }

  private fitAncestors(leaf: number): void {
    let node = this.parent[leaf];
    while (node !== NO_NODE && this.fitBranch(node)) node = this.parent[node];
  }

  /** Sets a branch's box, flags and size to the unions of its children's, and says whether that changed them. */
  private fitBranch(node: number): boolean {
    const { boxes } = this;
    const own = node * BoxField.Stride;
    const left = this.child[node] * BoxField.Stride;
    const right = this.escape[this.child[node]] * BoxField.Stride;
    const flags = this.flags[this.child[node]] | this.flags[this.escape[this.child[node]]];
    const size = Math.max(this.frozenSizes[this.child[node]], this.frozenSizes[this.escape[this.child[node]]]);
    let changed = flags !== this.flags[node] || size !== this.frozenSizes[node];
    this.frozenSizes[node] = size;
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

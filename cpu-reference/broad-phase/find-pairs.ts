import { ColliderField } from "../../model/collider-columns.ts";
import {
  EXCLUSION_BATCH,
  GHOST,
  JOINT_FILTERED,
  MAX_EXCLUSION_BATCHES,
  MAX_PARTNERS,
  SENSES,
} from "../../model/constants.ts";
import { thaw } from "../../model/edit-bodies.ts";
import { exclusionOf } from "../../model/filter.ts";
import { type Model, pairLimitFor } from "../../model/model.ts";
import { pairFlagsOf } from "../../model/pair-flags.ts";
import { bucketOf, mayMeetBucket } from "../../model/spaces.ts";
import type { Wasm } from "../wasm/wasm.ts";
import { type Bounds, boxesOverlap, BoxField } from "./bounds.ts";
import { PairField, type PairList } from "./pair-list.ts";
import { isLeaf, NO_NODE, type Tree } from "./tree.ts";

/** Once a search has met this many leaves, it asks of each whether it is excluded, before it asks whether it is new. */
export const CROWDED = 32;

/**
 * Makes `list` hold exactly the pairs that may collide and whose boxes overlap. If there are too many, it
 * returns false and leaves the list as it was.
 */
export function findPairs(model: Model, bounds: Bounds, tree: Tree, list: PairList, wasm: Wasm): boolean {
  const formerCount = list.count;
  const { slotCount } = model.colliders;
  const limit = pairLimitFor(slotCount);
  let batchesLeft = MAX_EXCLUSION_BATCHES + slotCount;
  let fits = true;
  list.lostCount = 0;
  if (bounds.movedCount === 0) return true;
  let loops = wasm.bind(CROWDED + formerCount);
  for (let i = 0; i < bounds.movedCount && fits; i++) {
    const mover = bounds.moved[i];
    const bucket = bucketOf(model.colliders.rows[mover * ColliderField.Stride + ColliderField.Space]);
    const count = loops ? loops.findNeighbours(tree.root, mover, bucket) : -1;
    if (count < 0) batchesLeft -= addNewPairs(model, bounds, tree, list, mover);
    for (let k = 0; k < count; k++) {
      const other = wasm.found[k];
      if (exclusionOf(model.colliders.rows, mover * ColliderField.Stride, other * ColliderField.Stride) === 0)
        addPair(model, list, mover, other);
    }
    fits = batchesLeft >= 0 && list.count - formerCount <= limit;
  }
  if (!fits || !isWithinLimits(model, bounds, list, formerCount)) {
    list.truncate(formerCount);
    return false;
  }
  loops = wasm.bind();
  if (loops) for (let k = loops.findStale(list.first, formerCount) - 1; k >= 0; k--) drop(model, list, wasm.found[k]);
  else
    for (let index = formerCount - 1; index >= list.first; index--)
      if (isStale(model, bounds, list, index)) drop(model, list, index);
  return true;
}

/** Nothing may go on resting on a contact that has gone. */
function drop(model: Model, list: PairList, index: number): void {
  const pair = index * PairField.Stride;
  for (let side = 0; side < 2 && list.pairs[pair + PairField.Color] < GHOST; side++)
    thaw(model, list.pairs[pair + PairField.BodyA + side]);
  list.remove(index);
}

/** Whether the list will be, once the stale ones among its first `formerCount` pairs have gone. */
function isWithinLimits(model: Model, bounds: Bounds, list: PairList, formerCount: number): boolean {
  let excess = list.count - pairLimitFor(model.colliders.slotCount);
  if (excess <= 0 && !hasCrowdedOwner(list, formerCount, list.ownedCounts)) return true;
  const counts = list.ownedCounts.slice();
  for (let index = list.first; index < formerCount; index++) {
    if (!isStale(model, bounds, list, index)) continue;
    counts[list.pairs[index * PairField.Stride + PairField.ColliderB]]--;
    excess--;
  }
  return excess <= 0 && !hasCrowdedOwner(list, formerCount, counts);
}

/** Whether the owner of a pair from `first` on has too many. */
function hasCrowdedOwner({ pairs, count }: PairList, first: number, ownedCounts: Int32Array): boolean {
  for (let index = first; index < count; index++)
    if (ownedCounts[pairs[index * PairField.Stride + PairField.ColliderB]] > MAX_PARTNERS) return true;
  return false;
}

function isStale({ tick, colliders }: Model, { boxes, movedAt }: Bounds, list: PairList, index: number): boolean {
  const a = list.pairs[index * PairField.Stride + PairField.ColliderA];
  const b = list.pairs[index * PairField.Stride + PairField.ColliderB];
  if (movedAt[a] !== tick && movedAt[b] !== tick) return false;
  return (
    colliders.rows[a * ColliderField.Stride + ColliderField.RenewedAt] === tick ||
    colliders.rows[b * ColliderField.Stride + ColliderField.RenewedAt] === tick ||
    !boxesOverlap(boxes, a * BoxField.Stride, boxes, b * BoxField.Stride)
  );
}

/**
 * Searches the tree around a box that moved. A pair is new if its boxes did not overlap before. Returns
 * how many batches of exclusions it took, or Infinity if the new pairs alone are too many for the mover.
 */
function addNewPairs(model: Model, bounds: Bounds, tree: Tree, list: PairList, mover: number): number {
  const { boxes, formerBoxes, movedAt } = bounds;
  const { boxes: nodeBoxes, child, escape, spaceCodes } = tree;
  const colliders = model.colliders.rows;
  const own = mover * ColliderField.Stride;
  const box = mover * BoxField.Stride;
  const minX = boxes[box + BoxField.MinX];
  const minY = boxes[box + BoxField.MinY];
  const maxX = boxes[box + BoxField.MaxX];
  const maxY = boxes[box + BoxField.MaxY];
  const bucket = bucketOf(colliders[own + ColliderField.Space]);
  let met = 0;
  let owned = 0;
  let exclusions = 0;

  for (let node = tree.root; node !== NO_NODE;) {
    const nodeBox = node * BoxField.Stride;
    const isMet =
      nodeBoxes[nodeBox + BoxField.MinX] <= maxX &&
      nodeBoxes[nodeBox + BoxField.MaxX] >= minX &&
      nodeBoxes[nodeBox + BoxField.MinY] <= maxY &&
      nodeBoxes[nodeBox + BoxField.MaxY] >= minY &&
      (bucket === 0 || mayMeetBucket(spaceCodes[node], bucket));
    if (isMet && !isLeaf(node)) {
      node = child[node];
      continue;
    }
    const leaf = node;
    node = escape[leaf];
    if (!isMet) continue;

    // When both moved, both find the pair, and the lower slot adds it.
    const other = child[leaf];
    const otherMoved = movedAt[other] === model.tick;
    const isLeftToOther = otherMoved && other <= mover;
    const isNew =
      !isLeftToOther && !boxesOverlap(formerBoxes, box, otherMoved ? formerBoxes : boxes, other * BoxField.Stride);
    if (++met <= CROWDED && !isNew) continue;
    const exclusion = exclusionOf(colliders, own, other * ColliderField.Stride);
    if (exclusion !== 0) {
      node = tree.after(leaf, exclusion);
      if (!isLeftToOther) exclusions++;
    } else if (isNew) {
      if (addPair(model, list, mover, other) === mover && ++owned > MAX_PARTNERS) return Infinity;
    }
  }
  return Math.floor(exclusions / EXCLUSION_BATCH);
}

/** Returns the pair's owner. */
function addPair(model: Model, list: PairList, one: number, other: number): number {
  const { rows } = model.colliders;
  const isOwner =
    rows[one * ColliderField.Stride + ColliderField.Rank] < rows[other * ColliderField.Stride + ColliderField.Rank];
  const colliderA = isOwner ? other : one;
  const colliderB = isOwner ? one : other;
  const bodyA = rows[colliderA * ColliderField.Stride + ColliderField.Body] | 0;
  const bodyB = rows[colliderB * ColliderField.Stride + ColliderField.Body] | 0;
  list.add(colliderA, colliderB, bodyA, bodyB, pairFlagsOf(model, colliderA, colliderB));
  return colliderB;
}

/** Brings the flag JOINT_FILTERED up to date in the pairs of bodies that have gained or lost a joint. */
export function updateJointFilter({ tick, activity, jointGraph }: Model, { pairs, first, count }: PairList): void {
  for (
    let pair = first * PairField.Stride;
    jointGraph.filterChangedAt === tick && pair < count * PairField.Stride;
    pair += PairField.Stride
  ) {
    const a = pairs[pair + PairField.BodyA];
    const b = pairs[pair + PairField.BodyB];
    if ((activity.changedAt[a] !== tick && activity.changedAt[b] !== tick) || pairs[pair + PairField.Flags] & SENSES)
      continue;
    pairs[pair + PairField.Flags] =
      (pairs[pair + PairField.Flags] & ~JOINT_FILTERED) | (jointGraph.isFilteredByJoint(a, b) ? JOINT_FILTERED : 0);
  }
}

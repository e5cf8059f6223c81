import {
  MAX_PAIRS,
  MAX_PAIRS_PER_COLLIDER,
  MAX_PARTNERS,
  MOVABLE_A,
  MOVABLE_B,
  MUTED,
  ON_DYNAMIC_BODY,
  REPORTED,
  REPORTS,
  SENSES,
  SENSOR,
} from "../constants.ts";
import { ColliderField } from "../model/fields.ts";
import { mayMeet } from "../model/filter.ts";
import type { Model } from "../model/model.ts";
import { type Bounds, boxesOverlap, BoxField } from "./bounds.ts";
import { PairField, type PairList } from "./pair-list.ts";
import { NO_NODE, type Tree } from "./tree.ts";

export const pairLimitFor = (colliderCount: number): number => MAX_PAIRS + MAX_PAIRS_PER_COLLIDER * colliderCount;

/**
 * Makes `list` hold exactly the pairs that may collide and whose boxes overlap. If there are too many, it
 * returns false and leaves the list as it was.
 */
export function findPairs(model: Model, bounds: Bounds, tree: Tree, list: PairList): boolean {
  const formerCount = list.count;
  list.lostCount = 0;
  const limit = pairLimitFor(model.colliders.slotCount);
  for (let i = 0; i < bounds.movedCount; i++) {
    if (addNewPairs(model, bounds, tree, list, bounds.moved[i]) <= MAX_PARTNERS && list.count <= limit) continue;
    list.count = formerCount;
    return false;
  }
  if (bounds.movedCount > 0) dropStalePairs(model, bounds, list, formerCount);
  return true;
}

function dropStalePairs(model: Model, bounds: Bounds, list: PairList, count: number): void {
  const { boxes, movedAt } = bounds;
  const { tick } = model;
  const colliders = model.colliders.rows;
  for (let index = count - 1; index >= 0; index--) {
    const a = list.pairs[index * PairField.Stride + PairField.ColliderA];
    const b = list.pairs[index * PairField.Stride + PairField.ColliderB];
    if (movedAt[a] !== tick && movedAt[b] !== tick) continue;
    const isStale =
      colliders[a * ColliderField.Stride + ColliderField.RenewedAt] === tick ||
      colliders[b * ColliderField.Stride + ColliderField.RenewedAt] === tick ||
      !boxesOverlap(boxes, a * BoxField.Stride, boxes, b * BoxField.Stride);
    if (isStale) list.remove(index);
  }
}

/** Searches the tree around a box that moved. A pair is new if its boxes did not overlap before. Returns how many more it owns. */
function addNewPairs(model: Model, bounds: Bounds, tree: Tree, list: PairList, mover: number): number {
  const { boxes, formerBoxes, movedAt } = bounds;
  const { boxes: nodeBoxes, child, escape } = tree;
  const firstLeaf = tree.leafCount - 1;
  const box = mover * BoxField.Stride;
  const minX = boxes[box + BoxField.MinX];
  const minY = boxes[box + BoxField.MinY];
  const maxX = boxes[box + BoxField.MaxX];
  const maxY = boxes[box + BoxField.MaxY];
  let owned = 0;

  for (let node = 0; node !== NO_NODE;) {
    const nodeBox = node * BoxField.Stride;
    const isMet =
      nodeBoxes[nodeBox + BoxField.MinX] <= maxX &&
      nodeBoxes[nodeBox + BoxField.MaxX] >= minX &&
      nodeBoxes[nodeBox + BoxField.MinY] <= maxY &&
      nodeBoxes[nodeBox + BoxField.MaxY] >= minY;
    if (isMet && node < firstLeaf) {
      node = child[node];
      continue;
    }
    const other = child[node];
    node = escape[node];
    if (!isMet) continue;

    // When both moved, both find the pair, and the lower slot adds it.
    const otherMoved = movedAt[other] === model.tick;
    if (otherMoved && other <= mover) continue;
    if (boxesOverlap(formerBoxes, box, otherMoved ? formerBoxes : boxes, other * BoxField.Stride)) continue;
    if (addIfAllowed(model, list, mover, other)) owned++;
  }
  return owned;
}

/** Says whether it added a pair that `first` owns. */
function addIfAllowed(model: Model, list: PairList, first: number, second: number): boolean {
  const colliders = model.colliders.rows;
  const firstIsLarger =
    colliders[first * ColliderField.Stride + ColliderField.Rank] >
    colliders[second * ColliderField.Stride + ColliderField.Rank];
  const colliderA = firstIsLarger ? first : second;
  const colliderB = firstIsLarger ? second : first;
  const a = colliderA * ColliderField.Stride;
  const b = colliderB * ColliderField.Stride;
  if (!mayMeet(colliders, a, b)) return false;
  const flags = pairFlagsOf(model, colliderA, colliderB);
  list.add(colliderA, colliderB, colliders[a + ColliderField.Body] | 0, colliders[b + ColliderField.Body] | 0, flags);
  return !firstIsLarger;
}

/** The flags that a pair has from its colliders and their joints. */
export function pairFlagsOf(
  { colliders: { rows: colliders }, linkage }: Model,
  colliderA: number,
  colliderB: number,
): number {
  const a = colliderA * ColliderField.Stride;
  const b = colliderB * ColliderField.Stride;
  const flagsA = colliders[a + ColliderField.Flags];
  const flagsB = colliders[b + ColliderField.Flags];
  const isMuted = linkage.areMuted(colliders[a + ColliderField.Body] | 0, colliders[b + ColliderField.Body] | 0);
  return (
    (flagsA & ON_DYNAMIC_BODY ? MOVABLE_A : 0) |
    (flagsB & ON_DYNAMIC_BODY ? MOVABLE_B : 0) |
    ((flagsA | flagsB) & SENSOR ? SENSES : isMuted ? MUTED : 0) |
    ((flagsA | flagsB) & REPORTS ? REPORTED : 0)
  );
}

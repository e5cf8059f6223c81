import { MOVABLE_A, MOVABLE_B, ON_DYNAMIC_BODY } from "../constants.ts";
import { ColliderField } from "../model/fields.ts";
import { passesFilter } from "../model/filter.ts";
import type { Model } from "../model/model.ts";
import { type Bounds, boxesOverlap, BoxField } from "./bounds.ts";
import { PairField, type PairList } from "./pair-list.ts";
import { NO_NODE, type Tree } from "./tree.ts";

/** Whether the colliders whose rows start at `a` and `b` can touch. */
function mayCollide(colliders: Float64Array, a: number, b: number): boolean {
  if (colliders[a + ColliderField.Body] === colliders[b + ColliderField.Body]) return false;
  if (((colliders[a + ColliderField.Flags] | colliders[b + ColliderField.Flags]) & ON_DYNAMIC_BODY) === 0) return false;
  const category = colliders[a + ColliderField.Category] | 0;
  return passesFilter(
    colliders,
    b,
    category,
    colliders[a + ColliderField.Mask] | 0,
    colliders[a + ColliderField.Group] | 0,
  );
}

/** Makes `list` hold exactly the pairs that may collide and whose boxes overlap. */
export function findPairs(model: Model, bounds: Bounds, tree: Tree, list: PairList): void {
  if (bounds.movedCount === 0) return;
  dropStalePairs(model, bounds, list);
  for (let i = 0; i < bounds.movedCount; i++) addNewPairs(model, bounds, tree, list, bounds.moved[i]);
}

function dropStalePairs(model: Model, bounds: Bounds, list: PairList): void {
  const { boxes, movedAt } = bounds;
  const { tick } = model;
  const colliders = model.colliders.rows;
  for (let index = list.count - 1; index >= 0; index--) {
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

/** Searches the tree around a box that moved. A pair is new if its boxes did not overlap before. */
function addNewPairs(model: Model, bounds: Bounds, tree: Tree, list: PairList, mover: number): void {
  const { boxes, formerBoxes, movedAt } = bounds;
  const { boxes: nodeBoxes, child, escape } = tree;
  const firstLeaf = tree.leafCount - 1;
  const box = mover * BoxField.Stride;
  const minX = boxes[box + BoxField.MinX];
  const minY = boxes[box + BoxField.MinY];
  const maxX = boxes[box + BoxField.MaxX];
  const maxY = boxes[box + BoxField.MaxY];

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
    addIfAllowed(model.colliders.rows, list, mover, other);
  }
}

function addIfAllowed(colliders: Float64Array, list: PairList, first: number, second: number): void {
  const firstIsLarger =
    colliders[first * ColliderField.Stride + ColliderField.Rank] >
    colliders[second * ColliderField.Stride + ColliderField.Rank];
  const colliderA = firstIsLarger ? first : second;
  const colliderB = firstIsLarger ? second : first;
  const a = colliderA * ColliderField.Stride;
  const b = colliderB * ColliderField.Stride;
  if (!mayCollide(colliders, a, b)) return;
  const movable =
    (colliders[a + ColliderField.Flags] & ON_DYNAMIC_BODY ? MOVABLE_A : 0) |
    (colliders[b + ColliderField.Flags] & ON_DYNAMIC_BODY ? MOVABLE_B : 0);
  list.add(colliderA, colliderB, colliders[a + ColliderField.Body] | 0, colliders[b + ColliderField.Body] | 0, movable);
}

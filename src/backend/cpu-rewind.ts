// Copies the CPU engine's boxes and pairs for a checkpoint, and puts them back.

import { BoxField } from "../../cpu-reference/broad-phase/bounds.ts";
import type { BroadPhase } from "../../cpu-reference/broad-phase/broad-phase.ts";
import { ContactField, PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import type { BitSet } from "../../model/bit-set.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";

export interface PairCopy {
  readonly count: number;
  readonly pairs: Int32Array;
  readonly contacts: Float64Array;
}

const NO_PAIRS: PairCopy = { count: 0, pairs: new Int32Array(0), contacts: new Float64Array(0) };
const NO_BOX = [Infinity, Infinity, -Infinity, -Infinity, 0];

/** A collider's fat AABB, and then its slack. One that is renewed has none. */
export function boxOf(
  { colliders, tick }: Model,
  { bounds: { boxes, slack } }: BroadPhase,
  slot: number,
): number[] | undefined {
  if (slot >= colliders.slotCount || colliders.rows[slot * ColliderField.Stride + ColliderField.RenewedAt] >= tick)
    return undefined;
  const box = slot * BoxField.Stride;
  return [boxes[box], boxes[box + 1], boxes[box + 2], boxes[box + 3], slack[slot]];
}

/** The tree follows at once, unless colliders have come or gone, for which the next step builds its busy part anew. */
export function loadBoxes(
  model: Model,
  { bounds, tree, isStale }: BroadPhase,
  { slots, count }: BitSet,
  savedAt: (slot: number) => readonly number[] | undefined,
): void {
  bounds.begin(model);
  for (const slot of slots.subarray(0, count)) {
    const saved = savedAt(slot) ?? NO_BOX;
    let hasMoved = false;
    for (let i = 0, at = slot * BoxField.Stride; i < BoxField.Stride; i++, at++) {
      hasMoved ||= bounds.boxes[at] !== saved[i];
      bounds.boxes[at] = saved[i];
    }
    bounds.slack[slot] = saved[BoxField.Stride];
    if (hasMoved || model.addedCount > 0) tree.noteMove(slot);
    if (hasMoved && model.addedCount === 0 && !isStale) tree.refit(slot, bounds.boxes);
  }
}

export function copyPairs({ list }: BroadPhase, reuse = NO_PAIRS): PairCopy {
  const { count } = list;
  const pairs = withRoom(reuse.pairs, count * PairField.Stride);
  const contacts = withRoom(reuse.contacts, count * ContactField.Stride);
  pairs.set(list.pairs.subarray(0, count * PairField.Stride));
  contacts.set(list.contacts.subarray(0, count * ContactField.Stride));
  return { count, pairs, contacts };
}

/** The list has held as many before, so it has room. */
export function loadPairs({ list }: BroadPhase, { count, pairs, contacts }: PairCopy): void {
  list.truncate(0);
  list.liveCount = 0;
  list.count = count;
  list.pairs.set(pairs.subarray(0, count * PairField.Stride));
  list.contacts.set(contacts.subarray(0, count * ContactField.Stride));
  for (let index = 0; index < count; index++) list.ownedCounts[pairs[index * PairField.Stride + PairField.ColliderB]]++;
}

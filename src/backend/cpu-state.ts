// What the CPU engine keeps between steps: its pairs, and its colliders' boxes.

import { BoxField } from "../../cpu-reference/broad-phase/bounds.ts";
import type { BroadPhase } from "../../cpu-reference/broad-phase/broad-phase.ts";
import { ContactField, PairField, PairList } from "../../cpu-reference/broad-phase/pair-list.ts";
import { BitSet } from "../../model/bit-set.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { AHEAD, APART, INERT, JOINT_FILTERED, MOVABLE_BOTH, REPORTED, RESTED, SENSES } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { pairFlagsOf } from "../../model/pair-flags.ts";
import { bySlot, type RowAccess } from "../snapshot/by-slot.ts";
import { Manifold, Piece, Pair } from "../snapshot/format.ts";
import type { Item } from "../snapshot/item.ts";
import { orderOf } from "../snapshot/listing.ts";
import type { SnapshotData } from "../snapshot/snapshot-data.ts";

/** The flags of a pair that follow from its colliders and joints. */
const DERIVED_FLAGS = MOVABLE_BOTH | SENSES | JOINT_FILTERED | REPORTED;
const NO_BOX = [Infinity, Infinity, -Infinity, -Infinity];

function encodePairs(model: Model, { pairs: own, contacts, count }: PairList, file: SnapshotData): void {
  const [pairs, manifolds] = [file.pairs.allocate(count), file.manifolds.allocate(count)];
  let manifold = 0;
  orderOf(own, count, PairField.Stride, PairField.ColliderA).forEach((index, place) => {
    const [row, pair] = [place * Pair.stride, index * PairField.Stride];
    for (let i = 0; i <= PairField.Color; i++) pairs[row + i] = own[pair + i];
    pairs[row + Pair.flags] = own[pair + PairField.Flags] & ~(DERIVED_FLAGS | AHEAD);
    if (own[pair + PairField.Color] === APART) return;
    for (let i = 0; i < ContactField.LeadX; i++) manifolds[manifold + i] = contacts[index * ContactField.Stride + i];
    for (let i = 0; i < 2; i++) manifolds[manifold + Manifold.features + i] = own[pair + PairField.Feature1 + i];
    if (!(own[pair + PairField.Flags] & RESTED))
      manifolds.fill(0, manifold + Manifold.rest, manifold + Manifold.features);
    // Other pairs have whatever was last in their place.
    if (pairFlagsOf(model, own[pair], own[pair + 1]) & REPORTED)
      manifolds[manifold + Manifold.removed] = own[pair + PairField.Removed];
    else manifolds[manifold + Manifold.base] = manifolds[manifold + Manifold.base + 1] = 0;
    manifold += Manifold.stride;
  });
  file.manifolds.count = manifold / Manifold.stride;
}

function loadPairs(model: Model, file: SnapshotData, list: PairList): void {
  const [{ rows: pairs, count }, { rows: manifolds }] = [file.pairs, file.manifolds];
  list.truncate((list.liveCount = 0));
  list.reserve(count);
  const { pairs: own, contacts } = list;
  for (let index = 0, manifold = 0; index < count; index++) {
    const [row, pair] = [index * Pair.stride, index * PairField.Stride];
    list.add(pairs[row], pairs[row + 1] | 0, pairs[row + Pair.bodies], pairs[row + Pair.bodies + 1], 0);
    own[pair + PairField.Flags] =
      (pairs[row + Pair.flags] & ~DERIVED_FLAGS) | pairFlagsOf(model, own[pair], own[pair + 1]);
    if ((own[pair + PairField.Color] = pairs[row + Pair.color]) === APART) continue;
    for (let i = 0; i < ContactField.LeadX; i++) contacts[index * ContactField.Stride + i] = manifolds[manifold + i];
    for (let i = 0; i < 2; i++) own[pair + PairField.Feature1 + i] = manifolds[manifold + Manifold.features + i];
    own[pair + PairField.Removed] = manifolds[manifold + Manifold.removed];
    manifold += Manifold.stride;
  }
}

export function pairsItem(model: Model, broadPhase: BroadPhase): Item<SnapshotData, PairList | SnapshotData> {
  const { list } = broadPhase;
  return {
    capture: (isCheckpoint, reuse) => (isCheckpoint ? ((reuse as PairList) ?? new PairList()).copy(list) : list),
    encode: (_, file) => encodePairs(model, list, file),
    decode: (file) => file,
    load(saved, isRewind) {
      if (saved instanceof PairList) list.copy(saved);
      else loadPairs(model, saved, list);
      broadPhase.bounds.begin(model);
      broadPhase.isStale ||= !isRewind;
    },
  };
}

/** A collider's fat AABB and its slack, which change far more often than it does. One that is renewed has zeros. */
export function boxesItem(model: Model, broadPhase: BroadPhase): Item<SnapshotData> {
  const { bodies, colliders, activity } = model;
  const { bounds, tree } = broadPhase;
  const written = new BitSet();
  const fieldOf = (slot: number, field: ColliderField): number => colliders.rows[slot * ColliderField.Stride + field];
  let gatheredAt = 0;
  const boxes: RowAccess = {
    read(slot, rows, at) {
      if (fieldOf(slot, ColliderField.RenewedAt) >= model.tick) return;
      for (let i = 0; i < BoxField.Stride; i++) rows[at + Piece.fatAabb + i] = bounds.boxes[slot * BoxField.Stride + i];
      if (rows[at + Piece.fatAabb] < Infinity) rows[at + Piece.slack] = bounds.slack[slot];
    },
    write(slot, rows, at) {
      const hasNone = rows[at + Piece.fatAabb] === 0 && rows[at + Piece.fatAabb + 2] === 0;
      // A GPU saves no box for a piece whose pairs it has yet to find. This engine finds only the pairs that are new.
      if (hasNone && fieldOf(slot, ColliderField.VertexCount) > 0) model.renewCollider(slot);
      let hasMoved = false;
      for (let i = 0, box = slot * BoxField.Stride; i < BoxField.Stride; i++, box++) {
        const edge = hasNone ? NO_BOX[i] : rows[at + Piece.fatAabb + i];
        hasMoved ||= bounds.boxes[box] !== edge;
        bounds.boxes[box] = edge;
      }
      bounds.slack[slot] = rows[at + Piece.slack];
      // The tree follows at once, unless colliders have come or gone, for which the next step builds its busy part anew.
      if (hasMoved || model.addedCount > 0) tree.noteMove(slot);
      if (hasMoved && model.addedCount === 0 && !broadPhase.isStale) tree.refit(slot, bounds.boxes);
    },
  };
  return bySlot({
    table: colliders,
    written,
    tables: { pieces: boxes },
    // The items of bodies and colliders have just listed the slots that they found changed.
    gather() {
      for (const body of bodies.written.slots.subarray(0, bodies.written.count))
        if (activity.islands[body] !== INERT || activity.changedAt[body] >= gatheredAt)
          model.colliderLists.gatherOf(body, written);
      for (const slot of colliders.written.slots.subarray(0, colliders.written.count)) written.add(slot);
      gatheredAt = model.tick;
    },
    isDue: () => model.isShifted,
    decode: ({ pieces }) => ({ slotCount: pieces.count }),
  });
}

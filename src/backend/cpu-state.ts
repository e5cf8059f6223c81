// Moves the CPU engine's boxes and pairs into snapshot data, and out of one.

import { BoxField } from "../../cpu-reference/broad-phase/bounds.ts";
import type { BroadPhase } from "../../cpu-reference/broad-phase/broad-phase.ts";
import { pairFlagsOf } from "../../cpu-reference/broad-phase/find-pairs.ts";
import { ContactField, PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import { AHEAD, APART, JOINT_FILTERED, MOVABLE_BOTH, REPORTED, SENSES } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { ManifoldField, PieceField, SavedPairField } from "../snapshot/format.ts";
import { orderOf } from "../snapshot/listing.ts";
import { emptyGrid, type SnapshotData } from "../snapshot/snapshot-data.ts";

/** The flags of a pair that follow from its colliders and joints. */
const DERIVED_FLAGS = MOVABLE_BOTH | SENSES | JOINT_FILTERED | REPORTED;

export function captureBroadPhase(snapshotData: SnapshotData, { bounds, list }: BroadPhase): void {
  const { pieces } = snapshotData;
  for (let slot = 0, row = 0; slot < Math.min(pieces.count, bounds.slack.length); slot++, row += PieceField.Stride) {
    if (pieces.rows[row + PieceField.IsRenewed]) continue;
    for (let i = 0; i < BoxField.Stride; i++)
      pieces.rows[row + PieceField.MinX + i] = bounds.boxes[slot * BoxField.Stride + i];
    if (pieces.rows[row + PieceField.MinX] < Infinity) pieces.rows[row + PieceField.Slack] = bounds.slack[slot];
  }
  const { rows: pairs } = (snapshotData.pairs = emptyGrid(list.count, SavedPairField.Stride));
  const { rows: manifolds } = (snapshotData.manifolds = emptyGrid(list.count, ManifoldField.Stride));
  let manifold = 0;
  let row = -SavedPairField.Stride;
  for (const index of orderOf(list.pairs, list.count, PairField.Stride, PairField.ColliderA)) {
    row += SavedPairField.Stride;
    const pair = index * PairField.Stride;
    for (let i = 0; i <= PairField.Color; i++) pairs[row + i] = list.pairs[pair + i];
    pairs[row + SavedPairField.Flags] = list.pairs[pair + PairField.Flags] & ~(DERIVED_FLAGS | AHEAD);
    if (list.pairs[pair + PairField.Color] === APART) continue;
    for (let i = 0; i < ManifoldField.Feature1; i++)
      manifolds[manifold + i] = list.contacts[index * ContactField.Stride + i];
    manifolds[manifold + ManifoldField.Feature1] = list.pairs[pair + PairField.Feature1];
    manifolds[manifold + ManifoldField.Feature2] = list.pairs[pair + PairField.Feature2];
    // Other pairs have whatever was last in their place.
    if (list.pairs[pair + PairField.Flags] & REPORTED)
      manifolds[manifold + ManifoldField.Removed] = list.pairs[pair + PairField.Removed];
    else manifolds.fill(0, manifold + ManifoldField.Base, manifold + ManifoldField.Feature1);
    manifold += ManifoldField.Stride;
  }
  snapshotData.manifolds.count = manifold / ManifoldField.Stride;
}

export function restoreBroadPhase(
  { pieces, pairs: { rows: pairs }, manifolds: { rows: manifolds } }: SnapshotData,
  model: Model,
  broadPhase: BroadPhase,
): void {
  const { bounds, list } = broadPhase;
  broadPhase.isStale = true;
  bounds.begin(model);
  for (let slot = 0, row = 0; slot < pieces.count; slot++, row += PieceField.Stride) {
    for (let i = 0; i < BoxField.Stride; i++)
      bounds.boxes[slot * BoxField.Stride + i] = pieces.rows[row + PieceField.MinX + i];
    bounds.slack[slot] = pieces.rows[row + PieceField.Slack];
  }
  list.truncate(0);
  list.liveCount = 0;
  for (let row = 0, manifold = 0; row < pairs.length; row += SavedPairField.Stride) {
    const index = list.count;
    const pair = index * PairField.Stride;
    list.add(pairs[row], pairs[row + 1], pairs[row + SavedPairField.BodyA], pairs[row + SavedPairField.BodyB], 0);
    list.pairs[pair + PairField.Flags] =
      (pairs[row + SavedPairField.Flags] & ~DERIVED_FLAGS) | pairFlagsOf(model, pairs[row], pairs[row + 1]);
    if ((list.pairs[pair + PairField.Color] = pairs[row + SavedPairField.Color]) === APART) continue;
    for (let i = 0; i < ManifoldField.Feature1; i++)
      list.contacts[index * ContactField.Stride + i] = manifolds[manifold + i];
    list.pairs[pair + PairField.Feature1] = manifolds[manifold + ManifoldField.Feature1];
    list.pairs[pair + PairField.Feature2] = manifolds[manifold + ManifoldField.Feature2];
    list.pairs[pair + PairField.Removed] = manifolds[manifold + ManifoldField.Removed];
    manifold += ManifoldField.Stride;
  }
}

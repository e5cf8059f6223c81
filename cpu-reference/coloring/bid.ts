import { ColliderField } from "../../model/collider-columns.ts";
import { MOVABLE_BOTH } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { PairField } from "../broad-phase/pair-list.ts";

const originalOf = ({ spacedCount, colliders }: Model, slot: number): number =>
  spacedCount === 0 ? slot : slot - (colliders.rows[slot * ColliderField.Stride + ColliderField.CopyOffset] | 0);

/** Of the slots of a pair's colliders, or in a copy of their originals. */
export function hashOfPair(model: Model, pairs: Int32Array, pair: number, salt: number): number {
  let hash =
    Math.imul(originalOf(model, pairs[pair + PairField.ColliderA]), 0x9e3779b1) ^
    Math.imul(originalOf(model, pairs[pair + PairField.ColliderB]) + salt, 0x85ebca77);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return Math.imul(hash ^ (hash >>> 13), 0x297a2d39);
}

/**
 * A contact's bid in a round, from 0. From the top: the round, so that old bids need no clearing; a
 * bit that puts contacts with static and kinematic bodies first; a hash of the pair; and a clear
 * bit, which marks a tie when set. It depends on nothing but the pair and the round.
 */
export function bidOf(model: Model, pairs: Int32Array, pair: number, round: number): number {
  const isAnchored = (pairs[pair + PairField.Flags] & MOVABLE_BOTH) !== MOVABLE_BOTH;
  return ((round + 1) << 25) | (isAnchored ? 1 << 24 : 0) | ((hashOfPair(model, pairs, pair, round << 24) >>> 9) << 1);
}

import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { GAP_RANKS, MOVABLE_BOTH, RANKED_ROUNDS, SPECULATIVE_DISTANCE, REBID_SPEED } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";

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

const contactOf = (pair: number): number => (pair / PairField.Stride) * ContactField.Stride;

/** Whether the centres of a contact's bodies close along its normal at over REBID_SPEED. */
export function strikes({ bodies: { rows }, unit }: Model, { pairs, contacts }: PairList, pair: number): boolean {
  const a = pairs[pair + PairField.BodyA] * BodyField.Stride + BodyField.VelocityX;
  const b = pairs[pair + PairField.BodyB] * BodyField.Stride + BodyField.VelocityX;
  const normal = contactOf(pair) + ContactField.NormalX;
  return (
    contacts[normal] * (rows[a] - rows[b]) + contacts[normal + 1] * (rows[a + 1] - rows[b + 1]) > REBID_SPEED * unit
  );
}

/**
 * A contact's bid in a round, from 0. From the top: the round, so that old bids need no clearing; a
 * bit that puts contacts with static and kinematic bodies first; a hash of the pair; and a clear
 * bit, which marks a tie when set.
 *
 * An anchored contact has the rank of its gap in place of the hash's top 16 bits. So the farthest wins and is solved last, and
 * faces that a body strikes within one substep take the blow in the order in which it meets them.
 */
export function bidOf(model: Model, list: PairList, pair: number, round: number): number {
  let bid = hashOfPair(model, list.pairs, pair, round << 24) >>> 9;
  if ((list.pairs[pair + PairField.Flags] & MOVABLE_BOTH) !== MOVABLE_BOTH) {
    const at = contactOf(pair) + ContactField.Separation1;
    const gap = Math.min(list.contacts[at], list.contacts[at + 1]) / model.unit;
    const rank = GAP_RANKS * Math.sqrt(Math.max(gap + SPECULATIVE_DISTANCE, 0));
    if (round < RANKED_ROUNDS) bid = (Math.min(rank + 0.5, 0xffff) << 7) | (bid & 0x7f);
    bid |= 1 << 23;
  }
  return ((round + 1) << 25) | (bid << 1);
}

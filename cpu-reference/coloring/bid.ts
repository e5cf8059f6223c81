export function hashOfPair(colliderA: number, colliderB: number): number {
  let hash = Math.imul(colliderA, 0x9e3779b1) ^ Math.imul(colliderB, 0x85ebca77);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return Math.imul(hash ^ (hash >>> 13), 0x297a2d39);
}

/**
 * A contact's bid in a round, from 0. From the top: the round, so that old bids need no clearing; a
 * bit that puts contacts with static and kinematic bodies first; a hash of the pair; and a clear
 * bit, which marks a tie when set. It depends on nothing but the pair and the round.
 */
export function bidOf(colliderA: number, colliderB: number, isAnchored: boolean, round: number): number {
  const hash = hashOfPair(colliderA, colliderB + (round << 24));
  return ((round + 1) << 25) | (isAnchored ? 1 << 24 : 0) | ((hash >>> 9) << 1);
}

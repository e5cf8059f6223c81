// Two points of one contact are solved together, or a box that lands flat would start to rock. An impulse at one changes
// the other's speed by
//
//   k = 1/mA + 1/mB + armA₁ armA₂ / IA + armB₁ armB₂ / IB
//
// and a point's share is its row's mass times k.

import { MIN_PIVOT } from "../../model/constants.ts";
import type { Vec2 } from "../../model/math/vec2.ts";

/** The diagonal of the two over their determinant. */
export const inverseDeterminantOf = (shares: Vec2): number => 1 / Math.max(1 - shares.x * shares.y, MIN_PIVOT);

/**
 * The changes in both impulses, from those that each point would make alone. The 2 × 2 system gives a guess at the first;
 * then the second follows from that and the first from the second, each held to its least, which is exact.
 */
export function solveBlock(alone: Vec2, shares: Vec2, inverseDeterminant: number, least: Vec2): Vec2 {
  const guess = Math.max((alone.x - shares.x * alone.y) * inverseDeterminant, least.x);
  const y = Math.max(alone.y - shares.y * guess, least.y);
  return { x: Math.max(alone.x - shares.x * y, least.x), y };
}

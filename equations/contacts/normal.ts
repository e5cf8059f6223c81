// The normal impulses of a contact.

import {
  FACE_SHARE,
  LAG_DEPTH,
  LET_GO,
  OVERSHOOT,
  OVERSHOOT_SKEW,
  SHOCK_DEPTH,
  SHOCK_RATIO,
  SHOCK_YIELD,
  SPRING_SHARE,
} from "../../model/constants.ts";
import type { Plan } from "../plan.ts";
import { clamp, positive, vec2, within } from "../vectors.ts";
import { solveBlock } from "./block.ts";
import { type Constraint, lengthUnitOf, type Row } from "./constraint.ts";
import type { Point, Work } from "./work.ts";

/**
 * The change that a point would make by itself. With its gap s, speed v, row mass m and impulse λ:
 *
 *   Δλ = -m (v + max(s, 0) / h) + spring
 *   spring = -m · massScale · biasRate · min(s, 0) - (1 - massScale) (λ - spared),  up to SPRING_SHARE · startLoad
 *
 * So a gap may close and no more, and a spring that bore nothing gives no speed. Without `useBias` there is no spring, which takes back the
 * speed that the springs added. An open point that bears nothing then waits: the next step takes the whole blow, and reports it once.
 */
function changeOf(point: Point, row: Row, contact: Constraint, spared: number, useBias: boolean, plan: Plan): number {
  const { springRate, give } = contact.weights;
  const stopping = row.mass * (point.speed + positive(point.gap) * plan.substepRate);
  if (!useBias) return point.gap <= 0 || row.impulse > 0 ? -stopping : LET_GO;
  const spring = give * (spared - row.impulse) - row.mass * springRate * Math.min(point.gap, 0);
  return Math.min(spring, SPRING_SHARE * contact.startLoad) - stopping;
}

export function solvePoints(work: Work, contact: Constraint, hasTwo: boolean, useBias: boolean, plan: Plan): void {
  const { row1, row2, weights } = contact;
  const { point1, point2 } = work;
  if (hasTwo) {
    // A spring is as stiff as its row is heavy, and a corner's row is light. So between dynamic bodies it is spared some of the
    // load that both points bear.
    const spared = weights.lagRate > 0 ? FACE_SHARE * Math.min(row1.impulse, row2.impulse) : 0;
    const first = changeOf(point1, row1, contact, spared, useBias, plan);
    const second = changeOf(point2, row2, contact, spared, useBias, plan);
    const least = vec2(-row1.impulse, -row2.impulse);
    const changes = solveBlock(vec2(first, second), weights.shares, weights.inverseDeterminant, least);
    point1.impulse = row1.impulse + changes.x;
    point2.impulse = row2.impulse + changes.y;
  } else point1.impulse = positive(row1.impulse + changeOf(point1, row1, contact, 0, useBias, plan));
}

/**
 * A warm start repeats a blow after it is spent, and one iteration cannot undo that, so a stack would bounce. So a shock
 * gives up this share, while it sinks the contact deeper than the step began, and the overlap is still shallow.
 */
function yieldOf(contact: Constraint, depth: number, plan: Plan): number {
  const { row1, row2, tangentRow } = contact;
  const sunk = depth + Math.min(0, Math.min(row1.separation, row2.separation));
  const isShallow = depth < SHOCK_DEPTH * Math.min(Math.abs(tangentRow.armA), Math.abs(tangentRow.armB));
  return isShallow ? SHOCK_YIELD * clamp(sunk / (LAG_DEPTH * lengthUnitOf(contact, plan)), 0, 1) : 0;
}

/**
 * Scales the new impulses of both points alike, which leaves where the load lies as it is. For their sum λ, which the solve
 * has changed by Δ:
 *
 *   λ′ = λ + Δ + lag · OVERSHOOT · (Δ - OVERSHOOT_SKEW · |Δ|) - yield · max(0, λ - SHOCK_RATIO · startLoad)
 *
 * The lag is the depth over LAG_DEPTH, up to 1: overlap shows that the iterations lag behind, and a lone blow makes none.
 * The overshoot (successive over-relaxation) makes a deep pile stiffer for no more work, and its skew damps the pile. It also
 * feeds vibration, so a contact with a static or kinematic body, which is solved last, has none. Its Δ is held to the load
 * both before and after, less any shock, so a blow is not overdone. A shock does not yield in the last substep, which would
 * leave it to strike again in the next step.
 */
export function overshoot(work: Work, contact: Constraint, hasTwo: boolean, useBias: boolean, plan: Plan): void {
  const { row1, row2 } = contact;
  const { point1, point2 } = work;
  let former = row1.impulse;
  let solved = point1.impulse;
  let gap = point1.gap;
  if (hasTwo) {
    former += row2.impulse;
    solved += point2.impulse;
    gap = Math.min(gap, point2.gap);
  }
  const shockLevel = SHOCK_RATIO * contact.startLoad;
  work.overshoot = OVERSHOOT * clamp(-gap * contact.weights.lagRate, 0, 1);
  work.steady = Math.min(solved, Math.min(former, shockLevel));
  const change = within(solved - former, work.steady);
  let added = work.overshoot * (change - OVERSHOOT_SKEW * Math.abs(change));
  if (useBias && former > shockLevel) added -= yieldOf(contact, -gap, plan) * (former - shockLevel);
  let load = contact.muted > 0 ? 0 : positive(solved + added);
  if (hasTwo) {
    point2.impulse = point2.impulse > 0 ? load * (point2.impulse / solved) : 0;
    load -= point2.impulse;
  }
  point1.impulse = load;
}

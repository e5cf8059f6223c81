// The normal impulses of a contact.

import {
  FACE_SHARE,
  LAG_DEPTH,
  OVERSHOOT,
  OVERSHOOT_SKEW,
  SHOCK_DEPTH,
  SHOCK_RATIO,
  SHOCK_YIELD,
  SPRING_SHARE,
} from "../../model/constants.ts";
import { scale } from "../../model/math/vec2.ts";
import type { Plan } from "../plan.ts";
import { clamp, positive, vec2, within } from "../vectors.ts";
import { inverseDeterminantOf, solveBlock } from "./block.ts";
import { type Constraint, lengthUnitOf, type Row } from "./constraint.ts";
import { type Point, turn, type Work } from "./work.ts";

/** What the springs of both points share. */
interface Springs {
  rate: number;
  give: number;
  spared: number;
  most: number;
}

/**
 * A spring is as stiff as its row is heavy, and a corner's row is light. So between dynamic bodies it is spared some of the
 * load that both points bear.
 */
function springsOf(work: Work, { row1, row2, startLoad }: Constraint, plan: Plan): Springs {
  let { biasRate, massScale } = plan.softness;
  let spared = FACE_SHARE * Math.min(row1.impulse, row2.impulse);
  if (work.inverseMassA * work.inverseMassB === 0) {
    biasRate = plan.anchoredSoftness.biasRate;
    massScale = plan.anchoredSoftness.massScale;
    spared = 0;
  }
  return { rate: massScale * biasRate, give: 1 - massScale, spared, most: SPRING_SHARE * startLoad };
}

/**
 * The change that a point would make by itself. With its gap s, speed v, row mass m and impulse λ:
 *
 *   Δλ = -m (v + max(s, 0) / h) + spring
 *   spring = -m · massScale · biasRate · min(s, 0) - (1 - massScale) (λ - spared),  up to SPRING_SHARE · startLoad
 *
 * So a gap may close and no more, and a spring that bore nothing gives no speed. Without `useBias` there is no spring, which takes back the
 * speed that the springs added. An open point that bears nothing then waits, with no mass: the next step takes the whole
 * blow, and reports it once.
 */
function rowOf(point: Point, row: Row, spring: Springs, useBias: boolean, plan: Plan) {
  const mass = useBias || point.gap <= 0 || row.impulse > 0 ? row.mass : 0;
  const given = spring.give * (spring.spared - row.impulse);
  const bias = Math.min(given - mass * spring.rate * Math.min(point.gap, 0), spring.most);
  return { mass, change: (useBias ? bias : 0) - mass * (point.speed + positive(point.gap) * plan.substepRate) };
}

export function solvePoints(work: Work, contact: Constraint, hasTwo: boolean, useBias: boolean, plan: Plan): void {
  const { row1, row2 } = contact;
  const spring = springsOf(work, contact, plan);
  const first = rowOf(work.point1, row1, spring, useBias, plan);
  let impulse2 = 0;
  if (hasTwo) {
    const second = rowOf(work.point2, row2, spring, useBias, plan);
    const turning = work.inverseInertiaA * row1.armA * row2.armA + work.inverseInertiaB * row1.armB * row2.armB;
    work.coupling = work.inverseMassA + work.inverseMassB + turning;
    const shares = scale(vec2(first.mass, second.mass), work.coupling);
    work.inverseDeterminant = inverseDeterminantOf(shares);
    const changes = solveBlock(vec2(first.change, second.change), shares, vec2(-row1.impulse, -row2.impulse));
    first.change = changes.x;
    impulse2 = row2.impulse + changes.y;
  }
  work.point1.impulse = positive(row1.impulse + first.change);
  work.point2.impulse = impulse2;
}

/** Overlap shows that the iterations lag behind. A lone blow is solved exactly, and makes none. */
const lagOf = (depth: number, contact: Constraint, plan: Plan): number =>
  clamp(depth / (LAG_DEPTH * lengthUnitOf(contact, plan)), 0, 1);

/**
 * A warm start repeats a blow after it is spent, and one iteration cannot undo that, so a stack would bounce. So a shock
 * gives up this share, while it sinks the contact deeper than the step began, and the overlap is still shallow.
 */
function yieldOf(contact: Constraint, depth: number, plan: Plan): number {
  const { row1, row2, tangentRow } = contact;
  const sunk = depth + Math.min(0, Math.min(row1.separation, row2.separation));
  const isShallow = depth < SHOCK_DEPTH * Math.min(Math.abs(tangentRow.armA), Math.abs(tangentRow.armB));
  return isShallow ? SHOCK_YIELD * lagOf(sunk, contact, plan) : 0;
}

/**
 * Scales the new impulses of both points alike, which leaves where the load lies as it is. For their sum λ, which the solve
 * has changed by Δ:
 *
 *   λ′ = λ + Δ + lag · OVERSHOOT · (Δ - OVERSHOOT_SKEW · |Δ|) - yield · max(0, λ - SHOCK_RATIO · startLoad)
 *
 * The overshoot (successive over-relaxation) makes a deep pile stiffer for no more work, and its skew damps the pile. It also
 * feeds vibration, so a contact with a static or kinematic body, which is solved last, has none. Its Δ is held to the load
 * both before and after, less any shock, so a blow is not overdone. A shock does not yield in the last substep, which would
 * leave it to strike again in the next step.
 */
export function overshoot(work: Work, contact: Constraint, hasTwo: boolean, useBias: boolean, plan: Plan): void {
  const { row1, row2 } = contact;
  const { point1, point2 } = work;
  const former = row1.impulse + row2.impulse;
  const solved = point1.impulse + point2.impulse;
  const shockLevel = SHOCK_RATIO * contact.startLoad;
  let depth = -point1.gap;
  if (hasTwo) depth = Math.max(depth, -point2.gap);
  work.overshoot = work.inverseMassA * work.inverseMassB > 0 ? OVERSHOOT * lagOf(depth, contact, plan) : 0;
  work.steady = Math.min(solved, Math.min(former, shockLevel));
  const change = within(solved - former, work.steady);
  let added = work.overshoot * (change - OVERSHOOT_SKEW * Math.abs(change));
  if (useBias && former > shockLevel) added -= yieldOf(contact, depth, plan) * (former - shockLevel);
  const load = contact.muted > 0 ? 0 : positive(solved + added);
  if (hasTwo) {
    point2.impulse = point2.impulse > 0 ? load * (point2.impulse / solved) : 0;
    turn(work, work, row2, point2.impulse - row2.impulse);
  }
  point1.impulse = load - point2.impulse;
  turn(work, work, row1, point1.impulse - row1.impulse);
}

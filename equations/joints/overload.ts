// What a joint does with an error that its spring should not turn into speed.
//
// A misfit is an error that no load explains: anchors that were made apart, or a body that a program has moved. It is
// projected out, as a contact's overlap is.
//
// A shock is a load that stretches a joint by over JOINT_SLOP more than the one that it began the step with, as when a heavy
// body lands on a light one. The iterations would give all its energy back. So it yields, as a contact's does.

import { JOINT_SHOCK_YIELD, JOINT_SLOP, MAX_MISFIT_TURN, MISFIT_RATIO } from "../../model/constants.ts";
import { dot } from "../../model/math/vec2.ts";
import { type Motion, responseTo } from "../motion.ts";
import type { Plan } from "../plan.ts";
import { add3, inverseOf, scale3, type Vec3 } from "../vectors.ts";
import type { Coupling, JointRow, Pair } from "./coupling.ts";

/**
 * The share of an error that a row's spring acts on, or 0 for a misfit. `explained` is the stretch that its load would give
 * it. The spring takes back any more than that as if it were twice the slop, and so slowly.
 */
export const sprungShareOf = (error: number, explained: number, slop: number): number =>
  error <= slop ? 1 : error > MISFIT_RATIO * explained ? 0 : Math.min(1, (explained + 2 * slop) / error);

export const isMisfit = ({ x, y, z }: Vec3): boolean => Math.abs(x) + Math.abs(y) + Math.abs(z) > 0;

/** Moves the bodies as `mend` would change their velocities. */
export function projectMisfit(a: Motion, b: Motion, mend: Pair): void {
  const shiftA = responseTo(a, mend.a);
  const shiftB = responseTo(b, mend.b);
  const share = MAX_MISFIT_TURN / Math.max(MAX_MISFIT_TURN, Math.max(Math.abs(shiftA.z), Math.abs(shiftB.z)));
  a.deltaPosition = add3(a.deltaPosition, scale3(shiftA, share));
  b.deltaPosition = add3(b.deltaPosition, scale3(shiftB, share));
}

/** The square of a joint's linear impulse. One that `hasAxis` has its drives along that. */
function squaredLoadOf({ hold, spring, atLower, atUpper }: JointRow, hasAxis: boolean): number {
  const along = hasAxis ? spring + atLower + atUpper : 0;
  return dot(hold, hold) + along * along;
}

export const shockLevelOf = (joint: JointRow, a: Motion, b: Motion, hasAxis: boolean, plan: Plan): number =>
  Math.sqrt(squaredLoadOf(joint, hasAxis)) +
  (inverseOf(a.inverseMass + b.inverseMass) * JOINT_SLOP * plan.unit) / plan.jointSoftness.compliance;

/** The share of a joint's load that is a shock. */
export function shockOf(joint: JointRow, hasAxis: boolean): number {
  const square = squaredLoadOf(joint, hasAxis);
  let share = 0;
  if (square > joint.shockLevel * joint.shockLevel) share = 1 - joint.shockLevel / Math.sqrt(square);
  return share;
}

export function yieldToShock(joint: JointRow, now: Coupling, hasAxis: boolean, useBias: boolean): void {
  if (useBias) now.massScale *= 1 - JOINT_SHOCK_YIELD * shockOf(joint, hasAxis);
}

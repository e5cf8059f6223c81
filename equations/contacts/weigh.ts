// What the iterations need of a contact's masses. The CPU works it out once a step, and the GPU in each iteration, since it
// would take longer to fetch.

import { LAG_DEPTH, MIN_PIVOT } from "../../model/constants.ts";
import { scale } from "../../model/math/vec2.ts";
import type { Motion } from "../motion.ts";
import type { Plan, Softness } from "../plan.ts";
import { vec2 } from "../vectors.ts";
import { inverseDeterminantOf } from "./block.ts";
import { type Constraint, hasTwoPoints, lengthUnitOf, type Row } from "./constraint.ts";

/** A contact with a body that cannot yield is stiffer. */
export const softnessOf = (a: Motion, b: Motion, plan: Plan): Softness =>
  a.inverseMass * b.inverseMass === 0 ? { ...plan.anchoredSoftness } : { ...plan.softness };

/** How much an impulse in one row changes the speed of another, by turning the bodies. */
const turningOf = (one: Row, other: Row, a: Motion, b: Motion): number =>
  a.inverseInertia * one.armA * other.armA + b.inverseInertia * one.armB * other.armB;

/** The same for two rows that have one direction. */
const responseOf = (one: Row, other: Row, a: Motion, b: Motion): number =>
  a.inverseMass + b.inverseMass + turningOf(one, other, a, b);

function weighSecondPoint(contact: Constraint, a: Motion, b: Motion): void {
  const { row1, row2, tangentRow, weights } = contact;
  row2.mass = hasTwoPoints(contact) ? 1 / responseOf(row2, row2, a, b) : 0;
  const coupling = responseOf(row1, row2, a, b);
  weights.shares = scale(vec2(row1.mass, row2.mass), coupling);
  weights.inverseDeterminant = inverseDeterminantOf(weights.shares);
  weights.tilt2 = turningOf(row2, tangentRow, a, b);
  const { tilt1, tilt2 } = weights;
  weights.answer1 = row1.mass * (tilt1 - weights.shares.y * tilt2) * weights.inverseDeterminant;
  weights.answer2 = row2.mass * (tilt2 - coupling * weights.answer1);
  weights.holdGain = 1 / Math.max(1 - tangentRow.mass * (tilt1 * weights.answer1 + tilt2 * weights.answer2), MIN_PIVOT);
}

/** Gives a contact its weights, and its rows their masses. Before that, a row's mass only says whether the row is there. */
export function weighContact(contact: Constraint, a: Motion, b: Motion, hasTwo: boolean, plan: Plan): void {
  const { row1, tangentRow, weights } = contact;
  const { biasRate, massScale } = softnessOf(a, b, plan);
  weights.inverseMassA = a.inverseMass;
  weights.inverseMassB = b.inverseMass;
  weights.inverseInertiaA = a.inverseInertia;
  weights.inverseInertiaB = b.inverseInertia;
  weights.springRate = massScale * biasRate;
  weights.give = 1 - massScale;
  weights.lagRate = a.inverseMass * b.inverseMass === 0 ? 0 : 1 / (LAG_DEPTH * lengthUnitOf(contact, plan));
  weights.tilt1 = turningOf(row1, tangentRow, a, b);
  row1.mass = 1 / responseOf(row1, row1, a, b);
  tangentRow.mass = 1 / responseOf(tangentRow, tangentRow, a, b);
  if (hasTwo) weighSecondPoint(contact, a, b);
}

// What a contact does along its tangent, and the end of its iteration.

import { FRICTION_OVERSHOOT } from "../../model/constants.ts";
import type { Motion } from "../motion.ts";
import { positive, within } from "../vectors.ts";
import { applyImpulses, type Constraint, type Impulses, type Row, twistsOf } from "./constraint.ts";
import type { Work } from "./work.ts";

/** Stops the rolling, with a twist of at most rollingArm · load. Returns what that adds to the speed along the tangent. */
function resistRolling(changes: Impulses, work: Work, contact: Constraint, load: number, hasTwo: boolean): number {
  const { inverseInertiaA, inverseInertiaB } = contact.weights;
  const response = inverseInertiaA + inverseInertiaB;
  let added = 0;
  if (contact.rollingArm > 0 && response > 0) {
    const twists = twistsOf(contact, changes, hasTwo);
    const roll = work.roll + inverseInertiaA * twists.x + inverseInertiaB * twists.y;
    const former = contact.rollingImpulse;
    contact.rollingImpulse = within(former - roll / response, contact.rollingArm * load);
    changes.twist = contact.rollingImpulse - former;
    added = (inverseInertiaA * contact.tangentRow.armA + inverseInertiaB * contact.tangentRow.armB) * changes.twist;
  }
  return added;
}

/**
 * Friction also rocks one body on the other. Solved in turn with the points, it would shake a post and a beam for ever. So
 * a contact that holds fast on two points is solved whole. An impulse along it changes the points' speeds by their tilts
 *
 *   tᵢ = armAᵢ armA / IA + armBᵢ armB / IB
 *
 * Their answers are -u = -K⁻¹ t, and its own mass m gains by 1 / (1 - m t · u). It leaves a contact that slides or tips as it is.
 */
function holdFast(now: Impulses, { tangentRow, weights }: Constraint, stopping: number, grip: number): void {
  const change = stopping * weights.holdGain;
  const relief1 = weights.answer1 * change;
  const relief2 = weights.answer2 * change;
  const bears = positive(relief1) < now.push1 && positive(relief2) < now.push2;
  const holds = bears && Math.abs(tangentRow.impulse + change) <= grip;
  now.push1 -= holds ? relief1 : 0;
  now.push2 -= holds ? relief2 : 0;
  now.drag = holds ? tangentRow.impulse + change : now.drag;
}

/** Returns the change. */
function commit(row: Row, impulse: number): number {
  const change = impulse - row.impulse;
  row.impulse = impulse;
  row.total += impulse;
  return change;
}

/** Stops the sliding, with an impulse of at most μ (λ₁ + λ₂), and writes the impulses and their changes. */
export function solveFriction(work: Work, contact: Constraint, hasTwo: boolean): void {
  const { row1, row2, tangentRow, weights } = contact;
  const now = { push1: work.point1.impulse, push2: 0, drag: 0, twist: 0 };
  const changes = { ...now, push1: now.push1 - row1.impulse };
  let slide = work.slide + weights.tilt1 * changes.push1;
  if (hasTwo) {
    now.push2 = work.point2.impulse;
    changes.push2 = now.push2 - row2.impulse;
    slide += weights.tilt2 * changes.push2;
  }
  const load = now.push1 + now.push2;
  slide += resistRolling(changes, work, contact, load, hasTwo);
  const stopping = -(tangentRow.mass * slide);
  const grip = contact.friction * load;
  const excess = FRICTION_OVERSHOOT * work.overshoot * within(stopping, work.steady);
  now.drag = within(tangentRow.impulse + stopping + excess, grip);
  if (hasTwo) {
    holdFast(now, contact, stopping, grip);
    changes.push2 = commit(row2, now.push2);
  }
  changes.push1 = commit(row1, now.push1);
  changes.drag = commit(tangentRow, now.drag);
  work.changes.push1 = changes.push1;
  work.changes.push2 = changes.push2;
  work.changes.drag = changes.drag;
  work.changes.twist = changes.twist;
}

export function applyContact(work: Work, contact: Constraint, a: Motion, b: Motion, hasTwo: boolean): void {
  applyImpulses(contact, work.changes, a, b, hasTwo);
}

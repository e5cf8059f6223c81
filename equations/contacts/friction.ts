// What a contact does along its tangent, and the end of its iteration.

import { MIN_PIVOT } from "../../model/constants.ts";
import { add, scale, subtract } from "../../model/math/vec2.ts";
import type { Motion } from "../motion.ts";
import { positive, vec3, within } from "../vectors.ts";
import { type Constraint, linearImpulseOf, type Row } from "./constraint.ts";
import { type Spins, turn, type Work } from "./work.ts";

/** The spins and the points' impulses, which friction may still change. */
interface Outcome extends Spins {
  push1: number;
  push2: number;
}

/** Stops the rolling, with a twist of at most rollingArm · load. */
function resistRolling(now: Spins, work: Work, contact: Constraint, load: number): void {
  const response = work.inverseInertiaA + work.inverseInertiaB;
  if (!(contact.rollingArm > 0 && response > 0)) return;
  const former = contact.rollingImpulse;
  contact.rollingImpulse = within(former - (now.spinB - now.spinA) / response, contact.rollingArm * load);
  now.spinA -= work.inverseInertiaA * (contact.rollingImpulse - former);
  now.spinB += work.inverseInertiaB * (contact.rollingImpulse - former);
}

/**
 * Friction also rocks one body on the other. Solved in turn with the points, it would shake a post and a beam for ever. So
 * a contact that holds fast on two points is solved whole. An impulse along it changes the points' speeds by
 *
 *   tᵢ = armAᵢ armA / IA + armBᵢ armB / IB
 *
 * They answer with -u = -K⁻¹ t, and its own mass m becomes m / (1 - m t · u). Returns that impulse; or `sliding`, if it slides or tips.
 */
function holdFast(
  now: Outcome,
  work: Work,
  contact: Constraint,
  stopping: number,
  grip: number,
  sliding: number,
): number {
  const { row1, row2, tangentRow } = contact;
  const { coupling } = work;
  const turningA = work.inverseInertiaA * tangentRow.armA;
  const turningB = work.inverseInertiaB * tangentRow.armB;
  const tilt1 = turningA * row1.armA + turningB * row1.armB;
  const tilt2 = turningA * row2.armA + turningB * row2.armB;
  const answer1 = row1.mass * (tilt1 - coupling * row2.mass * tilt2) * work.inverseDeterminant;
  const answer2 = row2.mass * (tilt2 - coupling * answer1);
  const change = stopping / Math.max(1 - tangentRow.mass * (tilt1 * answer1 + tilt2 * answer2), MIN_PIVOT);
  const bears = positive(answer1 * change) < now.push1 && positive(answer2 * change) < now.push2;
  const holds = bears && Math.abs(tangentRow.impulse + change) <= grip;
  const relief = holds ? change : 0;
  now.push1 -= answer1 * relief;
  now.push2 -= answer2 * relief;
  now.spinA += work.inverseInertiaA * (row1.armA * answer1 + row2.armA * answer2) * relief;
  now.spinB -= work.inverseInertiaB * (row1.armB * answer1 + row2.armB * answer2) * relief;
  return holds ? tangentRow.impulse + change : sliding;
}

function commit(row: Row, impulse: number): void {
  row.impulse = impulse;
  row.total += impulse;
}

/** Stops the sliding, with an impulse of at most μ (λ₁ + λ₂), and writes the impulses and the bodies' velocities. */
export function applyContact(
  work: Work,
  contact: Constraint,
  a: Motion,
  b: Motion,
  hasTwo: boolean,
  acts: boolean,
): void {
  if (!acts) return;
  const { row1, row2, tangentRow } = contact;
  const now = { spinA: work.spinA, spinB: work.spinB, push1: work.point1.impulse, push2: work.point2.impulse };
  const load = now.push1 + now.push2;
  resistRolling(now, work, contact, load);
  const stopping = -tangentRow.mass * (work.slide + tangentRow.armB * now.spinB - tangentRow.armA * now.spinA);
  const grip = contact.friction * load;
  let drag = within(tangentRow.impulse + stopping + work.overshoot * within(stopping, work.steady), grip);
  if (hasTwo) drag = holdFast(now, work, contact, stopping, grip, drag);
  turn(now, work, tangentRow, drag - tangentRow.impulse);
  const push = now.push1 + now.push2 - (row1.impulse + row2.impulse);
  const linear = linearImpulseOf(contact, push, drag - tangentRow.impulse);
  if (hasTwo) commit(row2, now.push2);
  commit(row1, now.push1);
  commit(tangentRow, drag);
  a.velocity = vec3(subtract(a.velocity, scale(linear, work.inverseMassA)), now.spinA);
  b.velocity = vec3(add(b.velocity, scale(linear, work.inverseMassB)), now.spinB);
}

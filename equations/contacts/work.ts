// An iteration takes a contact through stages, and this is what one leaves to the next. The CPU's hot loop takes a run of
// contacts through each stage in turn: all in one would be a chain of operations that wait for each other.
//
// A lone point is stored twice, and its copy has no mass. So `hasTwo` only saves work, and may be true for it too.

import { MAX_COORDINATE } from "../../model/constants.ts";
import { cross, subtract } from "../../model/math/vec2.ts";
import type { Motion } from "../motion.ts";
import type { Plan } from "../plan.ts";
import { alongNormal, type Approaches, type Constraint, gapOf, hasTwoPoints, type Row } from "./constraint.ts";

export interface Point {
  /** Its separation now, m, and how fast that grows, m/s. */
  gap: number;
  speed: number;
  /** Its new impulse, N·s. */
  impulse: number;
}

export interface Spins {
  spinA: number;
  spinB: number;
}

export interface Work extends Spins {
  point1: Point;
  point2: Point;
  /** The speed along the tangent, but for the spins, m/s. */
  slide: number;
  inverseMassA: number;
  inverseMassB: number;
  inverseInertiaA: number;
  inverseInertiaB: number;
  /** How much an impulse at one point changes the speed of the other, 1/kg; and the diagonal of the two over their determinant. */
  coupling: number;
  inverseDeterminant: number;
  /** The share by which changes overshoot, and the most change that does, N·s. */
  overshoot: number;
  steady: number;
}

export function emptyWork(): Work {
  const point = { gap: 0, speed: 0, impulse: 0 };
  const bodies = { spinA: 0, spinB: 0, inverseMassA: 0, inverseMassB: 0, inverseInertiaA: 0, inverseInertiaB: 0 };
  return {
    point1: point,
    point2: { ...point },
    slide: 0,
    ...bodies,
    coupling: 0,
    inverseDeterminant: 0,
    overshoot: 0,
    steady: 0,
  };
}

/** Turns both bodies by a change in a row's impulse. */
export function turn(spins: Spins, work: Work, { armA, armB }: Row, change: number): void {
  spins.spinA -= work.inverseInertiaA * armA * change;
  spins.spinB += work.inverseInertiaB * armB * change;
}

/** Returns whether the point bears nothing and stays open. */
function gaugePoint(point: Point, contact: Constraint, row: Row, a: Motion, b: Motion, plan: Plan): boolean {
  point.gap = gapOf(contact, row, a, b);
  point.speed = alongNormal(contact, row, a.velocity, b.velocity);
  return (
    row.impulse === 0 && (contact.muted > 0 || Math.min(point.gap, point.gap * plan.substepRate + point.speed) > 0)
  );
}

/** The first stage. Returns false for a contact that has nothing to do, as a fifth of a pile's, or has a body that is running away. */
export function gaugeContact(
  work: Work,
  contact: Constraint,
  a: Motion,
  b: Motion,
  hasTwo: boolean,
  plan: Plan,
): boolean {
  work.slide = contact.surfaceSpeed + cross(contact.normal, subtract(b.velocity, a.velocity));
  work.spinA = a.velocity.z;
  work.spinB = b.velocity.z;
  work.inverseMassA = a.inverseMass;
  work.inverseMassB = b.inverseMass;
  work.inverseInertiaA = a.inverseInertia;
  work.inverseInertiaB = b.inverseInertia;
  let isIdle = gaugePoint(work.point1, contact, contact.row1, a, b, plan);
  if (hasTwo) isIdle = gaugePoint(work.point2, contact, contact.row2, a, b, plan) && isIdle;
  return !isIdle && Math.abs(work.point1.speed) <= MAX_COORDINATE;
}

/** A contact ahead takes its approach from when it first acts: its bodies may have gained speed, or been stopped. */
export function noteApproaches(approaches: Approaches, work: Work, contact: Constraint, isAhead: boolean): boolean {
  const { row1, row2 } = contact;
  const isFirst = isAhead && row1.impulse + row2.impulse === 0 && row1.total + row2.total === 0;
  if (isFirst) {
    approaches.approach1 = -work.point1.speed;
    approaches.approach2 = hasTwoPoints(contact) ? -work.point2.speed : 0;
  }
  return isFirst;
}

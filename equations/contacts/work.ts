// An iteration takes a contact through stages, and this is what one leaves to the next. The CPU's hot loop takes a run of
// contacts through each stage in turn: all in one would be a chain of operations that wait for each other.
//
// A lone point is stored twice, and its copy has no mass. So `hasTwo` only saves work, and may be true for it too.

import { MAX_COORDINATE } from "../../model/constants.ts";
import { cross, subtract } from "../../model/math/vec2.ts";
import type { Motion } from "../motion.ts";
import type { Plan } from "../plan.ts";
import {
  alongNormal,
  type Approaches,
  type Constraint,
  gapOf,
  hasTwoPoints,
  type Impulses,
  type Row,
} from "./constraint.ts";

export interface Point {
  /** Its separation now, m, and how fast that grows, m/s. */
  gap: number;
  speed: number;
  /** Its new impulse, N·s. */
  impulse: number;
}

export interface Work {
  point1: Point;
  point2: Point;
  /** How fast B slides on A, m/s, and rolls on it, rad/s. */
  slide: number;
  roll: number;
  /** The share by which changes overshoot, and the most change that does, N·s. */
  overshoot: number;
  steady: number;
  changes: Impulses;
}

export function emptyWork(): Work {
  const point = { gap: 0, speed: 0, impulse: 0 };
  return {
    point1: point,
    point2: { ...point },
    slide: 0,
    roll: 0,
    overshoot: 0,
    steady: 0,
    changes: { push1: 0, push2: 0, drag: 0, twist: 0 },
  };
}

/** Returns a number that is positive if the point is open, and stays so in this substep. */
function gaugePoint(point: Point, contact: Constraint, row: Row, a: Motion, b: Motion, plan: Plan): number {
  point.gap = gapOf(contact, row, a, b);
  point.speed = alongNormal(contact, row, a.velocity, b.velocity);
  return Math.min(point.gap, point.gap * plan.substepRate + point.speed);
}

function open(point: Point): void {
  point.gap = 1;
  point.speed = 0;
}

/**
 * The first stage. Returns false for a contact that bears nothing and stays open, as a fifth of a pile's do. The other stages would
 * change nothing for that one.
 */
export function gaugeContact(
  work: Work,
  contact: Constraint,
  a: Motion,
  b: Motion,
  hasTwo: boolean,
  plan: Plan,
): boolean {
  const { row1, row2, tangentRow } = contact;
  const passing = contact.surfaceSpeed + cross(contact.normal, subtract(b.velocity, a.velocity));
  work.slide = passing + tangentRow.armB * b.velocity.z - tangentRow.armA * a.velocity.z;
  work.roll = b.velocity.z - a.velocity.z;
  let clearance = gaugePoint(work.point1, contact, row1, a, b, plan);
  let load = row1.impulse;
  const isSound = Math.abs(work.point1.speed) <= MAX_COORDINATE;
  if (hasTwo) {
    clearance = Math.min(clearance, gaugePoint(work.point2, contact, row2, a, b, plan));
    load += row2.impulse;
  }
  // A body that is running away takes no other with it.
  if (!isSound) {
    open(work.point1);
    open(work.point2);
    work.slide = 0;
    work.roll = 0;
  }
  return load > 0 || (isSound && clearance <= 0 && contact.muted === 0);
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

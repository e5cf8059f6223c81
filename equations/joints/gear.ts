// xA + ratio · xB stays as it is, where each x is the angle or translation of another joint. The gear keeps only how far it
// is out of step, so wheels that have turned for hours lose no precision.
//
// Its row has a part for each of four bodies, and any two may be the same. So the engines take it part by part.

import { MAX_COORDINATE } from "../../model/constants.ts";
import { add, dot, subtract, type Vec2 } from "../../model/math/vec2.ts";
import { applyImpulse, type Motion, responseTo } from "../motion.ts";
import type { Plan } from "../plan.ts";
import { add3, dot3, inverseOf, scale3, vec2, vec3, type Vec3 } from "../vectors.ts";
import { couplingOf, type JointRow, slidingOf, turningOf } from "./coupling.ts";

/** Sums over the parts, which start at zero; and the change in the gear's impulse. */
export interface Gear {
  /** How far it has gone out of step in this step. */
  error: number;
  speed: number;
  response: number;
  change: number;
}

/** The parts of one joint's two bodies. */
export interface GearSide {
  a: Vec3;
  b: Vec3;
}

/** It reads only the geometry of the side's joint, which no iteration writes. */
export function measureGearSide(
  side: GearSide,
  gear: Gear,
  own: JointRow,
  joint: JointRow,
  a: Motion,
  b: Motion,
  turnA: Vec2,
  turnB: Vec2,
  isHinge: boolean,
  isSecond: boolean,
  plan: Plan,
): void {
  const now = couplingOf(joint, a, b, turnA, turnB, false, plan);
  const direction = isHinge ? turningOf(now) : slidingOf(now, now.axis);
  const start = dot(add(joint.offset, subtract(joint.armB, joint.armA)), joint.axis);
  const ratio = isSecond ? own.speed : 1;
  // A hinge's own angle may be large, and would round its turn.
  gear.error += ratio * (isHinge ? b.deltaPosition.z - a.deltaPosition.z : direction.coordinate - start);
  side.a = scale3(direction.a, ratio);
  side.b = scale3(direction.b, ratio);
}

/** For each two parts of one body, and each part with itself. */
export function weighGearParts(gear: Gear, motion: Motion, part: Vec3, other: Vec3, isItself: boolean): void {
  gear.response += dot3(responseTo(motion, part), other);
  if (isItself) gear.speed += dot3(part, motion.velocity);
}

/** Returns false if a body is running away. `last` is the part of its second joint's B. */
export function solveGear(
  joint: JointRow,
  gear: Gear,
  last: Vec3,
  solves: boolean,
  useBias: boolean,
  plan: Plan,
): boolean {
  const { biasRate, massScale } = useBias ? plan.jointSoftness : { ...plan.jointSoftness, biasRate: 0, massScale: 1 };
  const error = joint.angle + gear.error;
  if (!(Math.abs(gear.speed + error) <= MAX_COORDINATE)) return false;
  gear.change = joint.hold.x;
  if (!solves) return true;
  const impulse = massScale * (joint.hold.x - inverseOf(gear.response) * (gear.speed + biasRate * error));
  gear.change = impulse - joint.hold.x;
  joint.hold = vec2(impulse, 0);
  // A rack takes a force, and a wheel a torque.
  joint.total = add3(joint.total, scale3(vec3(last, last.x === 0 && last.y === 0 ? last.z : 0), impulse));
  return true;
}

export function applyGearPart(motion: Motion, part: Vec3, gear: Gear): void {
  applyImpulse(motion, scale3(part, gear.change));
}

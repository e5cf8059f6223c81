// Joints that govern a length.

import { HAS_LIMIT, IS_ROPE, MAX_MAGNITUDE, SLACK_SHARE } from "../../model/constants.ts";
import { add, length, scale } from "../../model/math/vec2.ts";
import type { Integer, Plan } from "../plan.ts";
import { clamp, impulseAt, positive, vec2 } from "../vectors.ts";
import { type Axis, type Coupling, type Direction, directionOf, type JointRow } from "./coupling.ts";
import { has, replace, wantedOf } from "./drives.ts";

/**
 * |gap| = the length that is paid out, which grows at the motor's speed up to the limits. A motor that held only the speed
 * would let a swinging load creep, and never give slack back. One that is overloaded slips.
 */
export function winch(joint: JointRow, now: Coupling, axis: Axis, flags: Integer, plan: Plan): void {
  const { coordinate } = axis;
  const paid = joint.paidOut === 0 ? coordinate : joint.paidOut;
  const lower = has(flags, HAS_LIMIT) ? positive(joint.lower) : 0;
  const upper = has(flags, HAS_LIMIT) ? joint.upper : MAX_MAGNITUDE;
  const speed = clamp(
    joint.speed,
    -positive(paid - lower) * plan.substepRate,
    positive(upper - paid) * plan.substepRate,
  );
  const isSlack = has(flags, IS_ROPE) && coordinate < SLACK_SHARE * paid;
  const bias = (coordinate - paid) * (isSlack ? plan.substepRate : now.biasRate) - speed;
  const impulse = clamp(
    wantedOf(axis, joint.motor, bias),
    -joint.maxImpulse,
    has(flags, IS_ROPE) ? 0 : joint.maxImpulse,
  );
  joint.motor = replace(axis, joint.motor, impulse);
  const slips = Math.abs(impulse) >= joint.maxImpulse;
  joint.paidOut = Math.max(lower, Math.min(upper, slips ? coordinate : paid + speed * plan.substep));
}

/** Whether a winch has nothing more to pay out, or to haul in. Its motor then counts as stalled. */
export const isWoundOut = (paidOut: number, speed: number, lower: number, upper: number, flags: Integer): boolean =>
  has(flags, HAS_LIMIT) && paidOut > 0 && (speed > 0 ? paidOut >= upper : paidOut <= lower);

/** lengthA + ratio · lengthB - total, where each length leads from a ground anchor to a body's. */
export function pulleyOf({ offset, axis, speed: ratio, rest }: JointRow, { a, b, armA, armB }: Coupling): Direction {
  const spanA = add(add(offset, a.deltaPosition), armA);
  const spanB = add(add(axis, b.deltaPosition), armB);
  return {
    a: impulseAt(armA, directionOf(spanA, vec2(0, 0)), 0),
    b: impulseAt(armB, scale(directionOf(spanB, vec2(0, 0)), ratio), 0),
    coordinate: length(spanA) + ratio * length(spanB) - rest,
    isAngle: false,
  };
}

// Joints that keep anchor B on a line through anchor A, which turns with A.

import { HAS_LIMIT, HAS_MOTOR, HAS_SPRING } from "../../model/constants.ts";
import type { Coupling } from "./coupling.ts";
import { limit, lock, motor, spring } from "./drives.ts";
import { JointRowField } from "./state.ts";

/**
 * gap × axis = 0 and θ = 0; gap · axis is free, or has a spring, a motor and limits. As at a hinge,
 * the row across the axis takes along the twist that keeps θ as it is, so the two hold as one.
 */
export function solvePrismatic(joint: Coupling, flags: number): void {
  const { rows, row, inverseInertiaA, inverseInertiaB } = joint;
  joint.takeSlide(false);
  if (flags & HAS_SPRING) spring(joint, JointRowField.Spring, JointRowField.BiasRate, true);
  if (flags & HAS_MOTOR) motor(joint, JointRowField.MaxImpulse);
  if (flags & HAS_LIMIT) limit(joint);

  joint.takeSlide(true);
  const angular = inverseInertiaA + inverseInertiaB;
  const twist = angular > 0 ? (inverseInertiaA * joint.az - inverseInertiaB * joint.bz) / angular : 0;
  rows[row + JointRowField.Twist] -= twist * rows[row + JointRowField.HoldX];
  joint.az -= twist;
  joint.bz += twist;
  joint.coordinate += twist * joint.angle;
  joint.weigh();
  lock(joint, JointRowField.HoldX);
  joint.takeAngle();
  lock(joint, JointRowField.Twist);
  rows[row + JointRowField.Twist] += twist * rows[row + JointRowField.HoldX];
}

/** gap × axis = 0; gap · axis has a spring and limits, and θ has a motor. */
export function solveWheel(joint: Coupling, flags: number): void {
  if (flags & HAS_MOTOR) {
    joint.takeAngle();
    motor(joint, JointRowField.MaxTwist);
  }
  joint.takeSlide(false);
  if (flags & HAS_SPRING) spring(joint, JointRowField.Spring, JointRowField.BiasRate, true);
  if (flags & HAS_LIMIT) limit(joint);
  joint.takeSlide(true);
  lock(joint, JointRowField.HoldX);
}

// Joints that keep anchor B on a line through anchor A, which turns with A.

import { HAS_LIMIT, HAS_MOTOR, HAS_SPRING } from "../../model/constants.ts";
import type { Coupling } from "./coupling.ts";
import { limit, lock, motor, spring } from "./drives.ts";
import { JointRowField } from "./state.ts";

/** The impulse of the drives along the axis. */
function pushOf({ rows, row }: Coupling, hasMotor: boolean): number {
  const motorImpulse = hasMotor ? rows[row + JointRowField.Motor] : 0;
  return (
    rows[row + JointRowField.Spring] +
    motorImpulse +
    rows[row + JointRowField.AtLower] +
    rows[row + JointRowField.AtUpper]
  );
}

/** Takes the row along the axis or across it. If θ is locked, it has the twist that keeps θ as it is, which is returned. */
function takeLevelSlide(joint: Coupling, isAcross: boolean, isLocked: boolean): number {
  const { inverseInertiaA, inverseInertiaB } = joint;
  const angular = inverseInertiaA + inverseInertiaB;
  joint.takeSlide(isAcross);
  if (!isLocked || angular === 0) return 0;
  const twist = (inverseInertiaA * joint.az - inverseInertiaB * joint.bz) / angular;
  joint.az -= twist;
  joint.bz += twist;
  joint.coordinate += twist * joint.angle;
  joint.weigh();
  return twist;
}

/**
 * gap × axis = 0; gap · axis is free, or has a spring and limits. A prismatic joint locks θ and has its motor on the
 * axis, and a wheel has its motor on θ.
 *
 * As at a hinge, each row takes along the impulses that keep the rows after it as they are: the axis, then across it,
 * then θ. So the three hold as one, however long the arms are.
 */
export function solveSlider(joint: Coupling, flags: number, isPrismatic: boolean): void {
  const { rows, row } = joint;
  if (!isPrismatic && flags & HAS_MOTOR) {
    joint.takeAngle();
    motor(joint, JointRowField.MaxTwist);
  }
  const twistAcross = takeLevelSlide(joint, true, isPrismatic);
  rows[row + JointRowField.Twist] -= twistAcross * rows[row + JointRowField.HoldX];

  let twistAlong = 0;
  let share = 0;
  if (flags & (HAS_SPRING | HAS_LIMIT | (isPrismatic ? HAS_MOTOR : 0))) {
    const { bx, by, az, bz, coordinate, mass } = joint;
    twistAlong = takeLevelSlide(joint, false, isPrismatic);
    share = -mass * (joint.inverseInertiaA * joint.az * az + joint.inverseInertiaB * joint.bz * bz);
    joint.ax = -(joint.bx += share * bx);
    joint.ay = -(joint.by += share * by);
    joint.az += share * az;
    joint.bz += share * bz;
    joint.coordinate += share * coordinate;
    joint.weigh();
    rows[row + JointRowField.Twist] -= twistAlong * pushOf(joint, isPrismatic);
    rows[row + JointRowField.HoldX] -= share * pushOf(joint, isPrismatic);
    if (flags & HAS_SPRING) spring(joint, JointRowField.Spring, JointRowField.BiasRate, true);
    if (flags & HAS_MOTOR && isPrismatic) motor(joint, JointRowField.MaxImpulse);
    if (flags & HAS_LIMIT) limit(joint, isPrismatic);
    takeLevelSlide(joint, true, isPrismatic);
  }
  lock(joint, JointRowField.HoldX);
  const push = pushOf(joint, isPrismatic);
  rows[row + JointRowField.HoldX] += share * push;
  if (!isPrismatic) return;
  joint.takeAngle();
  lock(joint, JointRowField.Twist);
  rows[row + JointRowField.Twist] += twistAlong * push + twistAcross * rows[row + JointRowField.HoldX];
}

// Joints that hold two anchors together, and govern the angle θ between the bodies.

import { FOLLOW_SHARE, HAS_SPRING } from "../../model/constants.ts";
import type { Coupling } from "./coupling.ts";
import { lock, spring } from "./drives.ts";
import { JointRowField } from "./state.ts";

/** gap = 0. It is rigid, unless the joint has a spring and `isSprung`. */
function hold(joint: Coupling, isSprung: boolean): void {
  const { rows, row } = joint;
  if (isSprung && rows[row + JointRowField.Firmness] === 0) return;
  const biasRate = isSprung ? rows[row + JointRowField.BiasRate] : joint.rigidBiasRate;
  joint.massScale = isSprung ? 1 : joint.rigidMassScale;
  joint.give = isSprung ? 1 / rows[row + JointRowField.Firmness] : 0;
  joint.bias = biasRate * joint.gapX;
  joint.biasY = biasRate * joint.gapY;
  joint.solvePoint();
}

export function twistOf({ rows, row }: Coupling): number {
  return (
    rows[row + JointRowField.Twist] +
    rows[row + JointRowField.Spring] +
    rows[row + JointRowField.Motor] +
    rows[row + JointRowField.AtLower] +
    rows[row + JointRowField.AtUpper]
  );
}

/**
 * The row of turning about the anchor: a twist, with the impulse p = -Kpp⁻¹ Kpθ at the anchor that
 * keeps the anchors together. Its mass is the inertia about the hinge, so a spring has its true
 * frequency, and a limit or a weld on a long arm holds after one solve.
 */
function takeHinge(joint: Coupling): void {
  const { armAX, armAY, armBX, armBY, inverseInertiaA, inverseInertiaB } = joint;
  const linear = joint.inverseMassA + joint.inverseMassB;
  const xx = linear + inverseInertiaA * armAY * armAY + inverseInertiaB * armBY * armBY;
  const yy = linear + inverseInertiaA * armAX * armAX + inverseInertiaB * armBX * armBX;
  const xy = -inverseInertiaA * armAX * armAY - inverseInertiaB * armBX * armBY;
  const inverse = linear > 0 ? 1 / (xx * yy - xy * xy) : 0;
  const driftX = -inverseInertiaA * armAY - inverseInertiaB * armBY;
  const driftY = inverseInertiaA * armAX + inverseInertiaB * armBX;
  const x = (joint.bx = -inverse * (yy * driftX - xy * driftY));
  const y = (joint.by = -inverse * (xx * driftY - xy * driftX));
  joint.ax = -x;
  joint.ay = -y;
  joint.az = -1 - (armAX * y - armAY * x);
  joint.bz = 1 + (armBX * y - armBY * x);
  joint.coordinate = joint.angle + x * joint.gapX + y * joint.gapY;
  joint.weigh();
}

/** Adds to the hold, or with `sign` -1 takes from it, what the row in hand brings along. The rest is solved by itself. */
function shareHold(joint: Coupling, sign: number): void {
  const twist = sign * twistOf(joint);
  joint.rows[joint.row + JointRowField.HoldX] += twist * joint.bx;
  joint.rows[joint.row + JointRowField.HoldY] += twist * joint.by;
}

/** gap = 0 and θ = 0, each rigidly or by a spring. */
export function solveWeld(joint: Coupling, flags: number): void {
  if (flags & HAS_SPRING) joint.takeAngle();
  else takeHinge(joint);
  shareHold(joint, -1);
  if (joint.rows[joint.row + JointRowField.TwistFirmness] === 0) lock(joint, JointRowField.Twist);
  else spring(joint, JointRowField.Twist, JointRowField.TwistBiasRate, false);
  joint.most = Infinity;
  hold(joint, (flags & HAS_SPRING) !== 0);
  shareHold(joint, 1);
}

/** gap = 0 by a spring of limited force, where anchor A is a point of the world. */
export function solveMouse(joint: Coupling, flags: number): void {
  joint.most = joint.rows[joint.row + JointRowField.MaxImpulse];
  hold(joint, (flags & HAS_SPRING) !== 0);
}

/**
 * d(gap)/dt = -r gap and dθ/dt = -r θ, with limited force and torque. A friction joint has r = 0. A
 * motor joint has r = FOLLOW_SHARE a step, and its offsets are its anchor A and its reference angle.
 */
export function solveFollower(joint: Coupling, stepRate: number): void {
  const { rows, row } = joint;
  joint.takeAngle();
  joint.bias = FOLLOW_SHARE * stepRate * joint.angle;
  joint.massScale = 1;
  joint.most = rows[row + JointRowField.MaxTwist];
  joint.least = -joint.most;
  joint.solveRow(JointRowField.Twist);
  joint.bias = FOLLOW_SHARE * stepRate * joint.gapX;
  joint.give = 0;
  joint.biasY = FOLLOW_SHARE * stepRate * joint.gapY;
  joint.most = rows[row + JointRowField.MaxImpulse];
  joint.solvePoint();
}

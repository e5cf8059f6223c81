// Joints that govern a length.

import {
  HAS_LIMIT,
  HAS_MOTOR,
  HAS_SPRING,
  IS_ROD,
  IS_ROPE,
  SLACK_SHARE,
  WINCH_BIAS_SHARE,
} from "../../model/constants.ts";
import { MotionField } from "../solver/state.ts";
import type { Coupling } from "./coupling.ts";
import { limit, lock, spring } from "./drives.ts";
import { JointRowField } from "./state.ts";

/** Turns the axis along the gap. Anchors that coincide keep the axis that they have. */
export function alignAxis(joint: Coupling): void {
  const length = Math.sqrt(joint.gapX * joint.gapX + joint.gapY * joint.gapY);
  if (length === 0) return;
  joint.axisX = joint.gapX / length;
  joint.axisY = joint.gapY / length;
}

/**
 * |gap| = the length that is paid out, which grows at the motor's speed up to the limits. A motor that held only the speed
 * would let a swinging load creep, and never give slack back. One that is overloaded slips.
 */
function winch(joint: Coupling, flags: number): void {
  const { rows, row, coordinate, substepRate } = joint;
  const paid = rows[row + JointRowField.PaidOut] || coordinate;
  const lower = flags & HAS_LIMIT ? Math.max(rows[row + JointRowField.Lower], 0) : 0;
  const upper = flags & HAS_LIMIT ? rows[row + JointRowField.Upper] : Infinity;
  const speed = Math.max(
    Math.min(lower - paid, 0) * substepRate,
    Math.min(Math.max(upper - paid, 0) * substepRate, rows[row + JointRowField.Speed]),
  );
  const isSlack = flags & IS_ROPE && coordinate < SLACK_SHARE * paid;
  joint.bias = (coordinate - paid) * (isSlack ? substepRate : WINCH_BIAS_SHARE * joint.rigidBiasRate) - speed;
  joint.massScale = 1;
  joint.least = -rows[row + JointRowField.MaxImpulse];
  joint.most = flags & IS_ROPE ? 0 : -joint.least;
  joint.solveRow(JointRowField.Motor);
  const slips = Math.abs(rows[row + JointRowField.Motor]) >= -joint.least;
  rows[row + JointRowField.PaidOut] = Math.max(lower, Math.min(upper, slips ? coordinate : paid + speed / substepRate));
}

/** |gap| = length, rigidly unless it has a spring, limits or a motor. A rope is one with limits from 0 to its length. */
export function solveDistance(joint: Coupling, flags: number): void {
  joint.takeSlide(false);
  if (flags & HAS_SPRING) spring(joint, JointRowField.Spring, JointRowField.BiasRate, true);
  if (flags & HAS_MOTOR) winch(joint, flags);
  if (flags & HAS_LIMIT) limit(joint, true);
  if (!(flags & IS_ROD)) return;
  joint.coordinate -= joint.rows[joint.row + JointRowField.Target];
  lock(joint, JointRowField.Spring);
}

/** The row of lengthA + ratio · lengthB = total, where each length leads from a ground anchor to a body's. */
export function takePulley(joint: Coupling, motions: Float64Array, slotA: number, slotB: number): void {
  const { rows, row, armAX, armAY, armBX, armBY } = joint;
  const ratio = rows[row + JointRowField.Speed];
  const ax = rows[row + JointRowField.OffsetX] + motions[slotA * MotionField.Stride + MotionField.ShiftX] + armAX;
  const ay = rows[row + JointRowField.OffsetY] + motions[slotA * MotionField.Stride + MotionField.ShiftY] + armAY;
  const bx = rows[row + JointRowField.AxisX] + motions[slotB * MotionField.Stride + MotionField.ShiftX] + armBX;
  const by = rows[row + JointRowField.AxisY] + motions[slotB * MotionField.Stride + MotionField.ShiftY] + armBY;
  const lengthA = Math.sqrt(ax * ax + ay * ay);
  const lengthB = Math.sqrt(bx * bx + by * by);
  joint.ax = lengthA > 0 ? ax / lengthA : 0;
  joint.ay = lengthA > 0 ? ay / lengthA : 0;
  joint.bx = lengthB > 0 ? (ratio * bx) / lengthB : 0;
  joint.by = lengthB > 0 ? (ratio * by) / lengthB : 0;
  joint.az = armAX * joint.ay - armAY * joint.ax;
  joint.bz = armBX * joint.by - armBY * joint.bx;
  joint.coordinate = lengthA + ratio * lengthB - rows[row + JointRowField.Target];
  joint.weigh();
}

// Joints that govern a length.

import { HAS_LIMIT, HAS_SPRING, IS_ROD } from "../../model/constants.ts";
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

/** |gap| = length, rigidly unless it has a spring or limits. A rope is one with limits from 0 to its length. */
export function solveDistance(joint: Coupling, flags: number): void {
  joint.takeSlide(false);
  if (flags & HAS_SPRING) spring(joint, JointRowField.Spring, JointRowField.BiasRate, true);
  if (flags & HAS_LIMIT) limit(joint, false);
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

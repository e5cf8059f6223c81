import { placeJoint, startJoint, tuneJoint } from "virtual:equations";
import { BodyField } from "../../model/body-columns.ts";
import { writeCenter } from "../../model/center.ts";
import { MOUSE_JOINT, PULLEY_JOINT } from "../../model/constants.ts";
import { JointField } from "../../model/joint-columns.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { MotionField } from "../solver/state.ts";
import { JointLinkField, JointRowField, type JointState } from "./state.ts";

/** Writes the links of the joint in `slot` at `jointIndex`. Its bodies have not turned yet. */
export function linkJoint(model: Model, slot: number, { links, turns }: JointState, jointIndex: number): void {
  const joints = model.joints.rows;
  const joint = slot * JointField.Stride;
  const link = jointIndex * JointLinkField.Stride;
  const type = (links[link + JointLinkField.Type] = joints[joint + JointField.Type]);
  const a = type === MOUSE_JOINT ? model.bodies.slotCount : joints[joint + JointField.BodyA] | 0;
  const b = joints[joint + JointField.BodyB] | 0;
  links[link + JointLinkField.Flags] = joints[joint + JointField.Flags];
  links[link + JointLinkField.Slot] = slot;
  links[link + JointLinkField.BodyA] = a;
  links[link + JointLinkField.BodyB] = b;
  turns[2 * a] = turns[2 * b] = 1;
  turns[2 * a + 1] = turns[2 * b + 1] = 0;
}

/** Writes the row of the joint that is linked at `jointIndex`. */
export function prepareJoint(
  model: Model,
  { links, rows }: JointState,
  jointIndex: number,
  motions: Float64Array,
  plan: StepPlan,
): void {
  const joints = model.joints.rows;
  const bodies = model.bodies.rows;
  const link = jointIndex * JointLinkField.Stride;
  const row = jointIndex * JointRowField.Stride;
  const joint = links[link + JointLinkField.Slot] * JointField.Stride;
  const type = links[link + JointLinkField.Type];
  const bodyA = (joints[joint + JointField.BodyA] | 0) * BodyField.Stride;
  const bodyB = links[link + JointLinkField.BodyB] * BodyField.Stride;
  placeJoint(rows, row, joints, joint, bodies, bodyA, bodies, bodyB);
  if (type === PULLEY_JOINT || type === MOUSE_JOINT) {
    writeCenter(bodies, bodyA, rows, row + JointRowField.OffsetX);
    writeCenter(bodies, bodyB, rows, row + JointRowField.AxisX);
    for (let i = 0; i < 2; i++) {
      rows[row + JointRowField.OffsetX + i] -= joints[joint + JointField.GroundAX + i];
      rows[row + JointRowField.AxisX + i] -= joints[joint + JointField.GroundBX + i];
      if (type === MOUSE_JOINT) rows[row + JointRowField.ArmAX + i] = 0;
    }
  }
  const a = links[link + JointLinkField.BodyA] * MotionField.Stride;
  const b = links[link + JointLinkField.BodyB] * MotionField.Stride;
  startJoint(rows, row, joints, joint, links[link + JointLinkField.Flags], plan);
  tuneJoint(rows, row, joints, joint, motions, a, motions, b, type, plan);
}

import { startJoint, tuneJoint } from "virtual:equations";
import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { GEAR_JOINT, MOUSE_JOINT, PULLEY_JOINT } from "../../model/constants.ts";
import { measureAngle } from "../../model/joint-angle.ts";
import { JointField } from "../../model/joint-columns.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { MotionField } from "../solver/state.ts";
import { JointLinkField, JointRowField, type JointState } from "./state.ts";

/** Writes the links and the geometry of the joint in `slot` to the row at `jointIndex`. */
export function prepareGeometry(
  model: Model,
  slot: number,
  { links, rows, turns }: JointState,
  jointIndex: number,
): void {
  const joints = model.joints.rows;
  const bodies = model.bodies.rows;
  const joint = slot * JointField.Stride;
  const link = jointIndex * JointLinkField.Stride;
  const row = jointIndex * JointRowField.Stride;
  const type = (links[link + JointLinkField.Type] = joints[joint + JointField.Type]);
  links[link + JointLinkField.Flags] = joints[joint + JointField.Flags];
  links[link + JointLinkField.Slot] = slot;
  for (let side = 0; side < 2; side++) {
    const bodySlot = (links[link + JointLinkField.BodyA + side] = joints[joint + JointField.BodyA + side] | 0);
    const body = bodySlot * BodyField.Stride;
    turns[2 * bodySlot] = 1;
    turns[2 * bodySlot + 1] = 0;
    const x = joints[joint + JointField.AnchorAX + 2 * side] - bodies[body + BodyField.CenterX];
    const y = joints[joint + JointField.AnchorAY + 2 * side] - bodies[body + BodyField.CenterY];
    rows[row + JointRowField.ArmAX + 2 * side] = bodies[body + BodyField.Cos] * x - bodies[body + BodyField.Sin] * y;
    rows[row + JointRowField.ArmAY + 2 * side] = bodies[body + BodyField.Sin] * x + bodies[body + BodyField.Cos] * y;
  }
  const a = links[link + JointLinkField.BodyA] * BodyField.Stride;
  const b = links[link + JointLinkField.BodyB] * BodyField.Stride;
  const axisX = joints[joint + JointField.AxisX];
  const axisY = joints[joint + JointField.AxisY];
  rows[row + JointRowField.OffsetX] = centerX(bodies, b) - centerX(bodies, a);
  rows[row + JointRowField.OffsetY] = centerY(bodies, b) - centerY(bodies, a);
  rows[row + JointRowField.AxisX] = bodies[a + BodyField.Cos] * axisX - bodies[a + BodyField.Sin] * axisY;
  rows[row + JointRowField.AxisY] = bodies[a + BodyField.Sin] * axisX + bodies[a + BodyField.Cos] * axisY;
  rows[row + JointRowField.Angle] = joints[joint + JointField.Angle];
  if (type !== PULLEY_JOINT && type !== MOUSE_JOINT) return;

  rows[row + JointRowField.OffsetX] = centerX(bodies, a) - joints[joint + JointField.GroundAX];
  rows[row + JointRowField.OffsetY] = centerY(bodies, a) - joints[joint + JointField.GroundAY];
  rows[row + JointRowField.AxisX] = centerX(bodies, b) - joints[joint + JointField.GroundBX];
  rows[row + JointRowField.AxisY] = centerY(bodies, b) - joints[joint + JointField.GroundBY];
  if (type === PULLEY_JOINT) return;
  const world = (links[link + JointLinkField.BodyA] = model.bodies.slotCount);
  turns[2 * world] = 1;
  turns[2 * world + 1] = 0;
  rows[row + JointRowField.ArmAX] = rows[row + JointRowField.ArmAY] = 0;
}

export function prepareJoint(
  model: Model,
  slot: number,
  state: JointState,
  jointIndex: number,
  motions: Float64Array,
  plan: StepPlan,
): void {
  const { links, rows } = state;
  const { changedAt } = model.activity;
  const joints = model.joints.rows;
  const joint = slot * JointField.Stride;
  const row = jointIndex * JointRowField.Stride;
  // The angle that it ended the last step with stands, unless an edit has turned a body.
  const isEdited =
    changedAt[joints[joint + JointField.BodyA] | 0] === model.tick ||
    changedAt[joints[joint + JointField.BodyB] | 0] === model.tick;
  if (isEdited && joints[joint + JointField.Type] !== GEAR_JOINT)
    joints[joint + JointField.Angle] = measureAngle(model, slot);
  prepareGeometry(model, slot, state, jointIndex);
  const link = jointIndex * JointLinkField.Stride;
  const a = links[link + JointLinkField.BodyA] * MotionField.Stride;
  const b = links[link + JointLinkField.BodyB] * MotionField.Stride;
  startJoint(rows, row, joints, joint, links[link + JointLinkField.Flags], plan);
  tuneJoint(rows, row, joints, joint, motions, a, motions, b, links[link + JointLinkField.Type], plan);
}

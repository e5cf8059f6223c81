import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import {
  DISTANCE_JOINT,
  GEAR_JOINT,
  HAS_LIMIT,
  HAS_MOTOR,
  HAS_SPRING,
  IS_ROD,
  MIN_FIRMNESS,
  MOUSE_JOINT,
  PULLEY_JOINT,
  REVOLUTE_JOINT,
  SPRING_EASING,
} from "../../model/constants.ts";
import { measureAngle } from "../../model/joint-angle.ts";
import { JointField } from "../../model/joint-columns.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { MotionField } from "../solver/state.ts";
import { IMPULSE_COUNT, JointLinkField, JointRowField, type JointState } from "./state.ts";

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

/** The square of the arm at which the joint at `jointIndex` acts on a body. A slider acts on A where anchor B is. */
export function armSquaredOf({ links, rows }: JointState, jointIndex: number, side: number): number {
  const row = jointIndex * JointRowField.Stride;
  const isFar = side === 0 && links[jointIndex * JointLinkField.Stride + JointLinkField.Type] > DISTANCE_JOINT;
  const arm = row + JointRowField.ArmAX + (isFar ? 2 : 2 * side);
  const x = rows[arm] + (isFar ? rows[row + JointRowField.OffsetX] : 0);
  const y = rows[arm + 1] + (isFar ? rows[row + JointRowField.OffsetY] : 0);
  return x * x + y * y;
}

/**
 * Writes the terms of the spring at `from` to the field `to`. The implicit form adds damping of hω / 2,
 * which would spoil a soft spring's decay. So that is eased in only as the spring gets stiff enough to
 * need it, which is sooner where its arms can turn the bodies.
 */
function tuneSpring(
  joints: Float64Array,
  from: number,
  state: JointState,
  jointIndex: number,
  to: JointRowField,
  motions: Float64Array,
  plan: StepPlan,
): void {
  const { rows, links } = state;
  const at = jointIndex * JointRowField.Stride + to;
  rows[at] = rows[at + 1] = 0;
  if (joints[from] === 0) return;
  let linear = 0;
  let turning = 0;
  for (let side = 0; side < 2; side++) {
    const motion = links[jointIndex * JointLinkField.Stride + JointLinkField.BodyA + side] * MotionField.Stride;
    linear += motions[motion + MotionField.InverseMass];
    turning += motions[motion + MotionField.InverseInertia] * armSquaredOf(state, jointIndex, side);
  }
  if (linear === 0) return;
  const isAngular =
    to === JointRowField.TwistBiasRate ||
    links[jointIndex * JointLinkField.Stride + JointLinkField.Type] === REVOLUTE_JOINT;
  const omega = 2 * Math.PI * joints[from];
  const phase = plan.substep * omega;
  const easing = Math.min(1, SPRING_EASING * phase * phase * (isAngular ? 1 : 1 + turning / linear));
  const damping = Math.max(2 * joints[from + 1], phase * easing, MIN_FIRMNESS / phase);
  rows[at] = omega / damping;
  rows[at + 1] = phase * damping;
}

export function prepareJoint(
  model: Model,
  slot: number,
  state: JointState,
  jointIndex: number,
  motions: Float64Array,
  plan: StepPlan,
): void {
  const { rows } = state;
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

  for (let i = 0; i < IMPULSE_COUNT; i++) {
    rows[row + JointRowField.HoldX + i] = plan.warmStartScale * joints[joint + JointField.HoldX + i];
  }
  const flags = joints[joint + JointField.Flags];
  if (!(flags & HAS_MOTOR)) rows[row + JointRowField.Motor] = 0;
  rows[row + JointRowField.PaidOut] = flags & HAS_MOTOR ? joints[joint + JointField.PaidOut] : 0;
  if (!(flags & HAS_LIMIT)) rows[row + JointRowField.AtLower] = rows[row + JointRowField.AtUpper] = 0;
  if (!(flags & (HAS_SPRING | IS_ROD))) rows[row + JointRowField.Spring] = 0;
  for (let field: number = JointRowField.ExcessAX; field <= JointRowField.TotalTwist; field++) rows[row + field] = 0;
  for (let i = 0; i < 4; i++) rows[row + JointRowField.Target + i] = joints[joint + JointField.Target + i];
  rows[row + JointRowField.MaxImpulse] = plan.substep * joints[joint + JointField.MaxForce];
  rows[row + JointRowField.MaxTwist] = plan.substep * joints[joint + JointField.MaxTorque];
  tuneSpring(joints, joint + JointField.Hertz, state, jointIndex, JointRowField.BiasRate, motions, plan);
  tuneSpring(joints, joint + JointField.TwistHertz, state, jointIndex, JointRowField.TwistBiasRate, motions, plan);
}

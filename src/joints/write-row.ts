import {
  DISTANCE_JOINT,
  FEATURE_TOLERANCE,
  FILTERS_COLLISION,
  FRICTION_JOINT,
  GEAR_JOINT,
  HAS_LIMIT,
  HAS_MOTOR,
  HAS_SPRING,
  IS_HINGED,
  IS_ROD,
  IS_ROPE,
  IS_WELDED,
  MOTOR_JOINT,
  MOUSE_JOINT,
  PRISMATIC_JOINT,
  PULLEY_JOINT,
  SUSPENDED,
  REVOLUTE_JOINT,
  WELD_JOINT,
  WHEEL_JOINT,
} from "../../model/constants.ts";
import { JointField } from "../../model/joint-columns.ts";
import { normalize } from "../../model/math/vec2.ts";
import type { Model } from "../../model/model.ts";
import type { JointType } from "../api/joints.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import type { Values } from "./kinds.ts";

const TYPE_CODES: Readonly<Record<JointType, number>> = {
  distance: DISTANCE_JOINT,
  revolute: REVOLUTE_JOINT,
  prismatic: PRISMATIC_JOINT,
  wheel: WHEEL_JOINT,
  weld: WELD_JOINT,
  rope: DISTANCE_JOINT,
  pulley: PULLEY_JOINT,
  gear: GEAR_JOINT,
  friction: FRICTION_JOINT,
  motor: MOTOR_JOINT,
  mouse: MOUSE_JOINT,
};
/** Large values stand for Infinity, which WGSL may assume never occurs. */
const BOUNDLESS_FORCE = 1e30;
const BOUNDLESS_LENGTH = 1e9;

/** Puts a joint's values into the engines' terms. Its bodies, its colour and its flag SUSPENDED stay as they are. */
export function writeRow({ joints: { rows }, unit }: Model, slot: number, type: JointType, values: Values): void {
  const row = slot * JointField.Stride;
  const writeVector = (field: JointField, { x, y }: Vec2): void => {
    rows[row + field] = x;
    rows[row + field + 1] = y;
  };
  const writeForces = (field: JointField, force: number, torque: number): void =>
    writeVector(field, { x: Math.min(force, BOUNDLESS_FORCE), y: Math.min(torque, BOUNDLESS_FORCE) });
  const { motor, target, angularSpring } = values;
  const spring = values.spring ?? values.linearSpring;
  const limit = type === "rope" ? { lower: -Infinity, upper: values.maxLength! } : values.limit;
  const isRod = type === "distance" && !spring?.hertz && !limit && !motor;
  // A rod of no length has no direction to act in, and is a hinge.
  const isPin = isRod && values.length! < FEATURE_TOLERANCE * unit;

  const code = isPin ? REVOLUTE_JOINT : TYPE_CODES[type];
  if (code !== rows[row + JointField.Type]) rows.fill(0, row + JointField.HoldX, row + JointField.Stride);
  rows[row + JointField.Type] = code;
  rows[row + JointField.Flags] =
    (rows[row + JointField.Flags] & SUSPENDED) |
    (limit ? HAS_LIMIT : 0) |
    (motor ? HAS_MOTOR : 0) |
    (spring?.hertz ? HAS_SPRING : 0) |
    (isRod && !isPin ? IS_ROD : 0) |
    (type === "rope" ? IS_ROPE : 0) |
    (code === REVOLUTE_JOINT ? IS_HINGED : 0) |
    (code === WELD_JOINT && !spring?.hertz ? IS_HINGED | IS_WELDED : 0) |
    (values.collideConnected ? 0 : FILTERS_COLLISION);
  writeVector(JointField.AnchorAX, values.linearOffset ?? values.localAnchorA);
  writeVector(JointField.AnchorBX, values.localAnchorB);
  writeVector(JointField.AxisX, normalize(values.localAxis ?? { x: 1, y: 0 }));
  writeVector(JointField.GroundAX, typeof target === "object" ? target : (values.groundAnchorA ?? ZERO));
  writeVector(JointField.GroundBX, values.groundAnchorB ?? ZERO);
  writeVector(JointField.Hertz, { x: spring?.hertz ?? 0, y: spring?.dampingRatio ?? 0 });
  writeVector(JointField.TwistHertz, { x: angularSpring?.hertz ?? 0, y: angularSpring?.dampingRatio ?? 0 });
  const strengths: Partial<Values> = motor ?? values;
  writeForces(JointField.MaxForce, strengths.maxForce ?? 0, strengths.maxTorque ?? 0);
  writeForces(JointField.BreakForce, values.breakForce, values.breakTorque);
  rows[row + JointField.ReferenceAngle] = values.angularOffset ?? values.referenceAngle ?? 0;
  rows[row + JointField.Target] = typeof target === "number" ? target : (values.length ?? 0);
  rows[row + JointField.Lower] = Math.max(limit?.lower ?? 0, -BOUNDLESS_LENGTH);
  rows[row + JointField.Upper] = Math.min(limit?.upper ?? 0, BOUNDLESS_LENGTH);
  rows[row + JointField.Speed] = motor?.speed ?? values.ratio ?? 0;
}

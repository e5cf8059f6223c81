import { BodyField } from "./body-columns.ts";
import {
  EDITED_ANGLE,
  FULL_TURN,
  HAS_LIMIT,
  MOTOR_JOINT,
  PRISMATIC_JOINT,
  REVOLUTE_JOINT,
  WELD_JOINT,
} from "./constants.ts";
import { JointField } from "./joint-columns.ts";
import { angleOf, rotationOf } from "./math/trig.ts";
import { rotate, unrotate } from "./math/vec2.ts";
import type { Model } from "./model.ts";

/** The fewest whole turns that bring an angle as near to a range as it can come. */
function turnsToward(angle: number, lower: number, upper: number): number {
  const margin = Math.max(0, FULL_TURN - (upper - lower)) / 2;
  return (
    Math.ceil(Math.max(0, lower - margin - angle) / FULL_TURN) -
    Math.ceil(Math.max(0, angle - upper - margin) / FULL_TURN)
  );
}

/**
 * A joint's angle: of all those that its bodies' rotations allow, the nearest to the one that it had. But
 * after an edit, a joint that limits or locks its angle takes the one nearest to what it permits.
 */
export function measureAngle(model: Model, slot: number): number {
  const joints = model.joints.rows;
  const joint = slot * JointField.Stride;
  const rotationAt = (field: JointField) => {
    const body = joints[joint + field] * BodyField.Stride;
    return { x: model.bodies.rows[body + BodyField.Cos], y: model.bodies.rows[body + BodyField.Sin] };
  };
  // A motor joint takes the short way round.
  const former = joints[joint + JointField.Type] === MOTOR_JOINT ? 0 : joints[joint + JointField.Angle];
  const expected = rotate(rotationAt(JointField.BodyA), rotationOf(former + joints[joint + JointField.ReferenceAngle]));
  const { x, y } = unrotate(expected, rotationAt(JointField.BodyB));
  const change = angleOf(x, y);
  const angle = former + change;
  if (Math.abs(change) <= EDITED_ANGLE) return angle;
  const type = joints[joint + JointField.Type];
  if (type === WELD_JOINT || type === PRISMATIC_JOINT) return angle + FULL_TURN * turnsToward(angle, 0, 0);
  if (type !== REVOLUTE_JOINT || !(joints[joint + JointField.Flags] & HAS_LIMIT)) return angle;
  return angle + FULL_TURN * turnsToward(angle, joints[joint + JointField.Lower], joints[joint + JointField.Upper]);
}

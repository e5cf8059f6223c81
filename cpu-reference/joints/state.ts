import { withRoom } from "../../model/math/grow.ts";

export const enum JointLinkField {
  Type,
  /** HAS_LIMIT and the rest. */
  Flags,
  /** The bodies' slots. A mouse joint's A is a slot past the last, which stands for the world. */
  BodyA,
  BodyB,
  /** Its slot in the model. */
  Slot,
  /** For a gear: the first of two more rows, which hold the geometry of its joints. */
  Sides,
  Stride,
}

/** `JointRow` in the equations describes these. */
export const enum JointRowField {
  ArmAX,
  ArmAY,
  ArmBX,
  ArmBY,
  OffsetX,
  OffsetY,
  HoldX,
  HoldY,
  AppliedAX,
  AppliedBX = AppliedAX + 3,
  TotalX = AppliedBX + 3,
  TotalY,
  TotalTwist,
  Angle,
  ShockLevel,
  Spring,
  Motor,
  AtLower,
  AtUpper,
  LimitTotal,
  Lower,
  Upper,
  Speed,
  MaxTwist,
  Rest,
  Tuning,
  TwistTuning = Tuning + 2,
  Twist = TwistTuning + 2,
  AxisX,
  AxisY,
  MaxImpulse,
  PaidOut,
  Stride,
}

/** The joints that take part in this step, colour by colour. */
export class JointState {
  count = 0;
  links = new Int32Array(0);
  rows = new Float64Array(0);
  /** For each body, how far it has turned in this step, as (cos, sin). */
  turns = new Float64Array(0);

  reserve(rowCount: number, bodyCount: number): void {
    this.links = withRoom(this.links, rowCount * JointLinkField.Stride);
    this.rows = withRoom(this.rows, rowCount * JointRowField.Stride);
    this.turns = withRoom(this.turns, 2 * bodyCount);
  }
}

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

/** A joint during the substeps. Its geometry is as the step began, on the world's axes. */
export const enum JointRowField {
  /** From each centre of mass to its anchor, m. */
  ArmAX,
  ArmAY,
  ArmBX,
  ArmBY,
  /** From A's centre of mass to B's. For a pulley, from A's ground anchor to A's centre. */
  OffsetX,
  OffsetY,
  /** For a pulley, from B's ground anchor to B's centre. */
  AxisX,
  AxisY,
  /** For a gear, how far it is out of step. */
  Angle,
  /** The seven impulses, over one substep, in the order of `JointField`. */
  HoldX,
  HoldY,
  Twist,
  Spring,
  Motor,
  AtLower,
  AtUpper,
  /** On each body, as (x, y, angular): by how much the warm start overshoots. See `solveJoints`. */
  ExcessAX,
  ExcessAY,
  ExcessA,
  ExcessBX,
  ExcessBY,
  ExcessB,
  /** The impulse of its limits so far in this step: positive at the lower one. */
  LimitTotal,
  /** The reaction on B so far in this step, as (x, y, angular). */
  TotalX,
  TotalY,
  TotalTwist,
  Target,
  Lower,
  Upper,
  /** For a pulley or a gear, its ratio. */
  Speed,
  /** Over one substep. */
  MaxImpulse,
  MaxTwist,
  /** The spring, and a weld's angular one: as a `Softness`, with its a in place of its mass scale. Zero means none. */
  BiasRate,
  Firmness,
  TwistBiasRate,
  TwistFirmness,
  PaidOut,
  Stride,
}

export const IMPULSE_COUNT = JointRowField.AtUpper - JointRowField.HoldX + 1;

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

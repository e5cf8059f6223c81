import { ANY, type Columns, ID, SLOT, UNIT, WORD } from "./columns.ts";

/** The host writes the fields before Angle, and an engine the rest. */
export const enum JointField {
  /** Zero in a vacant slot. */
  Type,
  /** HAS_LIMIT and the rest. */
  Flags,
  Id,
  /** A mouse joint names its body twice, and a gear names the B of each of its joints. */
  BodyA,
  BodyB,
  /** A gear's. */
  JointA,
  JointB,
  /** A colour or SERIAL. */
  Color,
  /** In each body's frame, m. */
  AnchorAX,
  AnchorAY,
  AnchorBX,
  AnchorBY,
  /** A unit vector in A's frame. */
  AxisX,
  AxisY,
  ReferenceAngle,
  /** In the world: a pulley's ground anchors. The first is also a mouse joint's target. */
  GroundAX,
  GroundAY,
  GroundBX,
  GroundBY,
  /** Where its spring is at rest, or its length. */
  Target,
  Lower,
  Upper,
  /** Its motor's, or the ratio of a pulley or a gear. */
  Speed,
  MaxForce,
  MaxTorque,
  Hertz,
  DampingRatio,
  /** A weld's angular spring. */
  TwistHertz,
  TwistDampingRatio,
  BreakForce,
  BreakTorque,
  /** Of B against A, less the reference angle, with whole turns. For a gear, how far it is out of step. */
  Angle,
  /** The mean reaction on B over the last step that it took part in, N and N·m. */
  ForceX,
  ForceY,
  Torque,
  /** Its motor's force or torque. */
  MotorLoad,
  /** Impulses over one substep: what holds the anchors together or on their line, what holds the angle, and its drives'. */
  HoldX,
  HoldY,
  Twist,
  Spring,
  Motor,
  AtLower,
  AtUpper,
  /** The length that a winch has let out, m. With 0 it starts from the length that it finds. */
  PaidOut,
  Stride,
}

/** Those that the host writes. They are made again from a snapshot's joints. */
export const JOINT_COLUMNS = {
  jointType: { field: JointField.Type, range: WORD },
  flags: { field: JointField.Flags, range: WORD },
  id: { field: JointField.Id, range: ID },
  bodyA: { field: JointField.BodyA, range: SLOT },
  bodyB: { field: JointField.BodyB, range: SLOT },
  jointA: { field: JointField.JointA, range: SLOT },
  jointB: { field: JointField.JointB, range: SLOT },
  color: { field: JointField.Color, range: WORD },
  anchorA: { field: JointField.AnchorAX, range: ANY, width: 2 },
  anchorB: { field: JointField.AnchorBX, range: ANY, width: 2 },
  axis: { field: JointField.AxisX, range: UNIT, width: 2 },
  referenceAngle: { field: JointField.ReferenceAngle, range: ANY },
  rest: { field: JointField.Target, range: ANY },
  bounds: { field: JointField.Lower, range: ANY, width: 2 },
  speed: { field: JointField.Speed, range: ANY },
  strengths: { field: JointField.MaxForce, range: ANY, width: 2 },
  spring: { field: JointField.Hertz, range: ANY, width: 2 },
  twistSpring: { field: JointField.TwistHertz, range: ANY, width: 2 },
  breaksAt: { field: JointField.BreakForce, range: ANY, width: 2 },
} as const satisfies Columns;

// The columns of the model's tables. A field is read as rows[slot * Stride + Field].

export const enum BodyField {
  /** The origin, m. */
  X,
  Y,
  Cos,
  Sin,
  /** The centre of mass in the body's frame, m. */
  CenterX,
  CenterY,
  /** Of the centre of mass, m/s and rad/s. */
  VelocityX,
  VelocityY,
  Spin,
  /** Above zero exactly when the body is dynamic, 1/kg. */
  InverseMass,
  InverseInertia,
  /** 1/s. */
  LinearDamping,
  AngularDamping,
  GravityScale,
  /** The velocities above are in the body's own time, which runs this many times as fast as the world's. */
  TimeScale,
  /** VACANT, STATIC, KINEMATIC or DYNAMIC. */
  Type,
  /** Applied and not yet cleared, N and N·m. */
  ForceX,
  ForceY,
  Torque,
  /** How far the centre of mass moved and the body turned in the last step. */
  TravelX,
  TravelY,
  Turn,
  /** For how long it has been still, s. */
  StillTime,
  /** No point of it is further than this from the centre of mass, m. */
  Reach,
  /** These five are 0 or 1. */
  MaySleep,
  Enabled,
  Bullet,
  InBatch,
  /** One of its fixtures reports. */
  Reports,
  /** The categories of all its fixtures together. */
  Categories,
  Id,
  Stride,
}

/** A collider is one convex piece of a fixture: an outline of one or more vertices, grown by a radius. */
export const enum ColliderField {
  Body,
  FirstVertex,
  /** Zero in a vacant slot. */
  VertexCount,
  Radius,
  Friction,
  StaticFriction,
  Restitution,
  /** Clockwise, m/s. */
  SurfaceSpeed,
  /** A unit vector in the body's frame, if it has the flag ONE_WAY. */
  OneWayX,
  OneWayY,
  /** The tick at which it lets go of the one-way colliders that it touches. */
  DropsAt,
  /** In the body's frame, m. */
  CentroidX,
  CentroidY,
  /** From the centroid to the nearest point of its surface, and to its furthest vertex, m. */
  InnerRadius,
  OuterRadius,
  /** The tick at which its pairs are forgotten and found afresh. */
  RenewedAt,
  /** Orders colliders by size, then by slot. Of a pair, the lower rank is B and owns the pair. */
  Rank,
  /** How far it can move before the tree must hear of it, m. */
  Margin,
  /** ON_DYNAMIC_BODY and the rest. */
  Flags,
  Category,
  Mask,
  Group,
  /** The slot of its fixture, and its place among that fixture's pieces. */
  Fixture,
  ChildIndex,
  Stride,
}

/** A vertex, and the outward normal of the edge that leaves it anticlockwise. */
export const enum VertexField {
  X,
  Y,
  NormalX,
  NormalY,
  Stride,
}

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
  Stride,
}

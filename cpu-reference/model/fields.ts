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

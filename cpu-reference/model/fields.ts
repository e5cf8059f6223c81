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
  /** VACANT, STATIC, KINEMATIC or DYNAMIC. */
  Type,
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
  Restitution,
  /** The tick at which its pairs are forgotten and found afresh. */
  RenewedAt,
  /** Orders colliders by size, then by slot. Of a pair, the lower rank is B and owns the pair. */
  Rank,
  /** How far it can move before the tree must hear of it, m. */
  Margin,
  /** 1 if its body is dynamic. */
  Dynamic,
  Category,
  Mask,
  Group,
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

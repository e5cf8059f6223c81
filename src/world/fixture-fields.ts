export const NO_FIXTURE = -1;

/** The columns of the fixtures' table. */
export const enum FixtureField {
  Id,
  Body,
  Density,
  Friction,
  /** NaN while it follows `Friction`. */
  StaticFriction,
  Restitution,
  Category,
  Mask,
  Group,
  /** 0 or 1. */
  Sensor,
  /** 0 or 1, or NaN while it follows the default. */
  ReportContacts,
  /** As it was given, or zero. */
  OneWayX,
  OneWayY,
  SurfaceSpeed,
  /** The collider of its first piece. */
  Collider,
  /** Its neighbours in the ring of its body's fixtures. */
  Next,
  Previous,
  Stride,
}

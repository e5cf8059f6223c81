import { BIT, type Columns, ID, NON_NEGATIVE, optional, REAL, SLOT, WORD } from "./columns.ts";
import { MAX_MAGNITUDE, MAX_RESTITUTION } from "./constants.ts";

export const NO_FIXTURE = -1;

/** Only the host has fixtures. The engines see their colliders. */
export const enum FixtureField {
  Id,
  Body,
  Density,
  Friction,
  /** NaN while it follows `Friction`. */
  StaticFriction,
  Restitution,
  RollingResistance,
  Category,
  Mask,
  Group,
  /** These two are 0 or 1. */
  Enabled,
  Sensor,
  /** 0 or 1, or NaN while it follows the default. */
  ReportContacts,
  /** As it was given, or zero. */
  OneWayX,
  OneWayY,
  SurfaceSpeed,
  /** Its shape is drawn and collided at this many times its size. */
  Scale,
  /** The collider of its first piece. */
  Collider,
  /** Its neighbours in the ring of its body's fixtures. */
  Next,
  Previous,
  Stride,
}

export const FIXTURE_COLUMNS = {
  id: { field: FixtureField.Id, range: ID },
  body: { field: FixtureField.Body, range: SLOT },
  /** A snapshot has the index of its shape here. */
  shape: { field: FixtureField.Collider, range: SLOT },
  /** A new fixture's is one over the square of `unitsPerMeter`. */
  density: { field: FixtureField.Density, range: NON_NEGATIVE, initial: 1, role: "option" },
  friction: { field: FixtureField.Friction, range: NON_NEGATIVE, initial: 0.6, role: "option" },
  staticFriction: { field: FixtureField.StaticFriction, range: optional(NON_NEGATIVE), initial: NaN, role: "option" },
  restitution: { field: FixtureField.Restitution, range: { min: 0, max: MAX_RESTITUTION }, role: "option" },
  rollingResistance: { field: FixtureField.RollingResistance, range: NON_NEGATIVE, role: "option" },
  sensor: { field: FixtureField.Sensor, range: BIT, role: "option" },
  reportContacts: { field: FixtureField.ReportContacts, range: optional(BIT), initial: NaN, role: "option" },
  surfaceSpeed: { field: FixtureField.SurfaceSpeed, range: REAL, role: "option" },
  /** It is no option of `createBody`, where the name is the body's. */
  enabled: { field: FixtureField.Enabled, range: BIT, initial: 1 },
  oneWay: { field: FixtureField.OneWayX, range: REAL, width: 2 },
  scale: { field: FixtureField.Scale, range: { min: 1 / MAX_MAGNITUDE, max: MAX_MAGNITUDE }, initial: 1 },
  category: { field: FixtureField.Category, range: WORD, initial: 1 },
  mask: { field: FixtureField.Mask, range: WORD, initial: 0xffffffff },
  group: { field: FixtureField.Group, range: WORD },
} as const satisfies Columns;

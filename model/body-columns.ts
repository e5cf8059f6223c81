import {
  BIT,
  type Columns,
  COORDINATE,
  FINITE,
  ID,
  NON_NEGATIVE,
  optional,
  REAL,
  SIZE,
  UNIT,
  whole,
  WORD,
} from "./columns.ts";
import { DYNAMIC, FROZEN, OVERLOADED } from "./constants.ts";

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
  DeltaX,
  DeltaY,
  Turn,
  /** For how long it has been still, s. */
  StillTime,
  /** For how many more steps it may not rest; or FROZEN, or OVERLOADED. */
  Warmth,
  /** About how far it reaches from its centre of mass, m; or a metre, unless it is dynamic. It decides its shrink. */
  Reach,
  /** It is still while no point of it moves faster than this, m/s. */
  SleepThreshold,
  /** These five are 0 or 1. */
  AllowSleep,
  Enabled,
  Bullet,
  InBatch,
  /** One of its fixtures reports. */
  Reports,
  /** The categories of all its fixtures together. */
  Categories,
  /** Bodies of two spaces never meet, unless one is 0. */
  Space,
  Id,
  Stride,
}

export const BODY_COLUMNS = {
  id: { field: BodyField.Id, range: ID },
  bodyType: { field: BodyField.Type, range: whole(0, DYNAMIC) },
  position: { field: BodyField.X, range: COORDINATE, width: 2 },
  rotation: { field: BodyField.Cos, range: UNIT, width: 2 },
  center: { field: BodyField.CenterX, range: FINITE, width: 2 },
  velocity: { field: BodyField.VelocityX, range: FINITE, width: 2 },
  spin: { field: BodyField.Spin, range: FINITE },
  force: { field: BodyField.ForceX, range: FINITE, width: 3 },
  deltaPosition: { field: BodyField.DeltaX, range: FINITE, width: 3 },
  inverseMass: { field: BodyField.InverseMass, range: SIZE },
  inverseInertia: { field: BodyField.InverseInertia, range: SIZE },
  linearDamping: { field: BodyField.LinearDamping, range: NON_NEGATIVE, role: "option" },
  angularDamping: { field: BodyField.AngularDamping, range: NON_NEGATIVE, role: "option" },
  gravityScale: { field: BodyField.GravityScale, range: REAL, initial: 1, role: "option" },
  timeScale: { field: BodyField.TimeScale, range: { min: 1e-3, max: 1e3 }, initial: 1, role: "option" },
  /** NaN, as older snapshots have it, stands for the default, which follows the body's size. */
  sleepThreshold: { field: BodyField.SleepThreshold, range: optional(NON_NEGATIVE), initial: NaN, role: "option" },
  allowSleep: { field: BodyField.AllowSleep, range: BIT, initial: 1, role: "option" },
  enabled: { field: BodyField.Enabled, range: BIT, initial: 1, role: "option" },
  bullet: { field: BodyField.Bullet, range: BIT, role: "option" },
  space: { field: BodyField.Space, range: whole(0, 2 ** 31 - 1), role: "option" },
  stillTime: { field: BodyField.StillTime, range: SIZE },
  warmth: { field: BodyField.Warmth, range: whole(FROZEN, OVERLOADED), initial: 0 },
  reach: { field: BodyField.Reach, range: SIZE },
  inBatch: { field: BodyField.InBatch, range: BIT },
  reports: { field: BodyField.Reports, range: BIT },
  categories: { field: BodyField.Categories, range: WORD },
} as const satisfies Columns;

/** What only the host knows of a body. */
export const enum BodyInfo {
  Mass,
  Inertia,
  FixedRotation,
  /** The angle last written. Its cosine and sine would not give it back to the last digit. */
  WrittenAngle,
  /** These four are NaN while they follow the fixtures. */
  GivenMass,
  GivenInertia,
  GivenCenterX,
  GivenCenterY,
  /** 1 if a program has set its sleep threshold, which otherwise follows its size. */
  HasSleepThreshold,
  /** The serial number of the batch that made it, or 0 if that is not known. A rewind gives ids again, and never these. */
  Batch,
  Stride,
}

export const BODY_INFO_COLUMNS = {
  mass: { field: BodyInfo.Mass, range: FINITE },
  inertia: { field: BodyInfo.Inertia, range: FINITE },
  fixedRotation: { field: BodyInfo.FixedRotation, range: BIT, role: "option" },
  writtenAngle: { field: BodyInfo.WrittenAngle, range: FINITE },
  givenMass: { field: BodyInfo.GivenMass, range: optional(FINITE), initial: NaN },
  givenInertia: { field: BodyInfo.GivenInertia, range: optional(FINITE), initial: NaN },
  givenCenter: { field: BodyInfo.GivenCenterX, range: optional(FINITE), width: 2, initial: NaN },
  hasSleepThreshold: { field: BodyInfo.HasSleepThreshold, range: BIT },
  batch: { field: BodyInfo.Batch, range: ID, initial: 0, role: "derived" },
} as const satisfies Columns;

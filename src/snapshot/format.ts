// The tables of a world's snapshot. A new column or table needs no new version; a new name or meaning does.

import { BODY_COLUMNS, BODY_INFO_COLUMNS, BodyField, BodyInfo } from "../../model/body-columns.ts";
import {
  ANY,
  BIT,
  COORDINATE,
  FINITE,
  ID,
  optional,
  type Range,
  REAL,
  SLOT,
  type TableFormat,
  UNIT,
  whole,
  WORD,
} from "../../model/columns.ts";
import { APART, AWAKE, NO_FEATURE, SERIAL } from "../../model/constants.ts";
import { FIXTURE_COLUMNS, FixtureField } from "../../model/fixture-columns.ts";
import { JointField } from "../../model/joint-columns.ts";
import { ReportField } from "../../model/reports.ts";
import { VALUE_NAMES } from "./joint-values.ts";

/** What a body has beside its rows. Whatever is due in the coming step is a bit here, as ticks are a world's own. */
export const enum StateField {
  /** For a destroyed body, its index. */
  Island,
  WasAsleep,
  IsChanged,
  /** Of the labels 2 × slot and 2 × slot + 1. */
  WakeFlag1,
  WakeFlag2,
  /** From a GPU: the f32 part of its origin, of which the sum with a whole cell may lose digits. */
  OffsetX,
  OffsetY,
  IsDoomed,
  Stride,
}

export const enum PieceField {
  HasSiblings,
  IsRenewed,
  Drops,
  /** Its fat AABB, and how far it can move within that. */
  MinX,
  MinY,
  MaxX,
  MaxY,
  Slack,
  CopyOffset,
  Stride,
}

export const enum SavedPairField {
  ColliderA,
  ColliderB,
  BodyA,
  BodyB,
  Color,
  Flags,
  Stride,
}

/** One for each pair that is not APART, in their order. Up to its features it is the CPU engine's `ContactField`. */
export const enum ManifoldField {
  Normal,
  Anchors = 2,
  Separations = 6,
  Impulses = 8,
  RollingImpulse = 11,
  IsCorner,
  Base,
  Feature1 = 15,
  Feature2,
  Removed,
  Stride,
}

export const enum SavedJointField {
  Id,
  Slot,
  Type,
  BodyA,
  BodyB,
  /** A gear's joints, by id. */
  JointA,
  JointB,
  Color,
  IsBroken,
  /** From a GPU: the f32 part of its angle. */
  FineAngle,
  /** The engine's fields of its row, from `JointField.Angle` on. */
  State,
  Values = State + JointField.Stride - JointField.Angle,
}

/** Two fixtures, by id, between whose begin and end the world was saved. */
export const enum TouchField {
  FixtureA,
  FixtureB,
  IsSensor,
  /** Of two of their colliders that touch, or -1 if one has crossed into the other. */
  Key,
  Stride,
}

/** See `Target`. What it lacks is NaN. */
export const enum TargetField {
  Body,
  X,
  Y,
  Angle,
  StartX,
  StartY,
  Stride,
}

const FEATURE = whole(0, NO_FEATURE);
const ANY_OR_NONE = optional(ANY);

export const listFormat = (range: Range): TableFormat => ({ stride: 1, columns: { value: { field: 0, range } } });

export const TABLES = {
  bodies: { stride: BodyField.Stride, columns: BODY_COLUMNS },
  bodyInfo: { stride: BodyInfo.Stride, columns: BODY_INFO_COLUMNS },
  states: {
    stride: StateField.Stride,
    columns: {
      island: { field: StateField.Island, range: whole(0, AWAKE) },
      wasAsleep: { field: StateField.WasAsleep, range: BIT },
      isChanged: { field: StateField.IsChanged, range: BIT },
      wakeFlags: { field: StateField.WakeFlag1, range: BIT, width: 2 },
      isDoomed: { field: StateField.IsDoomed, range: BIT },
      offset: { field: StateField.OffsetX, range: optional(UNIT), width: 2, initial: NaN },
    },
  },
  fixtures: { stride: FixtureField.Stride, columns: FIXTURE_COLUMNS },
  shapes: listFormat(FINITE),
  pieces: {
    stride: PieceField.Stride,
    columns: {
      hasSiblings: { field: PieceField.HasSiblings, range: BIT },
      isRenewed: { field: PieceField.IsRenewed, range: BIT },
      drops: { field: PieceField.Drops, range: BIT },
      fatAabb: { field: PieceField.MinX, range: ANY, width: 4 },
      slack: { field: PieceField.Slack, range: ANY },
      copyOffset: { field: PieceField.CopyOffset, range: WORD },
    },
  },
  /** The slots of the pieces of each fixture, oldest fixture first. */
  pieceOrder: listFormat(SLOT),
  pairs: {
    stride: SavedPairField.Stride,
    columns: {
      colliders: { field: SavedPairField.ColliderA, range: SLOT, width: 2 },
      bodies: { field: SavedPairField.BodyA, range: SLOT, width: 2 },
      color: { field: SavedPairField.Color, range: whole(0, APART) },
      flags: { field: SavedPairField.Flags, range: whole(0, 0xffff) },
    },
  },
  manifolds: {
    stride: ManifoldField.Stride,
    columns: {
      normal: { field: ManifoldField.Normal, range: ANY_OR_NONE, width: 2 },
      anchors: { field: ManifoldField.Anchors, range: ANY_OR_NONE, width: 4 },
      separations: { field: ManifoldField.Separations, range: ANY_OR_NONE, width: 2 },
      impulses: { field: ManifoldField.Impulses, range: ANY_OR_NONE, width: 3 },
      rollingImpulse: { field: ManifoldField.RollingImpulse, range: ANY_OR_NONE },
      isCorner: { field: ManifoldField.IsCorner, range: ANY_OR_NONE },
      base: { field: ManifoldField.Base, range: ANY_OR_NONE, width: 2 },
      features: { field: ManifoldField.Feature1, range: FEATURE, width: 2 },
      removed: { field: ManifoldField.Removed, range: WORD },
    },
  },
  joints: {
    stride: SavedJointField.Values + VALUE_NAMES.length,
    columns: {
      id: { field: SavedJointField.Id, range: ID },
      slot: { field: SavedJointField.Slot, range: ID },
      jointType: { field: SavedJointField.Type, range: ID },
      bodies: { field: SavedJointField.BodyA, range: ID, width: 2 },
      joints: { field: SavedJointField.JointA, range: ID, width: 2 },
      color: { field: SavedJointField.Color, range: whole(0, SERIAL) },
      isBroken: { field: SavedJointField.IsBroken, range: BIT },
      fineAngle: { field: SavedJointField.FineAngle, range: ANY_OR_NONE, initial: NaN },
      state: { field: SavedJointField.State, range: ANY_OR_NONE, width: JointField.PaidOut - JointField.Angle },
      paidOut: { field: SavedJointField.State + JointField.PaidOut - JointField.Angle, range: ANY_OR_NONE },
      ...Object.fromEntries(
        VALUE_NAMES.map((name, i) => [name, { field: SavedJointField.Values + i, range: ANY_OR_NONE, initial: NaN }]),
      ),
    },
  },
  touches: {
    stride: TouchField.Stride,
    columns: {
      fixtures: { field: TouchField.FixtureA, range: ID, width: 2 },
      isSensor: { field: TouchField.IsSensor, range: BIT },
      key: { field: TouchField.Key, range: whole(-1, 2 ** 52) },
    },
  },
  targets: {
    stride: TargetField.Stride,
    columns: {
      body: { field: TargetField.Body, range: SLOT },
      position: { field: TargetField.X, range: COORDINATE, width: 2 },
      angle: { field: TargetField.Angle, range: optional(REAL) },
      start: { field: TargetField.StartX, range: optional(COORDINATE), width: 2 },
    },
  },
  /** What `world.contacts` lists. */
  contacts: {
    stride: ReportField.Stride,
    columns: {
      flags: { field: ReportField.Flags, range: WORD },
      colliders: { field: ReportField.A, range: SLOT, width: 2 },
      features: { field: ReportField.Feature1, range: FEATURE, width: 2 },
      removed: { field: ReportField.Removed1, range: FEATURE, width: 2 },
      normal: { field: ReportField.NormalX, range: ANY_OR_NONE, width: 2 },
      points: { field: ReportField.Point1X, range: ANY_OR_NONE, width: 4 },
      separations: { field: ReportField.Separation1, range: ANY_OR_NONE, width: 2 },
      impulses: { field: ReportField.Impulse1, range: ANY_OR_NONE, width: 3 },
    },
  },
  /** In each, the slot to be taken next comes last. */
  freeBodies: listFormat(SLOT),
  freeFixtures: listFormat(SLOT),
  freePieces: listFormat(SLOT),
  freeJoints: listFormat(SLOT),
} satisfies Record<string, TableFormat>;

export type TableName = keyof typeof TABLES;

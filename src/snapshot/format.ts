// The tables of a world's snapshot, in the order of the file. A change here is a new format version, and needs a migration.

import { APART, AWAKE, DYNAMIC, NO_FEATURE, SERIAL } from "../../cpu-reference/constants.ts";
import { ReportField } from "../../cpu-reference/events/reports.ts";
import { BodyField, JointField } from "../../cpu-reference/model/fields.ts";
import { BodyInfo } from "../world/body-store.ts";
import { FixtureField } from "../world/fixture-fields.ts";
import type { Format } from "./container.ts";
import { VALUE_COUNT } from "./joint-values.ts";
import {
  ANY,
  BIT,
  COORDINATE,
  FINITE,
  ID,
  listFormat,
  optional,
  run,
  SIZE,
  SLOT,
  UNIT,
  whole,
  WORD,
} from "./ranges.ts";

/** What a body has beside its rows. Whatever is due in the coming step is a bit here, as ticks are a world's own. */
export const enum StateField {
  /** For a destroyed body, its index. */
  Island,
  WasAsleep,
  IsChanged,
  /** Of the labels 2 × slot and 2 × slot + 1. */
  Alarm1,
  Alarm2,
  /** From a GPU: the f32 part of its origin, of which the sum with a whole cell may lose digits. */
  OffsetX,
  OffsetY,
  Stride,
}

export const enum PieceField {
  HasSiblings,
  IsRenewed,
  Drops,
  /** Its roomy box, and how far it can move within that. */
  MinX,
  MinY,
  MaxX,
  MaxY,
  Slack,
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

/** One for each pair that is not APART, in their order. It starts with the CPU engine's `ContactField`. */
export const enum ManifoldField {
  Anchors = 2,
  Impulses = 8,
  Feature1 = 14,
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

const FEATURE = whole(0, NO_FEATURE);

export const TABLES = {
  bodies: {
    stride: BodyField.Stride,
    columns: [
      [ID, BodyField.Id],
      [whole(0, DYNAMIC), BodyField.Type],
      [COORDINATE, BodyField.X, BodyField.Y],
      [UNIT, BodyField.Cos, BodyField.Sin],
      [
        FINITE,
        ...run(BodyField.CenterX, BodyField.Spin),
        BodyField.GravityScale,
        ...run(BodyField.ForceX, BodyField.Turn),
      ],
      [
        SIZE,
        ...run(BodyField.InverseMass, BodyField.AngularDamping),
        BodyField.TimeScale,
        BodyField.StillTime,
        BodyField.Reach,
      ],
      [BIT, ...run(BodyField.MaySleep, BodyField.Reports)],
      [WORD, BodyField.Categories],
    ],
  },
  bodyInfo: {
    stride: BodyInfo.Stride,
    columns: [
      [FINITE, ...run(BodyInfo.Mass, BodyInfo.WrittenAngle)],
      [optional(FINITE), ...run(BodyInfo.GivenMass, BodyInfo.GivenCenterY)],
    ],
  },
  states: {
    stride: StateField.Stride,
    columns: [
      [whole(0, AWAKE), StateField.Island],
      [BIT, ...run(StateField.WasAsleep, StateField.Alarm2)],
      [optional(UNIT), StateField.OffsetX, StateField.OffsetY],
    ],
  },
  /** `Collider` holds the index of its shape here. */
  fixtures: {
    stride: FixtureField.Stride,
    columns: [
      [ID, FixtureField.Id],
      [SLOT, FixtureField.Body, FixtureField.Collider],
      [SIZE, FixtureField.Density, FixtureField.Friction, FixtureField.Restitution],
      [optional(SIZE), FixtureField.StaticFriction],
      [WORD, ...run(FixtureField.Category, FixtureField.Group)],
      [BIT, FixtureField.Sensor],
      [optional(BIT), FixtureField.ReportContacts],
      [COORDINATE, ...run(FixtureField.OneWayX, FixtureField.SurfaceSpeed)],
    ],
  },
  shapes: listFormat(FINITE),
  pieces: {
    stride: PieceField.Stride,
    columns: [
      [BIT, ...run(PieceField.HasSiblings, PieceField.Drops)],
      [ANY, ...run(PieceField.MinX, PieceField.Slack)],
    ],
  },
  /** The slots of the pieces of each fixture, oldest fixture first. */
  pieceOrder: listFormat(SLOT),
  pairs: {
    stride: SavedPairField.Stride,
    columns: [
      [SLOT, ...run(SavedPairField.ColliderA, SavedPairField.BodyB)],
      [whole(0, APART), SavedPairField.Color],
      [whole(0, 0xffff), SavedPairField.Flags],
    ],
  },
  manifolds: {
    stride: ManifoldField.Stride,
    columns: [
      [optional(ANY), ...run(0, ManifoldField.Feature1 - 1)],
      [FEATURE, ManifoldField.Feature1, ManifoldField.Feature2],
      [WORD, ManifoldField.Removed],
    ],
  },
  joints: {
    stride: SavedJointField.Values + VALUE_COUNT,
    columns: [
      [ID, ...run(SavedJointField.Id, SavedJointField.JointB)],
      [whole(0, SERIAL), SavedJointField.Color],
      [BIT, SavedJointField.IsBroken],
      [optional(ANY), ...run(SavedJointField.FineAngle, SavedJointField.Values + VALUE_COUNT - 1)],
    ],
  },
  touches: {
    stride: TouchField.Stride,
    columns: [[whole(-1, 2 ** 52), ...run(TouchField.FixtureA, TouchField.Key)]],
  },
  /** What `world.contacts` lists. */
  contacts: {
    stride: ReportField.Stride,
    columns: [
      [WORD, ReportField.Flags],
      [SLOT, ReportField.A, ReportField.B],
      [FEATURE, ...run(ReportField.Feature1, ReportField.Removed2)],
      [optional(ANY), ...run(ReportField.NormalX, ReportField.TangentImpulse)],
    ],
  },
  /** In each, the slot to be taken next comes last. */
  freeBodies: listFormat(SLOT),
  freeFixtures: listFormat(SLOT),
  freePieces: listFormat(SLOT),
  freeJoints: listFormat(SLOT),
} satisfies Record<string, Format>;

export type TableName = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as TableName[];

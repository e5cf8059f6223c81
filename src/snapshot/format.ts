// The tables of a world's snapshot. A new column or table needs no new version; a new name or meaning does.

import { BODY_COLUMNS, BODY_INFO_COLUMNS, BodyField, BodyInfo } from "../../model/body-columns.ts";
import { ANY, BIT, COORDINATE, FINITE, ID, optional, REAL, SLOT, UNIT, whole, WORD } from "../../model/columns.ts";
import type { Column, Range, TableFormat } from "../../model/columns.ts";
import { APART, AWAKE, NO_FEATURE, RESTED, SERIAL } from "../../model/constants.ts";
import { FIXTURE_COLUMNS, FixtureField } from "../../model/fixture-columns.ts";
import { JointField } from "../../model/joint-columns.ts";
import { ReportField } from "../../model/reports.ts";
import { VALUE_NAMES } from "./joint-values.ts";

/** Lays columns end to end. Each name gives its column's first field. */
function table<Key extends string>(specs: Record<Key, Range | Omit<Column, "field">>) {
  const [columns, fields]: [Record<string, Column>, Record<string, number>] = [{}, {}];
  let stride = 0;
  for (const [key, spec] of Object.entries<Range | Omit<Column, "field">>(specs)) {
    columns[key] = { ...("range" in spec ? spec : { range: spec }), field: (fields[key] = stride) };
    stride += columns[key].width ?? 1;
  }
  return { ...(fields as Record<Key, number>), stride, columns };
}

const FEATURE = whole(0, NO_FEATURE);
const ANY_OR_NONE = optional(ANY);
const NONE_UNLESS_SAVED = { range: ANY_OR_NONE, initial: NaN };
const UNSAVED = { range: SLOT, role: "derived" } as const;

export const listFormat = (range: Range): TableFormat => table({ value: range });

/** What a body has beside its rows. Whatever is due in the coming step is a bit here, as ticks are a world's own. */
export const State = table({
  /** For a destroyed body, its index. */
  island: whole(0, AWAKE),
  wasAsleep: BIT,
  isChanged: BIT,
  /** Of the labels 2 × slot and 2 × slot + 1. */
  wakeFlags: { range: BIT, width: 2 },
  /** From a GPU: the f32 part of its origin, of which the sum with a whole cell may lose digits. */
  offset: { range: optional(UNIT), width: 2, initial: NaN },
  isDoomed: BIT,
});

export const Piece = table({
  hasSiblings: BIT,
  isRenewed: BIT,
  isEdited: { range: BIT, initial: 0 },
  drops: BIT,
  fatAabb: { range: ANY, width: 4 },
  /** How far it can move within that. */
  slack: ANY,
  copyOffset: WORD,
  /** The slot of its fixture plus one, and its place among that one's pieces. */
  fixture: UNSAVED,
  childIndex: UNSAVED,
});

export const Pair = table({
  colliders: { range: SLOT, width: 2 },
  bodies: { range: SLOT, width: 2 },
  color: whole(0, APART),
  flags: whole(0, 0xffff | RESTED),
});

/** One for each pair that is not APART, in their order. Up to its features it is the CPU engine's `ContactField`. */
export const Manifold = table({
  normal: { range: ANY_OR_NONE, width: 2 },
  anchors: { range: ANY_OR_NONE, width: 4 },
  separations: { range: ANY_OR_NONE, width: 2 },
  impulses: { range: ANY_OR_NONE, width: 3 },
  rollingImpulse: ANY_OR_NONE,
  isCorner: ANY_OR_NONE,
  base: { range: ANY_OR_NONE, width: 2 },
  rest: { range: ANY_OR_NONE, width: 4, initial: 0 },
  features: { range: FEATURE, width: 2 },
  removed: WORD,
});

export const Joint = table({
  id: ID,
  slot: ID,
  jointType: ID,
  bodies: { range: ID, width: 2 },
  /** A gear's, by id. */
  joints: { range: ID, width: 2 },
  color: whole(0, SERIAL),
  isBroken: BIT,
  /** From a GPU: the f32 part of its angle. */
  fineAngle: NONE_UNLESS_SAVED,
  /** These two are the engine's fields of its row, from `JointField.Angle` on. Its values follow. */
  state: { range: ANY_OR_NONE, width: JointField.PaidOut - JointField.Angle },
  paidOut: ANY_OR_NONE,
  ...Object.fromEntries(VALUE_NAMES.map((name) => [name, NONE_UNLESS_SAVED])),
});
export const JOINT_VALUES = Joint.paidOut + 1;

export const TABLES = {
  bodies: { stride: BodyField.Stride, columns: BODY_COLUMNS },
  bodyInfo: { stride: BodyInfo.Stride, columns: BODY_INFO_COLUMNS },
  states: State,
  fixtures: { stride: FixtureField.Stride, columns: FIXTURE_COLUMNS },
  shapes: listFormat(FINITE),
  pieces: Piece,
  /** The slots of the pieces of each fixture, oldest fixture first. */
  pieceOrder: listFormat(SLOT),
  pairs: Pair,
  manifolds: Manifold,
  joints: Joint,
  /** Two fixtures, by id, that have begun to touch. The key is of two colliders that do, or -1 after a crossing. */
  touches: table({ fixtures: { range: ID, width: 2 }, isSensor: BIT, key: whole(-1, 2 ** 52) }),
  /** See `Target`. What it lacks is NaN. */
  targets: table({
    body: SLOT,
    position: { range: optional(COORDINATE), width: 2 },
    angle: optional(REAL),
    start: { range: optional(COORDINATE), width: 2 },
  }),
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

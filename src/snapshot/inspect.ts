// Checks that the parts of a snapshot fit together, before a world is touched.

import { BodyField } from "../../model/body-columns.ts";
import { APART, DYNAMIC, GONE, JOINT_COLORS, KINEMATIC, SERIAL, VACANT } from "../../model/constants.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { ReportField } from "../../model/reports.ts";
import type { JointType } from "../api/joints.ts";
import type { JointStore } from "../joints/joint-store.ts";
import type { Values } from "../joints/kinds.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import type { FixtureStore } from "../stores/fixture-store.ts";
import { bodyChecks } from "../stores/option-checks.ts";
import { assertSound, type Grid } from "./container.ts";
import { PieceField, SavedJointField, SavedPairField, StateField, TABLES, TargetField } from "./format.ts";
import { JOINT_TYPES, readValues, rowOfValues } from "./joint-values.ts";
import { readShape, recordOf } from "./shape-records.ts";
import { byAge, holds, type SnapshotData } from "./snapshot-data.ts";

type SavedJoint = Record<"id" | "slot" | "bodyA" | "bodyB" | "jointA" | "jointB" | "color", number> & {
  type: JointType;
  values: Values;
};

/** What a restore needs, beyond its tables. */
export interface Inventory {
  /** The live slots, oldest first. */
  readonly bodySlots: readonly number[];
  readonly fixtureSlots: readonly number[];
  readonly shapes: readonly ShapeValue[];
  readonly joints: readonly SavedJoint[];
}

/** The live slots of a table, oldest first. Their ids differ and were given out, and each other slot is free. */
export function inspectSlots(grid: Grid, stride: number, idField: number, newestId: number, free: Grid): number[] {
  const slots = byAge(grid, stride, idField);
  let former = 0;
  for (const slot of slots) assertSound(former < (former = grid.rows[slot * stride + idField]) && former <= newestId);
  assertEachOnce(grid.count, slots, free.rows);
  return slots;
}

/** Two lists together hold each number below `count` once. */
export function assertEachOnce(count: number, ...lists: ArrayLike<number>[]): void {
  const isSeen = new Uint8Array(count);
  for (const list of lists) for (let i = 0; i < list.length; i++) assertSound(isSeen[list[i]]++ === 0);
  assertSound(!isSeen.includes(0));
}

/** A shape that a world already has in the same place is kept, which is much faster than making it again. */
function inspectShapes({ shapes: { rows: numbers }, fixtures }: SnapshotData, store: FixtureStore): ShapeValue[] {
  const starts: number[] = [];
  for (let at = 0; at < numbers.length; at += numbers[at] + 1) {
    assertSound(numbers[at] > 0 && Number.isInteger(numbers[at]));
    starts.push(at);
  }
  const shapes: ShapeValue[] = [];
  for (let slot = 0; slot < fixtures.count; slot++) {
    const index = fixtures.rows[slot * FixtureField.Stride + FixtureField.Collider];
    if (fixtures.rows[slot * FixtureField.Stride + FixtureField.Id] === 0 || shapes[index]) continue;
    const known = store.shapes[slot];
    const at = starts[index];
    assertSound(index < starts.length);
    shapes[index] =
      known && holds(numbers, at, recordOf(known)) ? known : readShape(numbers.subarray(at + 1, at + 1 + numbers[at]));
  }
  return shapes;
}

function inspectBodies({ header, bodies, bodyInfo, states, freeBodies }: SnapshotData): number[] {
  const { bodySlots } = header;
  assertSound(bodySlots <= bodies.count && bodyInfo.count === bodies.count && states.count === bodies.count);
  for (let slot = 0, row = 0; slot < bodySlots; slot++, row += BodyField.Stride) {
    const type = bodies.rows[row + BodyField.Type];
    const island = states.rows[slot * StateField.Stride + StateField.Island];
    assertSound(
      (type === VACANT) === (bodies.rows[row + BodyField.Id] === 0) && (island >= GONE || island < 2 * bodySlots),
    );
    assertSound((type === DYNAMIC) === bodies.rows[row + BodyField.InverseMass] > 0);
    if (type !== VACANT) bodyChecks.timeScale(bodies.rows[row + BodyField.TimeScale], "timeScale");
  }
  return inspectSlots(
    { ...bodies, count: bodySlots },
    BodyField.Stride,
    BodyField.Id,
    header.counters.body,
    freeBodies,
  );
}

function inspectJoints(
  { joints: { rows, count }, freeJoints, header }: SnapshotData,
  isBody: (slot: number) => boolean,
  store: JointStore,
): Inventory["joints"] {
  const types = new Map<number, JointType>();
  const slots: number[] = [];
  let former = 0;
  const joints = Array.from({ length: count }, (_, i) => {
    const row = i * TABLES.joints.stride;
    const id = rows[row + SavedJointField.Id];
    const slot = rows[row + SavedJointField.Slot];
    const type = JOINT_TYPES[rows[row + SavedJointField.Type]];
    const bodyA = rows[row + SavedJointField.BodyA];
    const bodyB = rows[row + SavedJointField.BodyB];
    const jointA = rows[row + SavedJointField.JointA];
    const jointB = rows[row + SavedJointField.JointB];
    const color = rows[row + SavedJointField.Color];
    const isSide = (side: number): boolean => ["revolute", "prismatic"].includes(types.get(side)!);
    assertSound(former < (former = id) && id <= header.counters.joint && isBody(bodyA) && isBody(bodyB));
    assertSound(
      (color === SERIAL || JOINT_COLORS & (1 << color)) &&
        (type === "gear" ? isSide(jointA) && isSide(jointB) : jointA + jointB === 0),
    );
    types.set(id, type);
    slots.push(slot);
    const known = store.live.get(id);
    const isKnown = known?.type === type && holds(rows, row + SavedJointField.Values, rowOfValues(known.values));
    const values = isKnown ? known.values : readValues(type, rows, row + SavedJointField.Values);
    return { id, slot, type, bodyA, bodyB, jointA, jointB, color, values };
  });
  assertEachOnce(count + freeJoints.count, slots, freeJoints.rows);
  return joints;
}

export function inspect(snapshotData: SnapshotData, fixtureStore: FixtureStore, jointStore: JointStore): Inventory {
  const { header, bodies, fixtures, pieces, pieceOrder, pairs, contacts, targets } = snapshotData;
  const bodySlots = inspectBodies(snapshotData);
  const isBody = (slot: number): boolean =>
    slot < header.bodySlots && bodies.rows[slot * BodyField.Stride + BodyField.Id] > 0;
  const shapes = inspectShapes(snapshotData, fixtureStore);
  assertSound(header.fixtureSlots <= fixtures.count);
  const live = { ...fixtures, count: header.fixtureSlots };
  const fixtureSlots = inspectSlots(
    live,
    FixtureField.Stride,
    FixtureField.Id,
    header.counters.fixture,
    snapshotData.freeFixtures,
  );
  for (let row = live.count * FixtureField.Stride; row < fixtures.rows.length; row += FixtureField.Stride) {
    const body = fixtures.rows[row + FixtureField.Body];
    assertSound(
      fixtures.rows[row + FixtureField.Id] > 0 && body < bodies.count && (body >= header.bodySlots || isBody(body)),
    );
  }

  assertEachOnce(pieces.count, pieceOrder.rows, snapshotData.freePieces.rows);
  const bodyOfPiece = new Int32Array(pieces.count).fill(-1);
  let placed = 0;
  for (const slot of fixtureSlots) {
    const body = fixtures.rows[slot * FixtureField.Stride + FixtureField.Body];
    const end = placed + shapes[fixtures.rows[slot * FixtureField.Stride + FixtureField.Collider]].pieces.length;
    assertSound(
      isBody(body) && end <= pieceOrder.count && fixtures.rows[slot * FixtureField.Stride + FixtureField.Scale] > 0,
    );
    while (placed < end) bodyOfPiece[pieceOrder.rows[placed++]] = body;
  }
  assertSound(placed === pieceOrder.count);

  // What names a piece that is renewed is dropped before it is used.
  const isRenewed = (piece: number): boolean => pieces.rows[piece * PieceField.Stride + PieceField.IsRenewed] === 1;
  let manifoldCount = 0;
  for (let row = 0; row < pairs.rows.length; row += SavedPairField.Stride) {
    for (let side = 0; side < 2; side++) {
      const piece = pairs.rows[row + SavedPairField.ColliderA + side];
      const body = pairs.rows[row + SavedPairField.BodyA + side];
      assertSound(body === bodyOfPiece[piece] || (isRenewed(piece) && body < header.bodySlots));
    }
    if (pairs.rows[row + SavedPairField.Color] !== APART) manifoldCount++;
  }
  assertSound(manifoldCount === snapshotData.manifolds.count);
  for (let row = 0; row < contacts.rows.length; row += ReportField.Stride) {
    for (let at = row + ReportField.A; at <= row + ReportField.B; at++)
      assertSound(bodyOfPiece[contacts.rows[at]] >= 0 || isRenewed(contacts.rows[at]));
  }
  for (let row = 0; row < targets.rows.length; row += TargetField.Stride) {
    const slot = targets.rows[row + TargetField.Body];
    assertSound(isBody(slot) && bodies.rows[slot * BodyField.Stride + BodyField.Type] === KINEMATIC);
  }
  for (const [, { position, strength }] of [...header.fields, ...header.steppedFields])
    assertSound(position && strength !== undefined);
  return { bodySlots, fixtureSlots, shapes, joints: inspectJoints(snapshotData, isBody, jointStore) };
}

// One slot of a store as a checkpoint keeps it. Numbers are in plain arrays, which are far cheaper to make than typed ones.
// A vacant slot has a record too, since the coming step may have work left over from what it held.

import { BodyField, BodyInfo } from "../../../model/body-columns.ts";
import { ColliderField } from "../../../model/collider-columns.ts";
import { INERT } from "../../../model/constants.ts";
import { FixtureField, NO_FIXTURE } from "../../../model/fixture-columns.ts";
import { withRoom } from "../../../model/math/grow.ts";
import type { OpenTouch } from "../../events/touches.ts";
import type { Entry } from "../../events/handlers.ts";
import type { ShapeValue } from "../../shapes/shape-value.ts";
import type { BodyHandle } from "../body.ts";
import type { FixtureHandle } from "../fixture.ts";
import type { Registry } from "../registry.ts";

/** What is due in the coming step. Ticks are not kept, as they only rise. */
const enum Due {
  Change = 1,
  WakeFlag1 = 2,
  WakeFlag2 = 4,
  Renewal = 8,
  Drop = 16,
}

export interface BodyRecord {
  readonly handle: BodyHandle | undefined;
  readonly row: readonly number[];
  readonly info: readonly number[];
  readonly island: number;
  readonly wasAsleep: number;
  readonly isDoomed: number;
  readonly due: number;
  readonly firstFixture: number;
  readonly label: string | undefined;
  readonly userData: unknown;
  readonly handlers: readonly Entry[] | undefined;
}

export interface FixtureRecord {
  readonly handle: FixtureHandle;
  readonly row: readonly number[];
  readonly shape: ShapeValue;
  readonly colliders: readonly number[];
  readonly userData: unknown;
}

export interface ColliderRecord {
  readonly row: readonly number[];
  readonly due: number;
}

function rowOf(rows: Float64Array, slot: number, stride: number): number[] {
  const row = Array<number>(stride);
  for (let i = 0; i < stride; i++) row[i] = rows[slot * stride + i];
  return row;
}

/** With no row, it writes zeros. */
function putRow(rows: Float64Array, slot: number, stride: number, row: readonly number[] | undefined): void {
  for (let i = 0; i < stride; i++) rows[slot * stride + i] = row ? row[i] : 0;
}

export function recordOfBody(registry: Registry, slot: number): BodyRecord | undefined {
  const { model, bodies, fixtures, handlers } = registry;
  const { activity, tick } = model;
  if (slot >= model.bodies.slotCount) return undefined;
  const row = rowOf(model.bodies.rows, slot, BodyField.Stride);
  const handle = row[BodyField.Id] === 0 ? undefined : registry.body(slot);
  return {
    handle,
    row,
    info: rowOf(bodies.info, slot, BodyInfo.Stride),
    island: activity.islands[slot],
    wasAsleep: activity.wasAsleep[slot],
    isDoomed: activity.isDoomed[slot],
    due:
      (activity.changedAt[slot] >= tick ? Due.Change : 0) |
      (activity.wakeFlags[2 * slot] >= tick ? Due.WakeFlag1 : 0) |
      (activity.wakeFlags[2 * slot + 1] >= tick ? Due.WakeFlag2 : 0),
    firstFixture: fixtures.first(slot),
    label: bodies.labels[slot],
    userData: bodies.userData[slot],
    handlers: handle && handlers.entriesOf(handle),
  };
}

/** All but its handle, its id and what is due. */
export function loadBody({ model, bodies, fixtures }: Registry, slot: number, record: BodyRecord | undefined): void {
  const { activity } = model;
  const { rows } = model.bodies;
  let hasMoved = false;
  for (let field = BodyField.X; record && field <= BodyField.Sin; field++)
    hasMoved ||= record.row[field] !== rows[slot * BodyField.Stride + field];
  // Queries follow simulated bodies by themselves.
  if (hasMoved && record?.island === INERT) bodies.noteMove(slot);
  putRow(rows, slot, BodyField.Stride, record?.row);
  putRow((bodies.info = withRoom(bodies.info, (slot + 1) * BodyInfo.Stride)), slot, BodyInfo.Stride, record?.info);
  bodies.name(slot, record?.label, record?.userData);
  fixtures.putFirst(slot, record?.firstFixture ?? NO_FIXTURE);
  activity.set(slot, record?.island ?? INERT);
  activity.wasAsleep[slot] = record?.wasAsleep ?? 0;
  activity.isDoomed[slot] = record?.isDoomed ?? 0;
}

export function stampBody({ model: { activity, tick } }: Registry, slot: number, due: number): void {
  if (due & Due.Change) activity.noteChange(slot, tick);
  if (due & Due.WakeFlag1) activity.setWakeFlag(2 * slot, tick);
  if (due & Due.WakeFlag2) activity.setWakeFlag(2 * slot + 1, tick);
}

export function recordOfFixture(registry: Registry, slot: number): FixtureRecord | undefined {
  const { fixtures } = registry;
  const shape = fixtures.shapes[slot];
  if (!shape) return undefined;
  const handle = registry.fixture(slot);
  const row = rowOf(fixtures.table.rows, slot, FixtureField.Stride);
  return { handle, row, shape, colliders: fixtures.collidersOf(slot), userData: handle.userData };
}

export function loadFixture(
  { fixtures, fixtureHandles }: Registry,
  slot: number,
  record: FixtureRecord | undefined,
): void {
  if (fixtures.shapes[slot]) fixtures.putShape(slot);
  putRow(fixtures.table.rows, slot, FixtureField.Stride, record?.row);
  if (!record) return;
  fixtures.putShape(slot, record.shape, record.colliders);
  fixtureHandles.set(slot, record.handle);
  record.handle.revive(record.userData);
}

export function recordOfCollider({ model: { colliders, tick } }: Registry, slot: number): ColliderRecord | undefined {
  if (slot >= colliders.slotCount) return undefined;
  const row = rowOf(colliders.rows, slot, ColliderField.Stride);
  const due =
    (row[ColliderField.RenewedAt] >= tick ? Due.Renewal : 0) | (row[ColliderField.DropsAt] >= tick ? Due.Drop : 0);
  return { row, due };
}

/** The piece and the scale that the collider with this row has from its fixture. */
function pieceOf({ fixtures }: Registry, rows: ArrayLike<number>, row: number): [ShapeValue, number] {
  const fixture = rows[row + ColliderField.Fixture];
  return [
    fixtures.shapes[fixture]!.pieces[rows[row + ColliderField.ChildIndex]],
    fixtures.get(fixture, FixtureField.Scale),
  ];
}

/** Before the fixtures are loaded. */
export function unloadCollider(registry: Registry, slot: number): void {
  const { rows } = registry.model.colliders;
  const row = slot * ColliderField.Stride;
  if (rows[row + ColliderField.VertexCount] > 0)
    registry.fixtures.colliders.destroy(slot, ...pieceOf(registry, rows, row));
  putRow(rows, slot, ColliderField.Stride, undefined);
}

/** After they are. The caller sets the table's free slots. */
export function loadCollider(registry: Registry, slot: number, { row }: ColliderRecord): void {
  const { model, fixtures } = registry;
  if (row[ColliderField.VertexCount] === 0) return;
  const [piece, scale] = pieceOf(registry, row, 0);
  model.colliders.freeSlots.push(slot);
  fixtures.colliders.create(
    piece,
    row[ColliderField.Body],
    row[ColliderField.Fixture],
    row[ColliderField.ChildIndex],
    row[ColliderField.Flags],
    scale,
  );
  model.setRestitution(slot, row[ColliderField.Restitution]);
  const firstVertex = fixtures.colliders.get(slot, ColliderField.FirstVertex);
  putRow(model.colliders.rows, slot, ColliderField.Stride, row);
  model.colliders.rows[slot * ColliderField.Stride + ColliderField.FirstVertex] = firstVertex;
}

export function stampCollider({ model }: Registry, slot: number, due: number): void {
  if (due & Due.Renewal) model.renewCollider(slot);
  if (due & Due.Drop) model.colliders.rows[slot * ColliderField.Stride + ColliderField.DropsAt] = model.tick;
}

/** Returns what gives the destroyed handles that are owed an end their last values back. An earlier mark may revive them. */
export function keepRemains(touches: readonly OpenTouch[]): () => void {
  const gone = touches.flatMap(({ pair: { fixtureA: a, fixtureB: b } }) => (a.destroyed || b.destroyed ? [a, b] : []));
  const loads = (gone as FixtureHandle[]).map((fixture) => {
    const body = fixture.body as BodyHandle;
    const [{ userData, remains }, bodyRemains] = [fixture, body.remains];
    return () => (fixture.revive(userData, remains), body.revive(bodyRemains));
  });
  return () => loads.forEach((load) => load());
}

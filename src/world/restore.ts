// Makes a world that of a snapshot.

import { BodyField, BodyInfo } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { AWAKE, DYNAMIC, GONE, HAS_SIBLINGS, INERT, SLEEP_SPEED, STATIC } from "../../model/constants.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { JointField } from "../../model/joint-columns.ts";
import type { OpenTouch } from "../events/touches.ts";
import { invalid } from "../input/checks.ts";
import { JointRecord } from "../joints/joint-store.ts";
import { decodeAttributes, isAttribute } from "../snapshot/attributes.ts";
import { reading } from "../snapshot/container.ts";
import { PieceField, SavedJointField, StateField, TABLES, TargetField, TouchField } from "../snapshot/format.ts";
import { inspect, type Inventory } from "../snapshot/inspect.ts";
import type { SnapshotData } from "../snapshot/snapshot-data.ts";
import { ownVertexCount } from "../stores/colliders.ts";
import { BodyHandle } from "./body.ts";
import { FixtureHandle } from "./fixture.ts";
import type { Registry } from "./registry.ts";
import type { Stepper } from "./stepper.ts";

/** A handle lives on if the snapshot data has its id in its slot. Joints' records are returned by id. */
function retireStrangers(
  registry: Registry,
  { header, bodies, fixtures }: SnapshotData,
  contents: Inventory,
): Map<number, JointRecord> {
  const hasBody = ({ id, index }: { id: number; index: number }): boolean =>
    index < header.bodySlots && bodies.rows[index * BodyField.Stride + BodyField.Id] === id;
  const kept = new Map<number, JointRecord>();
  contents.joints.forEach(({ id, slot, type, bodyA, bodyB, jointA, jointB }) => {
    const record = registry.joints.live.get(id);
    if (record?.slot !== slot || record.type !== type || record.bodyA.index !== bodyA || record.bodyB.index !== bodyB)
      return;
    const keepsSides = record.sides.every((side, which) => kept.get(which === 0 ? jointA : jointB) === side);
    if (hasBody(record.bodyA) && hasBody(record.bodyB) && keepsSides) kept.set(id, record);
  });
  for (const record of registry.joints.live.values()) if (!kept.has(record.id)) record.retire();
  registry.retireUnless(hasBody, ({ id, slot, body }) => {
    const row = slot * FixtureField.Stride;
    const isThere = slot < header.fixtureSlots && fixtures.rows[row + FixtureField.Id] === id;
    return isThere && fixtures.rows[row + FixtureField.Body] === body.index && hasBody(body);
  });
  return kept;
}

function loadBodies(
  { model, bodies: store }: Registry,
  { header, bodies, bodyInfo, freeBodies, targets }: SnapshotData,
  { bodySlots }: Inventory,
): void {
  const labels = new Map(header.bodyLabels);
  const userData = new Map(header.bodyData);
  const idAt = (rows: Float64Array, slot: number): number => rows[slot * BodyField.Stride + BodyField.Id];
  for (let slot = 0; slot < Math.max(header.bodySlots, model.bodies.slotCount); slot++) {
    const id = slot < header.bodySlots ? idAt(bodies.rows, slot) : 0;
    store.name(slot, labels.get(id), id === idAt(model.bodies.rows, slot) ? store.userData[slot] : userData.get(id));
  }
  for (let row = 0; row < bodies.rows.length; row += BodyField.Stride) {
    const at = row + BodyField.SleepThreshold;
    if (Number.isNaN(bodies.rows[at])) bodies.rows[at] = bodies.rows[row + BodyField.Id] && SLEEP_SPEED * model.unit;
  }
  model.bodies.load(bodies.rows, header.bodySlots, freeBodies.rows);
  store.groundId = header.groundId;
  model.activity.reserve(header.bodySlots);
  model.jointGraph.reserve(header.bodySlots);
  store.info = bodyInfo.rows.slice();
  store.ids.load(bodySlots, (slot) => idAt(bodies.rows, slot), header.counters.body);
  model.createdCount = store.ids.nextId - 1;
  store.targets.clear();
  for (let row = 0; row < targets.rows.length; row += TargetField.Stride) {
    const [slot, x, y, angle, startX, startY] = targets.rows.subarray(row, row + TargetField.Stride);
    const start = Number.isNaN(startX + startY) ? undefined : { x: startX, y: startY };
    store.targets.set(slot, { position: { x, y }, angle: Number.isNaN(angle) ? undefined : angle, start });
  }
}

function loadFixtures(registry: Registry, snapshotData: SnapshotData, { fixtureSlots, shapes }: Inventory): void {
  const { model, fixtures: store } = registry;
  const { header, fixtures, pieces } = snapshotData;
  const { colliders } = store;
  const userData = new Map(header.fixtureData);
  store.clear();
  store.nextId = Math.max(store.nextId, header.counters.fixture + 1);
  store.table.load(fixtures.rows, header.fixtureSlots, snapshotData.freeFixtures.rows);
  // Each piece takes its own slot, as that is the next free one.
  model.colliders.load(
    new Float64Array(0),
    pieces.count,
    Array.from(snapshotData.freePieces.rows).concat(Array.from(snapshotData.pieceOrder.rows).reverse()),
  );
  for (const slot of fixtureSlots) {
    store.attach(slot, shapes[store.get(slot, FixtureField.Collider)]);
    // Older snapshots have no categories for a body that is not dynamic.
    const body = store.get(slot, FixtureField.Body) * BodyField.Stride;
    if (model.bodies.rows[body + BodyField.Type] !== DYNAMIC)
      model.bodies.rows[body + BodyField.Categories] |= store.get(slot, FixtureField.Category);
    const data = userData.get(store.get(slot, FixtureField.Id));
    if (data !== undefined && !registry.hasFixtureHandle(slot)) registry.fixture(slot).userData = data;
  }
  for (let slot = 0, row = 0; slot < pieces.count; slot++, row += PieceField.Stride) {
    const flags = colliders.get(slot, ColliderField.Flags) & ~HAS_SIBLINGS;
    colliders.set(slot, ColliderField.Flags, flags | (pieces.rows[row + PieceField.HasSiblings] * HAS_SIBLINGS));
    colliders.set(slot, ColliderField.RenewedAt, pieces.rows[row + PieceField.IsRenewed] * model.tick);
    colliders.set(slot, ColliderField.DropsAt, pieces.rows[row + PieceField.Drops] * model.tick);
    colliders.set(slot, ColliderField.CopyOffset, pieces.rows[row + PieceField.CopyOffset]);
  }
}

/** At most how many vertex slots the snapshot's fixtures take. */
function vertexCountOf({ fixtures: { rows } }: SnapshotData, { shapes, fixtureSlots }: Inventory): number {
  let count = 0;
  shapes.forEach(({ pieces }) => pieces.forEach(({ vertices, ghosts }) => (count += vertices.length + ghosts.length)));
  for (const slot of fixtureSlots) {
    const row = slot * FixtureField.Stride;
    count += ownVertexCount(shapes[rows[row + FixtureField.Collider]], rows[row + FixtureField.Scale]);
  }
  return count;
}

function loadJoints(
  registry: Registry,
  { header, joints: { rows, count }, freeJoints }: SnapshotData,
  contents: Inventory,
  kept: Map<number, JointRecord>,
): void {
  const { model, joints: store } = registry;
  const labels = new Map(header.jointLabels);
  const userData = new Map(header.jointData);
  store.clear();
  store.nextId = Math.max(store.nextId, header.counters.joint + 1);
  const former = model.joints.rows.slice();
  model.joints.load(new Float64Array(0), count + freeJoints.count, freeJoints.rows);
  contents.joints.forEach(({ id, slot, type, bodyA, bodyB, jointA, jointB, color, values: saved }, i) => {
    // A joint that does not live on keeps its values to itself.
    const values = kept.has(id) ? saved : { ...saved };
    const sides = type === "gear" ? [store.live.get(jointA)!, store.live.get(jointB)!] : [];
    const record =
      kept.get(id) ??
      new JointRecord(registry, id, slot, type, registry.body(bodyA), registry.body(bodyB), sides, values);
    values.label = labels.get(id) ?? "";
    values.userData = kept.has(id) ? record.values.userData : userData.get(id);
    const isWritten = kept.get(id)?.values === values;
    if (isWritten)
      model.joints.rows.set(
        former.subarray(slot * JointField.Stride, (slot + 1) * JointField.Stride),
        slot * JointField.Stride,
      );
    record.values = values;
    record.gears = [];
    store.attach(record, color, isWritten);
    for (let field: number = JointField.Angle; field < JointField.Stride; field++)
      model.joints.rows[slot * JointField.Stride + field] =
        rows[i * TABLES.joints.stride + SavedJointField.State + field - JointField.Angle];
  });
}

function loadStates({ model }: Registry, { header, states: { rows } }: SnapshotData): void {
  const { activity, tick, bodies } = model;
  activity.awake.count = 0;
  for (let slot = 0, row = 0; slot < activity.islands.length; slot++, row += StateField.Stride) {
    const body = slot * BodyField.Stride;
    const isSimulated = bodies.rows[body + BodyField.Enabled] === 1 && bodies.rows[body + BodyField.Type] > STATIC;
    const island = rows[row + StateField.Island];
    activity.set(slot, slot >= header.bodySlots || !isSimulated ? INERT : island === INERT ? AWAKE : island);
    if (slot >= header.bodySlots) continue;
    activity.wasAsleep[slot] = rows[row + StateField.WasAsleep];
    activity.isDoomed[slot] = 0;
    activity.noteChange(slot, rows[row + StateField.IsChanged] * tick);
    activity.setWakeFlag(2 * slot, rows[row + StateField.WakeFlag1] * tick);
    activity.setWakeFlag(2 * slot + 1, rows[row + StateField.WakeFlag2] * tick);
  }
}

/** Fixtures that were destroyed before the save get destroyed handles, for the ends that they are owed. */
function openTouches(
  registry: Registry,
  { header, bodies, bodyInfo, states, fixtures, touches }: SnapshotData,
  { shapes }: Inventory,
): OpenTouch[] {
  const rowOf = (rows: Float64Array, index: number, stride: number) => rows.slice(index * stride, (index + 1) * stride);
  const slots = new Map<number, number>();
  for (let slot = 0; touches.count > 0 && slot < fixtures.count; slot++)
    slots.set(fixtures.rows[slot * FixtureField.Stride + FixtureField.Id], slot);
  slots.delete(0);
  const goneBodies = Array.from({ length: bodies.count - header.bodySlots }, (_, i) => {
    const at = header.bodySlots + i;
    const row = rowOf(bodies.rows, at, BodyField.Stride);
    const label = header.bodyLabels.findLast(([id]) => id === row[BodyField.Id])?.[1] ?? "";
    const remains = {
      row,
      info: rowOf(bodyInfo.rows, at, BodyInfo.Stride),
      awake: false,
      syncedStep: header.stepCount,
      label,
      userData: undefined,
      fixtures: [],
    };
    return new BodyHandle(registry, states.rows[at * StateField.Stride + StateField.Island], remains);
  });
  const goneFixtures = Array.from({ length: fixtures.count - header.fixtureSlots }, (_, i) => {
    const row = rowOf(fixtures.rows, header.fixtureSlots + i, FixtureField.Stride);
    const body = goneBodies[row[FixtureField.Body] - header.bodySlots] ?? registry.body(row[FixtureField.Body]);
    return new FixtureHandle(registry, -1, { row, shape: shapes[row[FixtureField.Collider]], reports: true }, body);
  });
  const found: OpenTouch[] = [];
  for (let row = 0; row < touches.rows.length; row += TouchField.Stride) {
    const a = slots.get(touches.rows[row + TouchField.FixtureA]);
    const b = slots.get(touches.rows[row + TouchField.FixtureB]);
    if (a === undefined || b === undefined) continue;
    const fixtureA = a < header.fixtureSlots ? registry.fixture(a) : goneFixtures[a - header.fixtureSlots];
    const fixtureB = b < header.fixtureSlots ? registry.fixture(b) : goneFixtures[b - header.fixtureSlots];
    const pair = {
      fixtureA,
      fixtureB,
      bodyA: fixtureA.body,
      bodyB: fixtureB.body,
      sensor: touches.rows[row + TouchField.IsSensor] === 1,
    };
    found.push({ pair, key: touches.rows[row + TouchField.Key] });
  }
  return found;
}

/** Does what the events that the saved world had yet to hear would have done. */
function catchUp(
  registry: Registry,
  stepper: Stepper,
  { joints, states }: SnapshotData,
  { bodySlots }: Inventory,
): void {
  for (let row = joints.rows.length; (row -= TABLES.joints.stride) >= 0;) {
    const record = joints.rows[row + SavedJointField.IsBroken] && registry.joints.live.get(joints.rows[row]);
    if (record) registry.joints.destroy(record, true);
  }
  for (const slot of bodySlots) {
    if (registry.model.activity.islands[slot] !== GONE) continue;
    const isDoomed = states.rows[slot * StateField.Stride + StateField.IsDoomed] === 1;
    registry.dismiss(slot, isDoomed, stepper.settings.bounds);
  }
}

/** A restore throws before it has changed anything, or not at all. */
export function restore(registry: Registry, stepper: Stepper, snapshotData: SnapshotData): void {
  const { model, backend } = registry;
  const { header } = snapshotData;
  const { unitsPerMeter = 1 } = header.options;
  if (unitsPerMeter !== model.unit)
    throw invalid(
      "restore: the snapshot's unitsPerMeter",
      unitsPerMeter,
      `one of this world's, ${model.unit}, or use loadWorld`,
    );
  const contents = reading(() => inspect(snapshotData, registry.fixtures, registry.joints));
  const { parts } = snapshotData;
  const loadAttributes = registry.attributes.prepareRestore(decodeAttributes(parts, header.bodySlots));
  const loadPlugins = registry.plugins.prepareRestore(parts.filter((part) => !isAttribute(part)));
  backend.reserve({
    bodies: header.bodySlots,
    colliders: snapshotData.pieces.count,
    joints: snapshotData.joints.count + snapshotData.freeJoints.count,
    vertices: vertexCountOf(snapshotData, contents),
    pairs: snapshotData.pairs.count,
    contacts: snapshotData.manifolds.count,
  });

  stepper.delivery.abandon();
  const kept = retireStrangers(registry, snapshotData, contents);
  backend.beginRestore();
  registry.history?.noteAll();
  model.skipToPhase(header.phase);
  model.clear();
  loadBodies(registry, snapshotData, contents);
  loadFixtures(registry, snapshotData, contents);
  loadJoints(registry, snapshotData, contents, kept);
  loadStates(registry, snapshotData);
  const { stepCount, renewedCount, isShifted, wakesAll, counters } = header;
  Object.assign(model, { stepCount, renewedCount, isShifted, wakesAll, stateTick: model.tick });
  registry.groupCount = counters.group;
  registry.categoryCount = counters.category;
  registry.plugins.nextId = Math.max(registry.plugins.nextId, counters.plugin + 1);
  registry.tree.noteShift();
  registry.tombstones.clear();
  stepper.load(header, openTouches(registry, snapshotData, contents));
  backend.restore(snapshotData);
  loadAttributes();
  loadPlugins();
  catchUp(registry, stepper, snapshotData, contents);
  registry.handlers.dropQueue();
}

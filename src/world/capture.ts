// Copies what the host knows of a world. Its back end then adds what only that knows.

import { BodyField, BodyInfo } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { HAS_SIBLINGS, RESTING, STEPS_PER_SLEEP_CHECK, TOUCHING } from "../../model/constants.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { JointField } from "../../model/joint-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import { keyOfPair } from "../../model/pair-key.ts";
import type { Fixture } from "../api/bodies.ts";
import { comparePairs, leads } from "../events/read-contact.ts";
import type { OpenTouch } from "../events/touches.ts";
import { ZERO } from "../input/vec2.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import type { Grid } from "../snapshot/container.ts";
import {
  PieceField,
  SavedJointField,
  SavedPairField,
  StateField,
  TABLES,
  TargetField,
  TouchField,
} from "../snapshot/format.ts";
import { JOINT_TYPES, rowOfValues } from "../snapshot/joint-values.ts";
import { recordOf } from "../snapshot/shape-records.ts";
import { byAge, copyOf, emptyGrid, gridOf, type SnapshotData, userDataOf } from "../snapshot/snapshot-data.ts";
import type { BodyHandle } from "./body.ts";
import type { TouchListener } from "./delivery.ts";
import type { FixtureHandle } from "./fixture.ts";
import type { Registry } from "./registry.ts";
import type { Stepper } from "./stepper.ts";

function append(grid: Grid, row: ArrayLike<number>): number {
  grid.rows = withRoom(grid.rows, (grid.count + 1) * row.length);
  grid.rows.set(row, grid.count * row.length);
  return grid.count++;
}

function captureStates({ model: { activity, bodies }, backend: { dueFrom } }: Registry): Grid {
  const grid = emptyGrid(bodies.slotCount, StateField.Stride);
  for (let slot = 0, row = 0; slot < grid.count; slot++, row += StateField.Stride) {
    grid.rows[row + StateField.Island] = activity.islands[slot];
    grid.rows[row + StateField.WasAsleep] = activity.wasAsleep[slot];
    grid.rows[row + StateField.IsDoomed] = activity.isDoomed[slot];
    grid.rows[row + StateField.IsChanged] = Number(activity.changedAt[slot] >= dueFrom);
    grid.rows[row + StateField.WakeFlag1] = Number(activity.wakeFlags[2 * slot] >= dueFrom);
    grid.rows[row + StateField.WakeFlag2] = Number(activity.wakeFlags[2 * slot + 1] >= dueFrom);
    grid.rows[row + StateField.OffsetX] = grid.rows[row + StateField.OffsetY] = NaN;
  }
  return grid;
}

function capturePieces({ model, fixtures: { colliders }, backend: { dueFrom } }: Registry): Grid {
  const grid = emptyGrid(model.colliders.slotCount, PieceField.Stride);
  for (let slot = 0, row = 0; slot < grid.count; slot++, row += PieceField.Stride) {
    grid.rows[row + PieceField.HasSiblings] = Number((colliders.get(slot, ColliderField.Flags) & HAS_SIBLINGS) !== 0);
    grid.rows[row + PieceField.IsRenewed] = Number(colliders.get(slot, ColliderField.RenewedAt) >= dueFrom);
    grid.rows[row + PieceField.Drops] = Number(colliders.get(slot, ColliderField.DropsAt) >= dueFrom);
    grid.rows[row + PieceField.CopyOffset] = colliders.get(slot, ColliderField.CopyOffset);
  }
  return grid;
}

function captureJoints({ joints, model }: Registry): Grid {
  const { stride } = TABLES.joints;
  const grid = emptyGrid(joints.live.size, stride);
  let row = 0;
  for (const joint of joints.live.values()) {
    const { id, slot, type, bodyA, bodyB, sides } = joint;
    const isBroken = (joint.field(JointField.Flags) & RESTING) !== 0 && joint.bodies.every(({ enabled }) => enabled);
    const links = [bodyA.index, bodyB.index, sides.at(0)?.id ?? 0, sides.at(1)?.id ?? 0];
    grid.rows.set(
      [id, slot, JOINT_TYPES.indexOf(type), ...links, joint.field(JointField.Color), Number(isBroken), NaN],
      row,
    );
    for (let field: number = JointField.Angle; field < JointField.Stride; field++)
      grid.rows[row + SavedJointField.State + field - JointField.Angle] =
        model.joints.rows[slot * JointField.Stride + field];
    grid.rows.set(rowOfValues(joint.values), row + SavedJointField.Values);
    row += stride;
  }
  return grid;
}

/** One save, from its call until all that it waits for has arrived. */
export class Capture implements TouchListener {
  readonly snapshotData: SnapshotData;
  private readonly shapes = new Map<ShapeValue, number>();
  /** The rows that were added for destroyed bodies and fixtures. */
  private readonly added = new Map<BodyHandle | FixtureHandle, number>();
  /** The slot of each collider's fixture. */
  private readonly fixtureSlots: Int32Array;
  private removed: ReadonlyMap<number, Fixture> | undefined;

  constructor(registry: Registry, stepper: Stepper, keepsUserData: boolean) {
    const { model, bodies, fixtures, joints, backend } = registry;
    const { plan, fields } = stepper;
    const bodySlots = model.bodies.slotCount;
    const fixtureGrid = copyOf(fixtures.table.rows, fixtures.table.slotCount, FixtureField.Stride);
    const pieceOrder: number[] = [];
    this.fixtureSlots = new Int32Array(model.colliders.slotCount);
    for (const slot of byAge(fixtureGrid, FixtureField.Stride, FixtureField.Id)) {
      fixtureGrid.rows[slot * FixtureField.Stride + FixtureField.Collider] = this.indexOf(fixtures.shapes[slot]!);
      for (const collider of fixtures.collidersOf(slot)) {
        pieceOrder.push(collider);
        this.fixtureSlots[collider] = slot;
      }
    }
    const ofBodies = <T>(values: (T | undefined)[], none?: T): [number, T][] => {
      const found: [number, T][] = [];
      values.forEach((value, slot) => {
        if (value !== undefined && value !== none)
          found.push([model.bodies.rows[slot * BodyField.Stride + BodyField.Id], value]);
      });
      return found;
    };
    const records = [...joints.live.values()];
    const none = gridOf([]);
    this.snapshotData = {
      header: {
        options: { ...stepper.options, unitsPerMeter: model.unit, trackContacts: registry.contacts.isTracked },
        stepCount: model.stepCount,
        contactCount: 0,
        phase: backend.dueFrom % STEPS_PER_SLEEP_CHECK,
        counters: {
          body: bodies.ids.nextId - 1,
          fixture: fixtures.nextId - 1,
          joint: joints.nextId - 1,
          field: fields.createdCount,
          plugin: registry.plugins.nextId - 1,
          group: registry.groupCount,
          category: registry.categoryCount,
        },
        substep: plan.keptSubstep,
        listensForTouches: plan.listensForTouches,
        hadReporters: plan.hadReporters,
        renewedCount: model.renewedCount,
        isShifted: model.isShifted,
        wakesAll: model.wakesAll,
        bodySlots,
        fixtureSlots: fixtureGrid.count,
        groundId: bodies.groundId,
        contactShift: ZERO,
        ...fields.capture(),
        bodyLabels: ofBodies(bodies.labels, ""),
        jointLabels: records.filter(({ values }) => values.label).map(({ id, values }) => [id, values.label]),
        bodyData: userDataOf(keepsUserData ? ofBodies(bodies.userData) : [], keepsUserData),
        fixtureData: userDataOf(keepsUserData ? registry.fixtureData() : [], keepsUserData),
        jointData: userDataOf(
          records.map(({ id, values }) => [id, values.userData]),
          keepsUserData,
        ),
      },
      bodies: copyOf(model.bodies.rows, bodySlots, BodyField.Stride),
      bodyInfo: copyOf(bodies.info, bodySlots, BodyInfo.Stride),
      states: captureStates(registry),
      fixtures: fixtureGrid,
      pieces: capturePieces(registry),
      pieceOrder: gridOf(pieceOrder),
      joints: captureJoints(registry),
      targets: gridOf(
        [...bodies.targets].flatMap(([slot, { position, angle = NaN, start }]) => [
          slot,
          position.x,
          position.y,
          angle,
          start?.x ?? NaN,
          start?.y ?? NaN,
        ]),
        TargetField.Stride,
      ),
      freeBodies: gridOf(model.bodies.freeSlots),
      freeFixtures: gridOf(fixtures.table.freeSlots),
      freePieces: gridOf(model.colliders.freeSlots),
      freeJoints: gridOf(model.joints.freeSlots),
      shapes: none,
      pairs: none,
      manifolds: none,
      touches: none,
      contacts: none,
      parts: registry.plugins.unloadedParts,
    };
  }

  takeTouches(touches: readonly OpenTouch[]): void {
    const { rows } = (this.snapshotData.touches = emptyGrid(touches.length, TouchField.Stride));
    touches
      .toSorted((a, b) => a.key - b.key || comparePairs(a.pair, b.pair))
      .forEach(({ pair, key }, i) => {
        rows[i * TouchField.Stride + TouchField.FixtureA] = this.fixtureField(
          this.rowOfFixture(pair.fixtureA),
          FixtureField.Id,
        );
        rows[i * TouchField.Stride + TouchField.FixtureB] = this.fixtureField(
          this.rowOfFixture(pair.fixtureB),
          FixtureField.Id,
        );
        rows[i * TouchField.Stride + TouchField.IsSensor] = Number(pair.sensor);
        rows[i * TouchField.Stride + TouchField.Key] = key;
      });
  }

  missTouches(removed: ReadonlyMap<number, Fixture>): void {
    this.removed = removed;
  }

  /** To be called once the back end has added its part. */
  finish(): SnapshotData {
    const { snapshotData } = this;
    if (this.removed && snapshotData.header.listensForTouches) snapshotData.touches = this.touchesOfPairs(this.removed);
    const records = Array.from(this.shapes.keys(), recordOf);
    let end = (snapshotData.shapes = emptyGrid(
      records.reduce((sum, { length }) => sum + length, 0),
      1,
    )).count;
    for (const record of records.reverse()) snapshotData.shapes.rows.set(record, (end -= record.length));
    return snapshotData;
  }

  /** What the reports would have told: the engine will end each pair that it has flagged as touching. */
  private touchesOfPairs(removed: ReadonlyMap<number, Fixture>): Grid {
    const { rows } = this.snapshotData.pairs;
    const touches = emptyGrid(0, TouchField.Stride);
    for (let row = 0; row < rows.length; row += SavedPairField.Stride) {
      if (!(rows[row + SavedPairField.Flags] & TOUCHING)) continue;
      const colliders = [rows[row + SavedPairField.ColliderA], rows[row + SavedPairField.ColliderB]];
      const [a, b] = colliders.map((collider) => {
        const fixture = removed.has(collider) ? this.rowOfFixture(removed.get(collider)!) : this.fixtureSlots[collider];
        return {
          id: this.fixtureField(fixture, FixtureField.Id),
          sensor: this.fixtureField(fixture, FixtureField.Sensor) === 1,
        };
      });
      const ids = leads(b, a) ? [b.id, a.id] : [a.id, b.id];
      append(touches, [...ids, Number(a.sensor || b.sensor), keyOfPair(colliders[0], colliders[1])]);
    }
    return touches;
  }

  private fixtureField(row: number, field: FixtureField): number {
    return this.snapshotData.fixtures.rows[row * FixtureField.Stride + field];
  }

  /** One that was destroyed before the save gets a row, for the ends that it is owed. */
  private rowOfFixture(handle: Fixture): number {
    const fixture = handle as FixtureHandle;
    if (this.fixtureField(fixture.slot, FixtureField.Id) === fixture.id) return fixture.slot;
    if (!this.added.has(fixture)) {
      const row = fixture.remains!.row.slice();
      row[FixtureField.Body] = this.rowOfBody(fixture.body as BodyHandle);
      row[FixtureField.Collider] = this.indexOf(fixture.shape as ShapeValue);
      this.added.set(fixture, append(this.snapshotData.fixtures, row));
    }
    return this.added.get(fixture)!;
  }

  private rowOfBody(body: BodyHandle): number {
    const { snapshotData } = this;
    if (snapshotData.bodies.rows[body.index * BodyField.Stride + BodyField.Id] === body.id) return body.index;
    if (!this.added.has(body)) {
      const { row, info, label } = body.remains!;
      this.added.set(body, append(snapshotData.bodies, row));
      append(snapshotData.bodyInfo, info);
      append(snapshotData.states, [body.index, 0, 0, 0, 0, NaN, NaN, 0]);
      snapshotData.header.bodyLabels.push([body.id, label]);
    }
    return this.added.get(body)!;
  }

  private indexOf(shape: ShapeValue): number {
    if (!this.shapes.has(shape)) this.shapes.set(shape, this.shapes.size);
    return this.shapes.get(shape)!;
  }
}

// Copies what the host knows of a world. Its back end then adds what only that knows.

import { HAS_SIBLINGS, RESTING } from "../../cpu-reference/constants.ts";
import { withRoom } from "../../cpu-reference/math/grow.ts";
import { BodyField, ColliderField, JointField } from "../../cpu-reference/model/fields.ts";
import { STEPS_PER_SLEEP_CHECK } from "../../cpu-reference/step-plan.ts";
import type { OpenTouch } from "../events/touches.ts";
import { messageOf, ScreeError } from "../error.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import { ZERO } from "../vec2.ts";
import { BodyInfo } from "../world/body-store.ts";
import type { BodyHandle } from "../world/body.ts";
import { FixtureField } from "../world/fixture-store.ts";
import type { FixtureHandle } from "../world/fixture.ts";
import type { Registry } from "../world/registry.ts";
import type { Stepper } from "../world/stepper.ts";
import type { Grid } from "./container.ts";
import { PieceField, SavedJointField, StateField, TABLES, TouchField } from "./format.ts";
import { copyOf, emptyGrid, gridOf, type Image } from "./image.ts";
import { JOINT_TYPES, rowOfValues } from "./joint-values.ts";
import { recordOf } from "./shape-records.ts";

/** Pairs of an id and a value, as JSON has them now; but none unless they are wanted. */
export function userDataOf(all: Iterable<[number, unknown]>, isWanted: boolean): [number, unknown][] {
  try {
    return isWanted ? (JSON.parse(JSON.stringify([...all].filter(([, data]) => data !== undefined))) as []) : [];
  } catch (cause) {
    const message = `save: some userData is not JSON (${messageOf(cause)}). Give it a toJSON method, or save without it.`;
    throw new ScreeError("invalid-argument", message, { cause });
  }
}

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
    grid.rows[row + StateField.IsChanged] = Number(activity.changedAt[slot] >= dueFrom);
    grid.rows[row + StateField.Alarm1] = Number(activity.alarms[2 * slot] >= dueFrom);
    grid.rows[row + StateField.Alarm2] = Number(activity.alarms[2 * slot + 1] >= dueFrom);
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

/** The slots of the rows that have ids, oldest first. The id is the field `idField`. */
export function byAge({ rows, count }: Grid, stride: number, idField: number): number[] {
  const slots = [];
  for (let slot = 0; slot < count; slot++) if (rows[slot * stride + idField] !== 0) slots.push(slot);
  return slots.sort((a, b) => rows[a * stride + idField] - rows[b * stride + idField]);
}

/** One save, from its call until all that it waits for has arrived. */
export class Capture {
  readonly image: Image;
  private readonly shapes = new Map<ShapeValue, number>();

  constructor(registry: Registry, stepper: Stepper, keepsUserData: boolean) {
    const { model, bodies, fixtures, joints, backend } = registry;
    const { plan, fields } = stepper;
    const bodySlots = model.bodies.slotCount;
    const fixtureGrid = copyOf(fixtures.table.rows, fixtures.table.slotCount, FixtureField.Stride);
    const pieceOrder: number[] = [];
    for (const slot of byAge(fixtureGrid, FixtureField.Stride, FixtureField.Id)) {
      fixtureGrid.rows[slot * FixtureField.Stride + FixtureField.Collider] = this.indexOf(fixtures.shapes[slot]!);
      for (const collider of fixtures.collidersOf(slot)) pieceOrder.push(collider);
    }
    const ofBodies = <T>(values: T[], none: T): [number, T][] => {
      const found: [number, T][] = [];
      for (let slot = 0; slot < bodySlots; slot++)
        if (values[slot] !== none)
          found.push([model.bodies.rows[slot * BodyField.Stride + BodyField.Id], values[slot]]);
      return found;
    };
    const records = [...joints.live.values()];
    const none = gridOf([]);
    this.image = {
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
          addon: registry.addonCount,
          group: registry.groupCount,
          category: registry.categoryCount,
        },
        substep: plan.substep,
        listensForTouches: plan.listensForTouches,
        hadReporters: plan.hadReporters,
        renewedCount: model.renewedCount,
        isShifted: model.isShifted,
        wakesAll: model.wakesAll,
        bodySlots,
        fixtureSlots: fixtureGrid.count,
        contactShift: ZERO,
        ...fields.capture(),
        bodyLabels: ofBodies(bodies.labels, ""),
        jointLabels: records.filter(({ values }) => values.label).map(({ id, values }) => [id, values.label]),
        bodyData: userDataOf(keepsUserData ? ofBodies(bodies.userData, undefined) : [], keepsUserData),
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
      freeBodies: gridOf(model.bodies.freeSlots),
      freeFixtures: gridOf(fixtures.table.freeSlots),
      freePieces: gridOf(model.colliders.freeSlots),
      freeJoints: gridOf(model.joints.freeSlots),
      shapes: none,
      pairs: none,
      manifolds: none,
      touches: none,
      contacts: none,
      addons: registry.parkedAddons,
    };
  }

  /** To be called once the events of every step before the save have been heard, and none of a later one. */
  addTouches(touches: readonly OpenTouch[]): void {
    const { image } = this;
    const added = new Map<object, number>();
    const isSaved = (grid: Grid, at: number, id: number): boolean => grid.rows[at] === id;
    const rowOf = (body: BodyHandle): number => {
      if (isSaved(image.bodies, body.index * BodyField.Stride + BodyField.Id, body.id)) return body.index;
      if (!added.has(body)) {
        const { row, info, label } = body.remains!;
        added.set(body, append(image.bodies, row));
        append(image.bodyInfo, info);
        append(image.states, [body.index, 0, 0, 0, 0, NaN, NaN]);
        image.header.bodyLabels.push([body.id, label]);
      }
      return added.get(body)!;
    };
    const idOf = (fixture: FixtureHandle): number => {
      if (
        isSaved(image.fixtures, fixture.slot * FixtureField.Stride + FixtureField.Id, fixture.id) ||
        added.has(fixture)
      )
        return fixture.id;
      const row = fixture.remains!.row.slice();
      row[FixtureField.Body] = rowOf(fixture.body as BodyHandle);
      row[FixtureField.Collider] = this.indexOf(fixture.shape as ShapeValue);
      added.set(fixture, append(image.fixtures, row));
      return fixture.id;
    };
    const { rows } = (image.touches = emptyGrid(touches.length, TouchField.Stride));
    touches.forEach(({ pair, key }, i) => {
      rows[i * TouchField.Stride + TouchField.FixtureA] = idOf(pair.fixtureA as FixtureHandle);
      rows[i * TouchField.Stride + TouchField.FixtureB] = idOf(pair.fixtureB as FixtureHandle);
      rows[i * TouchField.Stride + TouchField.IsSensor] = Number(pair.sensor);
      rows[i * TouchField.Stride + TouchField.Key] = key;
    });

    const records = Array.from(this.shapes.keys(), recordOf);
    let end = (image.shapes = emptyGrid(
      records.reduce((sum, { length }) => sum + length, 0),
      1,
    )).count;
    for (const record of records.reverse()) image.shapes.rows.set(record, (end -= record.length));
  }

  private indexOf(shape: ShapeValue): number {
    if (!this.shapes.has(shape)) this.shapes.set(shape, this.shapes.size);
    return this.shapes.get(shape)!;
  }
}

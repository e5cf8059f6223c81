// What a composite's bodies and joints were when it was replicated, and how a copy's are made so again.

import { BodyField, BodyInfo } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { measureAngle } from "../../model/joint-angle.ts";
import { withRoom } from "../../model/math/grow.ts";
import { subtract, type Vec2 } from "../../model/math/vec2.ts";
import type { Body } from "../api/bodies.ts";
import { type JointRecord, shiftValues } from "../joints/joint-store.ts";
import type { Values } from "../joints/kinds.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import { isSameShape } from "../snapshot/shape-records.ts";
import { LOADS } from "../stores/attribute-store.ts";
import { ownVertexCount } from "../stores/colliders.ts";
import type { Registry } from "../world/registry.ts";

interface FixtureTemplate {
  /** Its fields up to its links. */
  readonly row: Float64Array;
  readonly shape: ShapeValue;
  readonly colliders: readonly number[];
  readonly userData: unknown;
}

export class BodyTemplate {
  readonly fixtures: readonly FixtureTemplate[];
  /** Its fields up to its space. */
  private readonly row: Float64Array;
  private readonly info: Float64Array;
  /** By name and type, since a restore may bring an attribute back as a new column. */
  private readonly attributes: Map<string, ArrayLike<number>>;
  private readonly origin: Vec2;
  private readonly label: string | undefined;
  private readonly userData: unknown;

  constructor(
    private readonly registry: Registry,
    { index: slot }: Body,
  ) {
    const { model, bodies, fixtures } = registry;
    this.row = model.bodies.rows.slice(slot * BodyField.Stride, slot * BodyField.Stride + BodyField.Space);
    this.row.fill(0, BodyField.ForceX, BodyField.StillTime + 1);
    this.info = bodies.info.slice(slot * BodyInfo.Stride, (slot + 1) * BodyInfo.Stride);
    const columns = model.attributes.filter(({ name }) => name !== LOADS);
    this.attributes = new Map(
      columns.map((column) => [`${column.name} ${column.type}`, column.gather(column.values, [slot])]),
    );
    this.origin = model.origin;
    this.label = bodies.labels[slot];
    this.userData = bodies.userData[slot];
    this.fixtures = fixtures.ofBody(slot).map((fixture) => {
      const row = fixture * FixtureField.Stride;
      return {
        row: fixtures.table.rows.slice(row, row + FixtureField.Collider),
        shape: fixtures.shapes[fixture]!,
        colliders: fixtures.collidersOf(fixture),
        userData: fixtures.userData.get(fixture),
      };
    });
  }

  get pieceCount(): number {
    return this.fixtures.reduce((sum, { colliders }) => sum + colliders.length, 0);
  }

  /** The vertex slots that each body like it takes for itself. */
  get vertexCount(): number {
    return this.fixtures.reduce((sum, { shape, row }) => sum + ownVertexCount(shape, row[FixtureField.Scale]), 0);
  }

  /** Whether a body has the shapes that it had. */
  fits(body: Body | undefined): boolean {
    if (!body || body.destroyed) return false;
    const store = this.registry.fixtures;
    const slots = store.ofBody(body.index);
    const isAlike = ({ shape, row }: FixtureTemplate, i: number): boolean =>
      isSameShape(store.shapes[slots[i]]!, shape) &&
      store.get(slots[i], FixtureField.Scale) === row[FixtureField.Scale];
    return slots.length === this.fixtures.length && this.fixtures.every(isAlike);
  }

  /** Makes a body like it in a space: the one given, if that lives. A body keeps its own label and user data. */
  apply(given: Body | undefined, space: number): Body {
    const { registry } = this;
    const { model, bodies, joints } = registry;
    const isNew = !given || given.destroyed;
    const slot = isNew ? model.bodies.allocate() : given.index;
    const row = slot * BodyField.Stride;
    const { rows } = model.bodies;
    const write = (): void => {
      const shift = subtract(model.origin, this.origin);
      rows.set(this.row, row);
      rows[row + BodyField.X] -= shift.x;
      rows[row + BodyField.Y] -= shift.y;
    };
    const isSame = (field: BodyField): boolean => rows[row + field] === this.row[field];
    if (isNew) bodies.enroll(slot, this.label, this.userData);
    if (isSame(BodyField.Type) && isSame(BodyField.Enabled)) write();
    else joints.around(slot, write);
    bodies.info = withRoom(bodies.info, (slot + 1) * BodyInfo.Stride);
    bodies.info.set(this.info, slot * BodyInfo.Stride);
    for (const column of model.attributes) column.write(slot, this.attributes.get(`${column.name} ${column.type}`));
    if (isNew) rows[row + BodyField.Space] = space;
    else bodies.setSpace(slot, space);
    this.applyFixtures(slot, this.fits(given));
    bodies.restart(slot, isNew);
    return registry.body(slot);
  }

  private applyFixtures(body: number, areKept: boolean): void {
    const { registry } = this;
    const { fixtures: store } = registry;
    const slots = store.ofBody(body);
    if (!areKept) for (const slot of slots) registry.destroyFixture(slot);
    this.fixtures.forEach(({ row, shape, colliders, userData }, i) => {
      const slot = areKept ? slots[i] : store.table.allocate();
      const id = areKept ? store.get(slot, FixtureField.Id) : store.nextId++;
      store.table.rows.set(row, slot * FixtureField.Stride);
      store.table.rows[slot * FixtureField.Stride + FixtureField.Id] = id;
      store.table.rows[slot * FixtureField.Stride + FixtureField.Body] = body;
      if (areKept) store.update(slot, true);
      else store.attach(slot, shape);
      if (!areKept) store.setUserData(slot, userData);
      store
        .collidersOf(slot)
        .forEach((collider, k) => store.colliders.set(collider, ColliderField.CopyOffset, collider - colliders[k]));
    });
  }
}

export class JointTemplate {
  readonly hasMotor: boolean;
  private readonly values: Values;
  private readonly angle: number;
  private readonly origin: Vec2;

  constructor(
    private readonly registry: Registry,
    readonly original: JointRecord,
  ) {
    const { model } = registry;
    this.values = { ...original.values };
    this.hasMotor = this.values.motor !== undefined;
    this.angle = original.type === "gear" ? 0 : measureAngle(model, original.slot);
    this.origin = model.origin;
  }

  /**
   * Makes a joint like it: the one given, if that lives, which the caller has taken out of the joint graph. `ownOf` gives
   * a copy's counterpart of a body or joint. With one of those gone, the joint stays gone.
   */
  apply(given: JointRecord | undefined, ownOf: <T extends Body | JointRecord>(original: T) => T): JointRecord {
    const { model, joints } = this.registry;
    const values = shiftValues(this.values, subtract(model.origin, this.origin));
    let record = given;
    if (record && !record.remains) {
      Object.assign(values, { label: record.values.label, userData: record.values.userData });
      model.jointGraph.add(record.slot);
    } else {
      const { type, bodyA, bodyB, sides } = this.original;
      const [ownA, ownB, ownSides] = [ownOf(bodyA), ownOf(bodyB), sides.map(ownOf)];
      if (ownA.destroyed || ownB.destroyed || ownSides.some(({ remains }) => remains)) return given!;
      record = joints.create(type, ownA, ownB, ownSides, values);
    }
    joints.restart(record, values, this.angle);
    return record;
  }
}

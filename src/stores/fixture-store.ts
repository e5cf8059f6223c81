import type { BitSet } from "../../model/bit-set.ts";
import { BodyField } from "../../model/body-columns.ts";
import { COLLIDER_COLUMNS, ColliderField } from "../../model/collider-columns.ts";
import type { Column, Columns } from "../../model/columns.ts";
import {
  BULLET,
  DISABLED,
  DYNAMIC,
  HAS_SIBLINGS,
  KINEMATIC,
  ON_DYNAMIC_BODY,
  ON_KINEMATIC_BODY,
  ON_STATIC_BODY,
  ONE_WAY,
  PIECE_OF_SOLID,
  REPORTS,
  SENSOR,
  STATIC,
} from "../../model/constants.ts";
import { FIXTURE_COLUMNS, FixtureField, NO_FIXTURE } from "../../model/fixture-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import { normalize } from "../../model/math/vec2.ts";
import type { Model } from "../../model/model.ts";
import { Table } from "../../model/table.ts";
import { ZERO } from "../input/vec2.ts";
import { scaleShape } from "../shapes/scale.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import type { Colliders } from "./colliders.ts";
import { rowInitializer } from "./column-options.ts";
import { FixtureSums } from "./mass.ts";
import type { Material } from "./option-checks.ts";

/** The colliders' flags that a pair copies or depends on. A change of one renews the collider. */
const PAIRING_FLAGS = ON_DYNAMIC_BODY | ON_STATIC_BODY | DISABLED | SENSOR | REPORTS | ONE_WAY;
/** Those that follow the options of a fixture and its body. */
const OPTION_FLAGS = ON_KINEMATIC_BODY | PAIRING_FLAGS | BULLET;

/** Pairs of a fixture's field and its colliders' field of the same name. */
const COPIED_FIELDS = Object.entries<Column>(COLLIDER_COLUMNS).flatMap(([name, { field, width }]) =>
  name in FIXTURE_COLUMNS && !width ? [[(FIXTURE_COLUMNS as Columns)[name].field, field]] : [],
);

const initializeRow = rowInitializer(FIXTURE_COLUMNS);

/** The fixtures of a world, by slot. Each has a collider per convex piece. Its callers have checked their input. */
export class FixtureStore {
  readonly table = new Table(FixtureField.Stride);
  /** As they were given: see `shapeOf`. */
  readonly shapes: (ShapeValue | undefined)[] = [];
  readonly sums = new FixtureSums(this);
  /** Goes up whenever a fixture is added or removed. */
  revision = 0;
  /** For each body slot, its first fixture plus one, so that a new entry means none. */
  private firstOfBody = new Int32Array(0);
  /** All the colliders of each fixture that has several. */
  private readonly compounds = new Map<number, readonly number[]>();
  nextId = 1;
  /** Once there is a checkpoint: the slots that were written since the last. */
  written: BitSet | undefined;

  constructor(
    private readonly model: Model,
    readonly colliders: Colliders,
  ) {}

  get(slot: number, field: FixtureField): number {
    return this.table.rows[slot * FixtureField.Stride + field];
  }

  /** A fixture's shape at its own size. For one with a scale, each call makes that. */
  shapeOf(slot: number): ShapeValue {
    const scale = this.get(slot, FixtureField.Scale);
    return scale === 1 ? this.shapes[slot]! : scaleShape(this.shapes[slot]!, scale, scale);
  }

  first(body: number): number {
    return body < this.firstOfBody.length ? this.firstOfBody[body] - 1 : NO_FIXTURE;
  }

  next(slot: number): number {
    const next = this.get(slot, FixtureField.Next);
    return next === this.first(this.get(slot, FixtureField.Body)) ? NO_FIXTURE : next;
  }

  /** A body's fixtures, in creation order. */
  ofBody(body: number): number[] {
    const slots = [];
    for (let slot = this.first(body); slot !== NO_FIXTURE; slot = this.next(slot)) slots.push(slot);
    return slots;
  }

  collidersOf(slot: number): readonly number[] {
    return this.compounds.get(slot) ?? [this.get(slot, FixtureField.Collider)];
  }

  collidersOfBody(body: number): number[] {
    return this.ofBody(body).flatMap((slot) => this.collidersOf(slot));
  }

  reports(slot: number): boolean {
    const given = this.get(slot, FixtureField.ReportContacts);
    if (!Number.isNaN(given)) return given === 1;
    const row = this.get(slot, FixtureField.Body) * BodyField.Stride;
    const rows = this.model.bodies.rowsFor(this.get(slot, FixtureField.Body));
    return (
      this.get(slot, FixtureField.Sensor) === 1 ||
      (rows[row + BodyField.Type] !== STATIC && !rows[row + BodyField.InBatch])
    );
  }

  create(body: number, shape: ShapeValue, material: Material, scale?: number): number {
    const slot = this.table.allocate();
    const { unit } = this.model;
    initializeRow(this.table.rows, slot * FixtureField.Stride, material);
    this.set(slot, FixtureField.Id, this.nextId++);
    this.set(slot, FixtureField.Body, body);
    this.set(slot, FixtureField.Density, material.density ?? 1 / (unit * unit));
    this.set(slot, FixtureField.Scale, scale);
    this.storeVectors(slot, material);
    this.attach(slot, shape);
    return slot;
  }

  /** Makes a fixture whose row is written the last of its body, and gives it its colliders. */
  attach(slot: number, shape: ShapeValue): void {
    this.append(this.get(slot, FixtureField.Body), slot);
    this.addColliders(slot, shape);
    this.revision++;
  }

  /** Forgets all that `attach` has done. */
  clear(): void {
    this.shapes.length = 0;
    this.firstOfBody.fill(0);
    this.compounds.clear();
    this.sums.clear();
    this.revision++;
    this.colliders.clear();
  }

  destroy(slot: number): void {
    const body = this.get(slot, FixtureField.Body);
    const next = this.get(slot, FixtureField.Next);
    this.removeColliders(slot);
    this.join(this.get(slot, FixtureField.Previous), next);
    if (this.first(body) === slot) this.firstOfBody[body] = next === slot ? 0 : next + 1;
    this.table.release(slot);
    this.written?.add(slot);
    this.sums.update(body, slot);
    this.revision++;
  }

  /** For a rewind, which sees to its colliders and its row: gives a slot a shape, or with none takes that away. */
  putShape(slot: number, shape?: ShapeValue, colliders: readonly number[] = []): void {
    this.shapes[slot] = shape;
    if (colliders.length > 1) this.compounds.set(slot, colliders);
    else this.compounds.delete(slot);
    this.sums.update(this.get(slot, FixtureField.Body), slot);
    this.revision++;
  }

  /** Likewise for the first fixture of a body. */
  putFirst(body: number, slot: number): void {
    if (body < this.firstOfBody.length) this.firstOfBody[body] = slot + 1;
  }

  setShape(slot: number, shape: ShapeValue): void {
    this.removeColliders(slot);
    this.set(slot, FixtureField.Scale, 1);
    this.addColliders(slot, shape);
  }

  setEnabled(slot: number, isEnabled: boolean): void {
    this.set(slot, FixtureField.Enabled, Number(isEnabled));
    this.updateFlags(slot);
  }

  /** Writes one property. With `undefined` it is as in a new fixture. */
  setProperty(slot: number, key: keyof Material, value: Material[keyof Material]): void {
    if (key === "filter") this.storeVectors(slot, { filter: value as Material["filter"] });
    else if (key === "oneWay") this.storeVectors(slot, { oneWay: (value as Material["oneWay"]) ?? ZERO });
    else this.set(slot, FIXTURE_COLUMNS[key].field, Number(value ?? NaN));
    this.update(slot, key === "filter");
  }

  /** Has its colliders follow its row. If it `renews` them, they lose their pairs. */
  update(slot: number, renews: boolean): void {
    this.updateFlags(slot);
    for (const collider of this.collidersOf(slot)) {
      this.copyMaterial(slot, collider);
      if (renews) this.colliders.renew(collider);
    }
  }

  /** To be called when a body's type has changed, or whether it is enabled or a bullet. */
  followBody(body: number): void {
    for (const slot of this.ofBody(body)) this.updateFlags(slot);
  }

  private updateFlags(slot: number): void {
    const { colliders } = this;
    const flags = this.flagsOf(slot);
    this.written?.add(slot);
    for (const collider of this.collidersOf(slot)) {
      const former = colliders.get(collider, ColliderField.Flags);
      colliders.set(collider, ColliderField.Flags, (former & ~OPTION_FLAGS) | flags);
      if ((former ^ flags) & PAIRING_FLAGS) colliders.renew(collider);
    }
    this.sums.update(this.get(slot, FixtureField.Body), slot);
  }

  private set(slot: number, field: FixtureField, value: number | undefined): void {
    this.written?.add(slot);
    if (value !== undefined) this.table.rows[slot * FixtureField.Stride + field] = value;
  }

  /** The options that are more than one number. */
  private storeVectors(slot: number, { oneWay, filter }: Material): void {
    this.set(slot, FixtureField.OneWayX, oneWay?.x);
    this.set(slot, FixtureField.OneWayY, oneWay?.y);
    this.set(slot, FixtureField.Category, filter?.category);
    this.set(slot, FixtureField.Mask, filter?.mask);
    this.set(slot, FixtureField.Group, filter?.group);
  }

  private copyMaterial(slot: number, collider: number): void {
    const { colliders } = this;
    for (const [from, to] of COPIED_FIELDS) colliders.set(collider, to, this.get(slot, from));
    if (Number.isNaN(this.get(slot, FixtureField.StaticFriction)))
      colliders.set(collider, ColliderField.StaticFriction, this.get(slot, FixtureField.Friction));
    if (!(colliders.get(collider, ColliderField.Flags) & ONE_WAY)) return;
    const { x, y } = normalize({ x: this.get(slot, FixtureField.OneWayX), y: this.get(slot, FixtureField.OneWayY) });
    colliders.set(collider, ColliderField.OneWayX, x);
    colliders.set(collider, ColliderField.OneWayY, y);
  }

  private flagsOf(slot: number): number {
    const row = this.get(slot, FixtureField.Body) * BodyField.Stride;
    const rows = this.model.bodies.rowsFor(this.get(slot, FixtureField.Body));
    const type = rows[row + BodyField.Type];
    return (
      (type === DYNAMIC ? ON_DYNAMIC_BODY | (rows[row + BodyField.Bullet] ? BULLET : 0) : 0) |
      (type === STATIC ? ON_STATIC_BODY : 0) |
      (type === KINEMATIC ? ON_KINEMATIC_BODY : 0) |
      (rows[row + BodyField.Enabled] && this.get(slot, FixtureField.Enabled) ? 0 : DISABLED) |
      (this.get(slot, FixtureField.Sensor) ? SENSOR : 0) |
      (this.get(slot, FixtureField.OneWayX) || this.get(slot, FixtureField.OneWayY) ? ONE_WAY : 0) |
      (this.reports(slot) ? REPORTS : 0)
    );
  }

  private addColliders(slot: number, shape: ShapeValue): void {
    const { colliders } = this;
    const body = this.get(slot, FixtureField.Body);
    const first = this.first(body);
    const isCompound = shape.pieces.length > 1;
    let flags = this.flagsOf(slot);
    if (isCompound || this.get(slot, FixtureField.Next) !== slot) flags |= HAS_SIBLINGS;
    if (isCompound && shape.type === "polygon") flags |= PIECE_OF_SOLID;
    if (first !== slot) {
      // Only the first fixture can have been alone until now.
      const eldest = this.get(first, FixtureField.Collider);
      colliders.set(eldest, ColliderField.Flags, colliders.get(eldest, ColliderField.Flags) | HAS_SIBLINGS);
    }
    const scale = this.get(slot, FixtureField.Scale);
    const created = shape.pieces.map((piece, i) => colliders.create(piece, body, slot, i, flags, scale));
    for (const collider of created) this.copyMaterial(slot, collider);
    this.set(slot, FixtureField.Collider, created[0]);
    if (isCompound) this.compounds.set(slot, created);
    this.shapes[slot] = shape;
    this.sums.update(body, slot);
  }

  private removeColliders(slot: number): void {
    const { pieces } = this.shapes[slot]!;
    const scale = this.get(slot, FixtureField.Scale);
    this.collidersOf(slot).forEach((collider, i) => this.colliders.destroy(collider, pieces[i], scale));
    this.compounds.delete(slot);
    this.shapes[slot] = undefined;
  }

  private append(body: number, slot: number): void {
    const first = this.first(body);
    if (first === NO_FIXTURE) {
      this.firstOfBody = withRoom(this.firstOfBody, body + 1);
      this.firstOfBody[body] = slot + 1;
      this.join(slot, slot);
    } else {
      this.join(this.get(first, FixtureField.Previous), slot);
      this.join(slot, first);
    }
  }

  private join(previous: number, next: number): void {
    this.set(previous, FixtureField.Next, next);
    this.set(next, FixtureField.Previous, previous);
  }
}

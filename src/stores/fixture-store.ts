import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  BULLET,
  DISABLED,
  DYNAMIC,
  HAS_SIBLINGS,
  KINEMATIC,
  MAX_SHRINK,
  ON_DYNAMIC_BODY,
  ON_KINEMATIC_BODY,
  ON_STATIC_BODY,
  ONE_WAY,
  PIECE_OF_SOLID,
  REPORTS,
  SENSOR,
  SHRINK_SHIFT,
  STATIC,
} from "../../model/constants.ts";
import { FIXTURE_COLUMNS, FixtureField, NO_FIXTURE } from "../../model/fixture-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import { normalize } from "../../model/math/vec2.ts";
import type { Model } from "../../model/model.ts";
import { shrinkOf } from "../../model/shrink.ts";
import { Table } from "../../model/table.ts";
import type { Fixture } from "../api/bodies.ts";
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
const OPTION_FLAGS = ON_KINEMATIC_BODY | PAIRING_FLAGS | BULLET | (MAX_SHRINK << SHRINK_SHIFT);

const initializeRow = rowInitializer(FIXTURE_COLUMNS);

/** What a fixture has beside its row. */
export interface FixtureContents {
  readonly shape: ShapeValue;
  readonly colliders: readonly number[];
  /** Whether it is the oldest of its body's. */
  readonly isFirst: boolean;
  userData: unknown;
  handle: Fixture | undefined;
}

/** The fixtures of a world, by slot. Each has a collider per convex piece. Its callers have checked their input. */
export class FixtureStore {
  readonly table = new Table(FixtureField.Stride);
  /** As they were given: see `shapeOf`. */
  readonly shapes: (ShapeValue | undefined)[] = [];
  /** It has no entry for a fixture that has none. */
  readonly userData = new Map<number, unknown>();
  readonly sums = new FixtureSums(this);
  /** Goes up whenever a fixture is added or removed. */
  revision = 0;
  /** For each body slot, its first fixture plus one, so that a new entry means none. */
  private firstOfBody = new Int32Array(0);
  /** All the colliders of each fixture that has several. */
  private readonly compounds = new Map<number, readonly number[]>();
  nextId = 1;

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
    return (this.compounds.size > 0 && this.compounds.get(slot)) || [this.get(slot, FixtureField.Collider)];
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

  destroy(slot: number): void {
    const body = this.get(slot, FixtureField.Body);
    const next = this.get(slot, FixtureField.Next);
    this.removeColliders(slot);
    this.join(this.get(slot, FixtureField.Previous), next);
    if (this.first(body) === slot) this.firstOfBody[body] = next === slot ? 0 : next + 1;
    this.userData.delete(slot);
    this.table.release(slot);
    this.table.written.add(slot);
    this.sums.update(body, slot);
    this.revision++;
  }

  contentsOf(slot: number, handle: Fixture): FixtureContents {
    const isFirst = this.first(this.get(slot, FixtureField.Body)) === slot;
    const userData = this.userData.get(slot);
    return { shape: this.shapes[slot]!, colliders: this.collidersOf(slot), isFirst, userData, handle };
  }

  /** For a restore or a rewind, before it writes a slot's row. That sees to the colliders itself. */
  takeContents(slot: number): void {
    if (!this.shapes[slot]) return;
    const body = this.get(slot, FixtureField.Body);
    if (this.first(body) === slot) this.firstOfBody[body] = 0;
    this.shapes[slot] = undefined;
    if (this.compounds.size > 0) this.compounds.delete(slot);
    if (this.userData.size > 0) this.userData.delete(slot);
    this.sums.update(body, slot);
    this.revision++;
  }

  /** Likewise, after it has written the row. */
  putContents(slot: number, { shape, colliders, isFirst, userData }: FixtureContents): void {
    const body = this.get(slot, FixtureField.Body);
    if (body >= this.firstOfBody.length) this.firstOfBody = withRoom(this.firstOfBody, body + 1);
    if (isFirst) this.firstOfBody[body] = slot + 1;
    this.shapes[slot] = shape;
    if (colliders.length > 1) this.compounds.set(slot, colliders);
    if (userData !== undefined) this.userData.set(slot, userData);
    this.sums.update(body, slot);
    this.revision++;
  }

  setUserData(slot: number, userData: unknown): void {
    this.table.written.add(slot);
    if (userData === undefined) this.userData.delete(slot);
    else this.userData.set(slot, userData);
  }

  setShape(slot: number, shape: ShapeValue): void {
    this.removeColliders(slot);
    this.set(slot, FixtureField.Scale, 1);
    this.addColliders(slot, shape);
  }

  /** Gives a fixture at its own size a shape that equals its own, which changes nothing for the engines. */
  setEqualShape(slot: number, shape: ShapeValue): void {
    const { pieces } = this.shapes[slot]!;
    this.collidersOf(slot).forEach((collider, i) => this.colliders.replacePiece(collider, pieces[i], shape.pieces[i]));
    this.shapes[slot] = shape;
    this.table.written.add(slot);
  }

  /** Makes the collider of one piece of a fixture, in a slot that the caller has `taken` or else in the next free one. */
  addCollider(slot: number, childIndex: number, hasSiblings: boolean, taken?: number): number {
    const { pieces, type } = this.shapes[slot]!;
    const isOfSolid = pieces.length > 1 && type === "polygon";
    const flags = this.flagsOf(slot) | (hasSiblings ? HAS_SIBLINGS : 0) | (isOfSolid ? PIECE_OF_SOLID : 0);
    const [body, scale] = [this.get(slot, FixtureField.Body), this.get(slot, FixtureField.Scale)];
    const collider = this.colliders.create(pieces[childIndex], body, slot, childIndex, flags, scale, taken);
    this.copyMaterial(slot, collider);
    return collider;
  }

  /** Undoes `addCollider`. */
  removeCollider(collider: number): void {
    const slot = this.colliders.get(collider, ColliderField.Fixture);
    const piece = this.shapes[slot]!.pieces[this.colliders.get(collider, ColliderField.ChildIndex)];
    this.colliders.destroy(collider, piece, this.get(slot, FixtureField.Scale));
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
      else this.model.editCollider(collider);
    }
  }

  /** To be called when a body's type or shrink has changed, or whether it is enabled or a bullet. */
  followBody(body: number): void {
    for (const slot of this.ofBody(body)) this.updateFlags(slot);
  }

  private updateFlags(slot: number): void {
    const { colliders } = this;
    const flags = this.flagsOf(slot);
    this.table.written.add(slot);
    for (const collider of this.collidersOf(slot)) {
      const former = colliders.get(collider, ColliderField.Flags);
      colliders.set(collider, ColliderField.Flags, (former & ~OPTION_FLAGS) | flags);
      if ((former ^ flags) & PAIRING_FLAGS) colliders.renew(collider);
    }
    this.sums.update(this.get(slot, FixtureField.Body), slot);
  }

  private set(slot: number, field: FixtureField, value: number | undefined): void {
    this.table.written.add(slot);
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
    colliders.copyMaterial(collider, this.table.rows, slot * FixtureField.Stride);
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
      (this.reports(slot) ? REPORTS : 0) |
      (shrinkOf(rows[row + BodyField.Reach], this.model.unit) << SHRINK_SHIFT)
    );
  }

  private addColliders(slot: number, shape: ShapeValue): void {
    const { colliders } = this;
    const body = this.get(slot, FixtureField.Body);
    const first = this.first(body);
    const isCompound = shape.pieces.length > 1;
    if (first !== slot) {
      // Only the first fixture can have been alone until now.
      const eldest = this.get(first, FixtureField.Collider);
      colliders.set(eldest, ColliderField.Flags, colliders.get(eldest, ColliderField.Flags) | HAS_SIBLINGS);
    }
    this.shapes[slot] = shape;
    const hasSiblings = isCompound || this.get(slot, FixtureField.Next) !== slot;
    const created = shape.pieces.map((_, i) => this.addCollider(slot, i, hasSiblings));
    this.set(slot, FixtureField.Collider, created[0]);
    if (isCompound) this.compounds.set(slot, created);
    this.sums.update(body, slot);
  }

  private removeColliders(slot: number): void {
    for (const collider of this.collidersOf(slot)) this.removeCollider(collider);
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

import { DISABLED, DYNAMIC, HAS_SIBLINGS, ON_DYNAMIC_BODY, PIECE_OF_SOLID } from "../../cpu-reference/constants.ts";
import { withRoom } from "../../cpu-reference/math/grow.ts";
import { BodyField, ColliderField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import { Table } from "../../cpu-reference/model/table.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import type { Colliders } from "./colliders.ts";
import type { Material } from "./option-checks.ts";

export const NO_FIXTURE = -1;

export const enum FixtureField {
  Id,
  Body,
  Density,
  Friction,
  /** NaN while it follows `Friction`. */
  StaticFriction,
  Restitution,
  Category,
  Mask,
  Group,
  /** The collider of its first piece. */
  Collider,
  /** Its neighbours in the ring of its body's fixtures. */
  Next,
  Previous,
  Stride,
}

/** The fixtures of a world, by slot. Each has a collider per convex piece. Its callers have checked their input. */
export class FixtureStore {
  readonly table = new Table(FixtureField.Stride);
  readonly shapes: (ShapeValue | undefined)[] = [];
  /** For each body slot, its first fixture plus one, so that a new entry means none. */
  private firstOfBody = new Int32Array(0);
  /** All the colliders of each fixture that has several. */
  private readonly compounds = new Map<number, number[]>();
  private nextId = 1;

  constructor(
    private readonly model: Model,
    readonly colliders: Colliders,
  ) {}

  get(slot: number, field: FixtureField): number {
    return this.table.rows[slot * FixtureField.Stride + field];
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

  create(body: number, shape: ShapeValue, material: Material): number {
    const slot = this.table.allocate();
    const { unit } = this.model;
    this.set(slot, FixtureField.Id, this.nextId++);
    this.set(slot, FixtureField.Body, body);
    this.set(slot, FixtureField.Density, 1 / (unit * unit));
    this.set(slot, FixtureField.Friction, 0.6);
    this.set(slot, FixtureField.StaticFriction, NaN);
    this.set(slot, FixtureField.Category, 1);
    this.set(slot, FixtureField.Mask, 0xffffffff);
    this.storeMaterial(slot, material);
    this.append(body, slot);
    this.addColliders(slot, shape);
    return slot;
  }

  destroy(slot: number): void {
    const body = this.get(slot, FixtureField.Body);
    const next = this.get(slot, FixtureField.Next);
    this.removeColliders(slot);
    this.join(this.get(slot, FixtureField.Previous), next);
    if (this.first(body) === slot) this.firstOfBody[body] = next === slot ? 0 : next + 1;
    this.table.release(slot);
  }

  setShape(slot: number, shape: ShapeValue): void {
    this.removeColliders(slot);
    this.addColliders(slot, shape);
  }

  /** Writes the keys that are given. */
  setMaterial(slot: number, material: Material): void {
    this.storeMaterial(slot, material);
    for (const collider of this.collidersOf(slot)) {
      this.copyMaterial(slot, collider);
      if (material.filter) this.colliders.renew(collider);
    }
  }

  /** To be called when a body's type has changed, or it was enabled or disabled. */
  renewBody(body: number): void {
    const { colliders } = this;
    for (const collider of this.collidersOfBody(body)) {
      const own = colliders.get(collider, ColliderField.Flags) & ~(ON_DYNAMIC_BODY | DISABLED);
      colliders.set(collider, ColliderField.Flags, own | this.flagsOfBody(body));
      colliders.renew(collider);
    }
  }

  private set(slot: number, field: FixtureField, value: number | undefined): void {
    if (value !== undefined) this.table.rows[slot * FixtureField.Stride + field] = value;
  }

  private storeMaterial(slot: number, { density, friction, staticFriction, restitution, filter }: Material): void {
    this.set(slot, FixtureField.Density, density);
    this.set(slot, FixtureField.Friction, friction);
    this.set(slot, FixtureField.StaticFriction, staticFriction);
    this.set(slot, FixtureField.Restitution, restitution);
    this.set(slot, FixtureField.Category, filter?.category);
    this.set(slot, FixtureField.Mask, filter?.mask);
    this.set(slot, FixtureField.Group, filter?.group);
  }

  private copyMaterial(slot: number, collider: number): void {
    const { colliders } = this;
    const friction = this.get(slot, FixtureField.Friction);
    const staticFriction = this.get(slot, FixtureField.StaticFriction);
    colliders.set(collider, ColliderField.Friction, friction);
    colliders.set(collider, ColliderField.StaticFriction, Number.isNaN(staticFriction) ? friction : staticFriction);
    colliders.set(collider, ColliderField.Restitution, this.get(slot, FixtureField.Restitution));
    colliders.set(collider, ColliderField.Category, this.get(slot, FixtureField.Category));
    colliders.set(collider, ColliderField.Mask, this.get(slot, FixtureField.Mask));
    colliders.set(collider, ColliderField.Group, this.get(slot, FixtureField.Group));
  }

  private flagsOfBody(body: number): number {
    const row = body * BodyField.Stride;
    const { rows } = this.model.bodies;
    return (
      (rows[row + BodyField.Type] === DYNAMIC ? ON_DYNAMIC_BODY : 0) | (rows[row + BodyField.Enabled] ? 0 : DISABLED)
    );
  }

  private addColliders(slot: number, shape: ShapeValue): void {
    const { colliders } = this;
    const body = this.get(slot, FixtureField.Body);
    const first = this.first(body);
    const isCompound = shape.pieces.length > 1;
    let flags = this.flagsOfBody(body);
    if (isCompound || this.get(slot, FixtureField.Next) !== slot) flags |= HAS_SIBLINGS;
    if (isCompound && shape.type === "polygon") flags |= PIECE_OF_SOLID;
    if (first !== slot) {
      // Only the first fixture can have been alone until now.
      const eldest = this.get(first, FixtureField.Collider);
      colliders.set(eldest, ColliderField.Flags, colliders.get(eldest, ColliderField.Flags) | HAS_SIBLINGS);
    }
    const created = shape.pieces.map((piece, i) => colliders.create(piece, body, slot, i, flags));
    for (const collider of created) this.copyMaterial(slot, collider);
    this.set(slot, FixtureField.Collider, created[0]);
    if (isCompound) this.compounds.set(slot, created);
    this.shapes[slot] = shape;
  }

  private removeColliders(slot: number): void {
    const { pieces } = this.shapes[slot]!;
    this.collidersOf(slot).forEach((collider, i) => this.colliders.destroy(collider, pieces[i]));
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

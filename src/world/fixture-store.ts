import { DYNAMIC } from "../../cpu-reference/constants.ts";
import { withRoom } from "../../cpu-reference/math/grow.ts";
import { BodyField, ColliderField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import type { ConvexShape } from "../shapes/convex-shape.ts";
import type { Backend } from "./backend.ts";
import type { Material } from "./option-checks.ts";

export const NO_FIXTURE = -1;

/** What only the host knows of a fixture. */
export const enum FixtureInfo {
  Id,
  Density,
  /** Its neighbours in the ring of its body's fixtures. */
  Next,
  Previous,
  Stride,
}

/** The fixtures of a world, by the slots of their colliders. Its callers have checked their input. */
export class FixtureStore {
  info = new Float64Array(0);
  readonly shapes: (ConvexShape | undefined)[] = [];
  /** For each body slot, its first fixture plus one, so that a new entry means none. */
  private firstOfBody = new Int32Array(0);
  /** Each shape in use has one run of vertices, however many fixtures share it. */
  private readonly outlines = new Map<ConvexShape, { first: number; users: number }>();
  private nextId = 1;

  constructor(
    private readonly model: Model,
    private readonly backend: Backend,
  ) {}

  first(body: number): number {
    return body < this.firstOfBody.length ? this.firstOfBody[body] - 1 : NO_FIXTURE;
  }

  next(slot: number): number {
    const next = this.info[slot * FixtureInfo.Stride + FixtureInfo.Next];
    return next === this.first(this.bodyOf(slot)) ? NO_FIXTURE : next;
  }

  /** A body's fixtures, in creation order. */
  ofBody(body: number): number[] {
    const slots = [];
    for (let slot = this.first(body); slot !== NO_FIXTURE; slot = this.next(slot)) slots.push(slot);
    return slots;
  }

  bodyOf(slot: number): number {
    return this.model.colliders.rows[slot * ColliderField.Stride + ColliderField.Body];
  }

  /** At most how many vertex slots it takes to start using these shapes. */
  newVertexCount(shapes: readonly ConvexShape[]): number {
    return shapes.reduce((sum, shape) => sum + (this.outlines.has(shape) ? 0 : shape.vertices.length), 0);
  }

  create(body: number, shape: ConvexShape, material: Material): number {
    const { model } = this;
    const slot = model.addCollider(shape.size);
    const rows = model.colliders.rows;
    const row = slot * ColliderField.Stride;
    rows[row + ColliderField.Body] = body;
    rows[row + ColliderField.FirstVertex] = this.acquireOutline(shape);
    rows[row + ColliderField.VertexCount] = shape.vertices.length;
    rows[row + ColliderField.Radius] = shape.radius;
    rows[row + ColliderField.Friction] = material.friction ?? 0.6;
    rows[row + ColliderField.Category] = (material.filter?.category ?? 1) >>> 0;
    rows[row + ColliderField.Mask] = (material.filter?.mask ?? -1) >>> 0;
    rows[row + ColliderField.Group] = material.filter?.group ?? 0;
    model.setRestitution(slot, material.restitution ?? 0);
    this.noteBodyType(slot);

    this.info = withRoom(this.info, (slot + 1) * FixtureInfo.Stride);
    this.info[slot * FixtureInfo.Stride + FixtureInfo.Id] = this.nextId++;
    this.info[slot * FixtureInfo.Stride + FixtureInfo.Density] = material.density ?? 1;
    this.shapes[slot] = shape;
    this.append(body, slot);
    this.backend.colliderEdited(slot);
    return slot;
  }

  destroy(slot: number): void {
    const body = this.bodyOf(slot);
    const { info } = this;
    const next = info[slot * FixtureInfo.Stride + FixtureInfo.Next];
    this.join(info[slot * FixtureInfo.Stride + FixtureInfo.Previous], next);
    if (this.first(body) === slot) this.firstOfBody[body] = next === slot ? 0 : next + 1;
    this.releaseOutline(this.shapes[slot]!);
    this.shapes[slot] = undefined;
    this.model.removeCollider(slot);
    this.backend.colliderEdited(slot);
  }

  /** Writes the keys that are given. After a new density, the caller updates the body's mass. */
  setMaterial(slot: number, { density, friction, restitution, filter }: Material): void {
    const rows = this.model.colliders.rows;
    const row = slot * ColliderField.Stride;
    if (density !== undefined) this.info[slot * FixtureInfo.Stride + FixtureInfo.Density] = density;
    if (friction !== undefined) rows[row + ColliderField.Friction] = friction;
    if (restitution !== undefined) this.model.setRestitution(slot, restitution);
    if (filter !== undefined) {
      if (filter.category !== undefined) rows[row + ColliderField.Category] = filter.category >>> 0;
      if (filter.mask !== undefined) rows[row + ColliderField.Mask] = filter.mask >>> 0;
      if (filter.group !== undefined) rows[row + ColliderField.Group] = filter.group;
      this.model.renewCollider(slot);
    }
    this.backend.colliderEdited(slot);
  }

  /** Which pairs a fixture has, and which colours they may take, depend on its body's type. */
  bodyTypeChanged(body: number): void {
    for (const slot of this.ofBody(body)) {
      this.noteBodyType(slot);
      this.model.renewCollider(slot);
      this.backend.colliderEdited(slot);
    }
  }

  private noteBodyType(slot: number): void {
    const type = this.model.bodies.rows[this.bodyOf(slot) * BodyField.Stride + BodyField.Type];
    this.model.colliders.rows[slot * ColliderField.Stride + ColliderField.Dynamic] = Number(type === DYNAMIC);
  }

  private append(body: number, slot: number): void {
    const first = this.first(body);
    if (first === NO_FIXTURE) {
      this.firstOfBody = withRoom(this.firstOfBody, body + 1);
      this.firstOfBody[body] = slot + 1;
      this.join(slot, slot);
    } else {
      this.join(this.info[first * FixtureInfo.Stride + FixtureInfo.Previous], slot);
      this.join(slot, first);
    }
  }

  private join(previous: number, next: number): void {
    this.info[previous * FixtureInfo.Stride + FixtureInfo.Next] = next;
    this.info[next * FixtureInfo.Stride + FixtureInfo.Previous] = previous;
  }

  private acquireOutline(shape: ConvexShape): number {
    let outline = this.outlines.get(shape);
    if (!outline) {
      outline = { first: this.model.vertices.allocate(shape.vertices), users: 0 };
      this.outlines.set(shape, outline);
      this.backend.verticesEdited(outline.first, shape.vertices.length);
    }
    outline.users++;
    return outline.first;
  }

  private releaseOutline(shape: ConvexShape): void {
    const outline = this.outlines.get(shape)!;
    if (--outline.users > 0) return;
    this.outlines.delete(shape);
    this.model.vertices.release(outline.first, shape.vertices.length);
  }
}

import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import { ONE_WAY, ONE_WAY_COSINE, PIECE_OF_SOLID, SENSOR } from "../../model/constants.ts";
import { passesFilter } from "../../model/filter.ts";
import type { Model } from "../../model/model.ts";
import { keyOfBody, keyOfFixture, type QueryFilter } from "../../model/query-filter.ts";
import { BoxField } from "../broad-phase/bounds.ts";
import { castRay, holdsStart, Outline, Ray } from "./cast-ray.ts";
import type { QueryTree } from "./query-tree.ts";

export const NO_COLLIDER = -1;

/** Casts rays at the colliders of a model. */
export class RayCaster {
  /** In the world's frame. The caller sets its ends, and finds the hit's fraction and normal in it. */
  readonly ray = new Ray();
  private readonly local = new Ray();
  private readonly outline = new Outline();
  private readonly point = new Float64Array(BoxField.Stride);
  private filter: QueryFilter | undefined;
  private nearest = NO_COLLIDER;
  private readonly visit = (slot: number): void => {
    const { ray, nearest } = this;
    const { fraction, normalX, normalY } = ray;
    if (!this.sees(slot, this.filter!) || !this.castAt(slot, this.filter!)) return;
    const isTied = nearest !== NO_COLLIDER && ray.fraction === fraction;
    if (isTied && (this.fixtureIdOf(slot) - this.fixtureIdOf(nearest) || slot - nearest) > 0) {
      ray.normalX = normalX;
      ray.normalY = normalY;
    } else this.nearest = slot;
  };

  constructor(
    private readonly model: Model,
    private readonly tree: QueryTree,
    private readonly fixtureIdOf: (collider: number) => number,
  ) {}

  /** The collider that the ray hits first. A tie goes to the older fixture, so that the tree's shape cannot decide it. */
  castNearest(filter: QueryFilter): number {
    this.filter = filter;
    this.nearest = NO_COLLIDER;
    this.ray.fraction = 1;
    this.tree.along(this.ray, this.visit);
    return this.nearest;
  }

  sees(slot: number, { isFiltered, category, mask, group, seesSensors, hidden }: QueryFilter): boolean {
    const colliders = this.model.colliders.rows;
    const collider = slot * ColliderField.Stride;
    if (hidden.size > 0 && hidden.has(keyOfBody(colliders[collider + ColliderField.Body]))) return false;
    if (hidden.size > 0 && hidden.has(keyOfFixture(colliders[collider + ColliderField.Fixture]))) return false;
    if (colliders[collider + ColliderField.Flags] & SENSOR && !seesSensors) return false;
    return !isFiltered || passesFilter(colliders, collider, category, mask, group);
  }

  /** Casts at one collider. A hit that is nearer than the ray's fraction is written to the ray. */
  castAt(slot: number, { heedsOneWay }: QueryFilter): boolean {
    const { ray, local } = this;
    const body = this.select(slot);
    if (!castRay(this.outline, local)) return false;
    const { fraction, normalX, normalY } = local;
    if (heedsOneWay && this.outline.flags & ONE_WAY) {
      const [{ rows }, row] = [this.model.colliders, slot * ColliderField.Stride];
      if (rows[row + ColliderField.OneWayX] * normalX + rows[row + ColliderField.OneWayY] * normalY < ONE_WAY_COSINE)
        return false;
    }
    if (this.outline.flags & PIECE_OF_SOLID && this.startsInFixtureOf(slot)) return false;
    const cos = this.model.bodies.rows[body + BodyField.Cos];
    const sin = this.model.bodies.rows[body + BodyField.Sin];
    ray.fraction = fraction;
    ray.normalX = cos * normalX - sin * normalY;
    ray.normalY = sin * normalX + cos * normalY;
    return true;
  }

  /** Whether a collider holds the ray's start. */
  startsIn(slot: number): boolean {
    this.select(slot);
    return holdsStart(this.outline, this.local);
  }

  private startsInFixtureOf(slot: number): boolean {
    const fixtureOf = (collider: number): number =>
      this.model.colliders.rows[collider * ColliderField.Stride + ColliderField.Fixture];
    const { point, ray } = this;
    point[BoxField.MinX] = point[BoxField.MaxX] = ray.x;
    point[BoxField.MinY] = point[BoxField.MaxY] = ray.y;
    return this.tree.overlapping(point).some((other) => fixtureOf(other) === fixtureOf(slot) && this.startsIn(other));
  }

  /** Points `outline` at a collider and puts the ray into its frame. Returns the start of its body's row. */
  private select(slot: number): number {
    const { ray, local, outline } = this;
    const colliders = this.model.colliders.rows;
    const bodies = this.model.bodies.rows;
    const collider = slot * ColliderField.Stride;
    const body = (colliders[collider + ColliderField.Body] | 0) * BodyField.Stride;
    outline.rows = this.model.vertices.rows;
    outline.start = (colliders[collider + ColliderField.FirstVertex] | 0) * VertexField.Stride;
    outline.end = outline.start + (colliders[collider + ColliderField.VertexCount] | 0) * VertexField.Stride;
    outline.radius = colliders[collider + ColliderField.Radius];
    outline.flags = colliders[collider + ColliderField.Flags] | 0;
    const cos = bodies[body + BodyField.Cos];
    const sin = bodies[body + BodyField.Sin];
    const x = ray.x - bodies[body + BodyField.X];
    const y = ray.y - bodies[body + BodyField.Y];
    local.x = cos * x + sin * y;
    local.y = cos * y - sin * x;
    local.dx = cos * ray.dx + sin * ray.dy;
    local.dy = cos * ray.dy - sin * ray.dx;
    local.fraction = ray.fraction;
    return body;
  }
}

import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import { ONE_WAY, ONE_WAY_COSINE, PIECE_OF_SOLID, SENSOR, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { passesFilter } from "../../model/filter.ts";
import type { Model } from "../../model/model.ts";
import { keyOfBody, keyOfFixture, type QueryFilter } from "../../model/query-filter.ts";
import { BoxField } from "../broad-phase/bounds.ts";
import { castRay, holdsStart, Outline, Ray } from "./cast-ray.ts";
import type { QueryTree } from "./query-tree.ts";

export const NO_COLLIDER = -1;
/** Eight units in the last place of an f64, relative: covers the rounding of a ray and of the coordinates that place a shape. */
const ROUNDING = 8 * Number.EPSILON;
const NO_ROWS = new Float64Array(0);

/** Casts rays at the colliders of a model. */
export class RayCaster {
  /** In the world's frame. The caller sets its ends, and finds the hit's fraction and normal in it. */
  readonly ray = new Ray();
  private readonly local = new Ray();
  private readonly outline = new Outline();
  private readonly point = new Float64Array(BoxField.Stride);
  private filter: QueryFilter | undefined;
  /** The oldest collider of those that are tied so far, its hit, and the least that its true fraction can be. */
  private nearest = NO_COLLIDER;
  private readonly hit = new Ray();
  private earliest = 0;
  private hasTie = false;
  /** While it searches, the ray's fraction is the most that the true fraction of the first hit can be. */
  private readonly visit = (slot: number): void => {
    const { ray, hit } = this;
    const limit = ray.fraction;
    ray.fraction = 1;
    const isHit = this.sees(slot, this.filter!) && this.castAt(slot, this.filter!);
    const { fraction } = ray;
    ray.fraction = limit;
    if (!isHit) return;
    const doubt = this.doubtOfHit(slot);
    if (fraction - doubt > limit) return;
    ray.fraction = Math.min(limit, fraction + doubt);
    const isTied = this.nearest !== NO_COLLIDER && this.earliest <= ray.fraction;
    this.hasTie ||= isTied;
    if (isTied && !this.isOlder(slot, this.nearest)) return;
    this.nearest = slot;
    this.earliest = fraction - doubt;
    hit.fraction = fraction;
    hit.normalX = ray.normalX;
    hit.normalY = ray.normalY;
  };

  constructor(
    private readonly model: Model,
    private readonly tree: QueryTree,
  ) {}

  /**
   * The collider that the ray hits first. Hits that only rounding tells apart are tied. A tie goes to the older fixture,
   * and then to its earlier piece, so that the tree's shape cannot decide it.
   */
  castNearest(filter: QueryFilter): number {
    const { ray, hit } = this;
    this.filter = filter;
    this.hasTie = false;
    ray.fraction = hit.fraction = 1;
    hit.normalX = hit.normalY = 0;
    // Which hits are tied is certain only once the first is known, so a tie takes a second search.
    for (let search = 0; search < (this.hasTie ? 2 : 1); search++) {
      this.nearest = NO_COLLIDER;
      this.tree.along(ray, this.visit);
    }
    ray.fraction = hit.fraction;
    ray.normalX = hit.normalX;
    ray.normalY = hit.normalY;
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
    if (!this.test(castRay)) return false;
    const { fraction, normalX, normalY } = local;
    if (heedsOneWay && this.outline.flags & ONE_WAY) {
      const [{ rows }, row] = [this.model.colliders, slot * ColliderField.Stride];
      if (rows[row + ColliderField.OneWayX] * normalX + rows[row + ColliderField.OneWayY] * normalY < ONE_WAY_COSINE)
        return false;
    }
    if (this.outline.flags & PIECE_OF_SOLID && this.startsInFixtureOf(slot)) return false;
    const bodies = this.model.bodies.rowsFor(body);
    const cos = bodies[body * BodyField.Stride + BodyField.Cos];
    const sin = bodies[body * BodyField.Stride + BodyField.Sin];
    ray.fraction = fraction;
    ray.normalX = cos * normalX - sin * normalY;
    ray.normalY = sin * normalX + cos * normalY;
    return true;
  }

  /** Whether a collider holds the ray's start. */
  startsIn(slot: number): boolean {
    this.select(slot);
    return this.test(holdsStart);
  }

  /** Lends the outline the model's vertices for one test. If it kept them, it could keep a WebAssembly memory alive. */
  private test(meets: typeof castRay): boolean {
    const { outline } = this;
    outline.rows = this.model.vertices.rows;
    const result = meets(outline, this.local);
    outline.rows = NO_ROWS;
    return result;
  }

  /** How far rounding may have moved the fraction of the last hit, which was on `slot`. It stays within the fat AABB, which the tree tests. */
  doubtOfHit(slot: number): number {
    const unit = this.model.colliders.rows[slot * ColliderField.Stride + ColliderField.Unit];
    const { dx, dy, normalX, normalY } = this.ray;
    const most = ((SPECULATIVE_DISTANCE / 2) * unit) / Math.sqrt(dx * dx + dy * dy);
    return Math.min(this.local.noise / Math.abs(normalX * dx + normalY * dy), most);
  }

  private isOlder(slot: number, other: number): boolean {
    const { rows } = this.model.colliders;
    const lead = (field: ColliderField): number =>
      rows[slot * ColliderField.Stride + field] - rows[other * ColliderField.Stride + field];
    return (lead(ColliderField.FixtureId) || lead(ColliderField.ChildIndex)) < 0;
  }

  private startsInFixtureOf(slot: number): boolean {
    const fixtureOf = (collider: number): number =>
      this.model.colliders.rows[collider * ColliderField.Stride + ColliderField.Fixture];
    const { point, ray } = this;
    point[BoxField.MinX] = point[BoxField.MaxX] = ray.x;
    point[BoxField.MinY] = point[BoxField.MaxY] = ray.y;
    return this.tree.overlapping(point).some((other) => fixtureOf(other) === fixtureOf(slot) && this.startsIn(other));
  }

  /** Points `outline` at a collider and puts the ray into its frame. Returns its body's slot. */
  private select(slot: number): number {
    const { ray, local, outline } = this;
    const colliders = this.model.colliders.rows;
    const collider = slot * ColliderField.Stride;
    const bodySlot = colliders[collider + ColliderField.Body] | 0;
    const bodies = this.model.bodies.rowsFor(bodySlot);
    const body = bodySlot * BodyField.Stride;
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
    const farthest = Math.abs(ray.x) + Math.abs(ray.y) + Math.abs(ray.dx) + Math.abs(ray.dy);
    local.noise = ROUNDING * (farthest + Math.abs(x) + Math.abs(y) + colliders[collider + ColliderField.OuterRadius]);
    return bodySlot;
  }
}

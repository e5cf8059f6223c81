import { boxesOverlap, BoxField, writeTightBox } from "../../cpu-reference/broad-phase/bounds.ts";
import { timeOfImpact } from "../../cpu-reference/geometry/time-of-impact.ts";
import { NO_COLLIDER, RayCaster } from "../../cpu-reference/queries/cast-rays.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { ONE_SIDED } from "../../model/constants.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { add, cross, dot, length, scale, subtract } from "../../model/math/vec2.ts";
import type { QueryFilter } from "../../model/query-filter.ts";
import type { Fixture } from "../api/bodies.ts";
import type { BodyRegion, FixtureVisitor, Hit, Queries, QueryOptions, RayHits } from "../api/queries.ts";
import type { Aabb, ShapeHit, Transform } from "../geometry/api.ts";
import {
  aabb as checkAabb,
  aabbOf,
  closestOf,
  manifoldOf,
  type Placed,
  placePiece,
  placePieces,
  transform,
} from "../geometry/placed.ts";
import { checkRegion, type Region, regionOfAabb, regionOfPoint, regionOfShape } from "../geometry/region.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { anything, boolean, callback, invalid, reals, vector } from "../input/checks.ts";
import { options } from "../input/options.ts";
import { frozen, frozenVec2, type Vec2, ZERO } from "../input/vec2.ts";
import { scaleShape } from "../shapes/scale.ts";
import { shape as checkShape } from "../shapes/shape-value.ts";
import type { Shape } from "../shapes/shape.ts";
import { materialChecks } from "../stores/option-checks.ts";
import type { Registry } from "./registry.ts";

const queryOptions = options({ filter: materialChecks.filter, sensors: boolean, ignore: anything });
const SEES_ALL: QueryFilter = {
  isFiltered: false,
  category: -1,
  mask: -1,
  group: 0,
  seesSensors: false,
  ignoredBody: -1,
};
const STILL = { position: ZERO, angle: 0, translation: ZERO, turn: 0 };
/** A cast that starts in contact moves further in if it does so by more than this share of its length. */
const INWARD_SHARE = 1e-6;

/** The arguments that end an overlap query. */
type Tail = [options?: QueryOptions] | [visit: FixtureVisitor, options?: QueryOptions];

const rowOf = ({ min, max }: Aabb): Float64Array => Float64Array.of(min.x, min.y, max.x, max.y);

/** The first contact of a piece that moves by `translation` with one that stands, within `limit`. */
function castPiece(
  target: Placed,
  mover: Placed,
  translation: Vec2,
  limit: number,
  unit: number,
): Omit<ShapeHit, "childIndex"> | undefined {
  const isFromBehind =
    target.flags & ONE_SIDED && cross(subtract(target.vertices[1], target.vertices[0]), translation) <= 0;
  const impact = isFromBehind ? undefined : timeOfImpact(target, STILL, mover, { ...STILL, translation }, limit);
  if (!impact) return undefined;
  if (impact.fraction > 0)
    return { fraction: impact.fraction, point: frozen(impact.pointA), normal: frozen(impact.normal) };
  const manifold = manifoldOf(target, mover, unit);
  if (!manifold || dot(manifold.normal, translation) >= -INWARD_SHARE * length(translation)) return undefined;
  return { fraction: 0, point: manifold.points[0].point, normal: manifold.normal };
}

/** A world's queries. Each gathers its results before it calls back, so a callback may change the world. */
export class QueryingWorld implements Queries {
  readonly #registry: Registry;
  readonly #caster: RayCaster;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#caster = new RayCaster(registry.model, registry.tree);
  }

  castRay(from: Vec2, to: Vec2, settings?: QueryOptions): Hit | null {
    const filter = this.#filter("castRay", settings);
    this.#aim(vector(from, "castRay: from"), vector(to, "castRay: to"));
    const collider = this.#caster.castNearest(filter);
    return collider === NO_COLLIDER ? null : this.#rayHit(collider);
  }

  castRayAll(from: Vec2, to: Vec2, settings?: QueryOptions): Hit[] {
    return this.#allHits("castRayAll", from, to, settings);
  }

  castRayEach(from: Vec2, to: Vec2, visit: (hit: Hit) => number, settings?: QueryOptions): void {
    callback(visit, "castRayEach: visit");
    let limit = 1;
    for (const hit of this.#allHits("castRayEach", from, to, settings)) {
      if (hit.fraction > limit) return;
      const answer = hit.fixture.destroyed ? -1 : visit(hit);
      if (answer === 0) return;
      if (answer > 0) limit = Math.min(limit, answer);
    }
  }

  castShape(shape: Shape, at: Transform, translation: Vec2, settings?: QueryOptions): Hit | null {
    const filter = this.#filter("castShape", settings);
    const movers = placePieces(checkShape(shape, "castShape: shape"), transform(at, "castShape: transform"));
    const path = vector(translation, "castShape: translation");
    const { min, max } = aabbOf(movers);
    const swept = aabbOf([{ vertices: [min, max, add(min, path), add(max, path)], radius: 0 }]);
    // A piece can be hit only if its box comes near the line that the middle of the shape's box follows.
    const reach = length(subtract(max, min)) / 2;
    const middle = scale(add(min, max), 0.5);
    let first: Hit | null = null;
    for (const collider of this.#near(swept, filter)) {
      const target = this.#placed(collider);
      const offsets = target.vertices.map((vertex) => cross(path, subtract(vertex, middle)));
      const clearance = (reach + target.radius) * length(path);
      if (offsets.every((offset) => offset > clearance) || offsets.every((offset) => offset < -clearance)) continue;
      for (const mover of movers) {
        const contact = castPiece(target, mover, path, first?.fraction ?? 1, this.#registry.model.unit);
        if (contact && (!first || contact.fraction < first.fraction)) first = this.#hit(collider, contact);
      }
    }
    return first;
  }

  async castRays(rays: ArrayLike<number>, settings?: QueryOptions): Promise<RayHits> {
    const filter = this.#filter("castRays", settings);
    if (reals(rays, "castRays: rays").length % 4 !== 0)
      throw invalid("castRays: rays", rays, "x1, y1, x2 and y2 for each ray");
    const count = rays.length / 4;
    const hits = {
      fractions: new Float32Array(count),
      normals: new Float32Array(2 * count),
      bodyIndices: new Int32Array(count),
    };
    if (count > 0) await this.#registry.backend.castRays(rays, filter, hits, this.#caster);
    return hits;
  }

  queryPoint(point: Vec2, ...tail: Tail): Fixture[] {
    return this.#gather("queryPoint", regionOfPoint(vector(point, "queryPoint: point")), tail);
  }

  queryAabb(aabb: Aabb, ...tail: Tail): Fixture[] {
    return this.#gather("queryAabb", regionOfAabb(checkAabb(aabb, "queryAabb: aabb")), tail);
  }

  queryShape(shape: Shape, at?: Transform, ...tail: Tail): Fixture[] {
    const region = regionOfShape(checkShape(shape, "queryShape: shape"), transform(at, "queryShape: transform"));
    return this.#gather("queryShape", region, tail);
  }

  async findBodies(given: BodyRegion, settings?: QueryOptions): Promise<Uint32Array> {
    const filter = this.#filter("findBodies", settings);
    const region = checkRegion(given, "findBodies: region");
    const { backend } = this.#registry;
    let found;
    if (backend.kind === "cpu")
      found = this.#within(region, filter).map((collider) => this.#field(collider, ColliderField.Body));
    // If a search was dropped, the world has stalled, which the next throws; or has been restored since.
    else while (!found) found = await this.#findOnDevice(backend, region, filter);
    return Uint32Array.from(found)
      .sort()
      .filter((slot, i, all) => slot !== all[i - 1]);
  }

  /** A shape's outlines lie among the world's vertices for as long as it takes to submit the search. */
  #findOnDevice(backend: GpuBackend, region: Region, filter: QueryFilter): Promise<Uint32Array | undefined> {
    const { colliders } = this.#registry.fixtures;
    const pieces = region.shape?.pieces ?? [];
    this.#registry.reserve("findBodies", 0, 0, pieces);
    const firstVertices = pieces.map((piece) => colliders.acquireOutline(piece));
    const found = backend.findBodies(region, firstVertices, filter);
    for (const piece of pieces) colliders.releaseOutline(piece);
    return found;
  }

  #filter(name: string, settings: unknown): QueryFilter {
    this.#registry.assertAlive(name);
    if (settings === undefined) return SEES_ALL;
    const { filter, sensors = false, ignore } = queryOptions(settings, `${name}: options`);
    const ignoredBody = ignore === undefined ? -1 : this.#registry.slotOf(ignore, `${name}: options.ignore`);
    return { ...SEES_ALL, ...filter, isFiltered: filter !== undefined, seesSensors: sensors, ignoredBody };
  }

  /** The colliders that a filter sees and whose own boxes meet `aabb`, in the order of their slots. */
  #near(aabb: Aabb, filter: QueryFilter): number[] {
    const { model, tree } = this.#registry;
    const box = rowOf(aabb);
    const tight = new Float64Array(BoxField.Stride);
    const isNear = (collider: number): boolean => (
      writeTightBox(model, collider, tight),
      boxesOverlap(tight, 0, box, 0)
    );
    return tree
      .overlapping(box)
      .filter((collider) => this.#caster.sees(collider, filter) && isNear(collider))
      .sort((a, b) => a - b);
  }

  /** The colliders that a filter sees and that meet a region, in the order of their slots. */
  #within({ aabb, isPoint, placed }: Region, filter: QueryFilter): number[] {
    const near = this.#near(aabb, filter);
    if (placed) return near.filter((collider) => closestOf([this.#placed(collider)], placed).distance <= 0);
    this.#aim(aabb.min, aabb.min);
    return isPoint ? near.filter((collider) => this.#caster.startsIn(collider)) : near;
  }

  #gather(name: string, region: Region, tail: Tail): Fixture[] {
    const visit = typeof tail[0] === "function" ? tail[0] : undefined;
    const colliders = this.#within(region, this.#filter(name, tail[visit ? 1 : 0]));
    const fixtures = [...new Set(colliders.map((collider) => this.#fixtureOf(collider)))].sort((a, b) => a.id - b.id);
    if (visit) for (const fixture of fixtures) if (!fixture.destroyed && visit(fixture) === false) break;
    return fixtures;
  }

  #aim(from: Vec2, to: Vec2): void {
    const { ray } = this.#caster;
    ray.x = from.x;
    ray.y = from.y;
    ray.dx = to.x - from.x;
    ray.dy = to.y - from.y;
    ray.fraction = 1;
  }

  #allHits(name: string, from: Vec2, to: Vec2, settings: unknown): Hit[] {
    const filter = this.#filter(name, settings);
    const caster = this.#caster;
    const firstHits = new Map<Fixture, Hit>();
    this.#aim(vector(from, `${name}: from`), vector(to, `${name}: to`));
    this.#registry.tree.along(caster.ray, (collider) => {
      if (!caster.sees(collider, filter) || !caster.castAt(collider)) return;
      const hit = this.#rayHit(collider);
      if (hit.fraction < (firstHits.get(hit.fixture)?.fraction ?? Infinity)) firstHits.set(hit.fixture, hit);
      caster.ray.fraction = 1;
    });
    return [...firstHits.values()].sort((a, b) => a.fraction - b.fraction || a.fixture.id - b.fixture.id);
  }

  #rayHit(collider: number): Hit {
    const { x, y, dx, dy, fraction, normalX, normalY } = this.#caster.ray;
    return this.#hit(collider, {
      fraction,
      point: frozenVec2(x + fraction * dx, y + fraction * dy),
      normal: frozenVec2(normalX, normalY),
    });
  }

  #hit(collider: number, { fraction, point, normal }: Omit<ShapeHit, "childIndex">): Hit {
    const fixture = this.#fixtureOf(collider);
    return {
      fixture,
      body: fixture.body,
      childIndex: this.#field(collider, ColliderField.ChildIndex),
      point,
      normal,
      fraction,
    };
  }

  #placed(collider: number): Placed {
    const { fixtures, bodies } = this.#registry;
    const fixture = this.#field(collider, ColliderField.Fixture);
    const piece = fixtures.shapes[fixture]!.pieces[this.#field(collider, ColliderField.ChildIndex)];
    const size = fixtures.get(fixture, FixtureField.Scale);
    return placePiece(
      size === 1 ? piece : scaleShape(piece, size, size),
      bodies.poseOf(this.#field(collider, ColliderField.Body)),
    );
  }

  #fixtureOf(collider: number): Fixture {
    return this.#registry.fixture(this.#field(collider, ColliderField.Fixture));
  }

  #field(collider: number, field: ColliderField): number {
    return this.#registry.fixtures.colliders.get(collider, field);
  }
}

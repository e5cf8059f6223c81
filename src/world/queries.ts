import { timeOfImpact } from "../../cpu-reference/geometry/time-of-impact.ts";
import { NO_COLLIDER, type RayCaster } from "../../cpu-reference/queries/cast-rays.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { MAX_COORDINATE, ONE_SIDED, ONE_WAY_COSINE } from "../../model/constants.ts";
import { add, cross, dot, length, scale, subtract } from "../../model/math/vec2.ts";
import type { QueryFilter } from "../../model/query-filter.ts";
import { halved, shrinkOf } from "../../model/shrink.ts";
import type { Fixture } from "../api/bodies.ts";
import type {
  BodyRegion,
  ClosestPoint,
  FixtureVisitor,
  Hit,
  Overlap,
  Queries,
  QueryOptions,
  RayHits,
} from "../api/queries.ts";
import type { Aabb, ShapeHit, Transform } from "../geometry/api.ts";
import { type Clearance, clearanceOf, differenceOf, withFaces } from "../geometry/clearance.ts";
import {
  aabb as checkAabb,
  aabbOf,
  closestOf,
  manifoldOf,
  type Placed,
  placePieces,
  transform,
} from "../geometry/placed.ts";
import { checkRegion, type Region, regionOfAabb, regionOfPoint, regionOfShape } from "../geometry/region.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { callback, invalid, nonNegative, reals, vector } from "../input/checks.ts";
import { frozen, frozenVec2, type Vec2, ZERO } from "../input/vec2.ts";
import { shape as checkShape } from "../shapes/shape-value.ts";
import type { Shape } from "../shapes/shape.ts";
import type { ColliderSearch, Sight } from "./collider-search.ts";
import type { Registry } from "./registry.ts";

const STILL = { position: ZERO, angle: 0, translation: ZERO, turn: 0 };
/** A cast that starts in contact moves further in if it does so by more than this share of its length. */
const INWARD_SHARE = 1e-6;

/** The arguments that end an overlap query. */
type Tail = [options?: QueryOptions] | [visit: FixtureVisitor, options?: QueryOptions];

const nearer = <T extends Clearance>(a: T, b: T): T => (b.distance < a.distance ? b : a);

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
  readonly #search: ColliderSearch;
  readonly #caster: RayCaster;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#search = registry.search;
    this.#caster = registry.search.caster;
  }

  castRay(from: Vec2, to: Vec2, settings?: QueryOptions): Hit | null {
    const filter = this.#search.sightOf("castRay", settings);
    if (filter.accept)
      return (
        this.#allHits("castRay", from, to, filter).find(({ fixture }) => this.#search.accepts(filter, fixture)) ?? null
      );
    this.#aim(vector(from, "castRay: from"), vector(to, "castRay: to"));
    const collider = this.#caster.castNearest(filter);
    return collider === NO_COLLIDER ? null : this.#rayHit(collider);
  }

  castRayAll(from: Vec2, to: Vec2, settings?: QueryOptions): Hit[] {
    return this.#acceptedHits("castRayAll", from, to, settings);
  }

  castRayEach(from: Vec2, to: Vec2, visit: (hit: Hit) => number, settings?: QueryOptions): void {
    callback(visit, "castRayEach: visit");
    let limit = 1;
    for (const hit of this.#acceptedHits("castRayEach", from, to, settings)) {
      if (hit.fraction > limit) return;
      const answer = hit.fixture.destroyed ? -1 : visit(hit);
      if (answer === 0) return;
      if (answer > 0) limit = Math.min(limit, answer);
    }
  }

  castShape(shape: Shape, at: Transform, translation: Vec2, settings?: QueryOptions): Hit | null {
    const filter = this.#search.sightOf("castShape", settings);
    const movers = placePieces(checkShape(shape, "castShape: shape"), transform(at, "castShape: transform"));
    const path = vector(translation, "castShape: translation");
    const { min, max } = aabbOf(movers);
    const swept = aabbOf([{ vertices: [min, max, add(min, path), add(max, path)], radius: 0 }]);
    // A piece can be hit only if its box comes near the line that the middle of the shape's box follows.
    const reach = length(subtract(max, min)) / 2;
    const middle = scale(add(min, max), 0.5);
    const { unit: metre } = this.#registry.model;
    const unit = halved(metre, shrinkOf(reach, metre));
    let first: Hit | null = null;
    for (const collider of this.#search.near(swept, filter)) {
      const target = this.#search.placed(collider);
      const offsets = target.vertices.map((vertex) => cross(path, subtract(vertex, middle)));
      const clearance = (reach + target.radius) * length(path);
      if (offsets.every((offset) => offset > clearance) || offsets.every((offset) => offset < -clearance)) continue;
      for (const mover of movers) {
        const contact = castPiece(target, mover, path, first?.fraction ?? 1, unit);
        if (!contact || !this.#isSolid(collider, contact.normal, filter)) continue;
        if (!first || contact.fraction < first.fraction) first = this.#hit(collider, contact);
      }
    }
    return first;
  }

  async castRays(rays: ArrayLike<number>, settings?: QueryOptions): Promise<RayHits> {
    const filter = this.#search.withoutCallback(this.#search.sightOf("castRays", settings));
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

  collideShape(shape: Shape, at?: Transform, settings?: QueryOptions): Overlap[] {
    const filter = this.#search.sightOf("collideShape", settings);
    const pieces = placePieces(checkShape(shape, "collideShape: shape"), transform(at, "collideShape: transform"));
    const overlaps = this.#search.near(aabbOf(pieces), filter).flatMap((collider) => {
      const solid = this.#search.placed(collider);
      const { distance, normal } = pieces.map((piece) => clearanceOf(differenceOf(solid, piece), ZERO)).reduce(nearer);
      const isMet = distance < 0 && this.#isSolid(collider, normal, filter);
      return isMet ? [{ ...this.#search.pieceOf(collider), normal: frozen(normal), depth: -distance }] : [];
    });
    return overlaps.sort((a, b) => b.depth - a.depth || a.fixture.id - b.fixture.id || a.childIndex - b.childIndex);
  }

  closestPoint(given: Vec2, maxDistance: number, settings?: QueryOptions): ClosestPoint | null {
    const filter = this.#search.sightOf("closestPoint", settings);
    const point = vector(given, "closestPoint: point");
    const limit = maxDistance === Infinity ? 4 * MAX_COORDINATE : nonNegative(maxDistance, "closestPoint: maxDistance");
    // The search widens, so that its cost follows how near the answer is, and not the limit.
    for (let reach = this.#registry.model.unit / 4; ; reach *= 2) {
      const radius = Math.min(reach, limit);
      const found = this.#search
        .near(aabbOf([{ vertices: [point], radius }]), filter)
        .map((collider) => ({ collider, ...clearanceOf(withFaces(this.#search.placed(collider)), point) }))
        .filter(({ distance }) => distance <= radius);
      if (found.length > 0) {
        const { collider, normal, distance: signed } = found.reduce(nearer);
        const distance = Math.max(signed, 0);
        const nearest = frozen(subtract(point, scale(normal, distance)));
        return { ...this.#search.pieceOf(collider), point: nearest, normal: frozen(normal), distance };
      }
      if (radius === limit) return null;
    }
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
    const filter = this.#search.sightOf("findBodies", settings);
    const region = checkRegion(given, "findBodies: region");
    const { backend } = this.#registry;
    let found;
    if (backend.kind === "cpu")
      found = this.#within(region, filter).map((collider) => this.#search.field(collider, ColliderField.Body));
    // If a search was dropped, the world has stalled, which the next throws; or has been restored since.
    else while (!found) found = await this.#findOnDevice(backend, region, this.#search.withoutCallback(filter));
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

  #isSolid(collider: number, normal: Vec2, { heedsOneWay }: Sight): boolean {
    const direction = heedsOneWay ? this.#search.oneWayOf(collider) : undefined;
    return !direction || dot(direction, normal) >= ONE_WAY_COSINE;
  }

  /** The colliders that a filter sees and that meet a region, in the order of their slots. */
  #within({ aabb, isPoint, placed }: Region, filter: Sight): number[] {
    const near = this.#search.near(aabb, filter);
    if (placed) return near.filter((collider) => closestOf([this.#search.placed(collider)], placed).distance <= 0);
    this.#aim(aabb.min, aabb.min);
    return isPoint ? near.filter((collider) => this.#caster.startsIn(collider)) : near;
  }

  #gather(name: string, region: Region, tail: Tail): Fixture[] {
    const visit = typeof tail[0] === "function" ? tail[0] : undefined;
    const colliders = this.#within(region, this.#search.sightOf(name, tail[visit ? 1 : 0]));
    const fixtures = [...new Set(colliders.map((collider) => this.#search.fixtureOf(collider)))].sort(
      (a, b) => a.id - b.id,
    );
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

  #acceptedHits(name: string, from: Vec2, to: Vec2, settings: unknown): Hit[] {
    const filter = this.#search.sightOf(name, settings);
    return this.#allHits(name, from, to, filter).filter(({ fixture }) => this.#search.accepts(filter, fixture));
  }

  #allHits(name: string, from: Vec2, to: Vec2, filter: QueryFilter): Hit[] {
    const caster = this.#caster;
    const found: { hit: Hit; doubt: number }[] = [];
    this.#aim(vector(from, `${name}: from`), vector(to, `${name}: to`));
    this.#registry.tree.along(caster.ray, (collider) => {
      if (!caster.sees(collider, filter) || !caster.castAt(collider, filter)) return;
      found.push({ hit: this.#rayHit(collider), doubt: caster.doubtOfHit(collider) });
      caster.ray.fraction = 1;
    });
    // Hits that only rounding tells apart share a rank, as in `castNearest`.
    let [rank, latest] = [0, -1];
    const ranked = found
      .sort((a, b) => a.hit.fraction - b.hit.fraction)
      .map(({ hit, doubt }) => {
        if (hit.fraction - doubt > latest) [rank, latest] = [rank + 1, hit.fraction + doubt];
        return { hit, rank };
      })
      .sort((a, b) => a.rank - b.rank || a.hit.fixture.id - b.hit.fixture.id || a.hit.childIndex - b.hit.childIndex);
    const seen = new Set<Fixture>();
    return ranked.flatMap(({ hit }) => (seen.size < seen.add(hit.fixture).size ? hit : []));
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
    const { fixture, body, childIndex } = this.#search.pieceOf(collider);
    return { fixture, body, childIndex, point, normal, fraction };
  }
}

import type { Aabb, ShapeHit, Transform } from "../geometry/api.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Shape } from "../shapes/shape.ts";
import type { Body, Filter, Fixture } from "./bodies.ts";

export interface QueryOptions {
  /** Sees only what a fixture with this filter would collide with. Here `category` defaults to all bits. */
  filter?: Partial<Filter>;
  /** Whether to include sensors. Default false. */
  sensors?: boolean;
  ignore?: Body | readonly Body[];
  /** Sees only the fixtures that this returns true for. It may read the world, and not change it. */
  accept?: (fixture: Fixture) => boolean;
  /** Whether casts and `collideShape` meet a one-way fixture only on its solid side. Default false. */
  oneWay?: boolean;
}

export interface Hit extends ShapeHit {
  readonly fixture: Fixture;
  readonly body: Body;
}

export interface Overlap extends Pick<Hit, "fixture" | "body" | "childIndex"> {
  /** Out of the fixture. A move of `depth` along it parts the two. */
  readonly normal: Vec2;
  readonly depth: number;
}

/** From inside a fixture, the distance is 0 and the point is the one given. */
export interface ClosestPoint extends Omit<Hit, "fraction"> {
  readonly distance: number;
}

/** One entry per ray. A miss has fraction 1, a zero normal and body index -1. */
export interface RayHits {
  readonly fractions: Float32Array;
  /** x and y of each. */
  readonly normals: Float32Array;
  readonly bodyIndices: Int32Array;
}

export type BodyRegion = { point: Vec2 } | { aabb: Aabb } | { shape: Shape; transform?: Transform };

/** Returns false to stop. It may change the world in any way. */
export type FixtureVisitor = (fixture: Fixture) => boolean | void;

/** Queries read the state that getters show, and pass over disabled bodies. Lists are in creation order. */
export interface Queries {
  /** The nearest hit. A shape that holds `from` is missed. */
  castRay(from: Vec2, to: Vec2, options?: QueryOptions): Hit | null;
  /** The first hit on each fixture, nearest first. */
  castRayAll(from: Vec2, to: Vec2, options?: QueryOptions): Hit[];
  /** Visits the hits of `castRayAll`. Return -1 or 1 to go on, 0 to stop, or a fraction to cut the ray there. */
  castRayEach(from: Vec2, to: Vec2, visit: (hit: Hit) => number, options?: QueryOptions): void;
  /** Moves a shape without turning it. What it overlaps at the start is hit, at 0, only if it moves further in. */
  castShape(shape: Shape, transform: Transform, translation: Vec2, options?: QueryOptions): Hit | null;
  /** Casts x1, y1, x2, y2 of each ray. A GPU world does so on the device, at its latest step. */
  castRays(rays: ArrayLike<number>, options?: QueryOptions): Promise<RayHits>;
  /** The indices, ascending, of the bodies that the matching query below finds. A GPU world searches on the device likewise. */
  findBodies(region: BodyRegion, options?: QueryOptions): Promise<Uint32Array>;
  /** One for each convex piece that the shape overlaps, deepest first. */
  collideShape(shape: Shape, transform?: Transform, options?: QueryOptions): Overlap[];
  /** The nearest point of any fixture within `maxDistance`, which may be Infinity. */
  closestPoint(point: Vec2, maxDistance: number, options?: QueryOptions): ClosestPoint | null;

  queryPoint(point: Vec2, options?: QueryOptions): Fixture[];
  queryPoint(point: Vec2, visit: FixtureVisitor, options?: QueryOptions): void;
  /** The fixtures with a convex piece whose bounding box meets `aabb`. */
  queryAabb(aabb: Aabb, options?: QueryOptions): Fixture[];
  queryAabb(aabb: Aabb, visit: FixtureVisitor, options?: QueryOptions): void;
  queryShape(shape: Shape, transform?: Transform, options?: QueryOptions): Fixture[];
  queryShape(shape: Shape, transform: Transform, visit: FixtureVisitor, options?: QueryOptions): void;
}

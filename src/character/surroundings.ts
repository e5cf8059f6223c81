// What is near a character, as obstacles to one point: its origin.

import { Advancement, Outcome } from "../../cpu-reference/geometry/advancement.ts";
import type { Convex } from "../../cpu-reference/geometry/distance.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { ON_DYNAMIC_BODY, ONE_SIDED, ONE_WAY_COSINE, SLOP } from "../../model/constants.ts";
import { add, dot, length, scale, subtract } from "../../model/math/vec2.ts";
import type { Aabb } from "../geometry/api.ts";
import { clearanceOf, differenceOf, type Faced, withFaces } from "../geometry/clearance.ts";
import { aabbOf } from "../geometry/placed.ts";
import type { Vec2 } from "../input/vec2.ts";
import { boundsOf } from "../shapes/outline.ts";
import type { ColliderSearch, Sight } from "../world/collider-search.ts";

/** A character stops this far from what it meets, m. That is near enough for the engine to call it a touch. */
const SKIN = 0.8 * SLOP;
/** What it passes at more than this share of that does not stop it, so the seam between two tiles is not felt. */
const GRAZE_SHARE = 0.9;
/** Distances are worked out to this share of the skin. */
const PRECISION = 1e-5;
const MAX_ADVANCES = 32;

export interface Obstacle {
  readonly collider: number;
  /** The collider itself, and where the character's origin cannot be for it. */
  readonly piece: Faced;
  readonly region: Faced;
  /** The character's piece that this is for. */
  readonly mover: Convex;
  readonly isDynamic: boolean;
  readonly isOneSided: boolean;
  /** For a one-way collider: its direction, and how far it went that way in the last step. */
  readonly oneWay: Vec2 | undefined;
  readonly rise: number;
}

export interface Touch {
  readonly obstacle: Obstacle;
  /** The share of the way that is free. */
  readonly fraction: number;
  readonly normal: Vec2;
  /** Where the character's origin then is. */
  readonly position: Vec2;
}

/** Who is asking. */
export interface Visitor {
  /** Its convex pieces, about its origin. */
  readonly pieces: readonly Convex[];
  readonly sight: Sight;
  readonly space: number;
  /** Whether it lets go of a one-way collider. */
  readonly drops: (collider: number) => boolean;
}

/** How far a point is over the face of a one-way obstacle that is most toward its direction. */
export function heightOver({ region: { vertices, normals, radius }, oneWay }: Obstacle, point: Vec2): number {
  const top = normals.reduce((best, normal, i) => (dot(normal, oneWay!) > dot(normals[best], oneWay!) ? i : best), 0);
  return dot(vertices.length > 1 ? normals[top] : oneWay!, subtract(point, vertices[top])) - radius;
}

export class Surroundings {
  readonly skin: number;
  private readonly bounds: Aabb;
  /** By collider. */
  private readonly known = new Map<number, Obstacle[]>();

  constructor(
    private readonly search: ColliderSearch,
    private readonly visitor: Visitor,
    unit: number,
  ) {
    this.skin = SKIN * unit;
    this.bounds = aabbOf(visitor.pieces);
  }

  /** The diagonal of the character's box. */
  get size(): number {
    return length(subtract(this.bounds.max, this.bounds.min));
  }

  /** All that may be within twice the skin of a straight path, whether solid or not. */
  along(from: Vec2, to = from): Obstacle[] {
    const { min, max } = boundsOf([from, to], 2 * this.skin);
    const aabb = { min: add(min, this.bounds.min), max: add(max, this.bounds.max) };
    return this.search.near(aabb, this.visitor.sight).flatMap((collider) => this.obstaclesOf(collider));
  }

  /** Those of them that are solid to a character at `from`. One that it is passing through makes it pass what is level with that. */
  solidAlong(from: Vec2, to = from): Obstacle[] {
    const near = this.along(from, to).filter((obstacle) => !obstacle.isOneSided || this.isInFront(obstacle, from));
    // A ledge that has risen into the character's feet is still under them.
    const isInside = ({ oneWay, region, rise }: Obstacle): boolean =>
      oneWay !== undefined && clearanceOf(region, from).distance < -rise;
    const isPassing = near.some(isInside);
    return near.filter((obstacle) => {
      if (!obstacle.oneWay) return true;
      if (isInside(obstacle) || this.visitor.drops(obstacle.collider)) return false;
      return !isPassing || heightOver(obstacle, from) >= -obstacle.rise;
    });
  }

  /** The first thing that stops a straight move. */
  cast(from: Vec2, path: Vec2, isWanted?: (obstacle: Obstacle) => boolean): Touch | undefined {
    let first: (Touch & { readonly time: number }) | undefined;
    const obstacles = this.solidAlong(from, add(from, path));
    // In a passage that is too tight for its skin, it goes on with the clearance that it has.
    const clearance = obstacles.reduce(
      (least, obstacle) => (isWall(obstacle) ? Math.min(least, clearanceOf(obstacle.region, from).distance) : least),
      this.skin,
    );
    for (const obstacle of obstacles) {
      const entry =
        isWanted?.(obstacle) === false
          ? undefined
          : this.entryInto(obstacle.region, from, path, Math.max(clearance, this.skin / 64));
      if (!entry || !isSolidTo(obstacle, entry.normal) || (first && first.time <= entry.time)) continue;
      first = { obstacle, ...entry, position: add(from, scale(path, entry.fraction)) };
    }
    return first;
  }

  /**
   * Where a path comes within the grazing distance of a region, or nearer than it starts, if that is less. The distance is
   * convex along the path, so it never closes faster than it does now.
   */
  entryInto(
    region: Faced,
    from: Vec2,
    path: Vec2,
    clearance = this.skin,
  ): { time: number; fraction: number; normal: Vec2 } | undefined {
    const { skin } = this;
    let { distance, normal } = clearanceOf(region, from);
    const limit = Math.min(GRAZE_SHARE * clearance, distance - 2 * PRECISION * skin);
    const advancement = new Advancement();
    advancement.start(1, MAX_ADVANCES);
    advancement.aim(limit, limit + PRECISION * skin, 0);
    for (;;) {
      advancement.gap = distance;
      advancement.closing = -dot(normal, path);
      if (!advancement.advance()) break;
      ({ distance, normal } = clearanceOf(region, add(from, scale(path, advancement.time))));
    }
    const { time, closing, outcome } = advancement;
    if (outcome === Outcome.Missed || closing <= 0) return undefined;
    return { time, fraction: Math.max(0, time - (skin - distance) / closing), normal };
  }

  /** As in the engine, a one-sided segment is solid once the middle is across. */
  private isInFront({ piece: { vertices, normals } }: Obstacle, origin: Vec2): boolean {
    const middle = add(origin, scale(add(this.bounds.min, this.bounds.max), 0.5));
    return dot(normals[0], subtract(middle, vertices[0])) >= 0;
  }

  private obstaclesOf(collider: number): Obstacle[] {
    const { search, known, visitor } = this;
    const space = search.field(collider, ColliderField.Space);
    if (space !== visitor.space && space !== 0 && visitor.space !== 0) return [];
    if (known.has(collider)) return known.get(collider)!;
    const placed = search.placed(collider);
    const oneWay = search.oneWayOf(collider);
    const shared = {
      collider,
      piece: withFaces(placed),
      isDynamic: (search.field(collider, ColliderField.Flags) & ON_DYNAMIC_BODY) !== 0,
      isOneSided: (placed.flags & ONE_SIDED) !== 0,
      oneWay,
      rise: oneWay ? Math.max(0, dot(oneWay, search.bodyVector(collider, BodyField.DeltaX))) : 0,
    };
    known.set(
      collider,
      visitor.pieces.map((mover) => ({ ...shared, mover, region: differenceOf(placed, mover) })),
    );
    return known.get(collider)!;
  }
}

/** Whether it can neither be passed nor pushed. */
export const isWall = ({ oneWay, isDynamic }: Obstacle): boolean => !oneWay && !isDynamic;

export const isSolidTo = ({ oneWay }: Obstacle, normal: Vec2): boolean =>
  !oneWay || dot(oneWay, normal) >= ONE_WAY_COSINE;

/** The point of an obstacle that a touch is at. Between two faces, it is the middle of what they share. */
export function pointOf({ obstacle: { piece, mover }, normal, position }: Touch): Vec2 {
  const tangent = { x: -normal.y, y: normal.x };
  const sideOf = (vertices: readonly Vec2[], sign: number): { height: number; low: number; high: number } => {
    const height = Math.max(...vertices.map((vertex) => sign * dot(normal, vertex)));
    const size = Math.max(...vertices.map((vertex) => length(subtract(vertex, vertices[0]))));
    const spans = vertices
      .filter((vertex) => sign * dot(normal, vertex) >= height - 1e-6 * size)
      .map((vertex) => dot(tangent, vertex));
    return { height, low: Math.min(...spans), high: Math.max(...spans) };
  };
  const [own, other] = [sideOf(piece.vertices, 1), sideOf(mover.vertices, -1)];
  const shift = dot(tangent, position);
  const middle = (Math.max(own.low, other.low + shift) + Math.min(own.high, other.high + shift)) / 2;
  return add(scale(normal, own.height + piece.radius), scale(tangent, Math.max(own.low, Math.min(own.high, middle))));
}

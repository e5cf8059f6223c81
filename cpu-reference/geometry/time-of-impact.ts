import { rotationOf } from "../../model/math/trig.ts";
import { add, dot, length, rotate, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";
import { Advancement, Outcome } from "./advancement.ts";
import { type Closest, closestPoints, type Convex } from "./distance.ts";

/** Shapes nearer than this share of their sizes and paths have met. */
const RELATIVE_TOLERANCE = 1e-9;
/** A fast spin that keeps just missing takes many short advances. After this many, it counts as an impact. */
const MAX_ADVANCES = 10_000;

/** A shape's origin moves in a straight line while the shape turns steadily about it. */
export interface Sweep {
  readonly position: Vec2;
  readonly angle: number;
  readonly translation: Vec2;
  readonly turn: number;
}

export interface Impact extends Closest {
  /** How far through the sweeps the shapes first touch. */
  readonly fraction: number;
}

export function place({ vertices, radius }: Convex, position: Vec2, angle: number): Convex {
  const rotation = rotationOf(angle);
  return { vertices: vertices.map((vertex) => add(position, rotate(rotation, vertex))), radius };
}

/**
 * When two convex shapes first touch. The gap along the normal closes no faster than the approach along it plus each
 * turn times its shape's reach.
 */
export function timeOfImpact(a: Convex, sweepA: Sweep, b: Convex, sweepB: Sweep, limit = 1): Impact | undefined {
  const reachOf = ({ vertices }: Convex): number =>
    vertices.reduce((most, vertex) => Math.max(most, length(vertex)), 0);
  const at = (shape: Convex, { position, angle, translation, turn }: Sweep, fraction: number): Convex =>
    place(shape, add(position, scale(translation, fraction)), angle + fraction * turn);
  const relative = subtract(sweepA.translation, sweepB.translation);
  const turning = Math.abs(sweepA.turn) * reachOf(a) + Math.abs(sweepB.turn) * reachOf(b);
  const tolerance = RELATIVE_TOLERANCE * (length(relative) + reachOf(a) + reachOf(b) + length(sweepA.position));

  const advancement = new Advancement();
  advancement.start(limit, MAX_ADVANCES);
  advancement.aim(tolerance / 2, tolerance, 0);
  let closest: Closest;
  let normal: Vec2 | undefined;
  do {
    closest = closestPoints(at(a, sweepA, advancement.time), at(b, sweepB, advancement.time));
    // Sharp outlines that all but touch give a poor normal, so the last advance's is kept.
    const isSharp = closest.distance + a.radius + b.radius <= tolerance;
    normal = isSharp ? (normal ?? closest.normal) : closest.normal;
    advancement.gap = closest.distance;
    advancement.closing = dot(relative, normal) + turning;
  } while (advancement.advance());
  return advancement.outcome === Outcome.Missed ? undefined : { ...closest, normal, fraction: advancement.time };
}

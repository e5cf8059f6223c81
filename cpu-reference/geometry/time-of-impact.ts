import { rotationOf } from "../../model/math/trig.ts";
import { add, dot, length, rotate, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";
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
 * When two convex shapes first touch, by conservative advancement (Mirtich, 1996). The gap along the
 * normal closes no faster than the approach along it plus each turn times its shape's reach, so it is
 * safe to advance by the gap over that speed.
 */
export function timeOfImpact(a: Convex, sweepA: Sweep, b: Convex, sweepB: Sweep, limit = 1): Impact | undefined {
  const reachOf = ({ vertices }: Convex): number =>
    vertices.reduce((most, vertex) => Math.max(most, length(vertex)), 0);
  const at = (shape: Convex, { position, angle, translation, turn }: Sweep, fraction: number): Convex =>
    place(shape, add(position, scale(translation, fraction)), angle + fraction * turn);
  const relative = subtract(sweepA.translation, sweepB.translation);
  const turning = Math.abs(sweepA.turn) * reachOf(a) + Math.abs(sweepB.turn) * reachOf(b);
  const tolerance = RELATIVE_TOLERANCE * (length(relative) + reachOf(a) + reachOf(b) + length(sweepA.position));

  let normal: Vec2 | undefined;
  for (let fraction = 0, advances = 0; fraction <= limit; advances++) {
    const closest = closestPoints(at(a, sweepA, fraction), at(b, sweepB, fraction));
    // Sharp outlines that all but touch give a poor normal, so the last advance's is kept.
    const isSharp = closest.distance + a.radius + b.radius <= tolerance;
    normal = isSharp ? (normal ?? closest.normal) : closest.normal;
    if (closest.distance <= tolerance || advances === MAX_ADVANCES) return { ...closest, normal, fraction };
    const closing = dot(relative, normal) + turning;
    if (closing <= 0) break;
    fraction += (closest.distance - tolerance / 2) / closing;
  }
  return undefined;
}

import { COINCIDENT_DISTANCE } from "../../cpu-reference/constants.ts";
import { cross, dot, length, subtract } from "../../cpu-reference/math/vec2.ts";
import type { Vec2 } from "../vec2.ts";

export function coincide(a: Vec2, b: Vec2): boolean {
  return length(subtract(a, b)) <= COINCIDENT_DISTANCE;
}

/** Drops each point of a closed outline that repeats the one before it. */
export function withoutRepeats(points: readonly Vec2[]): Vec2[] {
  const kept: Vec2[] = [];
  for (const point of points) if (kept.length === 0 || !coincide(point, kept[kept.length - 1])) kept.push(point);
  while (kept.length > 1 && coincide(kept[0], kept[kept.length - 1])) kept.pop();
  return kept;
}

/** Whether `point` lies on the way from `before` to `after`, to within rounding. */
function isOnTheWay(before: Vec2, point: Vec2, after: Vec2): boolean {
  const incoming = subtract(point, before);
  const outgoing = subtract(after, point);
  return Math.abs(cross(incoming, outgoing)) <= 1e-9 * dot(incoming, outgoing);
}

/** The corners of a closed outline: its points, less those that repeat or lie along an edge. */
export function cornersOf(points: readonly Vec2[]): Vec2[] {
  const distinct = withoutRepeats(points);
  const count = distinct.length;
  return distinct.filter(
    (point, i) => !isOnTheWay(distinct[(i + count - 1) % count], point, distinct[(i + 1) % count]),
  );
}

/** Positive for an anticlockwise outline. */
export function signedArea(points: readonly Vec2[]): number {
  let twice = 0;
  for (let i = 2; i < points.length; i++)
    twice += cross(subtract(points[i - 1], points[0]), subtract(points[i], points[0]));
  return twice / 2;
}

/** How far the points reach from the line through the first and the one furthest from it, m. */
export function thicknessOf(points: readonly Vec2[]): number {
  const offsets = points.map((point) => subtract(point, points[0]));
  const longest = offsets.reduce((best, offset) => (dot(offset, offset) > dot(best, best) ? offset : best));
  return offsets.reduce((most, offset) => Math.max(most, Math.abs(cross(longest, offset)) / length(longest)), 0);
}

/** A corner that lies outside one of an anticlockwise outline's edges. A convex outline has none. */
export function findStrayCorner(corners: readonly Vec2[]): Vec2 | undefined {
  const count = corners.length;
  const isOutside = (edge: number, point: Vec2): boolean =>
    cross(subtract(corners[(edge + 1) % count], corners[edge]), subtract(point, corners[edge])) < 0;
  const dent = corners.find((_, i) => isOutside((i + count - 1) % count, corners[(i + 1) % count]));
  // A star turns left at every corner, and still is not convex.
  return dent ?? corners.find((corner) => corners.some((_, edge) => isOutside(edge, corner)));
}

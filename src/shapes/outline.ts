import { COINCIDENT_DISTANCE } from "../../model/constants.ts";
import { cross, dot, length, subtract } from "../../model/math/vec2.ts";
import { type Check, listOf, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import type { Vec2 } from "../input/vec2.ts";

/** The most points in one shape. */
export const MAX_POINTS = 100_000;

export function limitPoints(name: string, count: number): void {
  if (count <= MAX_POINTS) return;
  throw new ScreeError(
    "limit-exceeded",
    `${name}: the shape would have ${count} points. Keep it to ${MAX_POINTS}, or split it.`,
  );
}

export const pointList: Check<Vec2[]> = (value, name) => {
  if (Array.isArray(value)) limitPoints(name, value.length);
  return listOf(vector)(value, name);
};

export function coincide(a: Vec2, b: Vec2): boolean {
  return length(subtract(a, b)) <= COINCIDENT_DISTANCE;
}

/** Drops each point of a line that repeats the one before it. */
export function withoutNeighbouringRepeats(points: readonly Vec2[]): Vec2[] {
  const kept: Vec2[] = [];
  for (const point of points) if (kept.length === 0 || !coincide(point, kept[kept.length - 1])) kept.push(point);
  return kept;
}

/** The same for a closed outline, whose last point comes before its first. */
export function withoutRepeats(points: readonly Vec2[]): Vec2[] {
  const kept = withoutNeighbouringRepeats(points);
  while (kept.length > 1 && coincide(kept[0], kept[kept.length - 1])) kept.pop();
  return kept;
}

/** Whether `point` lies on the way from `before` to `after`, to within rounding. */
function isOnTheWay(before: Vec2, point: Vec2, after: Vec2): boolean {
  const incoming = subtract(point, before);
  const outgoing = subtract(after, point);
  return Math.abs(cross(incoming, outgoing)) <= 1e-9 * dot(incoming, outgoing);
}

/** Whether the way through three points turns clockwise or straight back: a dent in an anticlockwise outline. */
export function turnsRight(before: Vec2, point: Vec2, after: Vec2): boolean {
  return cross(subtract(point, before), subtract(after, point)) <= 0 && !isOnTheWay(before, point, after);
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

/** The lowest and highest corner of the box around some points, grown by `radius`. */
export function boundsOf(points: readonly Vec2[], radius: number): { min: Vec2; max: Vec2 } {
  const min = { x: Infinity, y: Infinity };
  const max = { x: -Infinity, y: -Infinity };
  for (const { x, y } of points) {
    min.x = Math.min(min.x, x - radius);
    min.y = Math.min(min.y, y - radius);
    max.x = Math.max(max.x, x + radius);
    max.y = Math.max(max.y, y + radius);
  }
  return { min, max };
}

/** The corners of the convex hull of some points, anticlockwise: Andrew's monotone chain. */
export function hullOf(points: readonly Vec2[]): Vec2[] {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  const half = (ordered: readonly Vec2[]): Vec2[] => {
    const kept: Vec2[] = [];
    for (const point of ordered) {
      while (kept.length > 1 && cross(subtract(kept.at(-1)!, kept.at(-2)!), subtract(point, kept.at(-1)!)) <= 0)
        kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}

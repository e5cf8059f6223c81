import { angleOf, rotationOf } from "../../model/math/trig.ts";
import { add, cross, dot, length, rotate, scale, subtract, unrotate } from "../../model/math/vec2.ts";
import type { Vec2 } from "../input/vec2.ts";

/** A cubic follows this much of a circle to within 5 millionths of its radius, rad. */
const MAX_SWEEP = Math.PI / 4;

/**
 * An SVG arc as Bézier curves, each by its control points, after the SVG specification's notes on
 * implementing arcs. It uses the engine's own sines, so that a path is the same in every JavaScript engine.
 */
export function arcCurves(from: Vec2, [radiusX, radiusY, degrees, isLarge, isPositive, x, y]: number[]): Vec2[][] {
  const to = { x, y };
  const tilt = rotationOf((degrees * Math.PI) / 180);
  // In the frame where the ellipse is a circle of radius 1 or more, about the middle of the chord.
  const tilted = unrotate(tilt, scale(subtract(from, to), 0.5));
  const start = { x: tilted.x / Math.abs(radiusX), y: tilted.y / Math.abs(radiusY) };
  const half = length(start);
  if (!(half > 0 && half < Infinity)) return [[from, to]];
  const rise = (isLarge === isPositive ? -1 : 1) * Math.sqrt(Math.max(0, 1 / (half * half) - 1));
  const center = { x: rise * start.y, y: -rise * start.x };
  const [first, last] = [start, scale(start, -1)].map((end) => subtract(end, center));
  const between = Math.abs(angleOf(dot(first, last), cross(first, last)));
  const sweep = (isPositive ? 1 : -1) * (isLarge ? 2 * Math.PI - between : between);

  const count = Math.ceil(Math.abs(sweep) / MAX_SWEEP) || 1;
  const quarter = rotationOf(sweep / count / 4);
  const handle = ((4 / 3) * quarter.y) / quarter.x;
  const middle = scale(add(from, to), 0.5);
  /** The point at the end of `i` curves, moved along its tangent by `ahead` radii. */
  const pointAt = (i: number, ahead: number): Vec2 => {
    const point = add(center, rotate({ x: 1, y: ahead }, rotate(rotationOf((i * sweep) / count), first)));
    return add(middle, rotate(tilt, { x: point.x * Math.abs(radiusX), y: point.y * Math.abs(radiusY) }));
  };
  return Array.from({ length: count }, (_, i) => [
    i === 0 ? from : pointAt(i, 0),
    pointAt(i, handle),
    pointAt(i + 1, -handle),
    i + 1 === count ? to : pointAt(i + 1, 0),
  ]);
}

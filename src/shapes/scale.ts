import { MAX_MAGNITUDE, MAX_VERTICES } from "../../model/constants.ts";
import { rotationOf } from "../../model/math/trig.ts";
import { add, cross, length, normalize, scale } from "../../model/math/vec2.ts";
import { extent, MIN_EXTENT } from "../input/checks.ts";
import type { Vec2 } from "../input/vec2.ts";
import { cornersOf, hullOf, pointList } from "./outline.ts";
import { ShapeValue } from "./shape-value.ts";

/** A stretched circle is an ellipse, which a polygon of this many sides stands in for. */
const ELLIPSE_SIDES = 32;
/** Its corners lie this far out, which gives it the circle's area: √(θ / sin θ) for θ = 2π / sides. */
const ELLIPSE_REACH = 1.003222;

/** In two pieces if it has too many corners for one. It has fewer than twice that many. */
function convexPolygon(vertices: Vec2[]): ShapeValue {
  if (vertices.length <= MAX_VERTICES) return ShapeValue.convex(vertices, 0);
  const half = vertices.length >> 1;
  const halves = [vertices.slice(0, half + 1), [...vertices.slice(half), vertices[0]]];
  return new ShapeValue({ type: "polygon", vertices, radius: 0, children: halves.map(convexPolygon) });
}

/** The corners of a polygon that stands in for a convex shape with a radius. */
export function roundedOutlineOf({ vertices, radius }: ShapeValue): Vec2[] {
  const rim = Array.from({ length: ELLIPSE_SIDES }, (_, i) =>
    scale(rotationOf((2 * Math.PI * i) / ELLIPSE_SIDES), ELLIPSE_REACH * radius),
  );
  return hullOf(vertices.flatMap((vertex) => rim.map((offset) => add(vertex, offset))));
}

/** A shape that is turned or mirrored by `turn`, and then moved by `offset`. */
export function moveShape(shape: ShapeValue, turn: (point: Vec2) => Vec2, offset: Vec2): ShapeValue {
  const isMirrored = cross(turn({ x: 1, y: 0 }), turn({ x: 0, y: 1 })) < 0;
  const turnAll = (points: readonly Vec2[]): Vec2[] => (isMirrored ? points.toReversed() : points).map(turn);
  const moveAll = (points: readonly Vec2[]): Vec2[] => turnAll(points).map((point) => add(point, offset));
  return new ShapeValue({
    type: shape.type,
    vertices: moveAll(shape.vertices),
    holes: shape.holes.map(moveAll),
    radius: shape.radius,
    children: shape.children.map((child) => moveShape(child, turn, offset)),
    link: shape.link && { ...shape.link, ghosts: turnAll(shape.ghosts) },
  });
}

/** The factors by which a shape can be scaled evenly, and stay within the limits on size. */
export function scaleRangeOf({ pieces }: ShapeValue): [least: number, most: number] {
  let [least, most] = [1 / MAX_MAGNITUDE, MAX_MAGNITUDE];
  for (const { size, centroid } of pieces) {
    least = Math.max(least, MIN_EXTENT / size);
    most = Math.min(most, MAX_MAGNITUDE / (2 * size + length(centroid)));
  }
  return [Math.min(least, 1), Math.max(most, 1)];
}

/** A shape scaled about its body's origin. A negative factor mirrors it. */
export function scaleShape(shape: ShapeValue, x: number, y: number): ShapeValue {
  const stretch = (point: Vec2): Vec2 => ({ x: x * point.x, y: y * point.y });
  // A mirror image winds the other way, and a chain's solid side changes hands.
  const ordered = (points: Vec2[]): Vec2[] => (x * y < 0 ? points.reverse() : points);
  const stretchAll = (points: readonly Vec2[]): Vec2[] =>
    ordered(pointList(points.map(stretch), "scale: the scaled points"));
  const radius = shape.radius * Math.sqrt(Math.abs(x * y));

  if (shape.children.length > 0) {
    const children = shape.children.flatMap((child) => scaleShape(child, x, y).pieces);
    return new ShapeValue({
      type: shape.type,
      vertices: stretchAll(shape.vertices),
      holes: shape.holes.map(stretchAll),
      radius,
      children,
    });
  }
  extent(2 * shape.size * Math.min(Math.abs(x), Math.abs(y)), "scale: a shape's new size");
  if (shape.radius > 0 && Math.abs(x) !== Math.abs(y)) {
    return convexPolygon(cornersOf(stretchAll(roundedOutlineOf(shape))));
  }
  const link = shape.link && { ...shape.link, ghosts: ordered(shape.ghosts.map((ghost) => normalize(stretch(ghost)))) };
  return ShapeValue.convex(stretchAll(shape.vertices), radius, link);
}

import { COINCIDENT_DISTANCE, MAX_VERTICES } from "../../cpu-reference/constants.ts";
import { rotationOf } from "../../cpu-reference/math/trig.ts";
import { add, rotate } from "../../cpu-reference/math/vec2.ts";
import { ScreeError } from "../error.ts";
import { between, listOf, MAX_MAGNITUDE, nonNegative, real, vector } from "../input/checks.ts";
import { options } from "../input/options.ts";
import { type Vec2, ZERO } from "../vec2.ts";
import { ConvexShape } from "./convex-shape.ts";
import { coincide, cornersOf, findStrayCorner, signedArea, thicknessOf, withoutRepeats } from "./outline.ts";
import type { Shape } from "./shape.ts";

export interface BoxOptions {
  center?: Vec2;
  /** rad. */
  angle?: number;
  /** Rounds the corners. The box keeps its width and height. */
  radius?: number;
}

export interface PolygonOptions {
  /** Grows the outline by this much all round, which rounds its corners. */
  radius?: number;
}

const extent = between(1e-5, MAX_MAGNITUDE);
const boxOptions = options({ center: vector, angle: real, radius: nonNegative });
const polygonOptions = options({ radius: nonNegative });

export function circle(radius: number, center: Vec2 = ZERO): Shape {
  return new ConvexShape([vector(center, "circle: center")], extent(radius, "circle: radius"));
}

/** A rectangle of the given full width and height. */
export function box(width: number, height: number, settings?: BoxOptions): Shape {
  const halfWidth = extent(width, "box: width") / 2;
  const halfHeight = extent(height, "box: height") / 2;
  const { center = ZERO, angle = 0, radius = 0 } = boxOptions(settings, "box: options");
  between(0, Math.min(halfWidth, halfHeight))(radius, "box: options.radius");
  const x = halfWidth - radius;
  const y = halfHeight - radius;
  const rotation = rotationOf(angle);
  const corners = [
    { x: -x, y: -y },
    { x, y: -y },
    { x, y },
    { x: -x, y },
  ];
  // Rounded all the way, it has only the two vertices of a capsule or the one of a circle.
  return new ConvexShape(withoutRepeats(corners.map((corner) => add(center, rotate(rotation, corner)))), radius);
}

/** Everything within `radius` of the line from `a` to `b`. */
export function capsule(a: Vec2, b: Vec2, radius: number): Shape {
  const ends = withoutRepeats([vector(a, "capsule: a"), vector(b, "capsule: b")]);
  return new ConvexShape(ends, extent(radius, "capsule: radius"));
}

/** A line that is solid from both sides. It has no area, and so no mass. */
export function segment(a: Vec2, b: Vec2): Shape {
  const ends = [vector(a, "segment: a"), vector(b, "segment: b")];
  if (coincide(ends[0], ends[1])) {
    throw new ScreeError("invalid-shape", `segment: a and b are both (${a.x}, ${a.y}). Give two different points.`);
  }
  return new ConvexShape(ends, 0);
}

/** A convex outline, in either winding. Repeated points and points along an edge are dropped. */
export function polygon(points: readonly Vec2[], settings?: PolygonOptions): Shape {
  const corners = cornersOf(listOf(vector)(points, "polygon: points"));
  const { radius = 0 } = polygonOptions(settings, "polygon: options");
  if (corners.length < 3 || thicknessOf(corners) <= COINCIDENT_DISTANCE) {
    throw new ScreeError(
      "invalid-shape",
      `polygon: the ${points.length} points enclose no area. Give three or more that are not on one line, or use segment.`,
    );
  }
  if (corners.length > MAX_VERTICES) {
    throw new ScreeError(
      "limit-exceeded",
      `polygon: points has ${corners.length} corners. Give at most ${MAX_VERTICES}, or split it among several fixtures.`,
    );
  }
  if (signedArea(corners) < 0) corners.reverse();
  const stray = findStrayCorner(corners);
  if (stray) {
    throw new ScreeError(
      "invalid-shape",
      `polygon: the outline is not convex at (${stray.x}, ${stray.y}). Give each convex piece a fixture of its own.`,
    );
  }
  return new ConvexShape(corners, radius);
}

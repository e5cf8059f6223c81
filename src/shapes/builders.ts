import { rotationOf } from "../../model/math/trig.ts";
import { add, rotate } from "../../model/math/vec2.ts";
import { between, extent, nonNegative, real, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { options } from "../input/options.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import { coincide, withoutRepeats } from "./outline.ts";
import { ShapeValue } from "./shape-value.ts";
import type { Shape } from "./shape.ts";

export interface BoxOptions {
  center?: Vec2;
  /** rad. */
  angle?: number;
  /** Rounds the corners. The box keeps its width and height. */
  radius?: number;
}

const boxOptions = options({ center: vector, angle: real, radius: nonNegative });

export function circle(radius: number, center: Vec2 = ZERO): Shape {
  return ShapeValue.convex([vector(center, "circle: center")], extent(radius, "circle: radius"));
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
  return ShapeValue.convex(withoutRepeats(corners.map((corner) => add(center, rotate(rotation, corner)))), radius);
}

/** Everything within `radius` of the line from `a` to `b`. */
export function capsule(a: Vec2, b: Vec2, radius: number): Shape {
  const ends = withoutRepeats([vector(a, "capsule: a"), vector(b, "capsule: b")]);
  return ShapeValue.convex(ends, extent(radius, "capsule: radius"));
}

/** A line that is solid from both sides. It has no area, and so no mass. */
export function segment(a: Vec2, b: Vec2): Shape {
  const ends = [vector(a, "segment: a"), vector(b, "segment: b")];
  if (coincide(ends[0], ends[1])) {
    throw new ScreeError("invalid-shape", `segment: a and b are both (${a.x}, ${a.y}). Give two different points.`);
  }
  return ShapeValue.convex(ends, 0);
}

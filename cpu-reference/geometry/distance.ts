import { add, cross, dot, length, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";

/** A convex outline, grown by a radius. */
export interface Convex {
  readonly vertices: readonly Vec2[];
  readonly radius: number;
}

export interface Closest {
  /** Between the surfaces. It is negative where only the rounding overlaps, and at most 0 where more does. */
  readonly distance: number;
  readonly pointA: Vec2;
  readonly pointB: Vec2;
  /** From A to B. Zero where the outlines themselves meet. */
  readonly normal: Vec2;
}

/** A point of B − A, and the vertices that it comes from. */
interface Difference {
  readonly a: Vec2;
  readonly b: Vec2;
  readonly point: Vec2;
}

function furthestAlong(vertices: readonly Vec2[], direction: Vec2): Vec2 {
  let best = vertices[0];
  for (const vertex of vertices) if (dot(subtract(vertex, best), direction) > 0) best = vertex;
  return best;
}

const mix = (from: Vec2, to: Vec2, share: number): Vec2 => add(from, scale(subtract(to, from), share));

/** The point of an edge of B − A that is nearest to the origin. */
function nearestOn(from: Difference, to: Difference): Difference {
  const edge = subtract(to.point, from.point);
  const share = Math.max(0, Math.min(1, -dot(from.point, edge) / dot(edge, edge) || 0));
  return { a: mix(from.a, to.a, share), b: mix(from.b, to.b, share), point: mix(from.point, to.point, share) };
}

/**
 * The closest points of two convex shapes, by the method of Gilbert, Johnson and Keerthi (1988). It
 * keeps an edge between two points of B − A, and swaps one end for the point furthest toward the
 * origin until that brings the edge no nearer.
 */
export function closestPoints(a: Convex, b: Convex): Closest {
  const toward = (direction: Vec2): Difference => {
    const onA = furthestAlong(a.vertices, scale(direction, -1));
    const onB = furthestAlong(b.vertices, direction);
    return { a: onA, b: onB, point: subtract(onB, onA) };
  };
  let from = toward(subtract(a.vertices[0], b.vertices[0]));
  let to = from;
  let nearest = from;
  for (;;) {
    const next = toward(scale(nearest.point, -1));
    const weights = [cross(to.point, next.point), cross(next.point, from.point), cross(from.point, to.point)];
    if (weights.every((weight) => weight > 0) || weights.every((weight) => weight < 0)) {
      // The triangle holds the origin, and the same weights give a point of both outlines.
      const shared = mix(
        mix(from.a, to.a, weights[1] / (weights[0] + weights[1])),
        next.a,
        weights[2] / (weights[0] + weights[1] + weights[2]),
      );
      nearest = { a: shared, b: shared, point: { x: 0, y: 0 } };
      break;
    }
    const viaFrom = nearestOn(from, next);
    const viaTo = nearestOn(to, next);
    const keepsFrom = length(viaFrom.point) <= length(viaTo.point);
    const better = keepsFrom ? viaFrom : viaTo;
    if (!(length(better.point) < length(nearest.point))) break;
    [from, to, nearest] = [keepsFrom ? from : to, next, better];
  }

  // What is left of an exact touch is rounding error, and has no direction.
  const gap = length(nearest.point) > 1e-14 * (length(from.point) + length(to.point)) ? length(nearest.point) : 0;
  const normal = scale(nearest.point, gap > 0 ? 1 / gap : 0);
  return {
    distance: gap - a.radius - b.radius,
    pointA: add(nearest.a, scale(normal, a.radius)),
    pointB: subtract(nearest.b, scale(normal, b.radius)),
    normal,
  };
}

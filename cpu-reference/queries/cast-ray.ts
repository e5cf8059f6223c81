import { VertexField } from "../../model/collider-columns.ts";
import { ONE_SIDED } from "../../model/constants.ts";

/** A convex outline as rows of `VertexField`, grown by a radius. */
export class Outline {
  rows: Float64Array = new Float64Array(0);
  /** Where its rows start and end. */
  start = 0;
  end = 0;
  radius = 0;
  /** A collider's flags. */
  flags = 0;
}

/** A ray in an outline's frame, and its nearest hit so far. */
export class Ray {
  x = 0;
  y = 0;
  /** From its start to its end. */
  dx = 0;
  dy = 0;
  /** Only hits up to this share of the way count. A hit lowers it. */
  fraction = 1;
  normalX = 0;
  normalY = 0;
}

/** Whether an outline holds the start of a ray. Its surface counts as inside; a segment holds nothing. */
export function holdsStart({ rows, start, end, radius }: Outline, { x, y }: Ray): boolean {
  let isInside = end - start > 2 * VertexField.Stride;
  for (let from = end - VertexField.Stride, to = start; to < end; from = to, to += VertexField.Stride) {
    const px = x - rows[from + VertexField.X];
    const py = y - rows[from + VertexField.Y];
    if (rows[from + VertexField.NormalX] * px + rows[from + VertexField.NormalY] * py > 0) isInside = false;
    if (radius === 0) continue;
    const ex = rows[to + VertexField.X] - rows[from + VertexField.X];
    const ey = rows[to + VertexField.Y] - rows[from + VertexField.Y];
    const along = from === to ? 0 : Math.max(0, Math.min(1, (ex * px + ey * py) / (ex * ex + ey * ey)));
    if ((px - along * ex) * (px - along * ex) + (py - along * ey) * (py - along * ey) <= radius * radius) return true;
  }
  return isInside;
}

/** Casts a ray at an outline's edges, moved out by the radius, and at its rounded corners. It misses from inside. */
export function castRay(outline: Outline, ray: Ray): boolean {
  const { rows, start, end, radius } = outline;
  const { x, y, dx, dy } = ray;
  if (radius > 0 && holdsStart(outline, ray)) return false;
  let isHit = false;
  for (let from = end - VertexField.Stride, to = start; to < end; from = to, to += VertexField.Stride) {
    const px = rows[from + VertexField.X] - x;
    const py = rows[from + VertexField.Y] - y;
    // How far the vertex lies to the left of the ray, times the ray's length.
    const side = dx * py - dy * px;
    if (radius > 0) {
      const lengthSquared = dx * dx + dy * dy;
      const reach = radius * radius * lengthSquared - side * side;
      const fraction = reach >= 0 ? (dx * px + dy * py - Math.sqrt(reach)) / lengthSquared : -1;
      if (fraction >= 0 && fraction <= ray.fraction) {
        ray.fraction = fraction;
        ray.normalX = (fraction * dx - px) / radius;
        ray.normalY = (fraction * dy - py) / radius;
        isHit = true;
      }
    }

    const normalX = rows[from + VertexField.NormalX];
    const normalY = rows[from + VertexField.NormalY];
    const approach = -(normalX * dx + normalY * dy);
    const height = -(normalX * px + normalY * py) - radius;
    if (from === to || approach <= 0 || height <= 0 || height / approach > ray.fraction) continue;
    if (outline.flags & ONE_SIDED && from !== start) continue;
    // Edges that share a vertex work out its side alike, so no ray slips between them.
    const offset = radius * (dx * normalY - dy * normalX);
    const otherSide = dx * (rows[to + VertexField.Y] - y) - dy * (rows[to + VertexField.X] - x);
    if (side + offset < 0 || otherSide + offset > 0) continue;
    ray.fraction = height / approach;
    ray.normalX = normalX;
    ray.normalY = normalY;
    isHit = true;
  }
  return isHit;
}

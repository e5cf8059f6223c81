import { VertexField } from "../../model/collider-columns.ts";
import { ONE_SIDED } from "../../model/constants.ts";

/** A ray glances along an edge if the cosine between it and the edge's normal is below this. WGSL has the same. */
const GLANCING = 1 / 64;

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
  /** How far rounding may have moved it from the outline, m. It hits a corner that it passes so closely. */
  noise = 0;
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
  if (outline.radius > 0 && holdsStart(outline, ray)) return false;
  const hitsEdge = castAtEdges(outline, ray);
  return (outline.radius > 0 && castAtCorners(outline, ray)) || hitsEdge;
}

function castAtCorners({ rows, start, end, radius }: Outline, ray: Ray): boolean {
  const { x, y, dx, dy } = ray;
  const lengthSquared = dx * dx + dy * dy;
  let isHit = false;
  for (let vertex = start; vertex < end; vertex += VertexField.Stride) {
    const px = rows[vertex + VertexField.X] - x;
    const py = rows[vertex + VertexField.Y] - y;
    const side = dx * py - dy * px;
    const reach = radius * radius * lengthSquared - side * side;
    const fraction = reach >= 0 ? (dx * px + dy * py - Math.sqrt(reach)) / lengthSquared : -1;
    if (!(fraction >= 0 && fraction <= ray.fraction)) continue;
    ray.fraction = fraction;
    ray.normalX = (fraction * dx - px) / radius;
    ray.normalY = (fraction * dy - py) / radius;
    isHit = true;
  }
  return isHit;
}

/** A ray crosses one edge that faces it, or two at a vertex. Then the later counts, unless the ray glances along it. */
function castAtEdges({ rows, start, end, radius, flags }: Outline, ray: Ray): boolean {
  const { x, y, dx, dy } = ray;
  const lengthSquared = dx * dx + dy * dy;
  const length = Math.sqrt(lengthSquared);
  const limit = ray.fraction;
  const slack = ray.noise * length;
  let leastApproach = 0;
  let isHit = false;
  for (let from = end - VertexField.Stride, to = start; to < end; from = to, to += VertexField.Stride) {
    const px = rows[from + VertexField.X] - x;
    const py = rows[from + VertexField.Y] - y;
    const normalX = rows[from + VertexField.NormalX];
    const normalY = rows[from + VertexField.NormalY];
    const approach = -(normalX * dx + normalY * dy);
    const height = -(normalX * px + normalY * py) - radius;
    if (from === to || approach <= 0 || approach < leastApproach || height <= 0) continue;
    if (flags & ONE_SIDED && from !== start) continue;
    const qx = rows[to + VertexField.X] - x;
    const qy = rows[to + VertexField.Y] - y;
    // How far each end lies to the left of the ray, times the ray's length. Edges that share a vertex work out its
    // side alike, so no ray slips between them.
    const offset = radius * (dx * normalY - dy * normalX);
    if (dx * py - dy * px + offset < -slack || dx * qy - dy * qx + offset > slack) continue;
    let fraction = height / approach;
    if (approach < GLANCING * length) {
      // That quotient may be all rounding, so the hit is kept between the edge's ends.
      const first = (dx * px + dy * py - radius * approach) / lengthSquared;
      const second = (dx * qx + dy * qy - radius * approach) / lengthSquared;
      fraction = Math.max(Math.min(first, second), Math.min(fraction, Math.max(first, second)));
    }
    if (fraction < 0 || fraction > limit) continue;
    leastApproach = Math.min(approach, GLANCING * length);
    ray.fraction = fraction;
    ray.normalX = normalX;
    ray.normalY = normalY;
    isHit = true;
  }
  return isHit;
}

import { add, cross, dot, scale, subtract } from "../../cpu-reference/math/vec2.ts";
import type { Vec2 } from "../vec2.ts";

interface Edge {
  readonly from: Vec2;
  readonly to: Vec2;
  readonly minX: number;
  readonly maxX: number;
}

/** A point that two edges share, if there is one. */
function meeting(first: Edge, second: Edge): Vec2 | undefined {
  const along = subtract(first.to, first.from);
  const across = subtract(second.to, second.from);
  const offset = subtract(second.from, first.from);
  const slant = cross(along, across);
  if (slant !== 0) {
    const [s, t] = [cross(offset, across) / slant, cross(offset, along) / slant];
    return s >= 0 && s <= 1 && t >= 0 && t <= 1 ? add(first.from, scale(along, s)) : undefined;
  }
  if (cross(offset, along) !== 0) return undefined;
  const isOn = ({ from, to }: Edge, point: Vec2): boolean => dot(subtract(from, point), subtract(to, point)) <= 0;
  return (
    [second.from, second.to].find((end) => isOn(first, end)) ?? (isOn(second, first.from) ? first.from : undefined)
  );
}

/** A point at which closed outlines cross or touch themselves or each other. It sweeps the edges from left to right. */
export function findCrossing(rings: readonly (readonly Vec2[])[]): Vec2 | undefined {
  const edges = rings.flatMap((ring) =>
    ring.map((from, i): Edge => {
      const to = ring[(i + 1) % ring.length];
      return { from, to, minX: Math.min(from.x, to.x), maxX: Math.max(from.x, to.x) };
    }),
  );
  edges.sort((a, b) => a.minX - b.minX);
  for (const [i, edge] of edges.entries()) {
    for (let j = i + 1; j < edges.length && edges[j].minX <= edge.maxX; j++) {
      const other = edges[j];
      // Neighbours share the very object of their common vertex.
      if (edge.to === other.from || edge.from === other.to) continue;
      const lowest = Math.max(Math.min(edge.from.y, edge.to.y), Math.min(other.from.y, other.to.y));
      if (lowest > Math.min(Math.max(edge.from.y, edge.to.y), Math.max(other.from.y, other.to.y))) continue;
      const point = meeting(edge, other);
      if (point) return point;
    }
  }
  return undefined;
}

/** Whether a closed outline holds a point, by the number of its edges to the point's right. */
export function encloses(ring: readonly Vec2[], point: Vec2): boolean {
  let isInside = false;
  for (const [i, from] of ring.entries()) {
    const to = ring[(i + 1) % ring.length];
    const rises = to.y > point.y;
    if (from.y > point.y !== rises && cross(subtract(to, from), subtract(point, from)) > 0 === rises)
      isInside = !isInside;
  }
  return isInside;
}

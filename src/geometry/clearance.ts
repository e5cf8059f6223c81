// Signed distances. One shape's clearance from another is that of its origin from their Minkowski difference.

import type { Convex } from "../../cpu-reference/geometry/distance.ts";
import { dot, edgeNormals, subtract } from "../../model/math/vec2.ts";
import type { Vec2 } from "../input/vec2.ts";
import { hullOf } from "../shapes/outline.ts";

/** With the outward normal of the edge that leaves each vertex. */
export interface Faced extends Convex {
  readonly normals: readonly Vec2[];
}

export interface Clearance {
  /** Negative inside. */
  readonly distance: number;
  /** The direction in which it grows fastest. */
  readonly normal: Vec2;
}

/** Corners nearer than this share of their coordinates are one, since the edge between them would have no true normal. */
const SAME_SHARE = 1e-11;

export const withFaces = ({ vertices, radius }: Convex): Faced => ({
  vertices,
  radius,
  normals: edgeNormals(vertices),
});

/** The places at which the origin of `mover` makes it overlap `solid`. */
export function differenceOf(solid: Convex, mover: Convex): Faced {
  const points = solid.vertices.flatMap((vertex) => mover.vertices.map((other) => subtract(vertex, other)));
  const corners = points.length > 1 ? hullOf(points) : points;
  const vertices = corners.filter(({ x, y }, i) => {
    const last = corners.at(i - 1)!;
    return Math.abs(x - last.x) + Math.abs(y - last.y) > SAME_SHARE * (Math.abs(x) + Math.abs(y));
  });
  return withFaces({ vertices: vertices.length > 0 ? vertices : [points[0]], radius: solid.radius + mover.radius });
}

export function clearanceOf({ vertices, normals, radius }: Faced, point: Vec2): Clearance {
  let [height, normal] = [-Infinity, normals[0]];
  let [cornerSquared, corner] = [Infinity, point];
  let isOverEdge = false;
  for (let i = 0; i < vertices.length; i++) {
    const arm = subtract(point, vertices[i]);
    const above = dot(normals[i], arm);
    if (above > height) [height, normal] = [above, normals[i]];
    if (dot(arm, arm) < cornerSquared) [cornerSquared, corner] = [dot(arm, arm), arm];
    const edge = subtract(vertices[(i + 1) % vertices.length], vertices[i]);
    isOverEdge ||= vertices.length > 1 && above >= 0 && dot(edge, arm) >= 0 && dot(edge, arm) <= dot(edge, edge);
  }
  if (isOverEdge || cornerSquared === 0 || (height <= 0 && vertices.length > 2))
    return { distance: height - radius, normal };
  const distance = Math.sqrt(cornerSquared);
  return { distance: distance - radius, normal: { x: corner.x / distance, y: corner.y / distance } };
}

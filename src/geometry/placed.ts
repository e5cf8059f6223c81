// Shapes placed in the world, as both the geometry functions and a world's queries use them.

import { type Closest, closestPoints, type Convex } from "../../cpu-reference/geometry/distance.ts";
import { place } from "../../cpu-reference/geometry/time-of-impact.ts";
import { PairCollider } from "../../cpu-reference/narrow-phase/collide-pair.ts";
import type { Hull } from "../../cpu-reference/narrow-phase/manifold.ts";
import { Outline } from "../../cpu-reference/queries/cast-ray.ts";
import { VertexField } from "../../model/collider-columns.ts";
import { rotationOf } from "../../model/math/trig.ts";
import { rotate } from "../../model/math/vec2.ts";
import { VertexPool } from "../../model/vertex-pool.ts";
import { type Check, invalid, real, vector } from "../input/checks.ts";
import { options } from "../input/options.ts";
import { frozenVec2, type Vec2, ZERO } from "../input/vec2.ts";
import { boundsOf } from "../shapes/outline.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import type { Aabb, Manifold } from "./api.ts";

export interface Pose {
  readonly position: Vec2;
  readonly angle: number;
}

/** A convex piece on the world's axes. */
export interface Placed extends Convex {
  readonly flags: number;
  readonly ghosts: readonly Vec2[];
}

const transformOptions = options({ position: vector, angle: real });
const corners = options({ min: vector, max: vector });

/** A body will do for a transform, as it has a position and an angle. */
export const transform: Check<Pose> = (value, name) => {
  const isBody =
    typeof value === "object" && value !== null && "fixtures" in value && "position" in value && "angle" in value;
  const { position = ZERO, angle = 0 } = transformOptions(
    isBody ? { position: value.position, angle: value.angle } : value,
    name,
  );
  return { position, angle };
};

export const aabb: Check<Aabb> = (value, name) => {
  const { min, max } = corners(value, name);
  if (min && max && min.x <= max.x && min.y <= max.y) return Object.freeze({ min, max });
  throw invalid(name, value, "{ min, max }, with min no greater than max on either axis");
};

export function placePiece(piece: ShapeValue, { position, angle }: Pose): Placed {
  const ghosts = piece.ghosts.map((ghost) => rotate(rotationOf(angle), ghost));
  return { ...place(piece, position, angle), flags: piece.flags, ghosts };
}

export const placePieces = (shape: ShapeValue, pose: Pose): Placed[] =>
  shape.pieces.map((piece) => placePiece(piece, pose));

export function aabbOf(pieces: readonly Convex[]): Aabb {
  const { min, max } = boundsOf(
    pieces.flatMap(({ vertices, radius }) => Object.values(boundsOf(vertices, radius))),
    0,
  );
  return Object.freeze({ min: frozenVec2(min.x, min.y), max: frozenVec2(max.x, max.y) });
}

/** The closest points of any piece of one list to any of the other. */
export function closestOf(piecesA: readonly Convex[], piecesB: readonly Convex[]): Closest {
  return piecesA
    .flatMap((a) => piecesB.map((b) => closestPoints(a, b)))
    .reduce((best, next) => (next.distance < best.distance ? next : best));
}

export function outlineOf({ vertices, ghosts, radius, flags }: Placed): Outline {
  const pool = new VertexPool();
  pool.allocate(vertices, ghosts);
  const end = vertices.length * VertexField.Stride;
  return Object.assign(new Outline(), { rows: pool.rows, end, radius, flags });
}

function fillHull(hull: Hull, piece: Placed): void {
  Object.assign(hull, { count: piece.vertices.length, radius: piece.radius, flags: piece.flags });
  const { rows } = outlineOf(piece);
  for (let i = 0, row = 0; row < rows.length; i++, row += VertexField.Stride) {
    hull.x[i] = rows[row + VertexField.X];
    hull.y[i] = rows[row + VertexField.Y];
    hull.normalX[i] = rows[row + VertexField.NormalX];
    hull.normalY[i] = rows[row + VertexField.NormalY];
  }
}

/** The manifold that the engines would find. `unit` is the length that stands for a metre in its tolerances. */
export function manifoldOf(a: Placed, b: Placed, unit: number): Pick<Manifold, "normal" | "points"> | undefined {
  const collider = new PairCollider();
  collider.hullA.unit = collider.hullB.unit = unit;
  fillHull(collider.hullA, a);
  fillHull(collider.hullB, b);
  collider.collideHulls();
  const { count, normalX, normalY, point1, point2 } = collider.manifold;
  const points = [point1, point2]
    .slice(0, count)
    .map(({ x, y, separation }) => ({ point: frozenVec2(x, y), separation }));
  return count > 0 ? { normal: frozenVec2(normalX, normalY), points } : undefined;
}

import {
  type Sweep as ConvexSweep,
  timeOfImpact as convexImpact,
} from "../../cpu-reference/geometry/time-of-impact.ts";
import { castRay as castAtOutline, holdsStart, Ray } from "../../cpu-reference/queries/cast-ray.ts";
import { add, scale, subtract } from "../../model/math/vec2.ts";
import { nonNegative, vector } from "../input/checks.ts";
import { options } from "../input/options.ts";
import { frozen, frozenVec2, type Vec2 } from "../input/vec2.ts";
import { shape as checkShape } from "../shapes/shape-value.ts";
import type { Shape } from "../shapes/shape.ts";
import type { Aabb, Distance, Impact, Manifold, MassData, ShapeHit, Sweep, Transform } from "./api.ts";
import { aabbOf, closestOf, manifoldOf, outlineOf, type Placed, placePieces, transform } from "./placed.ts";

const sweepEnds = options({ from: transform, to: transform });

function piecesOf(shape: Shape, at: Transform | undefined, name: string, side = ""): Placed[] {
  return placePieces(checkShape(shape, `${name}: shape${side}`), transform(at, `${name}: transform${side}`));
}

function sweepOf(sweep: Sweep, name: string): ConvexSweep {
  const { from = transform(undefined, name), to = from } = sweepEnds(sweep, name);
  return { ...from, translation: subtract(to.position, from.position), turn: to.angle - from.angle };
}

/** A point on the surface counts as inside. Segments and chains contain nothing. */
export function containsPoint(shape: Shape, at: Transform, point: Vec2): boolean {
  const ray = Object.assign(new Ray(), vector(point, "containsPoint: point"));
  return piecesOf(shape, at, "containsPoint").some((piece) => holdsStart(outlineOf(piece), ray));
}

/** Where the line from `from` to `to` first enters a shape. A shape that holds `from` is missed. */
export function castRay(shape: Shape, at: Transform, from: Vec2, to: Vec2): ShapeHit | null {
  const outlines = piecesOf(shape, at, "castRay").map(outlineOf);
  const start = vector(from, "castRay: from");
  const path = subtract(vector(to, "castRay: to"), start);
  const ray = Object.assign(new Ray(), start, { dx: path.x, dy: path.y });
  if (outlines.some((outline) => holdsStart(outline, ray))) return null;
  // Each hit shortens the ray, so the last is the nearest.
  const childIndex = outlines.map((outline) => castAtOutline(outline, ray)).lastIndexOf(true);
  if (childIndex < 0) return null;
  const { fraction, normalX, normalY } = ray;
  return {
    childIndex,
    fraction,
    point: frozen(add(start, scale(path, fraction))),
    normal: frozenVec2(normalX, normalY),
  };
}

/** The smallest box around a shape. */
export function computeAabb(shape: Shape, at?: Transform): Aabb {
  return aabbOf(piecesOf(shape, at, "computeAabb"));
}

export function computeMass(shape: Shape, density = 1): MassData {
  const { area, centroid, polarMoment } = checkShape(shape, "computeMass: shape");
  nonNegative(density, "computeMass: density");
  return { mass: density * area, center: centroid, inertia: density * polarMoment };
}

/** Whether two shapes share a point. */
export function overlaps(shapeA: Shape, atA: Transform, shapeB: Shape, atB: Transform): boolean {
  return closestOf(piecesOf(shapeA, atA, "overlaps", "A"), piecesOf(shapeB, atB, "overlaps", "B")).distance <= 0;
}

export function computeDistance(shapeA: Shape, atA: Transform, shapeB: Shape, atB: Transform): Distance {
  const closest = closestOf(
    piecesOf(shapeA, atA, "computeDistance", "A"),
    piecesOf(shapeB, atB, "computeDistance", "B"),
  );
  if (closest.distance > 0)
    return { distance: closest.distance, pointA: frozen(closest.pointA), pointB: frozen(closest.pointB) };
  // Where only the rounding overlaps, the point that divides the way by the radii lies in both.
  const share = shapeA.radius / (shapeA.radius + shapeB.radius) || 0;
  const shared = frozen(add(closest.pointA, scale(subtract(closest.pointB, closest.pointA), share)));
  return { distance: 0, pointA: shared, pointB: shared };
}

/** The contact points that a world in metres would find: a manifold for each two pieces within 20 mm. */
export function computeManifolds(shapeA: Shape, atA: Transform, shapeB: Shape, atB: Transform): Manifold[] {
  const piecesB = piecesOf(shapeB, atB, "computeManifolds", "B");
  return piecesOf(shapeA, atA, "computeManifolds", "A").flatMap((a, childIndexA) =>
    piecesB.flatMap((b, childIndexB) => {
      const manifold = manifoldOf(a, b, 1);
      return manifold ? [{ childIndexA, childIndexB, ...manifold }] : [];
    }),
  );
}

/** When two moving shapes first touch, if they do. */
export function timeOfImpact(shapeA: Shape, sweepA: Sweep, shapeB: Shape, sweepB: Sweep): Impact | null {
  const piecesA = checkShape(shapeA, "timeOfImpact: shapeA").pieces;
  const piecesB = checkShape(shapeB, "timeOfImpact: shapeB").pieces;
  const motionA = sweepOf(sweepA, "timeOfImpact: sweepA");
  const motionB = sweepOf(sweepB, "timeOfImpact: sweepB");
  let first: ReturnType<typeof convexImpact>;
  for (const a of piecesA)
    for (const b of piecesB) first = convexImpact(a, motionA, b, motionB, first?.fraction) ?? first;
  return first ? { fraction: first.fraction, point: frozen(first.pointA), normal: frozen(first.normal) } : null;
}

import { COINCIDENT_DISTANCE, MAX_VERTICES } from "../../model/constants.ts";
import { rotationOf } from "../../model/math/trig.ts";
import { scale } from "../../model/math/vec2.ts";
import { between, extent, listOf, nonNegative, wholeBetween } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { options } from "../input/options.ts";
import type { Vec2 } from "../input/vec2.ts";
import { decompose } from "./decompose.ts";
import {
  cornersOf,
  hullOf,
  limitPoints,
  MAX_POINTS,
  pointList,
  signedArea,
  thicknessOf,
  turnsRight,
} from "./outline.ts";
import { ShapeValue } from "./shape-value.ts";
import type { Shape } from "./shape.ts";
import { type Flaw, triangulate } from "./triangulate.ts";

export interface PolygonOptions {
  /** Outlines that lie inside it. They may touch it and each other, but not overlap. */
  holes?: readonly (readonly Vec2[])[];
  /** Grows the outline by this much all round, which rounds its corners. */
  radius?: number;
}

const polygonOptions = options({ holes: listOf(pointList), radius: nonNegative });

export function hasArea(corners: readonly Vec2[]): boolean {
  return corners.length >= 3 && thicknessOf(corners) > COINCIDENT_DISTANCE;
}

function ringOf(points: readonly Vec2[], name: string, winding: 1 | -1): Vec2[] {
  const corners = cornersOf(points);
  if (hasArea(corners)) return winding * signedArea(corners) < 0 ? corners.reverse() : corners;
  const remedy = "Give three or more that are not on one line, or use segment or chain.";
  throw new ScreeError("invalid-shape", `${name}: the ${points.length} points enclose no area. ${remedy}`);
}

function errorOf({ point: { x, y }, ring }: Flaw, name: string): ScreeError {
  const at = `(${Number(x.toPrecision(9))}, ${Number(y.toPrecision(9))})`;
  const reason = ring
    ? `hole ${ring - 1} is not in the solid part at ${at}. Make it a polygon of its own.`
    : `two edges cross at ${at}. Move them apart, split the shape there, or use pathShapes.`;
  return new ScreeError("invalid-shape", `${name}: ${reason}`);
}

/** `polygon`, for arguments that are checked. Errors speak of `name`. */
export function makePolygon(
  name: string,
  points: readonly Vec2[],
  holePoints: readonly Vec2[][],
  radius: number,
): ShapeValue {
  limitPoints(
    name,
    holePoints.reduce((sum, hole) => sum + hole.length, points.length),
  );
  const vertices = ringOf(points, name, 1);
  const holes = holePoints.map((hole, i) => ringOf(hole, `${name}: hole ${i}`, -1));
  const mesh = triangulate([vertices, ...holes]);
  if ("point" in mesh) throw errorOf(mesh, name);

  const isConvex = vertices.every((vertex, i) => !turnsRight(vertices.at(i - 2)!, vertices.at(i - 1)!, vertex));
  if (isConvex && holes.length === 0 && vertices.length <= MAX_VERTICES) return ShapeValue.convex(vertices, radius);
  const children = decompose(mesh).map((piece) => ShapeValue.convex(piece, radius));
  return new ShapeValue({ type: "polygon", vertices, holes, radius, children });
}

/** Any outline that does not cross itself, in either winding. It may touch itself. Repeated points and points along an edge are dropped. */
export function polygon(points: readonly Vec2[], settings?: PolygonOptions): Shape {
  const checked = pointList(points, "polygon: points");
  const { holes = [], radius = 0 } = polygonOptions(settings, "polygon: options");
  return makePolygon("polygon", checked, holes, radius);
}

/** The smallest convex polygon around some points. */
export function hull(points: readonly Vec2[]): Shape {
  return makePolygon("hull", hullOf(pointList(points, "hull: points")), [], 0);
}

/** With its corners at `radius` from the origin, and a level side at the bottom. */
export function regularPolygon(sides: number, radius: number): Shape {
  wholeBetween(3, MAX_POINTS)(sides, "regularPolygon: sides");
  extent(radius, "regularPolygon: radius");
  const corners = Array.from({ length: sides }, (_, i) =>
    scale(rotationOf(Math.PI * ((2 * i + 1) / sides - 0.5)), radius),
  );
  return makePolygon("regularPolygon", corners, [], 0);
}

/** Centred in its width and height, with a top (1 - slope) times as wide as its base. A slope of 1 makes a triangle. */
export function trapezoid(width: number, height: number, slope: number): Shape {
  const base = extent(width, "trapezoid: width") / 2;
  const y = extent(height, "trapezoid: height") / 2;
  const top = base * (1 - between(-1000, 1)(slope, "trapezoid: slope"));
  const corners = [
    { x: -base, y: -y },
    { x: base, y: -y },
    { x: top, y },
    { x: -top, y },
  ];
  return makePolygon("trapezoid", corners, [], 0);
}

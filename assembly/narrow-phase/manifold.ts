// The two hulls and the manifold of the pair in hand, at fixed places in the scratch memory.

import { Header } from "../../cpu-reference/wasm/header.ts";
import { COINCIDENT_DISTANCE, MAX_VERTICES, NO_FEATURE, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { both, div, least, neg, sub } from "../common/lanes.ts";
import { length, scaled } from "../common/math.ts";
import { F64, get, get2, getInt, set, set2, setInt } from "../common/memory.ts";

/** The whole numbers of each are i32, and are counted as such. */
export const enum HullField {
  Count,
  Flags,
  Radius = 1,
  /** Each is a point, and the normal of the edge that leaves it. */
  Vertices,
  Stride = Vertices + 4 * MAX_VERTICES,
}

export const enum PointField {
  Feature,
  Separation,
  X,
  Y,
  Stride,
}

export const enum ManifoldField {
  Count,
  IsCorner,
  Tipping = 1,
  NormalX,
  NormalY,
  Points,
  Stride = Points + 2 * PointField.Stride,
}

export const MANIFOLD: i32 = Header.NarrowPhaseScratch;
export const POINT_1 = MANIFOLD + F64 * ManifoldField.Points;
export const POINT_2 = POINT_1 + F64 * PointField.Stride;
export const HULL_A = MANIFOLD + F64 * ManifoldField.Stride;
export const HULL_B = HULL_A + F64 * HullField.Stride;
export const MANIFOLD_END = HULL_B + F64 * HullField.Stride;

export function countOf(hull: i32): i32 {
  return getInt(hull, HullField.Count);
}

export function radiusOf(hull: i32): f64 {
  return get(hull, HullField.Radius);
}

export function vertexOf(hull: i32, i: i32): v128 {
  return get2(hull + 4 * F64 * i, HullField.Vertices);
}

export function normalOf(hull: i32, i: i32): v128 {
  return get2(hull + 4 * F64 * i, HullField.Vertices + 2);
}

export function next(hull: i32, i: i32): i32 {
  return select(0, i + 1, i + 1 === countOf(hull));
}

export function previous(hull: i32, i: i32): i32 {
  return select(countOf(hull), i, i === 0) - 1;
}

/** The lesser of the two colliders' units. */
let pairUnit = 1.0;

export function setPairUnit(unit: f64): void {
  pairUnit = unit;
}

export function inUnits(metres: f64): f64 {
  return metres * pairUnit;
}

export function pointCount(): i32 {
  return getInt(MANIFOLD, ManifoldField.Count);
}

export function manifoldNormal(): v128 {
  return get2(MANIFOLD, ManifoldField.NormalX);
}

/** The point after the last. */
export function endOfPoints(): i32 {
  return POINT_1 + pointCount() * (F64 * PointField.Stride);
}

export function deepest(): f64 {
  return least(get(POINT_1, PointField.Separation), get(pointCount() === 2 ? POINT_2 : POINT_1, PointField.Separation));
}

export function clearManifold(): void {
  setInt(MANIFOLD, ManifoldField.Count, 0);
  setInt(MANIFOLD, ManifoldField.IsCorner, 0);
  setInt(POINT_1, PointField.Feature, NO_FEATURE);
  setInt(POINT_2, PointField.Feature, NO_FEATURE);
}

export function addPoint(firstVertex: i32, secondVertex: i32, position: v128, separation: f64): void {
  const point = endOfPoints();
  setInt(MANIFOLD, ManifoldField.Count, pointCount() + 1);
  setInt(point, PointField.Feature, (firstVertex << 8) | secondVertex);
  set(point, PointField.Separation, separation);
  set2(point, PointField.X, position);
}

function swapFeature(point: i32): void {
  const feature = getInt(point, PointField.Feature);
  setInt(point, PointField.Feature, ((feature & 0xff) << 8) | (feature >> 8));
}

export function swapSides(): void {
  set2(MANIFOLD, ManifoldField.NormalX, neg(manifoldNormal()));
  swapFeature(POINT_1);
  swapFeature(POINT_2);
}

export function collideCorners(hull: i32, i: i32, other: i32, j: i32): void {
  const offset = sub(vertexOf(other, j), vertexOf(hull, i));
  const distance = length(offset);
  const separation = distance - radiusOf(hull) - radiusOf(other);
  if (separation > inUnits(SPECULATIVE_DISTANCE)) return;
  const normal = distance > inUnits(COINCIDENT_DISTANCE) ? div(offset, both(distance)) : normalOf(hull, i);
  setInt(MANIFOLD, ManifoldField.IsCorner, 1);
  set2(MANIFOLD, ManifoldField.NormalX, normal);
  addPoint(i, j, sub(vertexOf(other, j), scaled(normal, radiusOf(other) + separation / 2)), separation);
}

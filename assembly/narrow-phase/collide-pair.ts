import { PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import { GHOST_SINE, HAS_GHOSTS, ONE_SIDED } from "../../model/constants.ts";
import { add, least, neg, sub } from "../common/lanes.ts";
import { cross, dot, rotate, unrotate } from "../common/math.ts";
import {
  bodyAt,
  colliderAt,
  F64,
  firstVertexOf,
  get,
  get2,
  getInt,
  getWhole,
  set,
  set2,
  setInt,
} from "../common/memory.ts";
import { collideCircle } from "./collide-circle.ts";
import { collidePolygons } from "./collide-polygons.ts";
import {
  clearManifold,
  countOf,
  endOfPoints,
  HULL_A,
  HULL_B,
  HullField,
  MANIFOLD,
  ManifoldField,
  manifoldNormal,
  normalOf,
  POINT_1,
  pointCount,
  PointField,
  setPairUnit,
  swapSides,
  vertexOf,
} from "./manifold.ts";

/** A's hull is only shifted, by `by`, and B's only turned. */
function placeHull(collider: i32, by: v128, hull: i32): void {
  const count = getWhole(collider, ColliderField.VertexCount);
  const flags = getWhole(collider, ColliderField.Flags);
  setInt(hull, HullField.Count, count);
  setInt(hull, HullField.Flags, flags);
  set(hull, HullField.Radius, get(collider, ColliderField.Radius));
  const end = hull + 4 * F64 * (count + select(2, 0, flags & HAS_GHOSTS));
  for (let from = firstVertexOf(collider), to = hull; to < end; from += F64 * VertexField.Stride, to += 4 * F64) {
    set2(
      to,
      HullField.Vertices,
      hull === HULL_A ? add(get2(from, VertexField.X), by) : rotate(by, get2(from, VertexField.X)),
    );
    set2(
      to,
      HullField.Vertices + 2,
      hull === HULL_A ? get2(from, VertexField.NormalX) : rotate(by, get2(from, VertexField.NormalX)),
    );
  }
}

function relativeRotation(a: i32, b: i32): v128 {
  return unrotate(get2(a, BodyField.Cos), get2(b, BodyField.Cos));
}

/** For the poses in the rows `a` and `b`. */
export function place(pair: i32, a: i32, b: i32): void {
  const origin = unrotate(get2(a, BodyField.Cos), sub(get2(a, BodyField.X), get2(b, BodyField.X)));
  inline.always(placeHull(colliderAt(getInt(pair, PairField.ColliderA)), origin, HULL_A));
  inline.always(placeHull(colliderAt(getInt(pair, PairField.ColliderB)), relativeRotation(a, b), HULL_B));
}

export function flagsOfBoth(): i32 {
  return getInt(HULL_A, HullField.Flags) | getInt(HULL_B, HullField.Flags);
}

/** Twin: narrow-phase/chain.ts. `normal` leads away from the segment. */
function chainAdmits(segment: i32, other: i32, normal: v128): bool {
  const flags = getInt(segment, HullField.Flags);
  const own = normalOf(segment, 0);
  if (flags & ONE_SIDED) {
    let height = 0.0;
    for (let i = 0; i < countOf(other); i++) height += dot(own, sub(vertexOf(other, i), vertexOf(segment, 0)));
    if (height < 0 || dot(normal, own) < -GHOST_SINE) return false;
  }
  const lean = cross(own, normal);
  return !(
    flags & HAS_GHOSTS &&
    abs(lean) > GHOST_SINE &&
    dot(normal, normalOf(segment, lean < 0 ? 2 : 3)) > GHOST_SINE
  );
}

/** For the hulls as they stand, which are those of the poses in `a` and `b`. The manifold is on the world's axes. */
export function collideHulls(a: i32, b: i32): void {
  clearManifold();
  const isRoundB = countOf(HULL_B) === 1;
  if (isRoundB || countOf(HULL_A) === 1) {
    collideCircle(isRoundB ? HULL_A : HULL_B, isRoundB ? HULL_B : HULL_A);
    if (!isRoundB) swapSides();
  } else {
    collidePolygons();
  }
  if (pointCount() === 0) return;
  const normal = manifoldNormal();
  if (flagsOfBoth() & (ONE_SIDED | HAS_GHOSTS)) {
    if (!chainAdmits(HULL_A, HULL_B, normal) || !chainAdmits(HULL_B, HULL_A, neg(normal))) clearManifold();
  }
  const rotation = get2(a, BodyField.Cos);
  const center = rotate(relativeRotation(a, b), get2(b, BodyField.CenterX));
  set2(MANIFOLD, ManifoldField.NormalX, rotate(rotation, normal));
  for (let point = POINT_1, end = endOfPoints(); point < end; point += F64 * PointField.Stride)
    set2(point, PointField.X, rotate(rotation, sub(get2(point, PointField.X), center)));
}

export function collidePair(pair: i32): void {
  const a = bodyAt(getInt(pair, PairField.BodyA));
  const b = bodyAt(getInt(pair, PairField.BodyB));
  const unitA = get(colliderAt(getInt(pair, PairField.ColliderA)), ColliderField.Unit);
  setPairUnit(least(unitA, get(colliderAt(getInt(pair, PairField.ColliderB)), ColliderField.Unit)));
  place(pair, a, b);
  collideHulls(a, b);
}

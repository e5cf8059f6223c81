import { FEATURE_TOLERANCE, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { add, both, first, firsts, least, lesser, most, second, seconds, sub, sumOfProducts } from "../common/lanes.ts";
import { cross, dot, perpendicular, scaled } from "../common/math.ts";
import { F64, get, getBoth, set2 } from "../common/memory.ts";
import {
  addPoint,
  collideCorners,
  countOf,
  HULL_A,
  HULL_B,
  HullField,
  inUnits,
  MANIFOLD,
  ManifoldField,
  next,
  normalOf,
  previous,
  radiusOf,
  swapSides,
  vertexOf,
} from "./manifold.ts";

/** The edge that `findAxis` last chose. */
export let axisEdge = 0;

/** Returns the height of `other` over the edge of `hull` that it lies furthest outside of. It tries two edges at once. */
export function findAxis(hull: i32, other: i32): f64 {
  const end = other + 4 * F64 * countOf(other);
  let best = -Infinity;
  let chosen = 0;
  for (let edge = 0; edge < countOf(hull); edge += 2) {
    const partner = min(edge + 1, countOf(hull) - 1);
    const normalX = firsts(normalOf(hull, edge), normalOf(hull, partner));
    const normalY = seconds(normalOf(hull, edge), normalOf(hull, partner));
    let lowest = both(Infinity);
    for (let vertex = other; vertex < end; vertex += 4 * F64) {
      const x = getBoth(vertex, HullField.Vertices);
      lowest = lesser(lowest, sumOfProducts(normalX, x, normalY, getBoth(vertex, HullField.Vertices + 1)));
    }
    const x = firsts(vertexOf(hull, edge), vertexOf(hull, partner));
    const heights = sub(
      lowest,
      sumOfProducts(normalX, x, normalY, seconds(vertexOf(hull, edge), vertexOf(hull, partner))),
    );
    chosen = select(edge, chosen, first(heights) > best);
    best = most(best, first(heights));
    chosen = select(partner, chosen, second(heights) > best);
    best = most(best, second(heights));
  }
  axisEdge = chosen;
  return best;
}

export function collidePolygons(): void {
  const reach = radiusOf(HULL_A) + radiusOf(HULL_B) + inUnits(SPECULATIVE_DISTANCE);
  const heightA = findAxis(HULL_A, HULL_B);
  if (heightA > reach) return;
  const edgeA = axisEdge;
  const heightB = findAxis(HULL_B, HULL_A);
  if (heightB > reach) return;
  const isB = heightB > heightA + inUnits(FEATURE_TOLERANCE);
  collideOnAxis(isB ? HULL_B : HULL_A, isB ? HULL_A : HULL_B, isB ? axisEdge : edgeA, isB ? heightB : heightA);
  if (isB) swapSides();
}

function collideOnAxis(reference: i32, incident: i32, start: i32, height: f64): void {
  const end = next(reference, start);
  const normal = normalOf(reference, start);
  let deepest = 0;
  let lowest = Infinity;
  for (let j = 0; j < countOf(incident); j++) {
    const level = dot(normal, vertexOf(incident, j));
    deepest = select(j, deepest, level < lowest);
    lowest = least(lowest, level);
  }
  const before = previous(incident, deepest);
  const tail = select(
    before,
    deepest,
    dot(normal, normalOf(incident, before)) < dot(normal, normalOf(incident, deepest)),
  );
  const head = next(incident, tail);

  const atStart = cross(normal, vertexOf(reference, start));
  const atEnd = cross(normal, vertexOf(reference, end));
  const atHead = cross(normal, vertexOf(incident, head));
  const atTail = cross(normal, vertexOf(incident, tail));
  const radii = radiusOf(reference) + radiusOf(incident);
  const edgesMiss = atTail < atStart || atHead > atEnd;
  const atDeepest = cross(normal, vertexOf(incident, deepest));
  let keepsDeepest = edgesMiss;
  if (edgesMiss || (radii > 0 && (atDeepest < atStart || atDeepest > atEnd))) {
    const corner = atDeepest < atStart ? start : end;
    const toHead = sub(vertexOf(incident, head), vertexOf(reference, corner));
    const toTail = sub(vertexOf(incident, tail), vertexOf(reference, corner));
    const nearest = dot(toHead, toHead) < dot(toTail, toTail) ? head : tail;
    const isOnAxis = sqrt(least(dot(toHead, toHead), dot(toTail, toTail))) <= height + inUnits(FEATURE_TOLERANCE);
    const cornersFace =
      pointsAt(reference, corner, incident, nearest) && pointsAt(incident, nearest, reference, corner);
    if (cornersFace && (edgesMiss || !isOnAxis)) {
      if (radii > 0) collideCorners(reference, corner, incident, nearest);
      return;
    }
    if (isOnAxis && nearest === deepest) keepsDeepest = true;
  }

  set2(MANIFOLD, ManifoldField.NormalX, normal);
  const level = dot(normal, vertexOf(reference, start));
  const headHeight = dot(normal, vertexOf(incident, head)) - level;
  const tailHeight = dot(normal, vertexOf(incident, tail)) - level;
  for (let side = 0; side < 2; side++) {
    const unclipped = side === 0 ? atHead : atTail;
    const vertex = side === 0 ? head : tail;
    if (edgesMiss && vertex !== deepest) continue;
    const clipped = most(atStart, least(atEnd, unclipped));
    const isKept = keepsDeepest && vertex === deepest;
    const towardTail = isKept || clipped === unclipped ? f64(side) : (clipped - atHead) / (atTail - atHead);
    const along = isKept ? clipped + (unclipped - clipped) * (radii > 0 ? radiusOf(reference) / radii : 1) : clipped;
    const separation = headHeight + towardTail * (tailHeight - headHeight) - radii;
    if (separation > inUnits(SPECULATIVE_DISTANCE) + get(MANIFOLD, ManifoldField.Tipping)) continue;
    const across = level + radiusOf(reference) + separation / 2;
    const position = add(scaled(normal, across), scaled(perpendicular(normal), along));
    addPoint(side === 0 ? start : end, vertex, position, separation);
  }
}

function pointsAt(hull: i32, i: i32, other: i32, j: i32): bool {
  const offset = sub(vertexOf(other, j), vertexOf(hull, i));
  return cross(normalOf(hull, i), offset) <= 0 && cross(normalOf(hull, previous(hull, i)), offset) >= 0;
}

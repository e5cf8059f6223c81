import { FEATURE_TOLERANCE, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import {
  add,
  bitsOf,
  both,
  choose,
  div,
  first,
  firsts,
  greater,
  isBelow,
  lanes,
  least,
  lesser,
  maskOf,
  most,
  mul,
  second,
  seconds,
  sub,
  sumOfProducts,
} from "../common/lanes.ts";
import { cross, dot, scaled } from "../common/math.ts";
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

  // One lane is the head's, or the start's, and the other the tail's or the end's.
  const normalX = firsts(normal, normal);
  const normalY = seconds(normal, normal);
  const edgeX = firsts(vertexOf(reference, start), vertexOf(reference, end));
  const edgeY = seconds(vertexOf(reference, start), vertexOf(reference, end));
  const x = firsts(vertexOf(incident, head), vertexOf(incident, tail));
  const y = seconds(vertexOf(incident, head), vertexOf(incident, tail));
  const bounds = sub(mul(normalX, edgeY), mul(normalY, edgeX));
  const unclipped = sub(mul(normalX, y), mul(normalY, x));
  const atStart = first(bounds);
  const atHead = first(unclipped);
  const atEnd = second(bounds);
  const atTail = second(unclipped);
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
  const level = both(first(sumOfProducts(normalX, edgeX, normalY, edgeY)));
  const heights = sub(sumOfProducts(normalX, x, normalY, y), level);
  let along = greater(both(atStart), lesser(both(atEnd), unclipped));
  let isWhole = f64x2.eq(along, unclipped);
  const shares = div(sub(along, both(atHead)), both(atTail - atHead));
  if (keepsDeepest) {
    const isKept = maskOf(head === deepest, tail === deepest);
    isWhole = v128.or(isWhole, isKept);
    along = choose(
      isKept,
      add(along, scaled(sub(unclipped, along), radii > 0 ? radiusOf(reference) / radii : 1)),
      along,
    );
  }
  const rise = scaled(choose(isWhole, lanes(0, 1), shares), second(heights) - first(heights));
  const separations = sub(add(firsts(heights, heights), rise), both(radii));
  const across = add(add(level, both(radiusOf(reference))), scaled(separations, 0.5));
  const pointX = sub(mul(across, normalX), mul(along, normalY));
  const pointY = sumOfProducts(across, normalY, along, normalX);
  let dropped = bitsOf(
    isBelow(both(inUnits(SPECULATIVE_DISTANCE) + get(MANIFOLD, ManifoldField.Tipping)), separations),
  );
  if (edgesMiss) dropped |= head === deepest ? 2 : 1;
  if (!(dropped & 1)) inline.always(addPoint(start, head, firsts(pointX, pointY), first(separations)));
  if (!(dropped & 2)) inline.always(addPoint(end, tail, seconds(pointX, pointY), second(separations)));
}

function pointsAt(hull: i32, i: i32, other: i32, j: i32): bool {
  const offset = sub(vertexOf(other, j), vertexOf(hull, i));
  return cross(normalOf(hull, i), offset) <= 0 && cross(normalOf(hull, previous(hull, i)), offset) >= 0;
}

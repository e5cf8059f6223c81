// Outlines that cross or touch, which Clipper resolves.

import { Clipper64, ClipType, FillRule, type PolyPath64, PolyTree64, trimCollinear } from "clipper2-ts";
import { cross, dot, length, subtract } from "../../model/math/vec2.ts";
import { ScreeError } from "../input/error.ts";
import type { Vec2 } from "../input/vec2.ts";
import { boundsOf, cornersOf, MAX_POINTS, signedArea } from "./outline.ts";
import { hasArea, makePolygon } from "./polygon.ts";
import type { Shape } from "./shape.ts";
import { sweepLine } from "./sweep-line.ts";

export type FillRuleName = "evenodd" | "nonzero";

/** An outline, and then its holes. */
export type Region = Vec2[][];

/** Clipper works on a grid of whole numbers, and its products are exact up to so many cells. */
const GRID_CELLS = 1 << 26;
/** Points of the grid must not count as one, m. Cells are powers of two, so that they convert exactly. */
const FINEST_CELL = 1 / (1 << 19);
/** Each further attempt shears the grid by this much more, which changes every tie and every rounding. */
const SHEAR = 37 / (1 << 16);
const MAX_ATTEMPTS = 8;
/** How far rounding can take a corner through an edge, in cells, and how many such corners of a region are mended. */
const MAX_POKE = 4;
const MAX_BENDS = 256;
/** Clipper visits every edge at each level of a corner that the edge spans. So many visits take a second or two. */
const MAX_VISITS = 30_000_000;

const sumOf = <T>(items: readonly T[], valueOf: (item: T, i: number) => number): number =>
  items.reduce((sum, item, i) => sum + valueOf(item, i), 0);

export const polygonOf = ([outline, ...holes]: Region): Shape => makePolygon("pathShapes", outline, holes, 0);

function tooTangled(what: string): ScreeError {
  return new ScreeError("limit-exceeded", `pathShapes: the path ${what}. Split it, or give a larger tolerance.`);
}

/** How many visits it takes to scan outlines along an axis. */
function visitsAlong(rings: readonly Vec2[][], axis: "x" | "y"): number {
  const ranks = new Map<number, number>();
  // Each corner of a level costs a little too, as its edges are put in place by a linear search.
  Float64Array.from(rings.flat(), (point) => point[axis])
    .sort()
    .forEach((level, i) => ranks.set(level, (ranks.has(level) ? ranks.size - 1 : ranks.size) + i / 8));
  const rankOf = (point: Vec2): number => ranks.get(point[axis])!;
  return sumOf(rings, (ring) => sumOf(ring, (point, i) => Math.abs(rankOf(point) - rankOf(ring.at(i - 1)!))));
}

/** A clipper that gives up on too many crossings, of which n edges can have n² / 2. */
class BoundedClipper extends Clipper64 {
  crossingCount = 0;

  constructor() {
    super();
    const push = this.intersectList.push.bind(this.intersectList);
    this.intersectList.push = (node) => {
      // Clipper catches this, and returns false.
      if (++this.crossingCount > MAX_POINTS) throw new RangeError();
      return push(node);
    };
  }

  /** Clipper's own mending of a tiny crossing can drop or fill the whole triangle beside it. `untangle` does that job. */
  protected override cleanCollinear(): void {}
}

/** Clipper's grid, laid over some outlines. It scans along the grid's y, which is the axis that takes fewer visits. */
class Grid {
  readonly cell: number = FINEST_CELL;
  private readonly origin: Vec2;
  private readonly swapsAxes: boolean;

  constructor(rings: readonly Vec2[][]) {
    const { min, max } = boundsOf(rings.flat(), 0);
    const [alongX, alongY] = [visitsAlong(rings, "x"), visitsAlong(rings, "y")];
    if (Math.min(alongX, alongY) > MAX_VISITS)
      throw tooTangled("crosses itself, and has too many long edges side by side");
    while (this.cell * GRID_CELLS < Math.max(max.x - min.x, max.y - min.y)) this.cell *= 2;
    this.origin = { x: Math.round(min.x / this.cell), y: Math.round(min.y / this.cell) };
    this.swapsAxes = alongX < alongY;
  }

  /** Odd attempts also scan the other way. */
  enter(point: Vec2, attempt: number): Vec2 {
    const { x, y } = this.swapped({ x: point.x / this.cell - this.origin.x, y: point.y / this.cell - this.origin.y });
    return { x: Math.round(x), y: Math.round((attempt % 2 ? -y : y) + attempt * SHEAR * x) };
  }

  leave(point: Vec2, attempt: number): Vec2 {
    const level = point.y - attempt * SHEAR * point.x;
    const { x, y } = this.swapped({ x: point.x, y: attempt % 2 ? -level : level });
    return { x: (x + this.origin.x) * this.cell, y: (y + this.origin.y) * this.cell };
  }

  private swapped({ x, y }: Vec2): Vec2 {
    return this.swapsAxes ? { x: y, y: x } : { x, y };
  }
}

/** From a point to the nearest of an edge, if that is between its ends. */
function distanceAcross(point: Vec2, from: Vec2, to: Vec2): number {
  const [along, offset] = [subtract(to, from), subtract(point, from)];
  const isBeside = dot(along, offset) > 0 && dot(along, subtract(point, to)) < 0;
  return isBeside ? Math.abs(cross(along, offset)) / length(along) : Infinity;
}

/** A crossing that is rounded to the grid can poke through an edge beside it. This bends such edges to touch it instead. */
function untangle(region: Region): Region {
  for (let i = 0; i < MAX_BENDS; i++) {
    const edges = sweepLine(region, () => {});
    if (!edges) break;
    const ends = edges.flatMap(({ from, to }, which) =>
      [from, to].map((point) => ({ point, gap: distanceAcross(point, edges[1 - which].from, edges[1 - which].to) })),
    );
    const { point, gap } = ends.reduce((best, end) => (end.gap < best.gap ? end : best));
    if (gap > MAX_POKE) break;
    region = region.map((ring) =>
      ring.flatMap((to, at) => (distanceAcross(point, ring.at(at - 1)!, to) <= MAX_POKE ? [point, to] : [to])),
    );
  }
  return region;
}

function clip(rings: readonly Vec2[][], rule: FillRuleName, grid: Grid, attempt: number): Region[] | undefined {
  const clipper = new BoundedClipper();
  const tree = new PolyTree64();
  clipper.addSubject(rings.map((ring) => trimCollinear(ring.map((point) => grid.enter(point, attempt)))));
  const succeeded = clipper.execute(ClipType.Union, rule === "evenodd" ? FillRule.EvenOdd : FillRule.NonZero, tree);
  if (clipper.crossingCount > MAX_POINTS) throw tooTangled(`crosses itself more than ${MAX_POINTS} times`);
  if (!succeeded) return undefined;
  const childrenOf = (node: PolyPath64): PolyPath64[] => Array.from({ length: node.count }, (_, i) => node.child(i));
  const outlines = childrenOf(tree);
  const regions: Region[] = [];
  // The islands in an outline's holes join the list as it is walked.
  for (const outline of outlines) {
    const holes = childrenOf(outline);
    for (const island of holes.flatMap(childrenOf)) outlines.push(island);
    const region = [outline, ...holes].map(({ poly }) => trimCollinear(poly!));
    const [first, ...rest] = untangle(region).map((ring) => cornersOf(ring.map((point) => grid.leave(point, attempt))));
    if (hasArea(first)) regions.push([first, ...rest.filter(hasArea)]);
  }
  return regions;
}

/** Nothing, if a region still crosses itself or has another's hole. */
function polygonsOf(regions: readonly Region[]): Shape[] | undefined {
  try {
    return regions.map(polygonOf);
  } catch (error) {
    if ((error as ScreeError).code === "invalid-shape") return undefined;
    throw error;
  }
}

/**
 * A polygon for each region that some outlines fill. Where level edges lie along each other, Clipper now and then
 * loses a region. So an answer counts only once another attempt has given the same area.
 */
export function resolveCrossings(rings: readonly Vec2[][], rule: FillRuleName): Shape[] {
  const grid = new Grid(rings);
  const perimeter = sumOf(rings, (ring) => sumOf(ring, (point, i) => length(subtract(point, ring.at(i - 1)!))));
  const unconfirmed: { readonly regions: Region[]; readonly area: number }[] = [];
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const regions = clip(rings, rule, grid, attempt);
    if (!regions) continue;
    const area = sumOf(regions, (region) =>
      sumOf(region, (ring, i) => (i === 0 ? 1 : -1) * Math.abs(signedArea(ring))),
    );
    const agrees = (other: number): boolean => Math.abs(other - area) <= MAX_POKE * grid.cell * perimeter;
    // A hole that Clipper has taken for an outline still winds as a hole.
    if (!agrees(Math.abs(sumOf(regions.flat(), signedArea)))) continue;
    const earlier = unconfirmed.findIndex((answer) => agrees(answer.area));
    const shapes = earlier >= 0 && polygonsOf(unconfirmed.splice(earlier, 1)[0].regions);
    if (shapes) return shapes;
    unconfirmed.push({ regions, area });
  }
  throw new ScreeError("invalid-shape", "pathShapes: the path's crossings could not be resolved. Split it.");
}

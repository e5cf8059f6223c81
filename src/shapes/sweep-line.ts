// A sweep over closed outlines from left to right, after Shamos and Hoey (1976). It takes O(n log n), and is exact.

import { orient2d } from "robust-predicates";
import type { Vec2 } from "../input/vec2.ts";

/** Enough levels of the skip list for a shape of the most points. */
const LEVELS = 18;
/**
 * The line turns about this far point, so it leans by the golden ratio. An upright line would meet whole
 * columns of a grid at once, and leave fans of slivers between them.
 */
const PIVOT = { x: -0.6180339887e60, y: 1e60 };

interface Place extends Vec2 {
  cornerCount: number;
  /** The edges that start here, until the line has passed. */
  readonly starting: Edge[];
}

/** A stretch of an outline. It runs the way that the line moves, and "above" it is to its left. */
export interface Edge {
  readonly from: Place;
  readonly to: Place;
  /** The index of its outline. */
  readonly ring: number;
  /** By how much the winding number is higher above it than below. */
  readonly winding: number;
}

/** What the line meets at a point. Lists run upward. An edge through the point is cut there, and edges that coincide are one. */
export interface Stop {
  readonly point: Vec2;
  readonly below: Edge | undefined;
  readonly ending: readonly Edge[];
  readonly starting: readonly Edge[];
  /** Whether outlines touch here: it is more than one corner of one of them. */
  readonly isTouch: boolean;
}

/** An edge that the line crosses, and the next above it at each of its levels. */
interface Node {
  readonly edge: Edge | undefined;
  readonly above: (Node | undefined)[];
}

/** Positive if the way through three points turns anticlockwise. Its sign is exact. */
export const turnOf = (a: Vec2, b: Vec2, c: Vec2): number => -orient2d(a.x, a.y, b.x, b.y, c.x, c.y);

const comparePoints = (a: Vec2, b: Vec2): number => turnOf(PIVOT, b, a) || a.x - b.x || a.y - b.y;
const sideOf = ({ from, to }: Edge, point: Vec2): number => Math.sign(turnOf(from, to, point));

/** The two edges, if each goes from one side of the other to the other side. */
function crossingOf(a: Edge | undefined, b: Edge | undefined): [Edge, Edge] | undefined {
  return a && b && sideOf(a, b.from) * sideOf(a, b.to) < 0 && sideOf(b, a.from) * sideOf(b, a.to) < 0
    ? [a, b]
    : undefined;
}

/** The places where outlines have corners, in the order of the sweep. */
function placesOf(rings: readonly (readonly Vec2[])[]): Place[] {
  const all = rings.flat().map(({ x, y }): Place => ({ x, y, cornerCount: 1, starting: [] }));
  const places: Place[] = [];
  for (const index of [...all.keys()].sort((a, b) => comparePoints(all[a], all[b]))) {
    const last = places.at(-1);
    if (last?.x === all[index].x && last.y === all[index].y) (all[index] = last).cornerCount++;
    else places.push(all[index]);
  }
  let first = 0;
  rings.forEach(({ length }, ring) => {
    for (let i = 0; i < length; i++) {
      const a = all[first + i];
      const b = all[first + ((i + 1) % length)];
      const edge =
        comparePoints(a, b) < 0 ? { from: a, to: b, ring, winding: 1 } : { from: b, to: a, ring, winding: -1 };
      if (a !== b) edge.from.starting.push(edge);
    }
    first += length;
  });
  return places;
}

/** Sorts edges that start at one point. Of two in line, the longer gives its first stretch to the shorter, and starts where that ends. */
function fanOut(edges: Edge[]): Edge[] {
  const fan: Edge[] = [];
  for (const edge of edges.sort((a, b) => sideOf(b, a.to) || comparePoints(a.to, b.to))) {
    const last = fan.at(-1);
    if (!last || sideOf(last, edge.to) !== 0) {
      fan.push(edge);
      continue;
    }
    fan[fan.length - 1] = { ...last, winding: last.winding + edge.winding };
    if (edge.to !== last.to) last.to.starting.push({ ...edge, from: last.to });
  }
  return fan.filter(({ winding }) => winding !== 0);
}

/** Visits each place where an outline has a corner. If two edges cross between corners, it stops and returns them. */
export function sweepLine(rings: readonly (readonly Vec2[])[], visit: (stop: Stop) => void): [Edge, Edge] | undefined {
  const bottom: Node = { edge: undefined, above: [] };
  /** At each level, the last node below the point. */
  const path = Array.from({ length: LEVELS }, () => bottom);
  let inserted = 0;
  for (const point of placesOf(rings)) {
    const edges = point.starting.splice(0);
    for (let level = LEVELS - 1, node = bottom; level >= 0; level--) {
      for (let next; (next = node.above[level]) && sideOf(next.edge!, point) > 0;) node = next;
      path[level] = node;
    }
    const below = path[0].edge;
    const ending: Edge[] = [];
    for (let node; (node = path[0].above[0]) && sideOf(node.edge!, point) === 0;) {
      const edge = node.edge!;
      node.above.forEach((next, level) => (path[level].above[level] = next));
      ending.push(edge);
      if (edge.to !== point) edges.push({ ...edge, from: point });
    }
    const above = path[0].above[0]?.edge;
    const starting = fanOut(edges);
    const crossing = crossingOf(below, starting.at(0) ?? above) ?? crossingOf(starting.at(-1), above);
    if (crossing) return crossing;

    for (const edge of starting) {
      const node: Node = { edge, above: [] };
      // A scrambled count gives each further level to half of the nodes.
      const height = Math.min(LEVELS, 1 + Math.clz32(Math.imul(++inserted, 0x9e3779b1)));
      for (let level = 0; level < height; level++) {
        node.above.push(path[level].above[level]);
        path[level] = path[level].above[level] = node;
      }
    }
    visit({
      point,
      below,
      ending,
      starting,
      isTouch: point.cornerCount > 1 || ending.length + edges.length !== 2 || starting.length !== edges.length,
    });
  }
  return undefined;
}

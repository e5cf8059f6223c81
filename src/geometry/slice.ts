import { COINCIDENT_DISTANCE } from "../../model/constants.ts";
import { add, cross, dot, length, normalize, scale, subtract } from "../../model/math/vec2.ts";
import { vector } from "../input/checks.ts";
import type { Vec2 } from "../input/vec2.ts";
import { segment } from "../shapes/builders.ts";
import { chain } from "../shapes/chain.ts";
import { coincide, cornersOf, signedArea } from "../shapes/outline.ts";
import { hasArea, makePolygon } from "../shapes/polygon.ts";
import { roundedOutlineOf } from "../shapes/scale.ts";
import { shape as checkShape, type ShapeValue } from "../shapes/shape-value.ts";
import type { Shape } from "../shapes/shape.ts";

/** A corner of an outline, or a point at which that crosses the blade's line. */
interface Node {
  readonly point: Vec2;
  /** 1 on the line's left, -1 on its right and 0 on it. */
  readonly side: number;
  /** From the blade's start, m. */
  readonly along: number;
  /** The edges that leave it. Each has solid on its left. */
  readonly edges: Edge[];
}

interface Edge {
  readonly from: Node;
  readonly to: Node;
  /** A cut has an edge each way. */
  twin?: Edge;
}

class Blade {
  readonly length: number;
  /** The nodes on its line. */
  readonly nodes = new Set<Node>();
  private readonly direction: Vec2;
  /** An outline may touch itself, and has one node there. */
  private readonly known = new Map<string, Node>();

  constructor(
    private readonly from: Vec2,
    to: Vec2,
  ) {
    this.length = length(subtract(to, from));
    this.direction = normalize(subtract(to, from));
  }

  covers({ along }: Node): boolean {
    return along >= -COINCIDENT_DISTANCE && along <= this.length + COINCIDENT_DISTANCE;
  }

  /** The nodes of a line of points. */
  nodesOf(points: readonly Vec2[]): Node[] {
    return points.flatMap((point, i) => {
      const node = this.nodeAt(point);
      if (i === 0 || node.side * this.nodeAt(points[i - 1]).side >= 0) return [node];
      const [before, after] = [this.heightOf(points[i - 1]), this.heightOf(point)];
      return [this.nodeAt(add(points[i - 1], scale(subtract(point, points[i - 1]), before / (before - after)))), node];
    });
  }

  private heightOf(point: Vec2): number {
    return cross(this.direction, subtract(point, this.from));
  }

  private nodeAt(point: Vec2): Node {
    const key = `${point.x} ${point.y}`;
    if (this.known.has(key)) return this.known.get(key)!;
    const height = this.heightOf(point);
    const side = Math.abs(height) <= 2 * COINCIDENT_DISTANCE ? 0 : Math.sign(height);
    const node = { point, side, along: dot(this.direction, subtract(point, this.from)), edges: [] };
    this.known.set(key, node);
    if (side === 0) this.nodes.add(node);
    return node;
  }
}

function link(from: Node, to: Node): Edge {
  return from.edges[from.edges.push({ from, to }) - 1];
}

/** Rises with the left turn from one edge onto another. The way straight back counts least. */
function turnOf({ from, to }: Edge, next: Edge): number {
  if (next.to === from) return -3;
  const [incoming, outgoing] = [
    normalize(subtract(to.point, from.point)),
    normalize(subtract(next.to.point, to.point)),
  ];
  return (cross(incoming, outgoing) < 0 ? -1 : 1) * (1 - dot(incoming, outgoing));
}

/** The closed outlines that come of always turning furthest left. */
function loopsOf(edges: readonly Edge[]): Edge[][] {
  const open = new Set(edges);
  const loops: Edge[][] = [];
  for (const first of open) {
    const loop: Edge[] = [];
    for (let edge = first; open.delete(edge);) {
      const last = loop[loop.push(edge) - 1];
      edge = last.to.edges.reduce((best, next) => (turnOf(last, next) > turnOf(last, best) ? next : best));
    }
    loops.push(loop);
  }
  return loops;
}

function encloses(ring: readonly Vec2[], { x, y }: Vec2): boolean {
  const crossings = ring.filter((b, i) => {
    const a = ring.at(i - 1)!;
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  });
  return crossings.length % 2 === 1;
}

function slicePolygon(rings: readonly (readonly Vec2[])[], radius: number, blade: Blade): Shape[] {
  const edges = rings.flatMap((ring) =>
    blade.nodesOf([...ring, ring[0]]).flatMap((to, i, all) => (i > 0 ? link(all[i - 1], to) : [])),
  );
  // The line is inside the solid, just to its right, after each odd number of edges that lead to that side or from it.
  const crossings = new Map<Node, number>();
  for (const { from, to } of edges) {
    const onLine = from.side < 0 ? to : from;
    if (from.side < 0 !== to.side < 0) crossings.set(onLine, (crossings.get(onLine) ?? 0) + 1);
  }
  const leadsTo = (from: Node, to: Node): boolean => from.edges.some((edge) => edge.to === to);
  let count = 0;
  [...blade.nodes]
    .sort((a, b) => a.along - b.along)
    .forEach((node, i, all) => {
      const next = all.at(i + 1);
      count += crossings.get(node) ?? 0;
      if (
        !next ||
        count % 2 === 0 ||
        !blade.covers(node) ||
        !blade.covers(next) ||
        leadsTo(node, next) ||
        leadsTo(next, node)
      )
        return;
      const [forth, back] = [link(node, next), link(next, node)];
      [forth.twin, back.twin] = [back, forth];
      edges.push(forth, back);
    });

  // A cut that has one piece on both its sides, as one into a hole does, parts nothing.
  const slits = new Set(
    loopsOf(edges).flatMap((loop) => {
      const own = new Set(loop);
      return loop.filter(({ twin }) => twin && own.has(twin));
    }),
  );
  for (const slit of slits) slit.from.edges.splice(slit.from.edges.indexOf(slit), 1);
  const loops = loopsOf(edges.filter((edge) => !slits.has(edge)))
    .map((loop) => cornersOf(loop.map(({ from }) => from.point)))
    .filter(hasArea);
  const outlines = loops.filter((loop) => signedArea(loop) > 0);
  const holes = loops.filter((loop) => signedArea(loop) < 0);
  if (outlines.length < 2) return [];
  return outlines.map((outline) => {
    const own = holes.filter(([a, b]) => encloses(outline, scale(add(a, b), 0.5)));
    return makePolygon("sliceShape", outline, own, radius);
  });
}

function sliceLine({ type, vertices, pieces }: ShapeValue, blade: Blade): Shape[] {
  const isLoop = pieces.length === vertices.length;
  const nodes = blade.nodesOf(isLoop ? [...vertices, vertices[0]] : vertices);
  const isCut = (node: Node): boolean => node.side === 0 && blade.covers(node);
  const runs: Vec2[][] = [[]];
  for (const node of nodes) {
    runs.at(-1)!.push(node.point);
    if (isCut(node)) runs.push([node.point]);
  }
  if (isLoop && runs.length > 1) runs[0] = [...runs.pop()!, ...runs[0].slice(1)];
  const oneSided = pieces[0].link?.oneSided;
  return runs
    .filter((run) => run.some((point) => !coincide(point, run[0])))
    .map((run) => (type === "chain" ? chain(run, { oneSided }) : segment(run[0], run.at(-1)!)));
}

/**
 * Cuts a shape, in its own frame, wherever the line from `from` to `to` goes right through. If that parts nothing, the
 * list has just the shape. The pieces of a circle, a capsule or a convex shape with a radius are polygons.
 */
export function sliceShape(shape: Shape, from: Vec2, to: Vec2): Shape[] {
  const whole = checkShape(shape, "sliceShape: shape");
  const blade = new Blade(vector(from, "sliceShape: from"), vector(to, "sliceShape: to"));
  if (blade.length === 0) return [shape];
  const isRounded = whole.radius > 0 && whole.children.length === 0;
  const pieces =
    whole.area === 0
      ? sliceLine(whole, blade)
      : slicePolygon(
          isRounded ? [roundedOutlineOf(whole)] : [whole.vertices, ...whole.holes],
          isRounded ? 0 : whole.radius,
          blade,
        );
  return pieces.length > 1 ? pieces : [shape];
}

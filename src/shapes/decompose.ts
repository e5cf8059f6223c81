import earcut, { refine } from "earcut";
import { dot, subtract } from "../../cpu-reference/math/vec2.ts";
import type { Vec2 } from "../vec2.ts";
import { cornersOf, signedArea, turnsRight } from "./outline.ts";

/** Pieces are kept to this many vertices, since the cost of a manifold grows with the square. */
const MAX_PIECE_VERTICES = 32;

/** One side of an edge of the mesh. It runs anticlockwise around its piece. */
interface HalfEdge {
  readonly from: number;
  next: HalfEdge;
  previous: HalfEdge;
  isUsed: boolean;
}

function around(first: HalfEdge): HalfEdge[] {
  const edges = [first];
  for (let edge = first.next; edge !== first; edge = edge.next) edges.push(edge);
  return edges;
}

function join(first: HalfEdge, second: HalfEdge): void {
  first.next = second;
  second.previous = first;
}

/**
 * Cuts a simple outline with holes into few convex pieces. It triangulates, then removes each
 * diagonal, longest first, that leaves both its ends convex (Hertel and Mehlhorn, 1983). That gives
 * at most two cuts per inner corner.
 */
export function decompose(outline: readonly Vec2[], holes: readonly (readonly Vec2[])[]): Vec2[][] {
  const points = [outline, ...holes].flat();
  let start = outline.length;
  const holeStarts = holes.map((hole) => (start += hole.length) - hole.length);
  const coordinates = points.flatMap(({ x, y }) => [x, y]);
  const triangles = earcut(coordinates, holeStarts);
  // Delaunay triangles make plump pieces, where slivers would have huge boxes and be easy to pierce.
  refine(triangles, coordinates);

  const edges = new Map<number, HalfEdge>();
  const keyOf = (from: number, to: number): number => from * points.length + to;
  for (let i = 0; i < triangles.length; i += 3) {
    const corners = triangles.slice(i, i + 3);
    const area = signedArea(corners.map((corner) => points[corner]));
    if (area === 0) continue;
    if (area < 0) corners.reverse();
    const sides = corners.map((from) => ({ from, isUsed: false }) as HalfEdge);
    sides.forEach((side, j) => join(side, sides[(j + 1) % 3]));
    for (const side of sides) edges.set(keyOf(side.from, side.next.from), side);
  }

  const diagonals = [...edges.values()].flatMap((edge) => {
    const twin = edges.get(keyOf(edge.next.from, edge.from));
    const span = subtract(points[edge.from], points[edge.next.from]);
    return twin && edge.from < twin.from ? [{ edge, twin, lengthSquared: dot(span, span) }] : [];
  });
  const bendsIn = (incoming: HalfEdge, outgoing: HalfEdge): boolean =>
    turnsRight(points[incoming.from], points[outgoing.from], points[outgoing.next.from]);
  for (const { edge, twin } of diagonals.sort((a, b) => b.lengthSquared - a.lengthSquared)) {
    if (bendsIn(edge.previous, twin.next) || bendsIn(twin.previous, edge.next)) continue;
    if (around(edge).length + around(twin).length - 2 > MAX_PIECE_VERTICES) continue;
    const { next, previous } = edge;
    join(previous, twin.next);
    join(twin.previous, next);
    edge.isUsed = twin.isUsed = true;
  }

  const pieces: Vec2[][] = [];
  for (const first of edges.values()) {
    if (first.isUsed) continue;
    const sides = around(first);
    for (const side of sides) side.isUsed = true;
    pieces.push(cornersOf(sides.map(({ from }) => points[from])));
  }
  // A sliver can come out as a line, whose two long sides its neighbours supply.
  return pieces.filter((piece) => piece.length >= 3);
}

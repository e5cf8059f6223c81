import { cross, dot, length, normalize, subtract } from "../../model/math/vec2.ts";
import type { Vec2 } from "../input/vec2.ts";
import { type HalfEdge, join, joinTriangle, type Mesh } from "./half-edge.ts";
import { cornersOf, turnsRight } from "./outline.ts";
import { turnOf } from "./sweep-line.ts";

/** Pieces are kept to this many vertices, since the cost of a manifold grows with the square. */
const MAX_PIECE_VERTICES = 32;
/** Usual outlines need two or three flips a triangle. A fine ellipse would need as many as it has points. */
const MAX_FLIPS_PER_TRIANGLE = 16;

function sideCountOf(first: HalfEdge): number {
  let count = 1;
  for (let edge = first.next; edge !== first; edge = edge.next) count++;
  return count;
}

/** The cosine of the smaller turn that removing a diagonal would leave at its ends. Of equally long ones, the sharpest goes first. */
function flatnessOf(edge: HalfEdge): number {
  const directionOf = ({ from, next }: HalfEdge): Vec2 => normalize(subtract(next.from, from));
  return Math.max(
    ...[edge, edge.twin!].map(({ previous, twin }) => dot(directionOf(previous), directionOf(twin!.next))),
  );
}

/** Whether the two angles across a diagonal add up to more than π, beyond rounding: sin(α + β) < 0. */
function shouldFlip({ from: a, next: { from: b }, previous: { from: c } }: HalfEdge, d: Vec2): boolean {
  const [ca, cb, db, da] = [subtract(a, c), subtract(b, c), subtract(b, d), subtract(a, d)];
  const [first, second] = [cross(ca, cb) * dot(db, da), dot(ca, cb) * cross(db, da)];
  return first + second < -1e-9 * Math.abs(first - second) && turnOf(c, a, d) > 0 && turnOf(d, b, c) > 0;
}

/** Flips diagonals toward the Delaunay triangulation (Lawson, 1977). Slivers have huge boxes, and are easy to pierce. */
function refine(diagonals: readonly HalfEdge[], maxFlips: number): void {
  const stack = diagonals.toReversed();
  for (let edge, flips = 0; (edge = stack.pop()) && flips < maxFlips;) {
    const { twin, next, previous } = edge;
    if (!twin || !shouldFlip(edge, twin.previous.from)) continue;
    const { next: twinNext, previous: twinPrevious } = twin;
    edge.from = twinPrevious.from;
    twin.from = previous.from;
    joinTriangle(edge, previous, twinNext);
    joinTriangle(twin, twinPrevious, next);
    stack.push(next, previous, twinNext, twinPrevious);
    flips++;
  }
}

/**
 * Merges triangles into few convex pieces. It removes each diagonal, longest first, that leaves both its ends
 * convex (Hertel and Mehlhorn, 1983). That gives at most two cuts per inner corner.
 */
export function decompose({ edges, diagonals }: Mesh): Vec2[][] {
  refine(diagonals, (MAX_FLIPS_PER_TRIANGLE * edges.length) / 3);
  const lengths = Float64Array.from(diagonals, ({ from, next }) => length(subtract(from, next.from)));
  const bendsIn = (incoming: HalfEdge, outgoing: HalfEdge): boolean =>
    turnsRight(incoming.from, outgoing.from, outgoing.next.from);
  for (const index of [...lengths.keys()].sort(
    (a, b) => lengths[b] - lengths[a] || flatnessOf(diagonals[a]) - flatnessOf(diagonals[b]),
  )) {
    const edge = diagonals[index];
    const twin = edge.twin!;
    if (bendsIn(edge.previous, twin.next) || bendsIn(twin.previous, edge.next)) continue;
    if (sideCountOf(edge) + sideCountOf(twin) - 2 > MAX_PIECE_VERTICES) continue;
    const { next, previous } = edge;
    join(previous, twin.next);
    join(twin.previous, next);
    edge.isUsed = twin.isUsed = true;
  }

  const pieces: Vec2[][] = [];
  for (const first of edges) {
    if (first.isUsed) continue;
    const corners: Vec2[] = [];
    for (let side = first; !side.isUsed; side = side.next) {
      side.isUsed = true;
      corners.push(side.from);
    }
    pieces.push(cornersOf(corners));
  }
  // A sliver can come out as a line, whose two long sides its neighbours supply.
  return pieces.filter((piece) => piece.length >= 3);
}

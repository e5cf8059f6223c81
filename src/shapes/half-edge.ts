import type { Vec2 } from "../input/vec2.ts";

/** One side of an edge of a mesh. It runs anticlockwise around its face. */
export class HalfEdge {
  next: HalfEdge = this;
  previous: HalfEdge = this;
  /** An edge of the outline has none. */
  twin: HalfEdge | undefined;
  isUsed = false;

  constructor(public from: Vec2) {}
}

/** Triangles that fill a solid. */
export interface Mesh {
  readonly edges: HalfEdge[];
  /** One of the two half-edges of each edge that is not on the outline. */
  readonly diagonals: HalfEdge[];
}

export function join(first: HalfEdge, second: HalfEdge): void {
  first.next = second;
  second.previous = first;
}

export function joinTriangle(a: HalfEdge, b: HalfEdge, c: HalfEdge): void {
  join(a, b);
  join(b, c);
  join(c, a);
}

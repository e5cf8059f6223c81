import type { Vec2 } from "../input/vec2.ts";

export type ShapeType = "circle" | "capsule" | "segment" | "polygon" | "chain";

/** An immutable outline in a body's frame. Any number of bodies and worlds can share one. */
export interface Shape {
  readonly type: ShapeType;
  /** A circle's centre, a capsule's or segment's ends, a chain's points, or a polygon's corners, anticlockwise. */
  readonly vertices: readonly Vec2[];
  /** A polygon's holes, each clockwise. */
  readonly holes: readonly (readonly Vec2[])[];
  /** How far the surface lies outside the vertices, m. */
  readonly radius: number;
  /** m². */
  readonly area: number;
  readonly centroid: Vec2;
  /** The convex pieces of a concave polygon, or the segments of a chain. Other shapes have none. */
  readonly children: readonly Shape[];
}

import type { Vec2 } from "../vec2.ts";

export type ShapeType = "circle" | "capsule" | "segment" | "polygon";

/** An immutable outline in a body's frame. Any number of bodies and worlds can share one. */
export interface Shape {
  readonly type: ShapeType;
  /** A circle's centre, a capsule's or segment's two ends, or a polygon's corners, anticlockwise. */
  readonly vertices: readonly Vec2[];
  /** How far the surface lies outside the vertices, m. */
  readonly radius: number;
  /** m². */
  readonly area: number;
  readonly centroid: Vec2;
}

import type { Vec2 } from "../input/vec2.ts";

/** Where a shape stands. Both parts default to zero. */
export interface Transform {
  readonly position?: Vec2;
  readonly angle?: number;
}

export interface Aabb {
  readonly min: Vec2;
  readonly max: Vec2;
}

export interface MassData {
  /** kg. */
  readonly mass: number;
  /** In the body's frame. */
  readonly center: Vec2;
  /** About the centre, kg·m². */
  readonly inertia: number;
}

export interface ShapeHit {
  /** Which of the shape's children was hit, or 0 if it has none. */
  readonly childIndex: number;
  readonly point: Vec2;
  /** Out of the surface that was hit. */
  readonly normal: Vec2;
  /** How far along the way, from 0 to 1. */
  readonly fraction: number;
}

export interface Distance {
  /** Between the surfaces, or 0 if they overlap. */
  readonly distance: number;
  /** The closest points. If the shapes overlap, both are one point that the two share. */
  readonly pointA: Vec2;
  readonly pointB: Vec2;
}

export interface Manifold {
  readonly childIndexA: number;
  readonly childIndexB: number;
  /** From A to B. */
  readonly normal: Vec2;
  /** One or two, midway between the surfaces. A separation is negative in overlap. */
  readonly points: readonly { readonly point: Vec2; readonly separation: number }[];
}

/** A shape's origin moves in a straight line, while the shape turns steadily about it from one angle to the other. */
export interface Sweep {
  readonly from: Transform;
  readonly to: Transform;
}

export interface Impact {
  /** How far through the sweeps the shapes first touch, from 0 to 1. */
  readonly fraction: number;
  readonly point: Vec2;
  /** From A to B. It may be zero if they overlap at the start. */
  readonly normal: Vec2;
}

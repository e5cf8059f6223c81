// How the materials of the colliders whose rows start at `a` and `b` combine.

import { ColliderField } from "./collider-columns.ts";

/** See `Material` in the equations. */
export const enum MaterialField {
  Friction,
  StaticFriction,
  Restitution,
  SurfaceSpeed,
  RollingArm,
  SpeedScale,
  Stride,
}

export function mixFriction(colliders: Float64Array, a: number, b: number, isStuck: boolean): number {
  const field = isStuck ? ColliderField.StaticFriction : ColliderField.Friction;
  return Math.sqrt(colliders[a + field] * colliders[b + field]);
}

export function mixRestitution(colliders: Float64Array, a: number, b: number): number {
  return Math.max(colliders[a + ColliderField.Restitution], colliders[b + ColliderField.Restitution]);
}

/** Each surface runs clockwise around its own shape, so where they meet the two run against each other. */
export function mixSurfaceSpeed(colliders: Float64Array, a: number, b: number): number {
  return colliders[a + ColliderField.SurfaceSpeed] + colliders[b + ColliderField.SurfaceSpeed];
}

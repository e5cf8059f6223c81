// How the materials of the colliders whose rows start at `a` and `b` combine.

import { ColliderField } from "./collider-columns.ts";

export function mixFriction(colliders: Float64Array, a: number, b: number, isStuck: boolean): number {
  const field = isStuck ? ColliderField.StaticFriction : ColliderField.Friction;
  return Math.sqrt(colliders[a + field] * colliders[b + field]);
}

export function mixRestitution(colliders: Float64Array, a: number, b: number): number {
  return Math.max(colliders[a + ColliderField.Restitution], colliders[b + ColliderField.Restitution]);
}

/** The most torque against rolling, over the normal force, m. */
export function mixRollingArm(colliders: Float64Array, a: number, b: number): number {
  return (
    Math.max(colliders[a + ColliderField.RollingResistance], colliders[b + ColliderField.RollingResistance]) *
    Math.max(colliders[a + ColliderField.Radius], colliders[b + ColliderField.Radius])
  );
}

/** Each surface runs clockwise around its own shape, so where they meet the two run against each other. */
export function mixSurfaceSpeed(colliders: Float64Array, a: number, b: number): number {
  return colliders[a + ColliderField.SurfaceSpeed] + colliders[b + ColliderField.SurfaceSpeed];
}

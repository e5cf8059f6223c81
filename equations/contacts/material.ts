import type { Plan } from "../plan.ts";

/** What a collider brings to a contact. */
export interface Surface {
  friction: number;
  staticFriction: number;
  restitution: number;
  /** Clockwise, m/s. */
  surfaceSpeed: number;
  rollingResistance: number;
  radius: number;
  /** The length that stands for a metre in its tolerances. */
  unit: number;
}

/** Of two colliders together. */
export interface Material {
  friction: number;
  staticFriction: number;
  restitution: number;
  surfaceSpeed: number;
  /** The most torque against rolling, over the normal force, m. */
  rollingArm: number;
  /** See `Constraint`. */
  speedScale: number;
}

export function mixMaterials(material: Material, a: Surface, b: Surface, plan: Plan): void {
  material.friction = Math.sqrt(a.friction * b.friction);
  material.staticFriction = Math.sqrt(a.staticFriction * b.staticFriction);
  material.restitution = Math.max(a.restitution, b.restitution);
  // Each surface runs clockwise around its own shape, so where they meet the two run against each other.
  material.surfaceSpeed = a.surfaceSpeed + b.surfaceSpeed;
  material.rollingArm = Math.max(a.rollingResistance, b.rollingResistance) * Math.max(a.radius, b.radius);
  material.speedScale = Math.sqrt(Math.min(a.unit, b.unit) / plan.unit);
}

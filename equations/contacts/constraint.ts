import { dot, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";
import type { Motion } from "../motion.ts";
import type { Plan, Softness } from "../plan.ts";
import type { Vec3 } from "../vectors.ts";

/**
 * One direction d in which a contact acts, at a point r from each centre of mass:
 *
 *   speed = d · (vB - vA) + armB · ωB - armA · ωA,  arm = r × d
 *   1 / mass = 1/mA + 1/mB + armA² / IA + armB² / IB
 *
 * The arms stay fixed through the step, so the same form gives the change in separation from the
 * bodies' shifts and turns. That is exact for a rolling circle, whose normal arm is zero.
 */
export interface Row {
  armA: number;
  armB: number;
  /** Zero in the row of an absent point, kg. */
  mass: number;
  /** Over one substep, N·s. */
  impulse: number;
  /** The impulse so far in this step, N·s. */
  total: number;
  /** Of a point, at the start of the step, m. */
  separation: number;
}

/** A contact has a normal row for each point. They lie on one tangent, so one friction row serves both. A lone point is stored twice. */
export interface Constraint {
  /** From A to B. The tangent is this turned anticlockwise. */
  normal: Vec2;
  friction: number;
  /** The normal impulse of a substep, as the step began, N·s. */
  startLoad: number;
  /** 1 while the iterations leave it to a bounce, and else 0. */
  muted: number;
  /** Below 1 for a small body: speeds that matter shrink by this, and lengths by its square. */
  speedScale: number;
  row1: Row;
  row2: Row;
  tangentRow: Row;
  /** Of the surfaces themselves, along the tangent, m/s. */
  surfaceSpeed: number;
  /** The most torque against rolling, over the normal force, m; and that torque's impulse over one substep, N·m·s. */
  rollingArm: number;
  rollingImpulse: number;
}

/** How fast each point was closing before the step, or for a contact ahead when it struck, m/s. Zero for an absent point. */
export interface Approaches {
  approach1: number;
  approach2: number;
  restitution: number;
}

/** The speed of a point's row. With shifts in place of velocities, it is the change in its separation. */
export const alongNormal = ({ normal }: Constraint, row: Row, a: Vec3, b: Vec3): number =>
  dot(normal, subtract(b, a)) + row.armB * b.z - row.armA * a.z;

export const gapOf = (contact: Constraint, row: Row, a: Motion, b: Motion): number =>
  row.separation + alongNormal(contact, row, a.deltaPosition, b.deltaPosition);

/** What stand for a metre and for a metre a second in its tolerances. */
export const speedUnitOf = ({ speedScale }: Constraint, { unit }: Plan): number => unit * speedScale;
export const lengthUnitOf = (contact: Constraint, plan: Plan): number =>
  speedUnitOf(contact, plan) * contact.speedScale;

export const hasTwoPoints = ({ row2 }: Constraint): boolean => row2.mass !== 0;

/** The impulse on B of a push along the normal and a drag along the tangent. */
export function linearImpulseOf({ normal }: Constraint, push: number, drag: number): Vec2 {
  const along = scale(normal, push);
  return { x: along.x - drag * normal.y, y: along.y + drag * normal.x };
}

/** A contact with a body that cannot yield is stiffer. */
export const softnessOf = (inverseMassA: number, inverseMassB: number, plan: Plan): Softness =>
  inverseMassA * inverseMassB === 0 ? plan.anchoredSoftness : plan.softness;

const massOf = ({ armA, armB }: Row, a: Motion, b: Motion): number =>
  1 / (a.inverseMass + b.inverseMass + a.inverseInertia * armA * armA + b.inverseInertia * armB * armB);

/** Gives the rows their masses. */
export function weighContact(contact: Constraint, a: Motion, b: Motion, hasTwo: boolean): void {
  contact.row1.mass = massOf(contact.row1, a, b);
  contact.row2.mass = hasTwo ? massOf(contact.row2, a, b) : 0;
  contact.tangentRow.mass = massOf(contact.tangentRow, a, b);
}

/** For bodies that have been split since. */
export function reweighContact(contact: Constraint, a: Motion, b: Motion): void {
  weighContact(contact, a, b, hasTwoPoints(contact));
}

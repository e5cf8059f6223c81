import { add, dot, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";
import type { Motion } from "../motion.ts";
import type { Plan } from "../plan.ts";
import { vec3, type Vec3 } from "../vectors.ts";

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

/** What follows from a contact's rows and its bodies' masses, and holds through the step. See `weighContact`. */
export interface Weights {
  inverseMassA: number;
  inverseMassB: number;
  inverseInertiaA: number;
  inverseInertiaB: number;
  /** Its spring's massScale · biasRate, 1/s, and 1 - massScale. */
  springRate: number;
  give: number;
  /** One over the depth at which the iterations lag in full, 1/m; or 0 beside a body that cannot yield. */
  lagRate: number;
  /** How much an impulse at a point changes the speed along the tangent, and the other way round, 1/kg. */
  tilt1: number;
  /** Only a contact of two points has the rest. `block.ts` describes the shares, and `holdFast` the last three. */
  tilt2: number;
  shares: Vec2;
  inverseDeterminant: number;
  answer1: number;
  answer2: number;
  holdGain: number;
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
  weights: Weights;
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

/** The impulses of a contact's rows and of its rolling, or changes in those. */
export interface Impulses {
  push1: number;
  push2: number;
  drag: number;
  twist: number;
}

/** What the points' impulses come to about A's centre of mass, and about B's. */
export function twistsOf({ row1, row2 }: Constraint, { push1, push2 }: Impulses, hasTwo: boolean): Vec2 {
  let twists = { x: row1.armA * push1, y: row1.armB * push1 };
  if (hasTwo) twists = add(twists, { x: row2.armA * push2, y: row2.armB * push2 });
  return twists;
}

/** Changes the velocities of both bodies. */
export function applyImpulses(contact: Constraint, impulses: Impulses, a: Motion, b: Motion, hasTwo: boolean): void {
  const { normal, tangentRow, weights } = contact;
  const { drag, twist } = impulses;
  const twists = twistsOf(contact, impulses, hasTwo);
  const along = scale(normal, impulses.push1 + impulses.push2);
  const linear = { x: along.x - drag * normal.y, y: along.y + drag * normal.x };
  const spinA = a.velocity.z - weights.inverseInertiaA * (twists.x + twist + tangentRow.armA * drag);
  a.velocity = vec3(subtract(a.velocity, scale(linear, weights.inverseMassA)), spinA);
  const spinB = b.velocity.z + weights.inverseInertiaB * (twists.y + twist + tangentRow.armB * drag);
  b.velocity = vec3(add(b.velocity, scale(linear, weights.inverseMassB)), spinB);
}

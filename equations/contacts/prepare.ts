// From a manifold to a constraint, and back.

import {
  IMPULSE_ROUNDER,
  PATCH_DEPTH,
  PATCH_SLOPE,
  SHOCK_CUT,
  SHOCK_RATIO,
  STICK_SPEED,
} from "../../model/constants.ts";
import { add, cross, dot, rotate, subtract, type Vec2 } from "../../model/math/vec2.ts";
import type { Body, Motion } from "../motion.ts";
import type { Plan } from "../plan.ts";
import { positive, vec2 } from "../vectors.ts";
import { alongNormal, type Approaches, type Constraint, lengthUnitOf, type Row, speedUnitOf } from "./constraint.ts";
import { type Material, mixMaterials, type Surface } from "./material.ts";

/** The impulses of one substep, N·s and N·m·s. */
export interface Carried {
  normalImpulse1: number;
  normalImpulse2: number;
  tangentImpulse: number;
  rollingImpulse: number;
}

/** The anchors lead from B's centre of mass to the points. A contact ahead is as it will be once B has moved from A by `lead`. */
export interface Touch {
  normal: Vec2;
  anchor1: Vec2;
  anchor2: Vec2;
  separation1: number;
  separation2: number;
  lead: Vec2;
}

function setRow(row: Row, armB: number, offset: number, impulse: number): void {
  row.armA = armB + offset;
  row.armB = armB;
  row.impulse = impulse;
  row.total = 0;
}

/** `offset` leads from A's centre of mass to B's. The rows' masses are left to `weighContact`. */
export function placeContact(contact: Constraint, manifold: Touch, offset: Vec2, carried: Carried): void {
  const { normal, anchor1, anchor2 } = manifold;

  contact.normal = normal;
  contact.startLoad = carried.normalImpulse1 + carried.normalImpulse2;
  setRow(contact.row1, cross(anchor1, normal), cross(offset, normal), carried.normalImpulse1);
  setRow(contact.row2, cross(anchor2, normal), cross(offset, normal), carried.normalImpulse2);
  contact.row1.separation = manifold.separation1;
  contact.row2.separation = manifold.separation2;
  // r × tangent = r · normal. The deeper point gives the level, which then does not jump as the other comes and goes.
  const drag = contact.startLoad > 0 ? carried.tangentImpulse : 0;
  setRow(
    contact.tangentRow,
    dot(manifold.separation1 <= manifold.separation2 ? anchor1 : anchor2, normal),
    dot(offset, normal),
    drag,
  );
  contact.rollingImpulse = contact.startLoad > 0 ? carried.rollingImpulse : 0;
}

/**
 * Grains that a load presses together at one point meet in a patch, which bears a torque as Hertz's does. Without it
 * they would rock for ever, since a normal is fixed for a step. Its size follows the depth that the load explains, but for
 * the load that two points share.
 */
function patchArmOf(contact: Constraint, a: Motion, b: Motion, plan: Plan): number {
  const { row1, row2 } = contact;
  const explained = Math.abs(row1.impulse - row2.impulse) * plan.softness.compliance * (a.inverseMass + b.inverseMass);
  const depth =
    Math.min(explained, -Math.min(row1.separation, row2.separation)) - PATCH_DEPTH * lengthUnitOf(contact, plan);
  return a.inverseMass * b.inverseMass > 0 ? PATCH_SLOPE * Math.min(contact.friction, 1) * positive(depth) : 0;
}

/** Gives a contact that has its rows its friction, from how its bodies move. */
export function dressContact(contact: Constraint, material: Material, a: Motion, b: Motion, plan: Plan): void {
  const { normal, tangentRow } = contact;
  const passing = cross(normal, subtract(b.velocity, a.velocity));
  const slide = material.surfaceSpeed + passing + tangentRow.armB * b.velocity.z - tangentRow.armA * a.velocity.z;
  contact.speedScale = material.speedScale;
  contact.surfaceSpeed = material.surfaceSpeed;
  contact.friction =
    Math.abs(slide) < STICK_SPEED * speedUnitOf(contact, plan) ? material.staticFriction : material.friction;
  contact.rollingArm = material.rollingArm + patchArmOf(contact, a, b, plan);
  contact.rollingImpulse = contact.rollingArm > 0 ? contact.rollingImpulse : 0;
  contact.muted = 0;
}

export function measureApproaches(
  approaches: Approaches,
  contact: Constraint,
  a: Motion,
  b: Motion,
  hasTwo: boolean,
): void {
  approaches.approach1 = -alongNormal(contact, contact.row1, a.velocity, b.velocity);
  approaches.approach2 = hasTwo ? -alongNormal(contact, contact.row2, a.velocity, b.velocity) : 0;
}

export const centerOf = ({ x, y, cos, sin, center }: Body): Vec2 => add(vec2(x, y), rotate(vec2(cos, sin), center));

/** What the CPU engine keeps of a contact between steps. */
export interface Contact extends Touch, Carried {}

/** All of the above, for the CPU engine. */
export function prepareContact(
  contact: Constraint,
  approaches: Approaches,
  given: Contact,
  material: Material,
  bodyA: Body,
  bodyB: Body,
  a: Motion,
  b: Motion,
  hasTwo: boolean,
  isAhead: boolean,
  plan: Plan,
): void {
  const offset = subtract(centerOf(bodyB), centerOf(bodyA));
  placeContact(contact, given, isAhead ? add(offset, given.lead) : offset, given);
  contact.row1.mass = 1;
  contact.row2.mass = hasTwo ? 1 : 0;
  dressContact(contact, material, a, b, plan);
  measureApproaches(approaches, contact, a, b, hasTwo);
  approaches.restitution = material.restitution;
}

export function prepareFromSurfaces(
  contact: Constraint,
  approaches: Approaches,
  given: Contact,
  surfaceA: Surface,
  surfaceB: Surface,
  bodyA: Body,
  bodyB: Body,
  a: Motion,
  b: Motion,
  hasTwo: boolean,
  isAhead: boolean,
  plan: Plan,
): void {
  const material = { friction: 0, staticFriction: 0, restitution: 0, surfaceSpeed: 0, rollingArm: 0, speedScale: 0 };
  mixMaterials(material, surfaceA, surfaceB, plan);
  prepareContact(contact, approaches, given, material, bodyA, bodyB, a, b, hasTwo, isAhead, plan);
}

/** The impulse to keep for the next step, of one that went from `start` to `end` in this. See `StepPlan.startWeight`. */
export const keptOf = (start: number, end: number, plan: Plan): number =>
  plan.startWeight * start + plan.endWeight * end + IMPULSE_ROUNDER - IMPULSE_ROUNDER;

/** The next step starts with only part of a shock. */
export function carryImpulses(carried: Carried, contact: Constraint): void {
  const push1 = contact.row1.impulse;
  const push2 = contact.row2.impulse;
  const shock = push1 + push2 - SHOCK_RATIO * contact.startLoad;
  const share = shock > 0 ? 1 - (SHOCK_CUT * shock) / (push1 + push2) : 1;
  carried.normalImpulse1 = share * push1;
  carried.normalImpulse2 = share * push2;
  carried.tangentImpulse = share * contact.tangentRow.impulse;
  carried.rollingImpulse = share * contact.rollingImpulse;
}

/** `kept` has what the step started from. A usual step does not read that, which would miss the cache. */
export function keepImpulses(kept: Carried, end: Carried, isUsual: boolean, plan: Plan): void {
  let start = { normalImpulse1: 0, normalImpulse2: 0, tangentImpulse: 0, rollingImpulse: 0 };
  if (!isUsual) start = { ...kept };
  kept.normalImpulse1 = keptOf(start.normalImpulse1, end.normalImpulse1, plan);
  kept.normalImpulse2 = keptOf(start.normalImpulse2, end.normalImpulse2, plan);
  kept.tangentImpulse = keptOf(start.tangentImpulse, end.tangentImpulse, plan);
  kept.rollingImpulse = keptOf(start.rollingImpulse, end.rollingImpulse, plan);
}

export function storeContact(kept: Carried, contact: Constraint, isUsual: boolean, plan: Plan): void {
  const end = { normalImpulse1: 0, normalImpulse2: 0, tangentImpulse: 0, rollingImpulse: 0 };
  carryImpulses(end, contact);
  keepImpulses(kept, end, isUsual, plan);
}

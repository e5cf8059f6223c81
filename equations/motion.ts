// How bodies move through the substeps.

import { NEGLIGIBLE_SPEED } from "../model/constants.ts";
import { add, dot, rotate, scale, subtract, type Vec2 } from "../model/math/vec2.ts";
import type { Plan } from "./plan.ts";
import { add3, noLongerThan, scale3, subtract3, vec2, vec3, type Vec3, within } from "./vectors.ts";

/** A body during the substeps. One that is not dynamic, or not awake, has no inverse mass. */
export interface Motion {
  velocity: Vec3;
  inverseMass: number;
  /** How far the centre of mass has moved and the body has turned in this step. */
  deltaPosition: Vec3;
  inverseInertia: number;
}

/** What each substep does to a body before any contact: v becomes (v + gain) · kept. One that is not dynamic gains nothing, and keeps all. */
export interface Drive {
  gain: Vec2;
  /** An angular impulse, since the solver may have raised the body's inertia, N·m·s. */
  twist: number;
  linearKept: number;
  angularKept: number;
}

/** A body's velocity in this substep before any contact or joint has acted. */
export interface Free {
  velocity: Vec3;
}

/** A body between steps. Its velocity is in its own time, which runs `timeScale` times as fast as the world's. */
export interface Body {
  x: number;
  y: number;
  cos: number;
  sin: number;
  center: Vec2;
  velocity: Vec3;
  timeScale: number;
  deltaPosition: Vec3;
  inverseMass: number;
  inverseInertia: number;
}

/** The change in a body's velocity that an impulse makes. */
export const responseTo = ({ inverseMass, inverseInertia }: Motion, impulse: Vec3): Vec3 =>
  vec3(scale(impulse, inverseMass), inverseInertia * impulse.z);

export function applyImpulse(motion: Motion, impulse: Vec3): void {
  motion.velocity = add3(motion.velocity, responseTo(motion, impulse));
}

/** A velocity, held to the limits on speed and spin. Only a dynamic body has them. */
function limited(velocity: Vec3, inverseMass: number, { maxSpeed, maxSpin }: Plan): Vec3 {
  const square = dot(velocity, velocity);
  let held = velocity;
  if (inverseMass !== 0 && (square > maxSpeed * maxSpeed || Math.abs(velocity.z) > maxSpin))
    held = vec3(scale(velocity, Math.min(1, maxSpeed / Math.sqrt(square))), within(velocity.z, maxSpin));
  return held;
}

export function limitVelocity(motion: Motion, plan: Plan): void {
  motion.velocity = limited(motion.velocity, motion.inverseMass, plan);
}

export function beginMotion(motion: Motion, free: Free, body: Body): void {
  free.velocity = scale3(body.velocity, body.timeScale);
  motion.velocity = free.velocity;
  motion.deltaPosition = { x: 0, y: 0, z: 0 };
  motion.inverseMass = body.inverseMass;
  motion.inverseInertia = body.inverseInertia;
}

/** Ends a substep. Overlaps and misfits are projected out with no speed, so the last holds the whole move to the limit too. */
export function drift(motion: Motion, isLast: boolean, plan: Plan): void {
  const { inverseMass } = motion;
  let shift = add3(motion.deltaPosition, scale3(limited(motion.velocity, inverseMass, plan), plan.substep));
  if (isLast && inverseMass !== 0) shift = vec3(noLongerThan(shift, plan.maxSpeed / plan.stepRate), shift.z);
  motion.deltaPosition = shift;
}

/**
 * Starts a substep with forces, damping, the speed limits and the warm start.
 *
 * A contact's arms are fixed for the step, so applying its impulses again would change each body's velocity by exactly as
 * much as all contacts did in the last substep. That change is the velocity less the free velocity, and no contact need be
 * read. Before the first substep the difference is the warm-start iteration's, and the body's own velocity is still the free
 * one. So the limits hold the move and the free velocity, and leave the velocity as it is.
 */
export function accelerate(motion: Motion, free: Free, drive: Drive, isFirst: boolean, plan: Plan): void {
  const start = isFirst ? free.velocity : motion.velocity;
  const spin = (start.z + motion.inverseInertia * drive.twist) * drive.angularKept;
  const driven = limited(vec3(scale(add(start, drive.gain), drive.linearKept), spin), motion.inverseMass, plan);
  motion.velocity = add3(driven, subtract3(motion.velocity, free.velocity));
  free.velocity = driven;
}

/** Runs between two iterations. */
export function integrate(
  motion: Motion,
  free: Free,
  drive: Drive,
  isFirst: boolean,
  isLast: boolean,
  plan: Plan,
): void {
  if (!isFirst) drift(motion, isLast, plan);
  if (!isLast) accelerate(motion, free, drive, isFirst, plan);
}

const rounded = (speed: number): number => (Math.abs(speed) < NEGLIGIBLE_SPEED ? 0 : speed);

/** Ends the step: the body turns about its centre of mass, which moves by its shift. `turn` is that of the shift, as (cos, sin). */
export function endMotion(body: Body, motion: Motion, turn: Vec2, plan: Plan): void {
  limitVelocity(motion, plan);
  const { x, y, z } = motion.velocity;
  body.velocity = { x: rounded(x / body.timeScale), y: rounded(y / body.timeScale), z: rounded(z / body.timeScale) };
  body.deltaPosition = motion.deltaPosition;
  const former = vec2(body.cos, body.sin);
  const turned = rotate(former, turn);
  // One Newton step toward unit length keeps rounding errors from adding up.
  const rotation = motion.deltaPosition.z === 0 ? former : scale(turned, 1.5 - 0.5 * dot(turned, turned));
  const shift = subtract(motion.deltaPosition, rotate(subtract(rotation, former), body.center));
  body.x += shift.x;
  body.y += shift.y;
  body.cos = rotation.x;
  body.sin = rotation.y;
}

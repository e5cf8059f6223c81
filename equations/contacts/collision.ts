// Solves the contacts that strike at one instant, with friction and Poisson's restitution.
//
// Compression finds the impulses P that stop them all. Expansion adds x e P at each point that came faster than the
// threshold, while friction and the other points follow. With U = Σ P · approach and R = Σ P · speed after compression,
// x = (U - R) / (U + R). That is 1 if compression has converged, and otherwise makes an elastic blow keep its energy
// all the same. Friction can still add energy, and then the impulses are scaled down until it does not.
//
// An engine takes all the blows through each stage in turn, and repeats a stage while it leaves `unrest`.

import {
  CAP_STAGE,
  COLLISION_TOLERANCE,
  COMPRESS_STAGE,
  EXPAND_STAGE,
  FOLLOW_STAGE,
  MAX_EXPANSION,
  WEIGH_STAGE,
} from "../../model/constants.ts";
import { add, cross, dot, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";
import type { Integer } from "../plan.ts";
import { add3, dot3, perpendicular, positive, scale3, subtract3, vec2, vec3, type Vec3, within } from "../vectors.ts";
import { inverseDeterminantOf, solveBlock } from "./block.ts";

/** A body in a collision. */
export interface Mover {
  /** Zero for one that cannot yield. */
  inverseMass: number;
  inverseInertia: number;
  /** What the collision has added to its velocity. */
  change: Vec3;
}

/** A contact in a collision. The parts of each `Vec3` are its rows: the two points', then the tangent's. */
export interface Blow {
  moverA: Integer;
  moverB: Integer;
  normal: Vec2;
  armsA: Vec3;
  friction: number;
  armsB: Vec3;
  restitution: number;
  /** The speeds before the collision, m/s. */
  starts: Vec3;
  /** The caller sets 1 for each row that is active. Then they are the masses of those that may change, kg. */
  masses: Vec3;
  /** N·s. */
  impulses: Vec3;
  least: Vec2;
}

/** What all the blows share. It starts as zeros, but for the threshold. */
export interface Collision {
  /** Slower points do not bounce, m/s. */
  threshold: number;
  /** 1 once a speed has changed by more than the tolerance. */
  unrest: number;
  fastest: number;
  mostRestitution: number;
  /** The sums of impulse times speed, before the collision and now: over the points once compressed, and over all rows at the end. */
  compression: Vec2;
  work: Vec2;
}

/** How much an impulse in one row changes the speed of a parallel one, from the products of their arms on each body. */
const responseWith = (a: Mover, b: Mover, armsA: number, armsB: number): number =>
  a.inverseMass + b.inverseMass + a.inverseInertia * armsA + b.inverseInertia * armsB;

function weighBlow(blow: Blow, a: Mover, b: Mover, collision: Collision): void {
  const { masses, starts, armsA, armsB } = blow;
  const none = { x: 0, y: 0, z: 0 };
  collision.fastest = Math.max(collision.fastest, Math.max(-masses.x * starts.x, -masses.y * starts.y));
  collision.mostRestitution = Math.max(collision.mostRestitution, blow.restitution);
  blow.masses = {
    x: masses.x / responseWith(a, b, armsA.x * armsA.x, armsB.x * armsB.x),
    y: masses.y / responseWith(a, b, armsA.y * armsA.y, armsB.y * armsB.y),
    z: masses.z / responseWith(a, b, armsA.z * armsA.z, armsB.z * armsB.z),
  };
  blow.impulses = none;
  blow.least = vec2(0, 0);
  a.change = none;
  b.change = none;
}

function speedsOf({ normal, starts, armsA, armsB }: Blow, a: Mover, b: Mover): Vec3 {
  const linear = subtract(b.change, a.change);
  const along = { x: dot(normal, linear), y: dot(normal, linear), z: cross(normal, linear) };
  return add3(add3(starts, along), subtract3(scale3(armsB, b.change.z), scale3(armsA, a.change.z)));
}

/** One Gauss-Seidel step: the points, and then friction. */
function iterateBlow(blow: Blow, a: Mover, b: Mover, speeds: Vec3, collision: Collision): Vec3 {
  const { masses, impulses, armsA, armsB } = blow;
  const shares = scale(masses, responseWith(a, b, armsA.x * armsA.y, armsB.x * armsB.y));
  const alone = vec2(-masses.x * speeds.x, -masses.y * speeds.y);
  const pushes = solveBlock(alone, shares, inverseDeterminantOf(shares), subtract(blow.least, impulses));
  const tilt = a.inverseInertia * armsA.z * dot(armsA, pushes) + b.inverseInertia * armsB.z * dot(armsB, pushes);
  const grip = blow.friction * positive(impulses.x + pushes.x + (impulses.y + pushes.y));
  const drag = within(impulses.z - masses.z * (speeds.z + tilt), grip) - impulses.z;
  const most = scale3(masses, COLLISION_TOLERANCE * collision.fastest);
  if (Math.abs(pushes.x) > most.x || Math.abs(pushes.y) > most.y || Math.abs(drag) > most.z) collision.unrest = 1;
  return vec3(pushes, drag);
}

/** A point that bounces gets its share, and no more after that. The others may not fall below what they have. */
function expandBlow(blow: Blow, { compression, threshold }: Collision): Vec3 {
  const { masses, impulses, starts, restitution } = blow;
  const lost = -compression.x - compression.y;
  const whole = compression.y - compression.x;
  const share = restitution * (lost < MAX_EXPANSION * whole ? positive(lost / whole) : MAX_EXPANSION);
  const bounces1 = restitution > 0 && -starts.x > threshold;
  const bounces2 = restitution > 0 && -starts.y > threshold;
  const changes = { x: bounces1 ? share * impulses.x : 0, y: bounces2 ? share * impulses.y : 0, z: 0 };
  blow.masses = { x: bounces1 ? 0 : masses.x, y: bounces2 ? 0 : masses.y, z: masses.z };
  blow.least = add(impulses, changes);
  return changes;
}

/** The impulses J do the work J · (s₀ + s₁) / 2. Scaled by -2 J · s₀ / J · (s₁ - s₀), they do none. This is the share to take off. */
const surplusOf = ({ work, mostRestitution }: Collision): number =>
  mostRestitution <= 1 && work.x + work.y > 0 ? (work.x < 0 ? (work.x + work.y) / (work.y - work.x) : 1) : 0;

/** The stages between those that are named take the sums for the next. */
export function advanceBlow(blow: Blow, a: Mover, b: Mover, collision: Collision, stage: Integer): void {
  if (stage === WEIGH_STAGE) return weighBlow(blow, a, b, collision);
  const { impulses, starts, normal } = blow;
  const speeds = speedsOf(blow, a, b);
  let changes = { x: 0, y: 0, z: 0 };
  if (stage === COMPRESS_STAGE || stage === FOLLOW_STAGE) changes = iterateBlow(blow, a, b, speeds, collision);
  else if (stage === EXPAND_STAGE) changes = expandBlow(blow, collision);
  else if (stage === CAP_STAGE) changes = scale3(impulses, -surplusOf(collision));
  else if (stage > EXPAND_STAGE)
    collision.work = add(collision.work, vec2(dot3(impulses, starts), dot3(impulses, speeds)));
  else collision.compression = add(collision.compression, vec2(dot(impulses, starts), dot(impulses, speeds)));
  const linear = add(scale(normal, changes.x + changes.y), scale(perpendicular(normal), changes.z));
  blow.impulses = add3(impulses, changes);
  a.change = subtract3(a.change, vec3(scale(linear, a.inverseMass), a.inverseInertia * dot3(blow.armsA, changes)));
  b.change = add3(b.change, vec3(scale(linear, b.inverseMass), b.inverseInertia * dot3(blow.armsB, changes)));
}

// Two bodies as one joint sees them, and the ways in which a joint can act on them.

import { MAX_COORDINATE } from "../../model/constants.ts";
import { add, cross, dot, length, rotate, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";
import { applyImpulse, type Motion, responseTo } from "../motion.ts";
import type { Plan } from "../plan.ts";
import { add3, dot3, impulseAt, inverseOf, perpendicular, scale3, vec2, type Vec3 } from "../vectors.ts";

/** A damped spring as the solver takes it: a `Softness` with its a in place of its mass scale. With no firmness there is none. */
export interface Spring {
  readonly biasRate: number;
  readonly firmness: number;
}

/** A joint during the substeps. Its geometry is as the step began, on the world's axes, and its impulses are over one substep. */
export interface JointRow {
  /** What all its impulses came to on each body, on the rows of the last substep. */
  appliedA: Vec3;
  /** For a gear, how far it is out of step. */
  angle: number;
  appliedB: Vec3;
  /** The impulse of its limits so far in this step: positive at the lower one. */
  limitTotal: number;
  /** The reaction on B so far in this step. */
  total: Vec3;
  /** The impulse that holds the angle, and the one that holds the anchors together or on their line. */
  twist: number;
  hold: Vec2;
  /** From each centre of mass to its anchor, m. */
  armA: Vec2;
  armB: Vec2;
  /** From A's centre of mass to B's. For a pulley, these two lead from each ground anchor to its body's centre. */
  offset: Vec2;
  axis: Vec2;
  /** The impulses of its drives. */
  spring: number;
  motor: number;
  atLower: number;
  atUpper: number;
  /** Where its spring is at rest, or its length. */
  rest: number;
  lower: number;
  upper: number;
  /** Its motor's, or the ratio of a pulley or a gear. */
  speed: number;
  maxImpulse: number;
  maxTwist: number;
  tuning: Spring;
  /** A weld's angular spring. */
  twistTuning: Spring;
  /** The length that a winch has let out, m. */
  paidOut: number;
  /** Any more load than this is a shock: see `shockOf`, N·s. */
  shockLevel: number;
}

/** The bodies, and the geometry now. The gap leads from anchor A to anchor B. */
export interface Coupling {
  a: Motion;
  b: Motion;
  armA: Vec2;
  armB: Vec2;
  gap: Vec2;
  axis: Vec2;
  angle: number;
  /** A rigid row is a stiff spring while pushing, and has no bias and no give while relaxing. */
  biasRate: number;
  massScale: number;
}

/** A body that is running away takes no other with it. */
export function areSound(a: Motion, b: Motion): boolean {
  const { x, y, z } = add3(a.velocity, b.velocity);
  return Math.abs(x + y + z) <= MAX_COORDINATE;
}

/** It works on copies of the bodies. `turnA` and `turnB` are their turns in this step, as (cos, sin). */
export function couplingOf(
  joint: JointRow,
  a: Motion,
  b: Motion,
  turnA: Vec2,
  turnB: Vec2,
  useBias: boolean,
  plan: Plan,
): Coupling {
  const armA = rotate(turnA, joint.armA);
  const armB = rotate(turnB, joint.armB);
  return {
    a: { ...a },
    b: { ...b },
    armA,
    armB,
    gap: add(add(joint.offset, subtract(b.deltaPosition, a.deltaPosition)), subtract(armB, armA)),
    axis: rotate(turnA, joint.axis),
    angle: joint.angle + (b.deltaPosition.z - a.deltaPosition.z),
    biasRate: useBias ? plan.jointSoftness.biasRate : 0,
    massScale: useBias ? plan.jointSoftness.massScale : 1,
  };
}

/**
 * One direction J = (a, b) in the bodies' velocities, and the coordinate C that it is the rate of. Its speed is
 * Ċ = a · vA + b · vB, and its response K = J M⁻¹ Jᵀ.
 */
export interface Direction {
  readonly a: Vec3;
  readonly b: Vec3;
  readonly coordinate: number;
  readonly isAngle: boolean;
}

/** B's turning against A. */
export const turningOf = ({ angle }: Coupling): Direction => ({
  a: { x: 0, y: 0, z: -1 },
  b: { x: 0, y: 0, z: 1 },
  coordinate: angle,
  isAngle: true,
});

/** Anchor B's sliding along a unit vector that is fixed in A. */
export const slidingOf = ({ armA, armB, gap }: Coupling, along: Vec2): Direction => ({
  a: scale3(impulseAt(add(armA, gap), along, 0), -1),
  b: impulseAt(armB, along, 0),
  coordinate: dot(gap, along),
  isAngle: false,
});

export const withShare = (own: Direction, share: number, other: Direction): Direction => ({
  a: add3(own.a, scale3(other.a, share)),
  b: add3(own.b, scale3(other.b, share)),
  coordinate: own.coordinate + share * other.coordinate,
  isAngle: own.isAngle,
});

/** How much an impulse in one direction changes the speed in another. */
export const responseOf = (now: Coupling, one: Direction, other: Direction): number =>
  dot3(responseTo(now.a, one.a), other.a) + dot3(responseTo(now.b, one.b), other.b);

/** A direction while its impulses are solved for, one after another. */
export interface Axis {
  coordinate: number;
  isAngle: boolean;
  /** K, and 1 / K. */
  response: number;
  mass: number;
  /** The impulse that would have stopped it, -Ċ / K; and what it has been given since. */
  stopping: number;
  change: number;
  /** What would take out its misfit, if it were an impulse and velocities were positions. */
  mend: number;
}

export function axisWith(coordinate: number, isAngle: boolean, response: number, speed: number): Axis {
  const mass = inverseOf(response);
  return { coordinate, isAngle, response, mass, stopping: -mass * speed, change: 0, mend: 0 };
}

export function axisOf(now: Coupling, direction: Direction): Axis {
  const speed = dot3(direction.a, now.a.velocity) + dot3(direction.b, now.b.velocity);
  return axisWith(direction.coordinate, direction.isAngle, responseOf(now, direction, direction), speed);
}

/** Something for each body. */
export interface Pair {
  readonly a: Vec3;
  readonly b: Vec3;
}

export function applyPair({ a, b }: Coupling, impulses: Pair): void {
  applyImpulse(a, impulses.a);
  applyImpulse(b, impulses.b);
}

/** An impulse on B at its anchor and a twist, and their opposites on A. */
export const atAnchors = ({ armA, armB }: Coupling, impulse: Vec3): Pair => ({
  a: scale3(impulseAt(armA, impulse, impulse.z), -1),
  b: impulseAt(armB, impulse, impulse.z),
});

const speedAt = ({ velocity }: Motion, arm: Vec2): Vec2 => add(velocity, scale(perpendicular(arm), velocity.z));
export const gapSpeedOf = ({ a, b, armA, armB }: Coupling): Vec2 => subtract(speedAt(b, armB), speedAt(a, armA));

/** K⁻¹ of the gap, which is symmetric. */
export interface PointMass {
  readonly xx: number;
  readonly yy: number;
  readonly xy: number;
}

/** On a spring whose compliance is `give` (1/mA + 1/mB). */
export function pointMassOf({ a, b, armA, armB }: Coupling, give: number): PointMass {
  // All is over the sum of the inverse masses, so that the determinant of very light or heavy bodies stays within f32.
  const mass = inverseOf(a.inverseMass + b.inverseMass);
  const swayA = scale(armA, a.inverseInertia * mass);
  const swayB = scale(armB, b.inverseInertia * mass);
  const xx = 1 + give + swayA.y * armA.y + swayB.y * armB.y;
  const yy = 1 + give + swayA.x * armA.x + swayB.x * armB.x;
  const xy = swayA.x * armA.y + swayB.x * armB.y;
  // This is xx yy - xy², with no terms that cancel.
  const share = mass / ((1 + give) * (xx + yy - (1 + give)) + cross(swayA, swayB) * cross(armA, armB));
  return { xx: share * yy, yy: share * xx, xy: share * xy };
}

/** The impulse at the anchors that changes the gap's speed so. */
export const pointImpulseOf = ({ xx, yy, xy }: PointMass, { x, y }: Vec2): Vec2 =>
  vec2(xx * x + xy * y, xy * x + yy * y);

/** The unit vector along a span that is not zero. */
export function directionOf(span: Vec2, otherwise: Vec2): Vec2 {
  const size = length(span);
  return size > 1e-18 ? scale(span, 1 / size) : otherwise;
}

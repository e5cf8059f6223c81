// From the settings of a joint to its row, and back.

import {
  DISTANCE_JOINT,
  FULL_TURN,
  GEAR_JOINT,
  GEOMETRIC_STIFFNESS,
  JOINT_SHOCK_CUT,
  HAS_LIMIT,
  HAS_MOTOR,
  HAS_SPRING,
  IS_ROD,
  MAX_COORDINATE,
  MIN_FIRMNESS,
  REVOLUTE_JOINT,
  SPRING_EASING,
} from "../../model/constants.ts";
import { add, dot, length, rotate, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";
import { centerOf, keptOf } from "../contacts/prepare.ts";
import type { Body, Motion } from "../motion.ts";
import type { Integer, Plan } from "../plan.ts";
import { scale3, vec2, type Vec3 } from "../vectors.ts";
import type { JointRow, Spring } from "./coupling.ts";
import { has } from "./drives.ts";
import { shockLevelOf, shockOf } from "./overload.ts";

export interface JointSettings {
  rest: number;
  lower: number;
  upper: number;
  speed: number;
  maxForce: number;
  maxTorque: number;
  hertz: number;
  dampingRatio: number;
  twistHertz: number;
  twistDampingRatio: number;
}

/** What a joint keeps from step to step: see `JointRow`. */
export interface JointImpulses {
  hold: Vec2;
  twist: number;
  spring: number;
  motor: number;
  atLower: number;
  atUpper: number;
  paidOut: number;
}

/** Where a joint lies on its bodies, in their frames; and its angle. */
export interface JointFrame {
  anchorA: Vec2;
  anchorB: Vec2;
  axis: Vec2;
  angle: number;
}

const armOf = (anchor: Vec2, { cos, sin, center }: Body): Vec2 => rotate(vec2(cos, sin), subtract(anchor, center));

/** Gives a row its geometry, for the CPU engine. */
export function placeJoint(joint: JointRow, frame: JointFrame, a: Body, b: Body): void {
  joint.armA = armOf(frame.anchorA, a);
  joint.armB = armOf(frame.anchorB, b);
  joint.offset = subtract(centerOf(b), centerOf(a));
  joint.axis = rotate(vec2(a.cos, a.sin), frame.axis);
  joint.angle = frame.angle;
}

/** The arm at which a joint acts on A. A slider acts where anchor B is. */
const armOnA = (joint: JointRow, jointType: Integer): Vec2 =>
  jointType > DISTANCE_JOINT ? add(joint.offset, joint.armB) : joint.armA;

/**
 * The implicit form adds damping of hω / 2, which would spoil a soft spring's decay. So that is eased in only as the spring
 * gets stiff enough to need it. `spread` is by how much its arms can raise the square of its frequency.
 */
function springOf(hertz: number, dampingRatio: number, spread: number, plan: Plan): Spring {
  if (hertz === 0) return { biasRate: 0, firmness: 0 };
  const omega = FULL_TURN * hertz;
  const phase = plan.substep * omega;
  const easing = Math.min(1, SPRING_EASING * phase * phase * spread);
  const damping = Math.max(2 * dampingRatio, Math.max(phase * easing, MIN_FIRMNESS / phase));
  return { biasRate: omega / damping, firmness: phase * damping };
}

/** For a row that has its geometry and its impulses. */
export function tuneJoint(
  joint: JointRow,
  given: JointSettings,
  a: Motion,
  b: Motion,
  jointType: Integer,
  plan: Plan,
): void {
  const armA = armOnA(joint, jointType);
  const linear = a.inverseMass + b.inverseMass;
  const turning = a.inverseInertia * dot(armA, armA) + b.inverseInertia * dot(joint.armB, joint.armB);
  const spread = jointType === REVOLUTE_JOINT ? 1 : 1 + turning / linear;
  joint.tuning = springOf(linear > 0 ? given.hertz : 0, given.dampingRatio, spread, plan);
  joint.twistTuning = springOf(linear > 0 ? given.twistHertz : 0, given.twistDampingRatio, 1, plan);
  joint.shockLevel = shockLevelOf(joint, a, b, jointType >= DISTANCE_JOINT, plan);
  joint.rest = given.rest;
  joint.lower = given.lower;
  joint.upper = given.upper;
  joint.speed = given.speed;
  joint.maxImpulse = plan.substep * given.maxForce;
  joint.maxTwist = plan.substep * given.maxTorque;
}

/** Gives a row the impulses that its joint has kept, but for those of drives that it no longer has. */
export function startJoint(joint: JointRow, kept: JointImpulses, flags: Integer, plan: Plan): void {
  const share = plan.warmStartScale;
  const none = { x: 0, y: 0, z: 0 };
  joint.hold = scale(kept.hold, share);
  joint.twist = share * kept.twist;
  joint.spring = has(flags, HAS_SPRING | IS_ROD) ? share * kept.spring : 0;
  joint.motor = has(flags, HAS_MOTOR) ? share * kept.motor : 0;
  joint.atLower = has(flags, HAS_LIMIT) ? share * kept.atLower : 0;
  joint.atUpper = has(flags, HAS_LIMIT) ? share * kept.atUpper : 0;
  joint.paidOut = has(flags, HAS_MOTOR) ? kept.paidOut : 0;
  joint.appliedA = none;
  joint.appliedB = none;
  joint.total = none;
  joint.limitTotal = 0;
}

const carried = (kept: number, end: number, share: number, plan: Plan): number =>
  keptOf(plan.warmStartScale * kept, share * end, plan);

/** The next step starts with only part of a shock. */
export function keepJoint(kept: JointImpulses, joint: JointRow, jointType: Integer, plan: Plan): void {
  const share = jointType === GEAR_JOINT ? 1 : 1 - JOINT_SHOCK_CUT * shockOf(joint, jointType >= DISTANCE_JOINT);
  kept.hold = vec2(carried(kept.hold.x, joint.hold.x, share, plan), carried(kept.hold.y, joint.hold.y, share, plan));
  kept.twist = carried(kept.twist, joint.twist, share, plan);
  kept.spring = carried(kept.spring, joint.spring, share, plan);
  kept.motor = carried(kept.motor, joint.motor, share, plan);
  kept.atLower = carried(kept.atLower, joint.atLower, share, plan);
  kept.atUpper = carried(kept.atUpper, joint.atUpper, share, plan);
  kept.paidOut = joint.paidOut;
}

/** What a program reads of a joint: its angle, the mean reaction on B, and its motor's force or torque. */
export interface JointReadings {
  angle: number;
  force: Vec3;
  motorLoad: number;
}

/** For the CPU engine, at the end of a step in which B has turned so far against A. A body that has run away counts as still. */
export function readJoint(readings: JointReadings, joint: JointRow, turn: number, plan: Plan): void {
  readings.angle += Math.abs(turn) <= MAX_COORDINATE ? turn : 0;
  readings.force = scale3(joint.total, plan.stepRate);
  readings.motorLoad = joint.motor / plan.substep;
}

/**
 * A force F on an arm r is a torsion spring of stiffness F r, which the solver takes explicitly. On a light link under a
 * heavy load it swings faster than the substeps, and the link flails. So such a body gets as much more inertia as keeps it
 * steady, and any other keeps its own (after Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained
 * Multibody Dynamics", 2017). This is the least inertia about its centre of mass.
 */
export const leastInertiaOf = (force: number, arm: number, inverseMass: number, plan: Plan): number =>
  GEOMETRIC_STIFFNESS * plan.substep * plan.substep * force * arm - (arm * arm) / inverseMass;

function stiffen(motion: Motion, force: Vec2, arm: Vec2, plan: Plan): void {
  // Most loads are far too small to matter, which this shows with no root.
  const reach = GEOMETRIC_STIFFNESS * plan.substep * plan.substep * motion.inverseMass;
  if (reach * reach * dot(force, force) <= dot(arm, arm)) return;
  const least = leastInertiaOf(length(force), length(arm), motion.inverseMass, plan);
  if (least * motion.inverseInertia > 1) motion.inverseInertia = 1 / least;
}

/** `force` is the joint's in the last step. */
export function addGeometricStiffness(
  a: Motion,
  b: Motion,
  joint: JointRow,
  force: Vec2,
  jointType: Integer,
  plan: Plan,
): void {
  stiffen(a, force, armOnA(joint, jointType), plan);
  stiffen(b, force, joint.armB, plan);
}

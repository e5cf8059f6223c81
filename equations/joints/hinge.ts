// Joints that hold two anchors together rigidly: hinges and welds. Nets, chains and ragdolls are made of them.

import { HAS_LIMIT, HAS_MOTOR, HAS_SPRING, IS_WELDED, JOINT_SLOP } from "../../model/constants.ts";
import { add, cross, dot, length, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";
import type { Motion } from "../motion.ts";
import type { Integer, Plan } from "../plan.ts";
import { add3, inverseOf, perpendicular, vec2, vec3, type Vec3 } from "../vectors.ts";
import {
  applyPair,
  areSound,
  atAnchors,
  axisWith,
  type Coupling,
  couplingOf,
  gapSpeedOf,
  type JointRow,
  pointImpulseOf,
  type PointMass,
  pointMassOf,
} from "./coupling.ts";
import { has, holdAngle, limit, motor, pushOf, spring } from "./drives.ts";
import { isMisfit, projectMisfit, sprungShareOf, yieldToShock } from "./overload.ts";

/** A twist about the anchor brings an impulse along at the anchor, which keeps the gap's speed as it is. */
interface Turning {
  brought: Vec2;
  /** The twist before this iteration and after it, and the one that would take out its misfit. */
  former: number;
  twist: number;
  mend: number;
}

const twistOf = (joint: JointRow): number => joint.twist + pushOf(joint, true);

/**
 * θ has a spring, a motor and limits, or is welded. What a twist brings along is p = -Kpp⁻¹ Kpθ. The row's mass is then the
 * inertia about the hinge, so a spring has its true frequency, and a limit or a weld on a long arm holds after one solve.
 */
function solveTurning(joint: JointRow, now: Coupling, mass: PointMass, flags: Integer, plan: Plan): Turning {
  const { a, b } = now;
  const drift = perpendicular(add(scale(now.armA, a.inverseInertia), scale(now.armB, b.inverseInertia)));
  const brought = scale(pointImpulseOf(mass, drift), -1);
  const response = a.inverseInertia + b.inverseInertia + dot(brought, drift);
  const speed = b.velocity.z - a.velocity.z + dot(brought, gapSpeedOf(now));
  const axis = axisWith(now.angle + dot(brought, now.gap), true, response, speed);
  const former = twistOf(joint);
  if (has(flags, IS_WELDED)) joint.twist = holdAngle(joint, now, axis, joint.twist, plan);
  if (has(flags, HAS_SPRING)) joint.spring = spring(axis, joint.spring, joint.tuning, joint.rest, 1);
  if (has(flags, HAS_MOTOR)) joint.motor = motor(axis, joint.motor, joint.speed, joint.maxTwist);
  if (has(flags, HAS_LIMIT)) limit(joint, now, axis, joint.spring + joint.motor, plan);
  return { brought, former, twist: former + axis.change, mend: axis.mend };
}

/** gap = 0. Returns the change in the impulse. The hold is solved without what the twist brings along. */
function solveHold(joint: JointRow, a: Motion, b: Motion, now: Coupling, flags: Integer, plan: Plan): Vec3 {
  const mass = pointMassOf(now, 0);
  let turning = { brought: vec2(0, 0), former: 0, twist: 0, mend: 0 };
  if (has(flags, IS_WELDED | HAS_SPRING | HAS_MOTOR | HAS_LIMIT)) turning = solveTurning(joint, now, mass, flags, plan);
  const former = subtract(joint.hold, scale(turning.brought, turning.former));
  const slop = JOINT_SLOP * plan.unit;
  let { biasRate } = now;
  if (dot(now.gap, now.gap) > slop * slop || turning.mend !== 0) {
    const closing = pointImpulseOf(mass, now.gap);
    const size = length(now.gap);
    const explained = length(former) * plan.jointSoftness.compliance * size * inverseOf(length(closing));
    const share = sprungShareOf(size, explained, slop);
    const mend = vec3(
      subtract(scale(turning.brought, turning.mend), scale(closing, share === 0 ? 1 : 0)),
      turning.mend,
    );
    if (isMisfit(mend)) projectMisfit(a, b, atAnchors(now, mend));
    biasRate *= share;
  }
  const own = subtract(former, pointImpulseOf(mass, add(gapSpeedOf(now), scale(now.gap, biasRate))));
  const hold = add(scale(own, now.massScale), scale(turning.brought, turning.twist));
  const change = vec3(subtract(hold, joint.hold), turning.twist - turning.former);
  joint.hold = hold;
  joint.total = add3(joint.total, vec3(hold, turning.twist));
  return change;
}

/** See `solveJoint`. A hinge's hold keeps its direction, so only the torque of that is noted. */
export function solveHinge(
  joint: JointRow,
  a: Motion,
  b: Motion,
  turnA: Vec2,
  turnB: Vec2,
  flags: Integer,
  solves: boolean,
  useBias: boolean,
  plan: Plan,
): void {
  if (!areSound(a, b)) return;
  const now = couplingOf(joint, a, b, turnA, turnB, useBias, plan);
  let change = vec3(joint.hold, 0);
  if (solves) {
    const onA = vec3(vec2(0, 0), cross(joint.hold, now.armA) - joint.appliedA.z);
    applyPair(now, { a: onA, b: vec3(vec2(0, 0), cross(now.armB, joint.hold) - joint.appliedB.z) });
    yieldToShock(joint, now, false, useBias);
    change = solveHold(joint, a, b, now, flags, plan);
  } else change = vec3(change, twistOf(joint));
  applyPair(now, atAnchors(now, change));
  joint.appliedA = vec3(joint.appliedA, cross(joint.hold, now.armA));
  joint.appliedB = vec3(joint.appliedB, cross(now.armB, joint.hold));
  a.velocity = now.a.velocity;
  b.velocity = now.b.velocity;
}

// The joints that are no hinge and no gear have three rows. The third turns B against A. Of a slider or a cord, the first
// lies across its axis and the second along it, with the drives. A pulley has only the first. The other joints hold at their
// anchors, along x and y.

import {
  DISTANCE_JOINT,
  FOLLOW_SHARE,
  FRICTION_JOINT,
  HAS_LIMIT,
  HAS_MOTOR,
  HAS_SPRING,
  IS_ROD,
  MOTOR_JOINT,
  MOUSE_JOINT,
  PRISMATIC_JOINT,
  PULLEY_JOINT,
  WELD_JOINT,
  WHEEL_JOINT,
} from "../../model/constants.ts";
import { add, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";
import type { Integer, Plan } from "../plan.ts";
import { inverseOf, noLongerThan, perpendicular, scale3, vec2, type Vec3 } from "../vectors.ts";
import { pulleyOf, winch } from "./cords.ts";
import {
  applyPair,
  type Axis,
  axisOf,
  type Coupling,
  type Direction,
  gapSpeedOf,
  type JointRow,
  pointImpulseOf,
  pointMassOf,
  responseOf,
  slidingOf,
  turningOf,
  withShare,
} from "./coupling.ts";
import { has, holdAngle, limit, lock, motor, pushOf, spring } from "./drives.ts";

export interface Rows {
  first: Direction;
  second: Direction;
}

export const hasAxis = (jointType: Integer): boolean => jointType >= DISTANCE_JOINT;

/** A joint with an axis acts on A where anchor B is. */
export function rowsOf(joint: JointRow, now: Coupling, jointType: Integer): Rows {
  const lever = { ...now, gap: hasAxis(jointType) ? now.gap : vec2(0, 0) };
  let first = slidingOf(lever, hasAxis(jointType) ? perpendicular(now.axis) : vec2(1, 0));
  if (jointType === PULLEY_JOINT) first = pulleyOf(joint, now);
  return { first, second: slidingOf(lever, hasAxis(jointType) ? now.axis : vec2(0, 1)) };
}

/** The impulses of the three rows. A wheel has its motor on the third. */
export const impulsesOf = (joint: JointRow, jointType: Integer): Vec3 => ({
  x: joint.hold.x,
  y: hasAxis(jointType) ? pushOf(joint, jointType !== WHEEL_JOINT) : joint.hold.y,
  z: jointType === WHEEL_JOINT ? joint.motor : joint.twist,
});

/**
 * A prismatic joint and a weld hold θ, and a wheel may have a motor on it. A friction joint has dθ/dt = 0, with a limited
 * torque, and a motor joint closes FOLLOW_SHARE of θ in a step. Returns the new twist.
 */
function solveThird(
  joint: JointRow,
  now: Coupling,
  axis: Axis,
  former: number,
  jointType: Integer,
  plan: Plan,
): number {
  if (jointType === PRISMATIC_JOINT || jointType === WELD_JOINT) return holdAngle(joint, now, axis, former, plan);
  const speed = jointType === WHEEL_JOINT ? joint.speed : -followRateOf(jointType, plan) * now.angle;
  return motor(axis, former, speed, joint.maxTwist);
}

const followRateOf = (jointType: Integer, plan: Plan): number =>
  jointType === MOTOR_JOINT ? FOLLOW_SHARE * plan.stepRate : 0;

/**
 * The gap is closed by a spring, or else rigidly for a mouse joint, or followed as θ is. A mouse joint's anchor A is a point
 * of the world, and a motor joint's is its offset. All but a weld have a limited force.
 */
function holdAtAnchors(joint: JointRow, now: Coupling, jointType: Integer, plan: Plan): Vec2 {
  const { hold, tuning } = joint;
  const isRigid = jointType === MOUSE_JOINT && tuning.firmness === 0;
  const rate = isRigid ? now.biasRate : tuning.biasRate + followRateOf(jointType, plan);
  const give = inverseOf(tuning.firmness);
  const bias = add(scale(now.gap, rate), scale(hold, give * (now.a.inverseMass + now.b.inverseMass)));
  const wanted = subtract(hold, pointImpulseOf(pointMassOf(now, give), add(gapSpeedOf(now), bias)));
  return jointType === WELD_JOINT ? wanted : noLongerThan(scale(wanted, isRigid ? now.massScale : 1), joint.maxImpulse);
}

/**
 * Along the axis: a spring, a motor and limits, or a rod's fixed length. A rope has limits from 0 to its length. The spring
 * is tuned to the bodies' masses alone: were it to follow their arms, it would pump in energy.
 */
function drive(joint: JointRow, now: Coupling, axis: Axis, jointType: Integer, flags: Integer, plan: Plan): void {
  const share = axis.mass * (now.a.inverseMass + now.b.inverseMass);
  if (has(flags, HAS_SPRING)) joint.spring = spring(axis, joint.spring, joint.tuning, joint.rest, share);
  if (has(flags, HAS_MOTOR) && jointType === DISTANCE_JOINT) winch(joint, now, axis, flags, plan);
  if (has(flags, HAS_MOTOR) && jointType === PRISMATIC_JOINT)
    joint.motor = motor(axis, joint.motor, joint.speed, joint.maxImpulse);
  if (has(flags, HAS_LIMIT))
    limit(joint, now, axis, joint.spring + (jointType === WHEEL_JOINT ? 0 : joint.motor), plan);
  axis.coordinate -= joint.rest;
  if (has(flags, IS_ROD)) joint.spring = lock(now, axis, joint.spring, plan);
}

/** The impulse in `other` that one in `own` must take along, to leave the speed of `other` as it is. */
const shareOf = (now: Coupling, own: Direction, other: Direction): number =>
  -responseOf(now, other, own) * inverseOf(responseOf(now, other, other));

/** What a slider's rows take along: the first and the second of the third, and the second of the first. */
function sharesOf(now: Coupling, { first, second }: Rows, jointType: Integer): Vec3 {
  const turning = turningOf(now);
  const x = jointType === PRISMATIC_JOINT ? shareOf(now, first, turning) : 0;
  const y = jointType === PRISMATIC_JOINT ? shareOf(now, second, turning) : 0;
  return { x, y, z: shareOf(now, withShare(second, y, turning), withShare(first, x, turning)) };
}

/** The rows' whole impulses, from their own. */
function withShares({ x, y, z }: Vec3, shares: Vec3): Vec3 {
  const first = x + shares.z * y;
  return { x: first, y, z: z + shares.x * first + shares.y * y };
}

/**
 * Gives the joint its new impulses, and returns those that would take out its misfit. As at a hinge, a slider's rows take
 * along the impulses that keep the rigid ones as they are. So the three hold as one, however long the arms are.
 */
export function solveRows(
  joint: JointRow,
  now: Coupling,
  rows: Rows,
  jointType: Integer,
  flags: Integer,
  plan: Plan,
): Vec3 {
  const turning = turningOf(now);
  const former = impulsesOf(joint, jointType);
  let shares = { x: 0, y: 0, z: 0 };
  if (jointType > DISTANCE_JOINT) shares = sharesOf(now, rows, jointType);
  const across = withShare(rows.first, shares.x, turning);
  const own = { x: former.x - shares.z * former.y, z: former.z - shares.x * former.x - shares.y * former.y };
  const mend = { x: 0, y: 0, z: 0 };
  const isFollower = jointType === FRICTION_JOINT || jointType === MOTOR_JOINT;
  const isDriven = jointType === WHEEL_JOINT && has(flags, HAS_MOTOR);
  if (jointType === PRISMATIC_JOINT || jointType === WELD_JOINT || isFollower || isDriven) {
    const axis = axisOf(now, turning);
    own.z = solveThird(joint, now, axis, own.z, jointType, plan);
    applyPair(now, { a: scale3(turning.a, axis.change), b: scale3(turning.b, axis.change) });
    mend.z = axis.mend;
  }
  if (hasAxis(jointType)) {
    const axis = axisOf(now, withShare(withShare(rows.second, shares.y, turning), shares.z, across));
    drive(joint, now, axis, jointType, flags, plan);
    mend.y = axis.mend;
  }
  if (jointType > DISTANCE_JOINT || jointType === PULLEY_JOINT) {
    const axis = axisOf(now, across);
    own.x = lock(now, axis, own.x, plan);
    mend.x = axis.mend;
  }
  const whole = withShares({ ...own, y: impulsesOf(joint, jointType).y }, shares);
  if (jointType === WHEEL_JOINT) joint.motor = whole.z;
  else joint.twist = whole.z;
  if (jointType < PULLEY_JOINT) joint.hold = holdAtAnchors(joint, now, jointType, plan);
  else joint.hold = vec2(whole.x, 0);
  return withShares(mend, shares);
}

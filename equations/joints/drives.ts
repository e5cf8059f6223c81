// What a joint can do along one axis, whose coordinate is x. Each finds a new impulse λ from the former one:
//
//   λ = massScale · (former - (ẋ + bias) / K)

import { ANGULAR_STIFFNESS, JOINT_SLOP } from "../../model/constants.ts";
import type { Integer, Plan } from "../plan.ts";
import { positive, within } from "../vectors.ts";
import type { Axis, Coupling, JointRow, Spring } from "./coupling.ts";
import { sprungShareOf } from "./overload.ts";

export const has = (flags: Integer, flag: Integer): boolean => (flags & flag) !== 0;

/** The impulse with which ẋ = -bias. */
export const wantedOf = ({ mass, stopping, change }: Axis, former: number, bias: number): number =>
  former + stopping - change - mass * bias;

/** Gives an axis an impulse in place of the former one, and returns it. */
export function replace(axis: Axis, former: number, impulse: number): number {
  axis.change += impulse - former;
  return impulse;
}

const slopOf = ({ isAngle }: Axis, plan: Plan): number => (isAngle ? JOINT_SLOP : JOINT_SLOP * plan.unit);

const stiffnessOf = ({ isAngle }: Axis): number => (isAngle ? ANGULAR_STIFFNESS : 1);

/** The error at which a rigid row bears this impulse. */
const stretchOf = (axis: Axis, impulse: number, plan: Plan): number =>
  (Math.abs(impulse) * axis.response * plan.jointSoftness.compliance) / stiffnessOf(axis);

/** The impulse of a rigid row that has this error. */
function rigidOf(now: Coupling, axis: Axis, former: number, error: number, plan: Plan): number {
  const share = sprungShareOf(Math.abs(error), stretchOf(axis, former, plan), slopOf(axis, plan));
  axis.mend -= share === 0 ? axis.mass * error : 0;
  return now.massScale * wantedOf(axis, former, stiffnessOf(axis) * now.biasRate * share * error);
}

/** x = 0, rigidly. */
export const lock = (now: Coupling, axis: Axis, former: number, plan: Plan): number =>
  replace(axis, former, rigidOf(now, axis, former, axis.coordinate, plan));

/**
 * A spring toward x = rest. It is a force, and acts while relaxing too. `share` is the response that it is tuned to, over
 * the axis's own.
 */
export function spring(
  axis: Axis,
  former: number,
  { biasRate, firmness }: Spring,
  rest: number,
  share: number,
): number {
  const wanted = wantedOf(axis, former, biasRate * (axis.coordinate - rest));
  return replace(axis, former, firmness === 0 ? former : (firmness / (firmness + share)) * wanted);
}

/** ẋ = speed, with an impulse of at most `most`. */
export const motor = (axis: Axis, former: number, speed: number, most: number): number =>
  replace(axis, former, within(wantedOf(axis, former, -speed), most));

/** One end of a limit: `sign` is 1 for the lower, and -1 for the upper. */
function stop(
  joint: JointRow,
  now: Coupling,
  axis: Axis,
  former: number,
  bound: number,
  sign: number,
  driven: number,
  plan: Plan,
): number {
  const excess = axis.coordinate - bound;
  let impulse = sign * positive(sign * wantedOf(axis, former, excess * plan.substepRate));
  const opposed = sign * Math.min(sign * driven, 0);
  if (sign * excess <= Math.min(stretchOf(axis, opposed, plan), slopOf(axis, plan))) {
    const pushing = rigidOf(now, axis, former + opposed, excess, plan) - opposed;
    impulse = sign * Math.max(sign * pushing, Math.min(0, -sign * joint.limitTotal));
  }
  joint.limitTotal += impulse;
  return replace(axis, former, impulse);
}

/**
 * lower <= x <= upper. Like a contact, each end lets its gap close and no more, and pushes overlap out. It may take back
 * what it has pushed with in this step, so that the overlap does not become speed. It does not yield to `driven`, the
 * impulse of the joint's own drives, which would sink a light body far into it. So its spring starts that much earlier,
 * and a driven joint rests right at its end.
 */
export function limit(joint: JointRow, now: Coupling, axis: Axis, driven: number, plan: Plan): void {
  joint.atLower = stop(joint, now, axis, joint.atLower, joint.lower, 1, driven, plan);
  joint.atUpper = stop(joint, now, axis, joint.atUpper, joint.upper, -1, driven, plan);
}

/** The impulse of the drives. */
export const pushOf = (joint: JointRow, withMotor: boolean): number =>
  joint.spring + (withMotor ? joint.motor : 0) + joint.atLower + joint.atUpper;

/** θ = 0, rigidly or by a weld's angular spring. */
export function holdAngle(
  { twistTuning, rest }: JointRow,
  now: Coupling,
  axis: Axis,
  former: number,
  plan: Plan,
): number {
  if (twistTuning.firmness === 0) return lock(now, axis, former, plan);
  return spring(axis, former, twistTuning, rest, 1);
}

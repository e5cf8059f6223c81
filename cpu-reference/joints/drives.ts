// What a joint can do with the row in hand, whose coordinate is x.

import type { Coupling } from "./coupling.ts";
import { JointRowField } from "./state.ts";

/** x = 0, rigidly. */
export function lock(joint: Coupling, field: JointRowField): void {
  joint.bias = joint.rigidBiasRate * joint.coordinate;
  joint.massScale = joint.rigidMassScale;
  joint.least = -Infinity;
  joint.most = Infinity;
  joint.solveRow(field);
}

/**
 * A spring toward x = target, whose terms start at `terms`. It is a force, and acts while relaxing too.
 * A linear one is tuned to the bodies' masses alone: were it to follow their arms, it would pump in energy.
 */
export function spring(joint: Coupling, field: JointRowField, terms: JointRowField, isLinear: boolean): void {
  const { rows, row } = joint;
  const firmness = rows[row + terms + 1];
  if (firmness === 0) return;
  joint.bias = rows[row + terms] * (joint.coordinate - rows[row + JointRowField.Target]);
  joint.massScale = firmness / (firmness + (isLinear ? joint.mass * (joint.inverseMassA + joint.inverseMassB) : 1));
  joint.least = -Infinity;
  joint.most = Infinity;
  joint.solveRow(field);
}

/** ẋ = speed, with an impulse no larger than the one in the field `most`. */
export function motor(joint: Coupling, most: JointRowField): void {
  const { rows, row } = joint;
  joint.bias = -rows[row + JointRowField.Speed];
  joint.massScale = 1;
  joint.most = rows[row + most];
  joint.least = -joint.most;
  joint.solveRow(JointRowField.Motor);
}

/**
 * lower <= x <= upper. Like a contact, each end lets its gap close and no more, and pushes overlap out. It may take back
 * what it has pushed with in this step, so that the overlap does not become speed. It does not yield to the joint's
 * own drives, which would sink a light body far into it.
 */
export function limit(joint: Coupling, hasMotor: boolean): void {
  const { rows, row } = joint;
  const driven = rows[row + JointRowField.Spring] + (hasMotor ? rows[row + JointRowField.Motor] : 0);
  for (let end = 0; end < 2; end++) {
    const excess = joint.coordinate - rows[row + JointRowField.Lower + end];
    const isFree = end === 0 ? excess > 0 : excess < 0;
    joint.bias = excess * (isFree ? joint.substepRate : joint.rigidBiasRate);
    joint.massScale = isFree ? 1 : joint.rigidMassScale;
    const opposed = end === 0 ? Math.min(driven, 0) : Math.max(driven, 0);
    if (joint.mass > 0) joint.bias += ((1 / joint.massScale - 1) * opposed) / joint.mass;
    const pull = isFree ? 0 : -rows[row + JointRowField.LimitTotal];
    joint.least = end === 0 ? Math.min(pull, 0) : -Infinity;
    joint.most = end === 0 ? Infinity : Math.max(pull, 0);
    joint.solveRow(end === 0 ? JointRowField.AtLower : JointRowField.AtUpper);
    rows[row + JointRowField.LimitTotal] += rows[row + JointRowField.AtLower + end];
  }
}

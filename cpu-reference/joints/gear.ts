import { REVOLUTE_JOINT } from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import { MotionField } from "../solver/state.ts";
import type { Coupling } from "./coupling.ts";
import { JointLinkField, JointRowField, type JointState } from "./state.ts";

/**
 * xA + ratio · xB stays as it is, where each x is the angle or translation of another joint. The gear
 * keeps only how far it is out of step, so wheels that have turned for hours lose no precision.
 * Its row touches four bodies, and any two may be the same.
 */
export class Gear {
  /** How far it is out of step now. */
  error = 0;
  /** The start of each body's motion row, and its part (x, y, angular) of the gear's row. */
  private readonly bodies = new Int32Array(4);
  private readonly parts = new Float64Array(12);

  /** Loads a gear's two sides, with `joint` as scratch space. */
  load(state: JointState, jointIndex: number, motions: Float64Array, joint: Coupling): void {
    const { links, rows } = state;
    const { bodies, parts } = this;
    this.error = rows[jointIndex * JointRowField.Stride + JointRowField.Angle];
    for (let side = 0; side < 2; side++) {
      const sideIndex = links[jointIndex * JointLinkField.Stride + JointLinkField.Sides] + side;
      const link = sideIndex * JointLinkField.Stride;
      const row = sideIndex * JointRowField.Stride;
      const scale = side === 0 ? 1 : rows[jointIndex * JointRowField.Stride + JointRowField.Speed];
      joint.load(state, sideIndex, motions);
      let start = rows[row + JointRowField.Angle];
      if (links[link + JointLinkField.Type] === REVOLUTE_JOINT) {
        joint.takeAngle();
      } else {
        joint.takeSlide(false);
        start = 0;
        for (let i = 0; i < 2; i++) {
          const gap =
            rows[row + JointRowField.OffsetX + i] +
            rows[row + JointRowField.ArmBX + i] -
            rows[row + JointRowField.ArmAX + i];
          start += gap * rows[row + JointRowField.AxisX + i];
        }
      }
      this.error += scale * (joint.coordinate - start);
      bodies[2 * side] = links[link + JointLinkField.BodyA] * MotionField.Stride;
      bodies[2 * side + 1] = links[link + JointLinkField.BodyB] * MotionField.Stride;
      parts[6 * side] = scale * joint.ax;
      parts[6 * side + 1] = scale * joint.ay;
      parts[6 * side + 2] = scale * joint.az;
      parts[6 * side + 3] = scale * joint.bx;
      parts[6 * side + 4] = scale * joint.by;
      parts[6 * side + 5] = scale * joint.bz;
    }
  }

  /** Applies the impulse of the gear at `jointIndex`; or if `solves`, finds a new one and applies the change. */
  apply({ rows }: JointState, jointIndex: number, motions: Float64Array, joint: Coupling, solves: boolean): void {
    const { bodies, parts } = this;
    const row = jointIndex * JointRowField.Stride;
    const former = rows[row + JointRowField.HoldX];
    let speed = 0;
    let response = 0;
    for (let i = 0; i < parts.length; i++) {
      const body = bodies[(i / 3) | 0];
      speed += parts[i] * motions[body + MotionField.VelocityX + (i % 3)];
      for (let j = i % 3; j < parts.length; j += 3) {
        if (bodies[(j / 3) | 0] === body) response += parts[i] * parts[j] * motions[body + inverseOf(i)];
      }
    }
    if (!isInRange(speed + this.error)) return;
    const mass = response > 0 ? 1 / response : 0;
    const impulse = solves
      ? joint.rigidMassScale * (former - mass * (speed + joint.rigidBiasRate * this.error))
      : former;
    const change = solves ? impulse - former : former;
    rows[row + JointRowField.HoldX] = impulse;
    for (let i = 0; i < parts.length; i++) {
      const body = bodies[(i / 3) | 0];
      if (motions[body + MotionField.InverseMass] === 0) continue;
      motions[body + MotionField.VelocityX + (i % 3)] += motions[body + inverseOf(i)] * parts[i] * change;
    }
    if (!solves) return;
    // A rack takes a force, and a wheel a torque.
    rows[row + JointRowField.TotalX] += impulse * parts[9];
    rows[row + JointRowField.TotalY] += impulse * parts[10];
    if (parts[9] === 0 && parts[10] === 0) rows[row + JointRowField.TotalTwist] += impulse * parts[11];
  }
}

function inverseOf(part: number): MotionField {
  return part % 3 === 2 ? MotionField.InverseInertia : MotionField.InverseMass;
}

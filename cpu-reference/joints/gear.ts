import { applyGearPart, measureGearSide, solveGear, weighGearParts } from "virtual:equations";
import { REVOLUTE_JOINT } from "../../model/constants.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { Phase } from "../solver/iteration.ts";
import { MotionField } from "../solver/state.ts";
import { JointLinkField, JointRowField, type JointState } from "./state.ts";

/** One gear at a time. */
export class Gear {
  /** A `Gear` of the equations, which starts with its error. */
  readonly sums = new Float64Array(4);
  /** The start of each body's motion row, and its part (x, y, angular) of the gear's row. */
  private readonly bodies = new Int32Array(4);
  private readonly parts = new Float64Array(12);

  load({ links, rows, turns }: JointState, jointIndex: number, motions: Float64Array, plan: StepPlan): void {
    const { sums, bodies, parts } = this;
    sums.fill(0);
    for (let side = 0; side < 2; side++) {
      const index = links[jointIndex * JointLinkField.Stride + JointLinkField.Sides] + side;
      const a = links[index * JointLinkField.Stride + JointLinkField.BodyA];
      const b = links[index * JointLinkField.Stride + JointLinkField.BodyB];
      bodies[2 * side] = a * MotionField.Stride;
      bodies[2 * side + 1] = b * MotionField.Stride;
      // prettier-ignore
      measureGearSide(
        parts, 6 * side, sums, 0, rows, jointIndex * JointRowField.Stride, rows, index * JointRowField.Stride,
        motions, bodies[2 * side], motions, bodies[2 * side + 1], turns, 2 * a, turns, 2 * b,
        links[index * JointLinkField.Stride + JointLinkField.Type] === REVOLUTE_JOINT, side === 1, plan,
      );
    }
  }

  run(phase: Phase, state: JointState, jointIndex: number, motions: Float64Array, plan: StepPlan): void {
    const { sums, bodies, parts } = this;
    this.load(state, jointIndex, motions, plan);
    for (let i = 0; i < 4; i++)
      for (let j = 0; j < 4; j++)
        if (bodies[j] === bodies[i]) weighGearParts(sums, 0, motions, bodies[i], parts, 3 * i, parts, 3 * j, i === j);
    const row = jointIndex * JointRowField.Stride;
    if (!solveGear(state.rows, row, sums, 0, parts, 9, phase !== Phase.WarmStart, phase === Phase.Biased, plan)) return;
    for (let i = 0; i < 4; i++) applyGearPart(motions, bodies[i], parts, 3 * i, sums, 0);
  }
}

import type { StepPlan } from "../step-plan.ts";
import { LinkField, MotionField, type SolverState, VelocityField } from "./state.ts";

/** Works through the constraints from `first` up to `end`, changing their bodies' velocities in place. */
export type ContactPass = (state: SolverState, plan: StepPlan, first: number, end: number) => void;

/** Runs a pass over every contact: Gauss-Seidel through the colours, then Jacobi over the leftovers. */
export class Sweeper {
  private readonly before = new Float64Array(2 * VelocityField.Stride);

  run(pass: ContactPass, state: SolverState, plan: StepPlan): void {
    const { before } = this;
    const { links, motions, leftoverSums, firstLeftover, constraintCount } = state;
    pass(state, plan, 0, firstLeftover);

    for (let place = firstLeftover; place < constraintCount; place++) {
      const a = links[place * LinkField.Stride + LinkField.MotionA];
      const b = links[place * LinkField.Stride + LinkField.MotionB];
      for (let field = 0; field < VelocityField.Stride; field++) {
        before[field] = motions[a + MotionField.VelocityX + field];
        before[VelocityField.Stride + field] = motions[b + MotionField.VelocityX + field];
      }
      pass(state, plan, place, place + 1);
      state.divertToSums(a, before, 0);
      state.divertToSums(b, before, VelocityField.Stride);
    }

    for (let place = firstLeftover; place < constraintCount; place++) {
      for (let side = 0; side < 2; side++) {
        const motion = links[place * LinkField.Stride + LinkField.MotionA + side];
        for (let field = motion; field < motion + VelocityField.Stride; field++) {
          motions[field] += leftoverSums[field];
          leftoverSums[field] = 0;
        }
      }
    }
  }
}

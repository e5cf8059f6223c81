import { COLOR_COUNT, FIRST_OWN_COLOR, SERIAL } from "../constants.ts";
import type { Joints } from "../joints/joints.ts";
import type { Phase } from "../joints/state.ts";
import type { StepPlan } from "../step-plan.ts";
import { LinkField, MotionField, type SolverState, VelocityField } from "./state.ts";

/** Works through the constraints from `first` up to `end`, changing their bodies' velocities in place. */
export type ContactPass = (state: SolverState, plan: StepPlan, first: number, end: number) => void;

/** Runs a pass over every contact and joint: Gauss-Seidel through the colours, then Jacobi over the leftovers. */
export class Sweeper {
  private readonly before = new Float64Array(2 * VelocityField.Stride);

  constructor(
    private readonly joints: Joints,
    /** Where each colour's contacts start. */
    private readonly starts: Int32Array,
  ) {}

  /** With no `phase`, the joints take no part. */
  run(pass: ContactPass, phase: Phase | undefined, state: SolverState, plan: StepPlan): void {
    const { before } = this;
    const { links, motions, leftoverSums, firstLeftover, constraintCount } = state;
    const { joints, starts } = this;
    if (phase === undefined || joints.state.count === 0) {
      pass(state, plan, 0, firstLeftover);
    } else {
      joints.run(phase, state, plan, FIRST_OWN_COLOR, SERIAL + 1);
      for (let color = 0; color < COLOR_COUNT; color++) {
        joints.run(phase, state, plan, color, color + 1);
        pass(state, plan, starts[color], starts[color + 1]);
      }
    }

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

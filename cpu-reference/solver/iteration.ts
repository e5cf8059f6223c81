import { COLOR_COUNT, FIRST_OWN_COLOR, SERIAL } from "../../model/constants.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { Wasm } from "../wasm/wasm.ts";
import { solveContacts } from "./solve-contacts.ts";
import { LinkField, MotionField, type SolverState } from "./state.ts";
import { warmStart } from "./warm-start.ts";

export const enum Phase {
  WarmStart,
  /** Contacts act as springs. */
  Biased,
  /** A step's last substep, in which nothing is biased. So no speed that mends an error outlasts the step. */
  Relax,
}

/** The joints' part in a solve. */
export interface JointPasses {
  /** How many take part in this step. */
  readonly count: number;
  prepare(state: SolverState, plan: StepPlan): void;
  /** To be called when the bodies have moved. */
  turn(state: SolverState): void;
  run(phase: Phase, state: SolverState, plan: StepPlan, color: number): void;
}

/** Runs a pass over every contact and joint: Gauss-Seidel through the colours, then Jacobi over the overflow. */
export class Iteration {
  private readonly before = new Float64Array(2 * MotionField.Stride);

  constructor(
    private readonly joints: JointPasses,
    /** Where each colour's contacts start. */
    private readonly starts: Int32Array,
    private readonly wasm: Wasm,
  ) {}

  run(phase: Phase, state: SolverState, plan: StepPlan): void {
    const { before } = this;
    const { links, motions, overflowSums, firstOverflow, constraintCount } = state;
    const { joints, starts } = this;
    const { loops } = this.wasm;
    for (let color = FIRST_OWN_COLOR; joints.count > 0 && color <= SERIAL; color++)
      joints.run(phase, state, plan, color);
    for (let color = 0; color < COLOR_COUNT; color++) {
      if (joints.count > 0) joints.run(phase, state, plan, color);
      if (starts[color + 1] === starts[color]) continue;
      if (loops) loops.solveColor(phase, starts[color], starts[color + 1]);
      else this.pass(phase, state, plan, starts[color], starts[color + 1]);
    }
    if (loops) return loops.solveOverflow(phase, firstOverflow, constraintCount);

    for (let constraintIndex = firstOverflow; constraintIndex < constraintCount; constraintIndex++) {
      const a = links[constraintIndex * LinkField.Stride + LinkField.MotionA];
      const b = links[constraintIndex * LinkField.Stride + LinkField.MotionB];
      for (let field = 0; field < MotionField.Stride; field++) {
        before[field] = motions[a + field];
        before[MotionField.Stride + field] = motions[b + field];
      }
      this.pass(phase, state, plan, constraintIndex, constraintIndex + 1);
      state.divertToSums(a, before, 0);
      state.divertToSums(b, before, MotionField.Stride);
    }

    for (let constraintIndex = firstOverflow; constraintIndex < constraintCount; constraintIndex++) {
      for (let side = 0; side < 2; side++) {
        const motion = links[constraintIndex * LinkField.Stride + LinkField.MotionA + side];
        for (let field = motion; field < motion + MotionField.Stride; field++) {
          motions[field] += overflowSums[field];
          overflowSums[field] = 0;
        }
      }
    }
  }

  /** Works through the constraints from `first` up to `end`, of one colour, changing their bodies' velocities in place. */
  private pass(phase: Phase, state: SolverState, plan: StepPlan, first: number, end: number): void {
    if (phase === Phase.WarmStart) warmStart(state, plan, first, end);
    else solveContacts(state, plan, first, end, phase === Phase.Biased);
  }
}

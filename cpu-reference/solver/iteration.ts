import { solveContact, startContact } from "virtual:equations";
import { AHEAD, COLOR_COUNT, FIRST_OWN_COLOR, SERIAL } from "../../model/constants.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { Wasm } from "../wasm/wasm.ts";
import { ColdField, constraintAt, LinkField, MotionField, type SolverState, SUM_ROUNDER } from "./state.ts";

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
    const { joints, starts } = this;
    const { loops } = this.wasm;
    for (let color = FIRST_OWN_COLOR; joints.count > 0 && color <= SERIAL; color++)
      joints.run(phase, state, plan, color);
    for (let color = 0, first = 0; color < COLOR_COUNT; color++) {
      if (joints.count > 0) joints.run(phase, state, plan, color);
      const end = starts[color + 1];
      if (first === end) continue;
      if (loops) first = loops.solveColor(phase, first, end, starts[Math.min(color + 2, COLOR_COUNT)]);
      else this.pass(phase, state, plan, first, (first = end));
    }
    if (loops) loops.solveOverflow(phase, state.firstOverflow, state.constraintCount);
    else this.solveOverflow(phase, state, plan);
  }

  /**
   * Each overflow constraint acts on a part of its own of each body, and the parts' velocities are averaged (Tonge,
   * Benevolenski and Voroshilov, "Mass Splitting for Jitter-Free Parallel Rigid Body Simulation", 2012).
   */
  private solveOverflow(phase: Phase, state: SolverState, plan: StepPlan): void {
    const { links, motions, overflowSums, firstOverflow, constraintCount } = state;
    for (let index = firstOverflow; index < constraintCount; index++) {
      const a = links[index * LinkField.Stride + LinkField.MotionA];
      const b = links[index * LinkField.Stride + LinkField.MotionB];
      this.split(state, a, 0);
      this.split(state, b, MotionField.Stride);
      this.pass(phase, state, plan, index, index + 1);
      this.rejoin(state, a, 0);
      this.rejoin(state, b, MotionField.Stride);
    }
    for (let entry = 2 * firstOverflow; entry < 2 * constraintCount; entry++) {
      const motion = links[(entry >> 1) * LinkField.Stride + (entry & 1)];
      for (let field = motion; field < motion + MotionField.Stride; field++) {
        motions[field] += overflowSums[field];
        overflowSums[field] = 0;
      }
    }
  }

  /** Keeps a body's row from `at` on in `before`, and makes it the row of one part. */
  private split({ motions, overflowCounts }: SolverState, motion: number, at: number): void {
    for (let field = 0; field < MotionField.Stride; field++) this.before[at + field] = motions[motion + field];
    motions[motion + MotionField.InverseMass] *= overflowCounts[motion / MotionField.Stride];
    motions[motion + MotionField.InverseInertia] *= overflowCounts[motion / MotionField.Stride];
  }

  /** Moves the part's share of the change into the sums, and puts the row back for the next overflow constraint to see. */
  private rejoin({ motions, overflowCounts, overflowSums }: SolverState, motion: number, at: number): void {
    const parts = overflowCounts[motion / MotionField.Stride];
    for (let field = 0; field < MotionField.Stride; field++) {
      const share = (motions[motion + field] - this.before[at + field]) / parts;
      const isMass = field === MotionField.InverseMass || field === MotionField.InverseInertia;
      if (parts !== 0 && !isMass) overflowSums[motion + field] += share + SUM_ROUNDER - SUM_ROUNDER;
      motions[motion + field] = this.before[at + field];
    }
  }

  /** Works through the constraints from `first` up to `end`, of one colour, changing their bodies' velocities in place. */
  private pass(phase: Phase, state: SolverState, plan: StepPlan, first: number, end: number): void {
    const { links, constraints, coldData, motions } = state;
    const useBias = phase === Phase.Biased;
    for (let index = first; index < end; index++) {
      const at = constraintAt(index);
      const a = links[index * LinkField.Stride + LinkField.MotionA];
      const b = links[index * LinkField.Stride + LinkField.MotionB];
      const isAhead = (links[index * LinkField.Stride + LinkField.Flags] & AHEAD) !== 0;
      if (phase === Phase.WarmStart) startContact(constraints, at, motions, a, motions, b, true, plan);
      else
        solveContact(
          constraints,
          at,
          coldData,
          index * ColdField.Stride,
          motions,
          a,
          motions,
          b,
          isAhead,
          useBias,
          plan,
        );
    }
  }
}

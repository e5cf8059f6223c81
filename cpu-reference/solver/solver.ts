import type { BitSet } from "../../model/bit-set.ts";
import { OVERFLOW } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { PairList } from "../broad-phase/pair-list.ts";
import type { Coloring } from "../coloring/coloring.ts";
import type { Forces } from "../forces/forces.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import type { Wasm } from "../wasm/wasm.ts";
import { holdBodies, integrateBodies, loadBodies, stillBodies } from "./integrate.ts";
import { Iteration, type JointPasses, Phase } from "./iteration.ts";
import { prepareConstraints, storeImpulses } from "./prepare.ts";
import type { SolverState } from "./state.ts";

/** What resolves the bounces of a step, between its substeps. */
export interface BounceRounds {
  /** Before the warm start. */
  begin(model: Model, list: PairList, plan: StepPlan): void;
  /** Before the iteration of each substep. */
  round(forces: Forces, plan: StepPlan, substep: number): void;
  /** After the last move. */
  finish(forces: Forces, plan: StepPlan): void;
}

/** Small substeps of one iteration each (Macklin and others, 2019), on Catto's soft constraints ("Solver2D", 2024). */
export class Solver {
  private readonly iteration: Iteration;

  constructor(
    readonly state: SolverState,
    private readonly bounces: BounceRounds,
    private readonly coloring: Coloring,
    private readonly joints: JointPasses,
    private readonly wasm: Wasm,
  ) {
    this.iteration = new Iteration(joints, coloring.starts, wasm);
  }

  /** Leaves each body's velocity and delta position in `state`. */
  solve(model: Model, list: PairList, held: BitSet, forces: Forces, hooks: Hooks, plan: StepPlan): void {
    const { state, iteration, joints, wasm } = this;
    const simulatedCount = model.activity.simulated.count;
    this.layOut(model);
    let loops = wasm.bind();
    stillBodies(model, state);
    holdBodies(model, held, state, false);
    if (loops) loops.loadBodies(simulatedCount);
    else loadBodies(model, state);
    joints.prepare(state, plan);

    loops = wasm.bind(list.liveCount);
    state.overflowCounts = this.coloring.overflowCounts;
    if (loops && hooks.materials.size === 0) loops.prepareConstraints(list.liveCount, state.constraintCount);
    else prepareConstraints(model, list, plan, state, hooks);
    const bounces = plan.bounces || hooks.materials.size > 0 ? this.bounces : undefined;
    bounces?.begin(model, list, plan);
    iteration.run(Phase.WarmStart, state, plan);
    for (let substep = 0; ; substep++) {
      if (loops) loops.integrate(simulatedCount, substep === 0, substep === plan.substeps);
      else integrateBodies(model, forces, state, plan, substep);
      holdBodies(model, held, state, substep === plan.substeps);
      if (substep === plan.substeps) break;
      bounces?.round(forces, plan, substep);
      joints.turn(state);
      iteration.run(substep < plan.substeps - 1 ? Phase.Biased : Phase.Relax, state, plan);
    }
    bounces?.finish(forces, plan);
    if (loops) loops.storeImpulses(state.constraintCount);
    else storeImpulses(state, list, plan);
  }

  private layOut({ bodies }: Model): void {
    const { state } = this;
    const { starts, loneCounts, constraintCount } = this.coloring;
    state.reserveBodies(bodies.slotCount + 1);
    state.detours.clear(bodies.slotCount);
    state.reserveConstraints(constraintCount);
    state.constraintCount = constraintCount;
    state.firstOverflow = starts[OVERFLOW];
    for (let color = 0; color <= OVERFLOW; color++) {
      state.cursors[4 * color] = starts[color];
      state.cursors[4 * color + 1] = state.cursors[4 * color + 2] = starts[color] + loneCounts[color];
      state.cursors[4 * color + 3] = starts[color + 1];
    }
  }
}

import { OVERFLOW } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { PairList } from "../broad-phase/pair-list.ts";
import type { Coloring } from "../coloring/coloring.ts";
import type { Forces } from "../forces/forces.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import { Bounces } from "./bounce/bounces.ts";
import { integrate, loadBodies } from "./integrate.ts";
import { Iteration, type JointPasses, Phase } from "./iteration.ts";
import { prepareConstraints } from "./prepare.ts";
import { relax, solveBiased } from "./solve-contacts.ts";
import { SolverState } from "./state.ts";
import { storeImpulses } from "./store-impulses.ts";
import { warmStart } from "./warm-start.ts";

/** Small substeps of one iteration each (Macklin and others, 2019), on Catto's soft constraints ("Solver2D", 2024). */
export class Solver {
  readonly state = new SolverState();
  private readonly iteration: Iteration;
  private readonly bounces = new Bounces(this.state);
  private readonly cursors = new Int32Array(2 * (OVERFLOW + 1));

  constructor(
    private readonly coloring: Coloring,
    private readonly joints: JointPasses,
  ) {
    this.iteration = new Iteration(joints, coloring.starts);
  }

  /** Leaves each body's velocity and delta position in `state`. */
  solve(model: Model, list: PairList, forces: Forces, hooks: Hooks, plan: StepPlan): void {
    const { state, iteration, coloring, joints } = this;
    const { bodies } = model;
    state.reserveBodies(bodies.slotCount + 1);
    state.detours.clear(bodies.slotCount);
    state.reserveConstraints(coloring.constraintCount);
    state.constraintCount = coloring.constraintCount;
    state.firstOverflow = coloring.starts[OVERFLOW];
    state.overflowCounts = coloring.overflowCounts;
    for (let i = 0; i < this.cursors.length; i++) this.cursors[i] = coloring.starts[(i + 1) >> 1];

    loadBodies(model, state);
    joints.prepare(state, plan);
    prepareConstraints(model, list, this.cursors, plan, state, hooks);
    const bounces = plan.bounces || hooks.materials.size > 0 ? this.bounces : undefined;
    bounces?.begin(model, list, plan);
    iteration.run(warmStart, Phase.WarmStart, state, plan);
    for (let substep = 0; substep < plan.substeps; substep++) {
      integrate(model, forces, state, plan, substep);
      bounces?.round(forces, plan, substep);
      joints.turn(state);
      if (substep < plan.substeps - 1) iteration.run(solveBiased, Phase.Biased, state, plan);
      else iteration.run(relax, Phase.Relax, state, plan);
    }
    integrate(model, forces, state, plan, plan.substeps);
    bounces?.finish(forces, plan);
    storeImpulses(state, list, plan);
  }
}

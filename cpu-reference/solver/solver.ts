import type { PairList } from "../broad-phase/pair-list.ts";
import type { Coloring } from "../coloring/coloring.ts";
import { LEFTOVER } from "../constants.ts";
import type { Forces } from "../forces/forces.ts";
import type { Joints } from "../joints/joints.ts";
import { Phase } from "../joints/state.ts";
import type { Model } from "../model/model.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import type { StepPlan } from "../step-plan.ts";
import { bounce } from "./bounce.ts";
import { integratePositions, integrateVelocities, loadBodies } from "./integrate.ts";
import { prepareConstraints, storeImpulses } from "./prepare.ts";
import { push, relax } from "./solve-contacts.ts";
import { SolverState } from "./state.ts";
import { Sweeper } from "./sweep.ts";
import { warmStart } from "./warm-start.ts";

/** Catto's soft step ("Solver2D", 2024): substeps, each with a soft sweep and a rigid one. */
export class Solver {
  readonly state = new SolverState();
  private readonly sweeper: Sweeper;
  private readonly cursors = new Int32Array(LEFTOVER + 2);

  constructor(
    private readonly coloring: Coloring,
    private readonly joints: Joints,
  ) {
    this.sweeper = new Sweeper(joints, coloring.starts);
  }

  /** Leaves each body's velocity and travel in `state`. */
  solve(model: Model, list: PairList, forces: Forces, hooks: Hooks, plan: StepPlan): void {
    const { state, sweeper, coloring, joints } = this;
    const { bodies } = model;
    state.reserveBodies(bodies.slotCount + 1);
    state.reserveConstraints(coloring.constraintCount);
    state.constraintCount = coloring.constraintCount;
    state.firstLeftover = coloring.starts[LEFTOVER];
    state.leftoverCounts = coloring.leftoverCounts;
    this.cursors.set(coloring.starts);

    loadBodies(model, state);
    joints.prepare(state, plan);
    prepareConstraints(model, list, this.cursors, plan, state, hooks);
    sweeper.run(warmStart, Phase.WarmStart, state, plan);
    for (let substep = 0; substep < plan.substeps; substep++) {
      integrateVelocities(model, forces, state, plan, substep === 0);
      sweeper.run(push, Phase.Push, state, plan);
      integratePositions(model, state, plan);
      joints.turn(state);
      sweeper.run(relax, Phase.Relax, state, plan);
    }
    if (plan.bounces || hooks.materials.size > 0) sweeper.run(bounce, undefined, state, plan);
    storeImpulses(state, list, plan);
  }
}

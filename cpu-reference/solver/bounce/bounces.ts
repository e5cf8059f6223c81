import type { Model } from "../../../model/model.ts";
import type { StepPlan } from "../../../model/step-plan.ts";
import type { PairList } from "../../broad-phase/pair-list.ts";
import type { Forces } from "../../forces/forces.ts";
import type { BounceRounds } from "../solver.ts";
import type { SolverState } from "../state.ts";
import { findStrikes, listCandidates, tallyStrikes } from "./find.ts";
import { Resolver } from "./resolve.ts";
import { Gauge, Strikes } from "./strikes.ts";

/**
 * Bounces are collisions of their own, in a round after each move. So a blow passes from body to body, no neighbour
 * soaks it up, and the body goes on within the step.
 */
export class Bounces implements BounceRounds {
  private readonly strikes = new Strikes();
  private readonly gauge = new Gauge();
  private readonly resolver: Resolver;

  constructor(private readonly state: SolverState) {
    this.resolver = new Resolver(state, this.strikes, this.gauge);
  }

  begin(model: Model, list: PairList, plan: StepPlan): void {
    const { state, strikes, gauge } = this;
    strikes.reserve(model.bodies.slotCount, state.constraintCount);
    gauge.usesFree = true;
    listCandidates(model, state, strikes, list, plan);
    findStrikes(state, strikes, gauge, plan, 0);
  }

  round(forces: Forces, plan: StepPlan, substep: number): void {
    this.resolver.resolve(forces, plan, substep);
    findStrikes(this.state, this.strikes, this.gauge, plan, 1);
  }

  finish(forces: Forces, plan: StepPlan): void {
    this.gauge.usesFree = false;
    this.resolver.resolve(forces, plan, plan.substeps);
    tallyStrikes(this.state, this.strikes);
  }
}

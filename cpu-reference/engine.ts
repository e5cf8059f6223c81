import { BroadPhase } from "./broad-phase/broad-phase.ts";
import { Coloring } from "./coloring/coloring.ts";
import type { Model } from "./model/model.ts";
import { NarrowPhase } from "./narrow-phase/collide.ts";
import { Solver } from "./solver/solver.ts";
import type { StepPlan } from "./step-plan.ts";

/** The CPU engine. It computes in f64 with + - * / and sqrt alone, so every JavaScript engine agrees. */
export class CpuEngine {
  readonly broadPhase = new BroadPhase();
  readonly coloring = new Coloring();
  private readonly narrowPhase = new NarrowPhase();
  private readonly solver = new Solver();

  step(model: Model, plan: StepPlan): void {
    const { list } = this.broadPhase;
    this.broadPhase.update(model, plan);
    this.narrowPhase.update(model, list, plan);
    this.coloring.update(list, model.bodies.slotCount, plan.colorRounds);
    this.solver.solve(model, list, this.coloring, plan);
  }
}

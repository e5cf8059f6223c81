import { CROSSED } from "../model/constants.ts";
import type { Model } from "../model/model.ts";
import { Reports } from "../model/reports.ts";
import { CONTACT_REPORTS, runPasses, type StepPlan } from "../model/step-plan.ts";
import { BroadPhase } from "./broad-phase/broad-phase.ts";
import { Coloring } from "./coloring/coloring.ts";
import { Continuous } from "./continuous/stop.ts";
import { SweptTree } from "./continuous/swept-tree.ts";
import { reportBodies } from "./events/bodies.ts";
import { ContactReporter } from "./events/contacts.ts";
import { Crossings } from "./events/crossings.ts";
import { reportTurns } from "./events/turns.ts";
import { Forces } from "./forces/forces.ts";
import { Joints } from "./joints/joints.ts";
import { NarrowPhase } from "./narrow-phase/collide.ts";
import { Hooks } from "./narrow-phase/hooks.ts";
import { Islands } from "./sleep/islands.ts";
import { settleBodies } from "./sleep/settle.ts";
import { wakeByContacts, wakeByFormerContacts, wakeByJoints, wakeIslands } from "./sleep/wake.ts";
import { storeBodies } from "./solver/integrate.ts";
import { Solver } from "./solver/solver.ts";

/** The CPU engine. It computes in f64 with + - * / and sqrt alone, so every JavaScript engine agrees. */
export class CpuEngine {
  readonly broadPhase: BroadPhase;
  readonly coloring: Coloring;
  readonly hooks = new Hooks();
  /** Of the last step. */
  readonly reports = new Reports();
  readonly contactReporter: ContactReporter;
  readonly solver: Solver;
  readonly sweptTree: SweptTree;
  private readonly narrowPhase: NarrowPhase;
  private readonly forces = new Forces();
  private readonly joints: Joints;
  private readonly continuous: Continuous;
  private readonly islands = new Islands();
  private readonly crossings: Crossings;

  constructor(private readonly model: Model) {
    this.coloring = new Coloring(model);
    const { hooks } = this;
    this.joints = new Joints(model);
    const { state } = (this.solver = new Solver(this.coloring, this.joints));
    const { list, bounds } = (this.broadPhase = new BroadPhase(model));
    this.narrowPhase = new NarrowPhase(model, list, bounds.courses, hooks);
    this.sweptTree = new SweptTree(model, this.broadPhase);
    this.continuous = new Continuous(model, this.broadPhase, state, hooks, this.narrowPhase);
    this.contactReporter = new ContactReporter(model, list, state, hooks);
    this.crossings = new Crossings(model, state, hooks);
  }

  /** Returns false, and moves nothing, if the world is too crowded. */
  step(plan: StepPlan): boolean {
    const { model, narrowPhase, hooks, coloring, forces, solver, reports } = this;
    const { list } = this.broadPhase;
    reports.count = 0;
    runPasses(plan, "beforeStep");
    if (plan.allowSleep && plan.fieldsWake) forces.wakeSleepers(model, plan);
    // Bodies that fell asleep in the last step have moved in it, and their boxes have yet to follow.
    const hasMoved = model.activity.awakeListed + model.activity.awakeCount > 0;
    if (!hasMoved && !plan.isNeeded) return true;

    if (model.activity.sleepingCount > 0 && plan.hasEdits) wakeByFormerContacts(model, list);
    if (!this.broadPhase.update(model, plan)) return false;
    if (model.activity.sleepingCount > 0) {
      wakeByContacts(model, list, narrowPhase, hooks);
      wakeByJoints(model);
    }
    wakeIslands(model);

    hooks.remember(list);
    narrowPhase.update(plan);
    hooks.review(list);
    runPasses(plan, "afterManifolds");
    coloring.update(list, plan.colorRounds);
    runPasses(plan, "beforeForces");
    forces.update(model, plan);
    solver.solve(model, list, forces, hooks, plan);
    this.continuous.update(this.sweptTree, forces, plan);
    this.joints.finish(solver.state, plan, reports);
    storeBodies(model, solver.state, plan, reports);

    settleBodies(model, plan, reports);
    if (plan.checksSleep) this.islands.update(model, list);
    model.stateTick = model.tick;
    model.noteBulkChange();
    this.report(plan);
    runPasses(plan, "afterReports");
    return true;
  }

  private report(plan: StepPlan): void {
    const { reports, sweptTree } = this;
    const { state } = this.solver;
    if (plan.allowSleep) reportBodies(this.model, plan, reports);
    runPasses(plan, "afterSolve");
    runPasses(plan, "report");
    if (plan.reports & CONTACT_REPORTS) this.contactReporter.report(plan, reports);
    reportTurns(state, plan, reports);
    if (!(plan.reports & CROSSED)) return;
    sweptTree.stretch(state, -1, state.detours.reach);
    this.crossings.report(this.broadPhase.tree, reports);
    sweptTree.restore();
  }
}

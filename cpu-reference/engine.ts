import { BroadPhase } from "./broad-phase/broad-phase.ts";
import { Coloring } from "./coloring/coloring.ts";
import { CROSSED } from "./constants.ts";
import { Continuous } from "./continuous/stop.ts";
import { SweptTree } from "./continuous/swept-tree.ts";
import { reportBodies } from "./events/bodies.ts";
import { ContactReporter } from "./events/contacts.ts";
import { Crossings } from "./events/crossings.ts";
import { Reports } from "./events/reports.ts";
import { Forces } from "./forces/forces.ts";
import { Joints } from "./joints/joints.ts";
import type { Model } from "./model/model.ts";
import { NarrowPhase } from "./narrow-phase/collide.ts";
import { Hooks } from "./narrow-phase/hooks.ts";
import { Islands } from "./sleep/islands.ts";
import { rouseContacts, rouseFormerContacts, rouseJoints, wakeIslands } from "./sleep/rouse.ts";
import { settleBodies } from "./sleep/settle.ts";
import { storeBodies } from "./solver/integrate.ts";
import { Solver } from "./solver/solver.ts";
import { CONTACT_REPORTS, type StepPlan } from "./step-plan.ts";

/** The CPU engine. It computes in f64 with + - * / and sqrt alone, so every JavaScript engine agrees. */
export class CpuEngine {
  readonly broadPhase: BroadPhase;
  readonly coloring = new Coloring();
  readonly hooks = new Hooks();
  /** Of the last step. */
  readonly reports = new Reports();
  readonly contactReporter: ContactReporter;
  readonly solver: Solver;
  readonly sweptTree: SweptTree;
  /** What is stepped after the bodies, through the same time: particle systems. */
  readonly riders: { step(plan: StepPlan): void }[] = [];
  private readonly narrowPhase: NarrowPhase;
  private readonly forces = new Forces();
  private readonly joints: Joints;
  private readonly continuous: Continuous;
  private readonly islands = new Islands();
  private readonly crossings: Crossings;

  constructor(private readonly model: Model) {
    const { hooks } = this;
    this.joints = new Joints(model);
    const { state } = (this.solver = new Solver(this.coloring, this.joints));
    const { list, tree } = (this.broadPhase = new BroadPhase(model));
    this.narrowPhase = new NarrowPhase(model, list, hooks);
    this.sweptTree = new SweptTree(model, this.broadPhase);
    this.continuous = new Continuous(model, tree, state, hooks, this.narrowPhase.oneWays);
    this.contactReporter = new ContactReporter(model, list, state, hooks);
    this.crossings = new Crossings(model, state, hooks);
  }

  /** Returns false, and moves nothing, if the world is too crowded. */
  step(plan: StepPlan): boolean {
    const { model, narrowPhase, hooks, coloring, forces, solver, reports } = this;
    const { list } = this.broadPhase;
    reports.count = 0;
    if (plan.allowSleep) forces.rouse(model, plan);
    // Bodies that fell asleep in the last step have moved in it, and their boxes have yet to follow.
    const hasMoved = model.activity.awakeListed + model.activity.awakeCount > 0;
    if (!hasMoved && !model.hasEdits && !model.wakesAll) return true;

    if (model.activity.sleepingCount > 0 && plan.hasEdits) rouseFormerContacts(model, list);
    if (!this.broadPhase.update(model, plan)) return false;
    if (model.activity.sleepingCount > 0) {
      rouseContacts(model, list, narrowPhase.collider, hooks);
      rouseJoints(model);
    }
    wakeIslands(model);

    hooks.remember(list);
    narrowPhase.update(plan);
    hooks.review(list);
    coloring.update(list, model.bodies.slotCount, model.linkage.masks, plan.colorRounds);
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
    return true;
  }

  private report(plan: StepPlan): void {
    const { reports, sweptTree } = this;
    if (plan.allowSleep) reportBodies(this.model, plan, reports);
    for (let i = 0; i < this.riders.length; i++) this.riders[i].step(plan);
    if (plan.reports & CONTACT_REPORTS) this.contactReporter.report(plan, reports);
    if (!(plan.reports & CROSSED)) return;
    sweptTree.stretch(this.solver.state, -1);
    this.crossings.report(this.broadPhase.tree, reports);
    sweptTree.restore();
  }
}

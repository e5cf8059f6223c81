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
import { Edges } from "./sleep/edges.ts";
import { Islands } from "./sleep/islands.ts";
import { settleBodies } from "./sleep/settle.ts";
import { listSimulated, thawNearMovers } from "./sleep/thaw.ts";
import { wakeByContacts, wakeByFormerContacts, wakeByJoints, wakeIslands } from "./sleep/wake.ts";
import { storeBodies } from "./solver/integrate.ts";
import { Bounces } from "./solver/bounce/bounces.ts";
import { Solver } from "./solver/solver.ts";
import { SolverState } from "./solver/state.ts";
import { Shared } from "./wasm/header.ts";
import type { Stopwatch } from "./stopwatch.ts";
import { Wasm } from "./wasm/wasm.ts";

/** The CPU engine. It computes in f64 with + - * / and sqrt alone, so every JavaScript engine agrees. */
export class CpuEngine {
  /** Present if steps are timed. */
  stopwatch: Stopwatch | undefined;
  readonly broadPhase: BroadPhase;
  readonly coloring: Coloring;
  readonly hooks = new Hooks();
  /** Of the last step. */
  readonly reports = new Reports();
  readonly contactReporter: ContactReporter;
  readonly solver: Solver;
  readonly sweptTree: SweptTree;
  readonly wasm = new Wasm();
  private readonly narrowPhase: NarrowPhase;
  private readonly forces = new Forces();
  private readonly joints: Joints;
  private readonly continuous: Continuous;
  private readonly islands: Islands;
  private readonly edges: Edges;
  private readonly crossings: Crossings;

  constructor(private readonly model: Model) {
    this.coloring = new Coloring(model);
    const { hooks, wasm } = this;
    this.joints = new Joints(model, wasm);
    const state = new SolverState();
    this.solver = new Solver(state, new Bounces(state), this.coloring, this.joints, wasm);
    const { list, bounds } = (this.broadPhase = new BroadPhase(model, wasm));
    this.narrowPhase = new NarrowPhase(model, list, bounds, hooks, wasm);
    this.islands = new Islands(model);
    this.edges = new Edges(model, list);
    this.sweptTree = new SweptTree(model, this.broadPhase);
    this.continuous = new Continuous(model, this.broadPhase, state, hooks, this.narrowPhase);
    this.contactReporter = new ContactReporter(model, list, state, hooks);
    this.crossings = new Crossings(model, state, hooks);
    this.shareArrays();
  }

  /** Returns false, and moves nothing, if the world is too crowded. */
  step(plan: StepPlan): boolean {
    const { model, narrowPhase, hooks, edges, coloring, forces, solver, reports, wasm, stopwatch } = this;
    const { activity } = model;
    const { list } = this.broadPhase;
    stopwatch?.start();
    reports.count = 0;
    runPasses(plan, "beforeStep");
    // Bodies that fell asleep in the last step have moved in it, and their boxes have yet to follow.
    const isActive = activity.simulated.count + activity.simulated.size + activity.resting.size > 0;
    if (!isActive && !plan.isNeeded) return true;
    if (!this.findSimulated(plan)) return false;
    stopwatch?.lap("pairs");

    hooks.remember(list);
    edges.find();
    narrowPhase.update(plan);
    edges.flag();
    hooks.review(list);
    runPasses(plan, "afterManifolds");
    stopwatch?.lap("manifolds");
    coloring.update(list, edges.held, plan.colorRounds);
    stopwatch?.lap("coloring");
    runPasses(plan, "beforeForces");
    forces.update(model, plan);
    solver.solve(model, list, edges.held, forces, hooks, plan);
    stopwatch?.lap("solve");
    this.continuous.update(this.sweptTree, forces, plan);
    stopwatch?.lap("sweeps");
    this.joints.finish(solver.state, plan, reports);
    storeBodies(model, solver.state, plan, reports, wasm.loops?.storeBodies(model.activity.simulated.count) ?? 0);

    settleBodies(model, plan, reports);
    edges.weigh(plan);
    if (plan.checksSleep) this.islands.update(list, plan);
    model.stateTick = model.tick + 1;
    model.noteBulkChange();
    stopwatch?.lap("settle");
    this.report(plan);
    this.broadPhase.finish(model);
    runPasses(plan, "afterReports");
    stopwatch?.lap("reports");
    return true;
  }

  /** Gives up its WebAssembly memory and all that it has worked out. The model keeps its values, and the last step its statistics. */
  destroy(): void {
    const { stopwatch, coloring } = this;
    this.wasm.release(Shared.Due);
    // Handles keep the engine alive, so its parts are traded for empty ones. Others hold the first three themselves.
    const empty = new CpuEngine(this.model);
    Object.assign(this.solver, empty.solver);
    Object.assign(this.broadPhase.list, empty.broadPhase.list);
    Object.assign(this.broadPhase, empty.broadPhase);
    Object.assign(this, empty, { stopwatch });
    this.coloring.contactCount = coloring.contactCount;
  }

  /** Brings the pairs up to date, and wakes and thaws bodies. Returns false if the world is too crowded. */
  private findSimulated(plan: StepPlan): boolean {
    const { model, broadPhase, wasm } = this;
    const { activity } = model;
    const { list } = broadPhase;
    wasm.begin(plan, activity.simulated.size);
    activity.changed.take();
    broadPhase.begin(model, plan);
    if (activity.sleepingCount > 0 && plan.hasEdits) wakeByFormerContacts(model, list);
    if (!broadPhase.update(model, plan)) {
      activity.changed.putBack();
      return false;
    }
    if (plan.allowSleep) thawNearMovers(model, broadPhase, plan);
    if (plan.allowSleep && plan.fieldsWake) this.forces.wakeSleepers(model, plan);
    if (activity.sleepingCount > 0) {
      wakeByContacts(model, list, this.narrowPhase, this.hooks, wasm);
      wakeByJoints(model);
    }
    wakeIslands(model, plan);
    listSimulated(model);
    list.unpark(activity.moving);
    return true;
  }

  private shareArrays(): void {
    const { wasm, model, narrowPhase } = this;
    const { bounds, tree, list } = this.broadPhase;
    const { state } = this.solver;
    wasm.share(Shared.Bodies, model.bodies, "rows");
    wasm.share(Shared.Colliders, model.colliders, "rows");
    wasm.share(Shared.Vertices, model.vertices, "rows");
    wasm.share(Shared.Joints, model.joints, "rows");
    wasm.share(Shared.Islands, model.activity, "islands");
    wasm.share(Shared.ChangedAt, model.activity, "changedAt");
    wasm.share(Shared.Simulated, model.activity.simulated, "slots");
    wasm.share(Shared.JointCounts, model.jointGraph, "counts");
    wasm.share(Shared.Due, bounds.due, "slots");
    wasm.share(Shared.Boxes, bounds, "boxes");
    wasm.share(Shared.FormerBoxes, bounds, "formerBoxes");
    wasm.share(Shared.MovedAt, bounds, "movedAt");
    wasm.share(Shared.Slack, bounds, "slack");
    wasm.share(Shared.Moved, bounds, "moved");
    wasm.share(Shared.Courses, bounds.courses, "rows");
    wasm.share(Shared.FastAt, bounds.courses, "fastAt");
    wasm.share(Shared.NodeBoxes, tree, "boxes");
    wasm.share(Shared.Child, tree, "child");
    wasm.share(Shared.Escape, tree, "escape");
    wasm.share(Shared.SpaceCodes, tree, "spaceCodes");
    wasm.share(Shared.Pairs, list, "pairs");
    wasm.share(Shared.Contacts, list, "contacts");
    wasm.share(Shared.Live, list, "live");
    wasm.share(Shared.NearStaticAt, narrowPhase, "nearStaticAt");
    wasm.share(Shared.SeamEntries, narrowPhase.ghosts, "entries");
    wasm.share(Shared.OverflowCounts, this.coloring, "overflowCounts");
    wasm.share(Shared.OverflowSums, state, "overflowSums");
    wasm.share(Shared.Cursors, state, "cursors");
    wasm.share(Shared.Drives, this.forces, "rows");
    wasm.share(Shared.Motions, state, "motions");
    wasm.share(Shared.FreeVelocities, state, "freeVelocities");
    wasm.share(Shared.Links, state, "links");
    wasm.share(Shared.Constraints, state, "constraints");
    wasm.share(Shared.ColdData, state, "coldData");
    wasm.share(Shared.JointLinks, this.joints.state, "links");
    wasm.share(Shared.JointRows, this.joints.state, "rows");
    wasm.share(Shared.Turns, this.joints.state, "turns");
  }

  private report(plan: StepPlan): void {
    const { reports, sweptTree } = this;
    const { state } = this.solver;
    if (plan.allowSleep || plan.wakesAll) reportBodies(this.model, plan, reports);
    runPasses(plan, "afterSolve");
    runPasses(plan, "report");
    if (plan.reports & CONTACT_REPORTS) this.contactReporter.report(plan, reports);
    reportTurns(this.model.colliders.rows, state, plan, reports);
    if (!(plan.reports & CROSSED)) return;
    sweptTree.stretch(state, -1, state.detours.reach);
    this.crossings.report(this.broadPhase.tree, reports);
    sweptTree.restore();
  }
}

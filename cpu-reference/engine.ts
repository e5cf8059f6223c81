import { BroadPhase } from "./broad-phase/broad-phase.ts";
import { Coloring } from "./coloring/coloring.ts";
import { Forces } from "./forces/forces.ts";
import type { Model } from "./model/model.ts";
import { PairCollider } from "./narrow-phase/collide-pair.ts";
import { collidePairs, unwedgePairs } from "./narrow-phase/collide.ts";
import { Ghosts } from "./narrow-phase/ghosts.ts";
import { Islands } from "./sleep/islands.ts";
import { rouseContacts, rouseFormerContacts, wakeIslands } from "./sleep/rouse.ts";
import { settleBodies } from "./sleep/settle.ts";
import { Solver } from "./solver/solver.ts";
import type { StepPlan } from "./step-plan.ts";

/** The CPU engine. It computes in f64 with + - * / and sqrt alone, so every JavaScript engine agrees. */
export class CpuEngine {
  readonly broadPhase = new BroadPhase();
  readonly coloring = new Coloring();
  /** The ids of the bodies that have left the bounds. The caller destroys them and empties the list. */
  readonly leavers: number[] = [];
  private readonly collider: PairCollider;
  private readonly ghosts = new Ghosts();
  private readonly forces = new Forces();
  private readonly solver = new Solver();
  private readonly islands = new Islands();

  constructor(private readonly model: Model) {
    this.collider = new PairCollider(model.unit);
  }

  step(plan: StepPlan): void {
    const { model, collider, ghosts, coloring, forces } = this;
    const { list } = this.broadPhase;
    if (plan.allowSleep) forces.rouse(model, plan);
    // Bodies that fell asleep in the last step have moved in it, and their boxes have yet to follow.
    const hasMoved = model.activity.awakeListed > 0;
    if (!hasMoved && !model.hasEdits && !model.wakesAll) return;

    if (plan.allowSleep && plan.hasEdits) rouseFormerContacts(model, list);
    this.broadPhase.update(model, plan);
    if (plan.allowSleep) rouseContacts(model, list, collider);
    wakeIslands(model);

    collidePairs(model, list, collider, ghosts, plan);
    ghosts.mark(model, list);
    unwedgePairs(model, list, collider, ghosts, plan);
    coloring.update(list, model.bodies.slotCount, plan.colorRounds);
    forces.update(model, plan);
    this.solver.solve(model, list, coloring, forces, plan);

    settleBodies(model, plan, this.leavers);
    if (plan.checksSleep) this.islands.update(model, list);
    model.stateTick = model.tick;
    model.noteBulkChange();
  }
}

import { ColliderField } from "../../model/collider-columns.ts";
import { AWAKE, DORMANT, JOINT_FILTERED, SENSES } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { Wasm } from "../wasm/wasm.ts";
import { Bounds } from "./bounds.ts";
import { findPairs, updateJointFilter } from "./find-pairs.ts";
import { PairField, PairList } from "./pair-list.ts";
import { PairOrder } from "./pair-order.ts";
import { Tree } from "./tree.ts";

/** Keeps the list of collider pairs that are near enough to need a closer look. */
export class BroadPhase {
  readonly bounds = new Bounds();
  readonly tree: Tree;
  readonly list = new PairList();
  private readonly order = new PairOrder();
  /** Whether any collider may have changed, as after a restore. */
  isStale = true;
  /** What the last step listened for. */
  private reports = 0;

  constructor(
    model: Model,
    private readonly wasm: Wasm,
  ) {
    this.tree = new Tree(model);
  }

  /** Finds the colliders that need a look in this step, and unparks their pairs. */
  begin(model: Model, plan: StepPlan): void {
    this.isStale ||= plan.isShifted;
    if (this.isStale || plan.reports !== this.reports || plan.restartsTouches) this.list.unparkAll();
    this.reports = plan.reports;
    this.list.unpark(this.bounds.listDue(model, this.isStale));
  }

  /** Parks the pairs that the step has passed over. */
  finish({ activity: { islands, simulated, movable } }: Model): void {
    const { list } = this;
    const { pairs, count } = list;
    for (let index = list.first; index < count && simulated.size < movable.size; index++) {
      const pair = index * PairField.Stride;
      if (!(pairs[pair + PairField.Flags] & (DORMANT | SENSES | JOINT_FILTERED))) continue;
      if (islands[pairs[pair + PairField.BodyA]] !== AWAKE && islands[pairs[pair + PairField.BodyB]] !== AWAKE)
        list.park(index);
    }
  }

  /** If the world is too crowded, it returns false and has changed nothing that another try reads. */
  update(model: Model, plan: StepPlan): boolean {
    const { bounds, tree, list } = this;
    bounds.update(model, plan, this.wasm);
    for (let i = 0; i < bounds.movedCount; i++) tree.noteMove(bounds.moved[i]);
    if (this.isStale) {
      tree.build(bounds.boxes, plan);
    } else if (plan.addedCount > 0 || tree.isWorn) {
      tree.rebuild(bounds.boxes, plan);
    } else {
      for (let i = 0; i < bounds.movedCount; i++) {
        const slot = bounds.moved[i];
        tree.refit(slot, bounds.boxes);
        if (plan.hasEdits && model.colliders.rows[slot * ColliderField.Stride + ColliderField.RenewedAt] === model.tick)
          tree.reflag(tree.leafOf[slot]);
      }
    }
    const formerAdded = list.addedCount;
    this.isStale = !findPairs(model, bounds, tree, list, this.wasm);
    if (this.isStale) {
      bounds.undo();
      return false;
    }
    updateJointFilter(model, list);
    this.order.update(list, tree, list.addedCount - formerAdded);
    return true;
  }
}

import { ColliderField } from "../../model/collider-columns.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { Wasm } from "../wasm/wasm.ts";
import { Bounds } from "./bounds.ts";
import { findPairs, updateJointFilter } from "./find-pairs.ts";
import { PairList } from "./pair-list.ts";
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

  constructor(
    model: Model,
    private readonly wasm: Wasm,
  ) {
    this.tree = new Tree(model);
  }

  /** If the world is too crowded, it returns false and has changed nothing that another try reads. */
  update(model: Model, plan: StepPlan): boolean {
    const { bounds, tree, list } = this;
    this.isStale ||= plan.isShifted;
    bounds.update(model, plan, this.isStale, this.wasm);
    for (let i = 0; i < bounds.movedCount; i++) tree.noteMove(bounds.moved[i]);
    if (this.isStale) {
      tree.build(bounds.boxes, plan);
    } else if (plan.needsNewTree || tree.isWorn) {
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
    const { awake, simulated } = model.activity;
    this.order.update(list, tree, list.addedCount - formerAdded, awake.size / (simulated.size + 1));
    return true;
  }
}

import { ColliderField } from "../../model/collider-columns.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { Bounds } from "./bounds.ts";
import { findPairs, updateJointFilter } from "./find-pairs.ts";
import { PairList } from "./pair-list.ts";
import { Tree } from "./tree.ts";

/** Keeps the list of collider pairs that are near enough to need a closer look. */
export class BroadPhase {
  readonly bounds = new Bounds();
  readonly tree: Tree;
  readonly list = new PairList();

  constructor(model: Model) {
    this.tree = new Tree(model.colliders);
  }

  /** If the world is too crowded, it returns false and has changed nothing that another try reads. */
  update(model: Model, plan: StepPlan): boolean {
    const { bounds, tree } = this;
    bounds.update(model, plan);
    tree.moveCount += bounds.movedCount;
    if (plan.needsNewTree || tree.isWorn) {
      tree.build(bounds.boxes, plan);
    } else {
      for (let i = 0; i < bounds.movedCount; i++) {
        const slot = bounds.moved[i];
        tree.refit(slot, bounds.boxes);
        if (plan.hasEdits && model.colliders.rows[slot * ColliderField.Stride + ColliderField.RenewedAt] === model.tick)
          tree.reflag(slot);
      }
    }
    if (findPairs(model, bounds, tree, this.list)) {
      updateJointFilter(model, this.list);
      return true;
    }
    bounds.undo();
    tree.moveCount = Infinity;
    return false;
  }
}

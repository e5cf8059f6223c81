import type { Model } from "../model/model.ts";
import type { StepPlan } from "../step-plan.ts";
import { Bounds } from "./bounds.ts";
import { findPairs } from "./find-pairs.ts";
import { PairList } from "./pair-list.ts";
import { RadixSort } from "./radix-sort.ts";
import { writeSortKeys } from "./sort-keys.ts";
import { Tree } from "./tree.ts";

/** The tree is rebuilt once its boxes have moved this many times each, on average. */
const MOVES_PER_REBUILD = 4;

/** Keeps the list of collider pairs that are near enough to need a closer look. */
export class BroadPhase {
  readonly bounds = new Bounds();
  readonly tree = new Tree();
  readonly list = new PairList();
  private readonly sorter = new RadixSort();
  private movesSinceRebuild = 0;

  update(model: Model, plan: StepPlan): void {
    const { bounds, tree, sorter } = this;
    const count = model.colliders.slotCount;
    bounds.update(model);
    this.movesSinceRebuild += bounds.movedCount;
    if (plan.needsNewTree || this.movesSinceRebuild > MOVES_PER_REBUILD * count) {
      sorter.reserve(count);
      writeSortKeys(model.colliders, bounds.boxes, plan, sorter.keys);
      sorter.sort(count);
      tree.build(sorter.keys, sorter.order, count, bounds.boxes);
      this.movesSinceRebuild = 0;
    } else {
      for (let i = 0; i < bounds.movedCount; i++) tree.refit(bounds.moved[i], bounds.boxes);
    }
    findPairs(model, bounds, tree, this.list);
  }
}

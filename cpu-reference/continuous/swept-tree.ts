import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import type { BroadPhase } from "../broad-phase/broad-phase.ts";
import type { SolverState } from "../solver/state.ts";
import { Path } from "./path.ts";

/** Stretches the tree's boxes over the paths of this step, for searches in which both sides move. */
export class SweptTree {
  private readonly path = new Path();
  private stretched = new Int32Array(0);
  private count = 0;

  constructor(
    private readonly model: Model,
    private readonly broadPhase: BroadPhase,
  ) {}

  /** `direction` is that of `Path.follow`. */
  stretch(state: SolverState, direction: number): void {
    const { model, path } = this;
    const { tree, bounds } = this.broadPhase;
    this.stretched = withRoom(this.stretched, model.colliders.slotCount);
    for (let slot = 0; slot < model.colliders.slotCount; slot++) {
      if (!path.selectIfMoving(model, slot, state, direction) || path.extent <= bounds.slack[slot]) continue;
      tree.refit(slot, path.sweptBox(), 0);
      this.stretched[this.count++] = slot;
    }
  }

  restore(): void {
    const { tree, bounds } = this.broadPhase;
    while (this.count > 0) tree.refit(this.stretched[--this.count], bounds.boxes);
  }
}

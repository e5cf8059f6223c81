import { ColliderField } from "../../model/collider-columns.ts";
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

  /**
   * For the colliders that have one of `flags`, or with none for all. `direction` is that of `Path.follow`, and `strays`
   * says how far each body may be from its path, m.
   */
  stretch(state: SolverState, direction: number, strays?: Float64Array, flags = 0): void {
    const { model, path } = this;
    const { tree, bounds } = this.broadPhase;
    const colliders = model.colliders.rows;
    const { slots, count } = model.activity.moving;
    this.stretched = withRoom(this.stretched, this.count + count);
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      if (flags !== 0 && !(colliders[slot * ColliderField.Stride + ColliderField.Flags] & flags)) continue;
      const stray = strays ? strays[colliders[slot * ColliderField.Stride + ColliderField.Body] | 0] : 0;
      if (!path.selectIfMoving(model, slot, state, direction) || path.extent + stray <= bounds.slack[slot]) continue;
      path.reach += stray;
      tree.refit(slot, path.sweptBox(), 0);
      this.stretched[this.count++] = slot;
    }
  }

  restore(): void {
    const { tree, bounds } = this.broadPhase;
    while (this.count > 0) tree.refit(this.stretched[--this.count], bounds.boxes);
  }
}

import { ColliderField } from "../../model/collider-columns.ts";
import {
  CAME_IN,
  CROSSED,
  MAX_ADVANCES,
  MISSED,
  REPORTS,
  SENSES,
  SENSOR,
  SLOP,
  TOUCHING,
  WENT_THROUGH,
} from "../../model/constants.ts";
import { exclusionOf } from "../../model/filter.ts";
import type { Model } from "../../model/model.ts";
import type { Reports } from "../../model/reports.ts";
import { NO_NODE, type Tree } from "../broad-phase/tree.ts";
import { closingOf } from "../continuous/impact.ts";
import { Path } from "../continuous/path.ts";
import { Separation } from "../narrow-phase/separation.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import type { SolverState } from "../solver/state.ts";

/**
 * Finds what came to a sensor during a step. The pair list would miss it if it passed right through,
 * or came from so far that the two had no pair. Each path is followed backward from where it ended.
 */
export class Crossings {
  private readonly own = new Path();
  private readonly other = new Path();
  private readonly separation: Separation;

  constructor(
    private readonly model: Model,
    private readonly state: SolverState,
    private readonly hooks: Hooks,
  ) {
    this.separation = new Separation(model.unit);
  }

  /** The bodies have moved, and `tree` holds their swept boxes. Two that both moved are reported twice. */
  report(tree: Tree, reports: Reports): void {
    const { model, state, own, other } = this;
    const colliders = model.colliders.rows;
    for (let slot = 0; slot < model.colliders.slotCount; slot++) {
      if (!own.selectIfMoving(model, slot, state, -1)) continue;
      own.reach += SLOP * model.unit;
      const box = own.sweptBox();
      const wanted = own.flags & SENSOR ? 0 : SENSOR;
      let exclusion = 0;
      let leaf = tree.find(0, box, wanted);
      for (; leaf !== NO_NODE; leaf = tree.find(tree.after(leaf, exclusion), box, wanted)) {
        const partner = tree.child[leaf];
        exclusion = exclusionOf(colliders, slot * ColliderField.Stride, partner * ColliderField.Stride);
        if (exclusion !== 0) continue;
        other.select(model, partner);
        other.follow(state, -1);
        const outcome = (own.flags | other.flags) & REPORTS ? this.cross() : MISSED;
        if (outcome !== MISSED && this.hooks.admits(slot, partner))
          reports.add(CROSSED, slot, partner, outcome === CAME_IN ? SENSES | TOUCHING : SENSES);
      }
    }
  }

  /** MISSED, WENT_THROUGH or CAME_IN. */
  private cross(): number {
    const { model, own, other, separation } = this;
    const slop = SLOP * model.unit;
    separation.measure(own.hullAt(model, 1), other.hullAt(model, 1));
    if (separation.gap < slop) return MISSED;
    for (let advance = 0, time = 0; advance < MAX_ADVANCES && time < 1; advance++) {
      separation.measure(own.hullAt(model, time), other.hullAt(model, time));
      // On the way it must come well within the slop, or one that creeps away would cross as it leaves.
      if (separation.gap < (advance === 0 ? slop : slop / 2)) return advance === 0 ? CAME_IN : WENT_THROUGH;
      const closing = closingOf(own, other, separation);
      if (closing <= 0) break;
      time += separation.gap / closing;
    }
    return MISSED;
  }
}

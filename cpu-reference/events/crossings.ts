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
import { bucketOf } from "../../model/spaces.ts";
import { NO_NODE, type Tree } from "../broad-phase/tree.ts";
import { closingOf } from "../continuous/impact.ts";
import { Path } from "../continuous/path.ts";
import { Separation } from "../narrow-phase/separation.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import { TurnField } from "../solver/detours.ts";
import { MotionField, type SolverState } from "../solver/state.ts";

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
    for (let i = 0; i < model.activity.moving.count; i++) {
      const slot = model.activity.moving.slots[i];
      if (!own.selectIfMoving(model, slot, state, -1)) continue;
      own.reach += SLOP * model.unit + state.detours.reach[own.body];
      const box = own.sweptBox();
      const wanted = own.flags & SENSOR ? 0 : SENSOR;
      const bucket = bucketOf(colliders[slot * ColliderField.Stride + ColliderField.Space]);
      let exclusion = 0;
      let leaf = tree.find(tree.root, box, wanted, bucket);
      for (; leaf !== NO_NODE; leaf = tree.find(tree.after(leaf, exclusion), box, wanted, bucket)) {
        const partner = tree.child[leaf];
        exclusion = exclusionOf(colliders, slot * ColliderField.Stride, partner * ColliderField.Stride);
        if (exclusion !== 0) continue;
        other.select(model, partner);
        const outcome = (own.flags | other.flags) & REPORTS ? this.cross() : MISSED;
        if (outcome !== MISSED && this.hooks.admits(slot, partner))
          reports.add(CROSSED, slot, partner, outcome === CAME_IN ? SENSES | TOUCHING : SENSES);
      }
    }
  }

  /** MISSED, WENT_THROUGH or CAME_IN. If both bodies took turns, those of the one that is no sensor count. */
  private cross(): number {
    const { model, state, own, other, separation } = this;
    const { turnCounts } = state.detours;
    const slop = SLOP * model.unit;
    for (let side = 0; side < 2; side++) {
      const path = side === 0 ? own : other;
      path.select(model, path.slot);
      path.follow(state, -1);
    }
    separation.measure(own.hullAt(model, 1), other.hullAt(model, 1));
    if (separation.gap < slop) return MISSED;
    separation.measure(own.hullAt(model, 0), other.hullAt(model, 0));
    if (separation.gap < slop) return CAME_IN;

    const isOwn = turnCounts[own.body] > 0 && (turnCounts[other.body] === 0 || !(own.flags & SENSOR));
    const turner = isOwn ? own.body : other.body;
    for (let turn = turnCounts[turner]; turn >= 0; turn--) {
      this.followLeg(own, turner, turn);
      this.followLeg(other, turner, turn);
      for (let advance = 0, time = 0; advance < MAX_ADVANCES && time < 1; advance++) {
        separation.measure(own.hullAt(model, time), other.hullAt(model, time));
        // On the way it must come well within the slop, or one that creeps away would cross as it leaves.
        if (separation.gap < slop / 2) return WENT_THROUGH;
        const closing = closingOf(own, other, separation, time);
        if (closing <= 0) break;
        time += separation.gap / closing;
      }
      own.moveOn();
      other.moveOn();
    }
    return MISSED;
  }

  /** Makes a path go back from one of the turns of `turner`, or the step's end, to the turn before, or its start. */
  private followLeg(path: Path, turner: number, turn: number): void {
    const { motions, detours } = this.state;
    const { turns, turnCounts } = detours;
    path.shiftX = path.shiftY = path.turn = 0;
    for (let end = 0; end < 2; end++) {
      const index = turn - end;
      if (index < 0) break;
      const row = detours.rowOf(turner, index);
      const isTurn = index < turnCounts[turner];
      const isExact = isTurn && path.body === turner;
      const rows = isExact ? turns : motions;
      const at = isExact ? row + TurnField.ShiftX : path.body * MotionField.Stride + MotionField.ShiftX;
      const scale = (2 * end - 1) * (isTurn && !isExact ? turns[row + TurnField.Time] : 1);
      path.shiftX += scale * rows[at];
      path.shiftY += scale * rows[at + 1];
      path.turn += scale * rows[at + 2];
    }
    path.measure();
  }
}

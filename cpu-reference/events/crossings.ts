import { ColliderField } from "../../model/collider-columns.ts";
import {
  CAME_IN,
  CROSSED,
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
import { unitOfPair } from "../../model/shrink.ts";
import { bucketOf } from "../../model/spaces.ts";
import { NO_NODE, type Tree } from "../broad-phase/tree.ts";
import { Path } from "../continuous/path.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import type { SolverState } from "../solver/state.ts";
import { Encounter } from "./encounter.ts";

/**
 * Finds what came to a sensor during a step. The pair list would miss it if it passed right through,
 * or came from so far that the two had no pair.
 */
export class Crossings {
  private readonly own = new Path();
  private readonly encounter: Encounter;

  constructor(
    private readonly model: Model,
    private readonly state: SolverState,
    private readonly hooks: Hooks,
  ) {
    this.encounter = new Encounter(model, state);
  }

  /** The bodies have moved, and `tree` holds their swept boxes. Two that both moved are reported twice. */
  report(tree: Tree, reports: Reports): void {
    const { model, state, own } = this;
    const colliders = model.colliders.rows;
    for (let i = 0; i < model.activity.moving.count; i++) {
      const slot = model.activity.moving.slots[i];
      if (!own.selectIfMoving(model, slot, state, -1)) continue;
      own.reach += SLOP * own.unit + state.detours.reach[own.body];
      const box = own.sweptBox();
      const wanted = own.flags & SENSOR ? 0 : SENSOR;
      const bucket = bucketOf(colliders[slot * ColliderField.Stride + ColliderField.Space]);
      let exclusion = 0;
      let leaf = tree.find(tree.root, box, wanted, bucket);
      for (; leaf !== NO_NODE; leaf = tree.find(tree.after(leaf, exclusion), box, wanted, bucket)) {
        const partner = tree.child[leaf];
        exclusion = exclusionOf(colliders, slot * ColliderField.Stride, partner * ColliderField.Stride);
        if (exclusion !== 0) continue;
        const flags = own.flags | colliders[partner * ColliderField.Stride + ColliderField.Flags];
        const outcome = flags & REPORTS ? this.cross(slot, partner) : MISSED;
        if (outcome !== MISSED && this.hooks.admits(slot, partner))
          reports.add(CROSSED, slot, partner, outcome === CAME_IN ? SENSES | TOUCHING : SENSES);
      }
    }
  }

  /** MISSED, WENT_THROUGH or CAME_IN. */
  private cross(slot: number, partner: number): number {
    const { encounter } = this;
    const slop = SLOP * unitOfPair(this.model.colliders.rows, slot, partner);
    encounter.select(slot, partner);
    if (encounter.gapAt(1) < slop) return MISSED;
    if (encounter.gapAt(0) < slop) return CAME_IN;
    return encounter.haveMet() ? WENT_THROUGH : MISSED;
  }
}

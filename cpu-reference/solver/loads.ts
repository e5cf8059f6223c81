import type { Values } from "../../model/attribute.ts";
import { BodyField } from "../../model/body-columns.ts";
import { DORMANT, GHOST } from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import { type SolverState, SUM_ROUNDER } from "./state.ts";

/**
 * Measures each body's load: the normal forces of its contacts in the last step, added up, N. A dynamic body's impulses
 * are summed as the speeds that they would give it, which suits an exact sum whatever its mass.
 */
export class Loads {
  private sums = new Float64Array(0);

  constructor(
    private readonly model: Model,
    private readonly list: PairList,
  ) {}

  /** A dormant contact, and with no `state` any contact, counts by the impulses that it keeps. */
  measure(loads: Values, stepRate: number, keptSubstep: number, state?: SolverState): void {
    const { rows, slotCount } = this.model.bodies;
    const { pairs, contacts, count } = this.list;
    const sums = (this.sums = withRoom(this.sums, slotCount).fill(0));
    for (let index = 0; index < count; index++) {
      const pair = index * PairField.Stride;
      if (pairs[pair + PairField.Color] >= GHOST) continue;
      const kept = index * ContactField.Stride + ContactField.NormalImpulse1;
      const impulse =
        state && !(pairs[pair + PairField.Flags] & DORMANT)
          ? state.normalTotalOf(pairs[pair + PairField.ConstraintIndex])
          : (contacts[kept] + contacts[kept + 1]) / (keptSubstep * stepRate);
      for (let side = 0; side < 2; side++) {
        const body = pairs[pair + PairField.BodyA + side];
        const share = impulse * (rows[body * BodyField.Stride + BodyField.InverseMass] || 1);
        if (share > 0 && isInRange(share)) sums[body] += share + SUM_ROUNDER - SUM_ROUNDER;
      }
    }
    for (let slot = 0; slot < slotCount; slot++)
      loads[slot] = (sums[slot] * stepRate) / (rows[slot * BodyField.Stride + BodyField.InverseMass] || 1);
  }
}

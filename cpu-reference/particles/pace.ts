// Water bears a pressure in proportion to the square of its substeps, so the pace follows the load.

import {
  CREEP_RATE,
  HIGH_PRESSURE,
  LOW_PRESSURE,
  PACE_FALL,
  PACE_RISE,
  RELAXATION,
  FIRM,
  FIRM_GAIN,
} from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField, substepsFor } from "../../model/particles/fluid.ts";
import { type Scratch, WorkField } from "./scratch.ts";

/**
 * Divides the step. A kick is a force times h, in units of diameter / h, so scaling a strength by the square of a
 * substep's share of a nominal one keeps the force as it is, whatever the step's length. Rates scale by that share.
 */
export function divideStep(fluid: Fluid, plan: FluidPlan): void {
  const pace = (fluid.pace = Math.min(Math.max(fluid.pace, plan.leastPace), plan.maxPace));
  plan.substeps = substepsFor(plan.span, pace);
  plan.substep = plan.dt / plan.substeps;
  const share = Math.min(plan.span / plan.substeps, 1);
  const filled = Math.min(pace * share, 1);
  plan.firmness = filled * filled;
  // Deeper water has slower waves.
  plan.relaxation = (RELAXATION * share) / pace;
  plan.creepRate = CREEP_RATE * share;
  plan.pressureStrength *= share * share;
  plan.springStrength *= share * share;
  plan.elasticStrength *= share * share;
  plan.powderStrength *= share * share;
  plan.tensileStrength *= share * share;
  plan.repulsiveStrength *= share * share;
  plan.ejectionStrength *= share;
  plan.viscousStrength *= share;
  plan.colorMixingStrength *= share;
}

/** How many particles had more than some pressure in the last substep. `flags` are all theirs together. */
function countAbove(
  { particles: { rows, slotCount } }: Fluid,
  { work }: Scratch,
  flags: number,
  limit: number,
): number {
  let count = 0;
  for (let slot = 0; slot < slotCount; slot++) {
    const isFirm = flags & FIRM && rows[slot * ParticleField.Stride + ParticleField.Flags] & FIRM;
    count += +((isFirm ? FIRM_GAIN : 1) * work[slot * WorkField.Stride + WorkField.Pressure] > limit);
  }
  return count;
}

/** Sets the next step's pace from the pressures of the last substep. */
export function adjustPace(fluid: Fluid, scratch: Scratch, flags: number, plan: FluidPlan): void {
  const { firmness, allowance, span, maxPace } = plan;
  const high = countAbove(fluid, scratch, flags, HIGH_PRESSURE * firmness);
  const raised = countAbove(fluid, scratch, flags, LOW_PRESSURE * firmness);
  // Shallow water would overshoot if it rose as fast as deep water must.
  const rise = PACE_RISE * Math.min(fluid.pace, 2) * Math.min(Math.max((high / allowance - 1) / 8, 0), 1);
  // A pace that fell between the beats of a wave would feed it.
  const fall = (PACE_FALL / (fluid.pace * fluid.pace)) * Math.max(1 - raised / allowance, 0);
  fluid.pace = Math.max(1, Math.min(fluid.pace * (1 + span * (rise - fall)), maxPace));
}

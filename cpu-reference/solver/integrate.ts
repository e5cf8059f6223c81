import { beginMotion, endMotion, integrate } from "virtual:equations";
import type { BitSet } from "../../model/bit-set.ts";
import { BodyField } from "../../model/body-columns.ts";
import { GONE, RAN_AWAY } from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import { writeRotation } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import type { Reports } from "../../model/reports.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { DriveField, type Forces } from "../forces/forces.ts";
import { MotionField, type SolverState, VelocityField } from "./state.ts";

const rotation = new Float64Array(2);

/** To the solver, a body that is not simulated is still and immovable, as is the row past the last, which stands for the world. */
export function stillBodies({ activity: { changed }, bodies }: Model, { motions }: SolverState): void {
  for (let i = 0; i <= changed.count; i++) {
    const slot = i < changed.count ? changed.slots[i] : bodies.slotCount;
    motions.fill(0, slot * MotionField.Stride, (slot + 1) * MotionField.Stride);
  }
}

/** Between two iterations, takes back what contacts have done to the resting bodies. Until the last they have their masses. */
export function holdBodies(model: Model, { slots, count }: BitSet, state: SolverState, isLast: boolean): void {
  const bodies = model.bodies.rows;
  const { motions, freeVelocities } = state;
  for (let i = 0; i < count; i++) {
    const motion = slots[i] * MotionField.Stride;
    const body = slots[i] * BodyField.Stride;
    for (let field = 0; field < VelocityField.Stride; field++) {
      motions[motion + MotionField.VelocityX + field] = motions[motion + MotionField.ShiftX + field] = 0;
      freeVelocities[slots[i] * VelocityField.Stride + field] = 0;
    }
    motions[motion + MotionField.InverseMass] = isLast ? 0 : bodies[body + BodyField.InverseMass];
    motions[motion + MotionField.InverseInertia] = isLast ? 0 : bodies[body + BodyField.InverseInertia];
  }
}

export function loadBodies(model: Model, { motions, freeVelocities: free }: SolverState): void {
  const bodies = model.bodies.rows;
  const { slots, count } = model.activity.simulated;
  for (let i = 0; i < count; i++) {
    const slot = slots[i];
    beginMotion(motions, slot * MotionField.Stride, free, slot * VelocityField.Stride, bodies, slot * BodyField.Stride);
  }
}

/** Runs between two iterations. `coming` counts the substeps that are over. */
export function integrateBodies(
  model: Model,
  { rows }: Forces,
  state: SolverState,
  plan: StepPlan,
  coming: number,
): void {
  const { slots, count } = model.activity.simulated;
  const { motions, freeVelocities } = state;
  for (let i = 0; i < count; i++) {
    const motion = slots[i] * MotionField.Stride;
    const free = slots[i] * VelocityField.Stride;
    const drive = slots[i] * DriveField.Stride;
    integrate(motions, motion, freeVelocities, free, rows, drive, coming === 0, coming === plan.substeps, plan);
  }
}

/** Ends the step, from the simulated body `first` on. One that runs away stays put. */
export function storeBodies(
  model: Model,
  { motions }: SolverState,
  plan: StepPlan,
  reports: Reports,
  first: number,
): void {
  const bodies = model.bodies.rows;
  const { slots: simulated, count: simulatedCount } = model.activity.simulated;
  let hasRunaway = false;
  for (let i = first; i < simulatedCount; i++) {
    const body = simulated[i] * BodyField.Stride;
    const motion = simulated[i] * MotionField.Stride;
    let isSound = true;
    for (let field = 0; field < VelocityField.Stride; field++) {
      const position =
        motions[motion + MotionField.ShiftX + field] + (field < 2 ? bodies[body + BodyField.X + field] : 0);
      isSound &&= isInRange(position) && isInRange(motions[motion + MotionField.VelocityX + field]);
    }
    if (!isSound) {
      motions.fill(0, motion, motion + MotionField.Stride);
      hasRunaway = true;
      model.activity.set(simulated[i], GONE);
      reports.add(RAN_AWAY, bodies[body + BodyField.Id], 0);
    }
    writeRotation(motions, motion + MotionField.Turn, rotation, 0);
    endMotion(bodies, body, motions, motion, rotation, 0, plan);
  }
  // What it touched may have got no number from it, since even zero times its impulse is none.
  for (let slot = 0; hasRunaway && slot < model.bodies.slotCount; slot++) model.activity.changed.add(slot);
}

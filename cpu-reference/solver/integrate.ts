import { BodyField } from "../../model/body-columns.ts";
import { GONE, RAN_AWAY } from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import { writeRotation } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import type { Reports } from "../../model/reports.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { DriveField, type Forces } from "../forces/forces.ts";
import { INDEX_MASK, MotionField, type SolverState, VelocityField } from "./state.ts";

/** Speeds below this are dropped. Left to decay, they turn subnormal and slow every iteration. */
export const NEGLIGIBLE_SPEED = 1e-30;

/** To the solver, a body that is not awake is at rest and immovable, as is the row past the last, which stands for the world. */
export function stillBodies({ activity: { changed }, bodies }: Model, { motions }: SolverState): void {
  for (let i = 0; i <= changed.count; i++) {
    const slot = i < changed.count ? changed.slots[i] : bodies.slotCount;
    motions.fill(0, slot * MotionField.Stride, (slot + 1) * MotionField.Stride);
  }
}

/** The solver works in the world's time. */
export function loadBodies(model: Model, { motions, freeVelocities }: SolverState): void {
  const bodies = model.bodies.rows;
  const { slots: awake, count: awakeCount } = model.activity.awake;
  for (let i = 0; i < awakeCount; i++) {
    const slot = awake[i];
    const body = slot * BodyField.Stride;
    const motion = slot * MotionField.Stride;
    for (let field: number = MotionField.ShiftX; field <= MotionField.Turn; field++) motions[motion + field] = 0;
    for (let field = 0; field < VelocityField.Stride; field++) {
      const velocity = bodies[body + BodyField.VelocityX + field] * bodies[body + BodyField.TimeScale];
      motions[motion + MotionField.VelocityX + field] = velocity;
      freeVelocities[slot * VelocityField.Stride + field] = velocity;
    }
    motions[motion + MotionField.InverseMass] = bodies[body + BodyField.InverseMass];
    motions[motion + MotionField.InverseInertia] = bodies[body + BodyField.InverseInertia];
  }
}

/**
 * Runs between two iterations: ends one substep with a move, and starts the next with forces, damping, the speed limits
 * and the warm start. `coming` counts the substeps that are over.
 *
 * A contact's arms are fixed for the step, so applying its impulses again would change each body's
 * velocity by exactly as much as all contacts did in the last substep. That change is the velocity
 * less the free velocity, and no contact need be read. Before the first substep the difference is
 * the warm-start iteration's, and the body's own velocity is still the free one. So the limits hold the move and the
 * free velocity, and leave the velocity as it is.
 */
export function integrate(model: Model, { rows }: Forces, state: SolverState, plan: StepPlan, coming: number): void {
  const { slots: awake, count: awakeCount } = model.activity.awake;
  const { motions, freeVelocities } = state;
  const { substep, substeps, maxSpeed, maxSpin } = plan;

  for (let i = 0; i < awakeCount; i++) {
    const slot = awake[i];
    const motion = (slot * MotionField.Stride) & INDEX_MASK;
    const velocityX = motions[motion + MotionField.VelocityX];
    const velocityY = motions[motion + MotionField.VelocityY];
    const velocitySpin = motions[motion + MotionField.Spin];
    if (coming > 0) {
      const isOver =
        velocityX * velocityX + velocityY * velocityY > maxSpeed * maxSpeed || Math.abs(velocitySpin) > maxSpin;
      const time = isOver ? substep * speedShareOf(motions, motion, plan) : substep;
      motions[motion + MotionField.ShiftX] += time * velocityX;
      motions[motion + MotionField.ShiftY] += time * velocityY;
      motions[motion + MotionField.Turn] += substep * (isOver ? limitedSpinOf(motions, motion, plan) : velocitySpin);
    }
    if (coming === substeps || motions[motion + MotionField.InverseMass] === 0) continue;

    const free = (slot * VelocityField.Stride) & INDEX_MASK;
    const drive = (slot * DriveField.Stride) & INDEX_MASK;
    const freeX = freeVelocities[free + VelocityField.X];
    const freeY = freeVelocities[free + VelocityField.Y];
    const freeSpin = freeVelocities[free + VelocityField.Spin];
    const linearKept = rows[drive + DriveField.LinearKept];
    const spinGain = motions[motion + MotionField.InverseInertia] * rows[drive + DriveField.Twist];
    let x = ((coming > 0 ? velocityX : freeX) + rows[drive + DriveField.GainX]) * linearKept;
    let y = ((coming > 0 ? velocityY : freeY) + rows[drive + DriveField.GainY]) * linearKept;
    let spin = ((coming > 0 ? velocitySpin : freeSpin) + spinGain) * rows[drive + DriveField.AngularKept];
    if (x * x + y * y > maxSpeed * maxSpeed) {
      const scale = maxSpeed / Math.sqrt(x * x + y * y);
      x *= scale;
      y *= scale;
    }
    if (Math.abs(spin) > maxSpin) spin = spin > 0 ? maxSpin : -maxSpin;

    motions[motion + MotionField.VelocityX] = x + (velocityX - freeX);
    motions[motion + MotionField.VelocityY] = y + (velocityY - freeY);
    motions[motion + MotionField.Spin] = spin + (velocitySpin - freeSpin);
    freeVelocities[free + VelocityField.X] = x;
    freeVelocities[free + VelocityField.Y] = y;
    freeVelocities[free + VelocityField.Spin] = spin;
  }
}

/** The share of a body's speed that is within the limit. Only a dynamic body has one. */
function speedShareOf(motions: Float64Array, motion: number, { maxSpeed }: StepPlan): number {
  const x = motions[motion + MotionField.VelocityX];
  const y = motions[motion + MotionField.VelocityY];
  const isOver = x * x + y * y > maxSpeed * maxSpeed && motions[motion + MotionField.InverseMass] !== 0;
  return isOver ? maxSpeed / Math.sqrt(x * x + y * y) : 1;
}

/** A body's spin, held to the limit likewise. */
function limitedSpinOf(motions: Float64Array, motion: number, { maxSpin }: StepPlan): number {
  const spin = motions[motion + MotionField.Spin];
  const isOver = Math.abs(spin) > maxSpin && motions[motion + MotionField.InverseMass] !== 0;
  return isOver ? (spin > 0 ? maxSpin : -maxSpin) : spin;
}

export function limitVelocity(motions: Float64Array, motion: number, plan: StepPlan): void {
  const share = speedShareOf(motions, motion, plan);
  motions[motion + MotionField.VelocityX] *= share;
  motions[motion + MotionField.VelocityY] *= share;
  motions[motion + MotionField.Spin] = limitedSpinOf(motions, motion, plan);
}

/** Ends the step, from the awake body `first` on: each turns about its centre of mass, which moves by its shift. One that runs away stays put. */
export function storeBodies(
  model: Model,
  { motions }: SolverState,
  plan: StepPlan,
  reports: Reports,
  first: number,
): void {
  const bodies = model.bodies.rows;
  const { slots: awake, count: awakeCount } = model.activity.awake;
  let hasRunaway = false;
  for (let i = first; i < awakeCount; i++) {
    const body = awake[i] * BodyField.Stride;
    const motion = awake[i] * MotionField.Stride;
    let isSound = true;
    for (let field = 0; field < VelocityField.Stride; field++) {
      const position =
        motions[motion + MotionField.ShiftX + field] + (field < 2 ? bodies[body + BodyField.X + field] : 0);
      isSound &&= isInRange(position) && isInRange(motions[motion + MotionField.VelocityX + field]);
    }
    if (!isSound) {
      motions.fill(0, motion, motion + MotionField.Stride);
      hasRunaway = true;
      model.activity.set(awake[i], GONE);
      reports.add(RAN_AWAY, bodies[body + BodyField.Id], 0);
    }
    limitVelocity(motions, motion, plan);
    for (let field = 0; field < VelocityField.Stride; field++) {
      const velocity = motions[motion + MotionField.VelocityX + field] / bodies[body + BodyField.TimeScale];
      bodies[body + BodyField.DeltaX + field] = motions[motion + MotionField.ShiftX + field];
      bodies[body + BodyField.VelocityX + field] = Math.abs(velocity) < NEGLIGIBLE_SPEED ? 0 : velocity;
    }
    bodies[body + BodyField.X] += motions[motion + MotionField.ShiftX];
    bodies[body + BodyField.Y] += motions[motion + MotionField.ShiftY];
    if (motions[motion + MotionField.Turn] === 0) continue;

    const formerCos = bodies[body + BodyField.Cos];
    const formerSin = bodies[body + BodyField.Sin];
    writeRotation(motions, motion + MotionField.Turn, bodies, body + BodyField.Cos);
    let cos = formerCos * bodies[body + BodyField.Cos] - formerSin * bodies[body + BodyField.Sin];
    let sin = formerSin * bodies[body + BodyField.Cos] + formerCos * bodies[body + BodyField.Sin];
    // One Newton step toward unit length keeps rounding errors from adding up.
    const correction = 1.5 - 0.5 * (cos * cos + sin * sin);
    cos *= correction;
    sin *= correction;
    bodies[body + BodyField.Cos] = cos;
    bodies[body + BodyField.Sin] = sin;
    const centerX = bodies[body + BodyField.CenterX];
    const centerY = bodies[body + BodyField.CenterY];
    bodies[body + BodyField.X] -= (cos - formerCos) * centerX - (sin - formerSin) * centerY;
    bodies[body + BodyField.Y] -= (sin - formerSin) * centerX + (cos - formerCos) * centerY;
  }
  // What it touched may have got no number from it, since even zero times its impulse is none.
  for (let slot = 0; hasRunaway && slot < model.bodies.slotCount; slot++) model.activity.changed.add(slot);
}

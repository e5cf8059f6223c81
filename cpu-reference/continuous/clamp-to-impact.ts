import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { withRoom } from "../../model/math/grow.ts";
import { writeRotation } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { DriveField, type Forces } from "../forces/forces.ts";
import { MotionField, type SolverState, VelocityField } from "../solver/state.ts";

export const NO_CARRIER = -1;

/**
 * The bodies that a sweep has stopped. Each keeps its velocity, so the contact that it finds in the
 * next step takes the full blow and bounces.
 */
export class Stops {
  /** For each body, the share of its delta position that it loses. */
  private losses = new Float64Array(0);
  /** For each stopped bullet, the body that it struck. It rides on that for the rest of the step, so that they stay in touch. */
  private carriers = new Int32Array(0);
  private stopped = new Int32Array(0);
  private count = 0;
  private readonly turned = new Float64Array(2);

  reserve(bodyCount: number): void {
    this.losses = withRoom(this.losses, bodyCount);
    this.carriers = withRoom(this.carriers, bodyCount);
    this.stopped = withRoom(this.stopped, bodyCount);
  }

  /** The earliest stop of a body counts, and among equals the highest carrier. */
  add(body: number, time: number, carrier: number): void {
    const loss = 1 - time;
    const former = this.losses[body];
    if (loss <= 0 || loss < former) return;
    if (former === 0) this.stopped[this.count++] = body;
    this.carriers[body] = loss === former ? Math.max(carrier, this.carriers[body]) : carrier;
    this.losses[body] = loss;
  }

  /** Shortens the delta position of each stopped body, and says whether there was one. */
  clampToImpact(model: Model, state: SolverState, forces: Forces, plan: StepPlan): boolean {
    const { motions, freeVelocities } = state;
    const hasStopped = this.count > 0;
    while (this.count > 0) {
      const body = this.stopped[--this.count];
      const motion = body * MotionField.Stride;
      const loss = this.losses[body];
      for (let i = 0; i < VelocityField.Stride; i++) motions[motion + MotionField.ShiftX + i] *= 1 - loss;
      if (this.carriers[body] !== NO_CARRIER) this.carry(model, state, body);
      this.losses[body] = 0;

      // In free flight it has not gained the speed of the time that it lost, or each bounce would add energy.
      const free = body * VelocityField.Stride;
      if (motions[motion + MotionField.VelocityX] !== freeVelocities[free + VelocityField.X]) continue;
      if (motions[motion + MotionField.VelocityY] !== freeVelocities[free + VelocityField.Y]) continue;
      for (let i = 0; i < 2; i++) {
        const gain = forces.rows[body * DriveField.Stride + DriveField.GainX + i];
        motions[motion + MotionField.VelocityX + i] -= loss * plan.substeps * gain;
      }
    }
    return hasStopped;
  }

  private carry(model: Model, { motions }: SolverState, body: number): void {
    const { turned } = this;
    const bodies = model.bodies.rows;
    const loss = this.losses[body];
    const carrier = this.carriers[body];
    const own = body * MotionField.Stride;
    const other = carrier * MotionField.Stride;
    // From the carrier's centre of mass to the bullet's, at the impact.
    const x =
      centerX(bodies, body * BodyField.Stride) +
      motions[own + MotionField.ShiftX] -
      centerX(bodies, carrier * BodyField.Stride) -
      (1 - loss) * motions[other + MotionField.ShiftX];
    const y =
      centerY(bodies, body * BodyField.Stride) +
      motions[own + MotionField.ShiftY] -
      centerY(bodies, carrier * BodyField.Stride) -
      (1 - loss) * motions[other + MotionField.ShiftY];
    turned[0] = loss * motions[other + MotionField.Turn];
    motions[own + MotionField.Turn] += turned[0];
    writeRotation(turned, 0, turned, 0);
    motions[own + MotionField.ShiftX] +=
      loss * motions[other + MotionField.ShiftX] + (turned[0] - 1) * x - turned[1] * y;
    motions[own + MotionField.ShiftY] +=
      loss * motions[other + MotionField.ShiftY] + turned[1] * x + (turned[0] - 1) * y;
  }
}

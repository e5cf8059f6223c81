import { MIN_FLIGHT_PUSH } from "../../model/constants.ts";
import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import { writeRotation } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { DriveField, type Forces } from "../forces/forces.ts";
import { MotionField, type SolverState, VelocityField } from "../solver/state.ts";

export const NO_CARRIER = -1;

/** What a body that is to go on has left of its step. */
export const enum RemainderField {
  /** As a share. */
  Time,
  /** The velocity that it gains in a whole step, m/s, or zero if it has had that already. */
  GainX,
  GainY,
  Stride,
}

/**
 * The bodies that a sweep has stopped. Each keeps its velocity. One that a static shape has stopped may go on. For the
 * rest, the contact that they find in the next step takes the full blow and bounces.
 */
export class Stops {
  /** The colliders of the bodies that may go on. For each body, its remainder, and how far that could take it, m. */
  going = new Int32Array(0);
  goingCount = 0;
  remainders = new Float64Array(0);
  reach = new Float64Array(0);
  /** For each body, the share of its delta position that it loses. */
  private losses = new Float64Array(0);
  /** For each stopped body, the moving one that it struck. It rides on that for the rest of the step, so that they stay in touch. */
  private carriers = new Int32Array(0);
  /** For each stopped body, its collider if it has just one, or -1. */
  private colliders = new Int32Array(0);
  private stopped = new Int32Array(0);
  private count = 0;
  private readonly turned = new Float64Array(2);

  reserve(bodyCount: number): void {
    this.losses = withRoom(this.losses, bodyCount);
    this.carriers = withRoom(this.carriers, bodyCount);
    this.colliders = withRoom(this.colliders, bodyCount);
    this.stopped = withRoom(this.stopped, bodyCount);
    this.going = withRoom(this.going, bodyCount);
    this.remainders = withRoom(this.remainders, bodyCount * RemainderField.Stride);
    this.reach = withRoom(this.reach, bodyCount);
  }

  goesOn(body: number): boolean {
    return this.remainders[body * RemainderField.Stride + RemainderField.Time] > 0;
  }

  clearRemainders({ colliders }: Model): void {
    while (this.goingCount > 0) {
      const body = colliders.rows[this.going[--this.goingCount] * ColliderField.Stride + ColliderField.Body] | 0;
      this.remainders[body * RemainderField.Stride + RemainderField.Time] = this.reach[body] = 0;
    }
  }

  /** The earliest stop of a body counts, and among equals the highest carrier. */
  add(body: number, time: number, carrier: number, collider = -1): void {
    const loss = 1 - time;
    const former = this.losses[body];
    if (loss <= 0 || loss < former) return;
    if (former === 0) this.stopped[this.count++] = body;
    this.carriers[body] = loss === former ? Math.max(carrier, this.carriers[body]) : carrier;
    this.losses[body] = loss;
    this.colliders[body] = collider;
  }

  /** Shortens the delta position of each stopped body, and says whether there was one. */
  clampToImpact(model: Model, state: SolverState, forces: Forces, plan: StepPlan, mayGoOn = false): boolean {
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
      const pushed =
        Math.abs(motions[motion + MotionField.VelocityX] - freeVelocities[free + VelocityField.X]) +
        Math.abs(motions[motion + MotionField.VelocityY] - freeVelocities[free + VelocityField.Y]);
      const isFree = pushed <= MIN_FLIGHT_PUSH * plan.unit;
      const remainder = body * RemainderField.Stride;
      for (let i = 0; i < 2; i++) {
        const gain = isFree ? plan.substeps * forces.rows[body * DriveField.Stride + DriveField.GainX + i] : 0;
        motions[motion + MotionField.VelocityX + i] -= loss * gain;
        this.remainders[remainder + RemainderField.GainX + i] = gain;
      }

      const goesOn = mayGoOn && this.colliders[body] >= 0;
      this.remainders[remainder + RemainderField.Time] = goesOn ? loss : 0;
      if (!goesOn) continue;
      const x = motions[motion + MotionField.VelocityX];
      const y = motions[motion + MotionField.VelocityY];
      this.reach[body] = (Math.sqrt(x * x + y * y) * loss) / plan.stepRate;
      this.going[this.goingCount++] = this.colliders[body];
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
    // From the carrier's centre of mass to the rider's, at the impact.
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

import { DYNAMIC, MAX_SUBSTEP_TURN, STATIC } from "../constants.ts";
import { writeRotation } from "../math/trig.ts";
import { BodyField } from "../model/fields.ts";
import type { Table } from "../model/table.ts";
import type { StepPlan } from "../step-plan.ts";
import { MotionField, type SolverState, VelocityField } from "./state.ts";

/** Speeds below this are dropped. Left to decay, they turn subnormal and slow every sweep. */
const NEGLIGIBLE_SPEED = 1e-30;

export function loadBodies(table: Table, { motions, freeVelocities }: SolverState): void {
  const bodies = table.rows;
  for (let slot = 0; slot < table.slotCount; slot++) {
    const body = slot * BodyField.Stride;
    const motion = slot * MotionField.Stride;
    for (let field = 0; field < VelocityField.Stride; field++) {
      const velocity = bodies[body + BodyField.VelocityX + field];
      motions[motion + MotionField.VelocityX + field] = velocity;
      motions[motion + MotionField.ShiftX + field] = 0;
      freeVelocities[slot * VelocityField.Stride + field] = velocity;
    }
    motions[motion + MotionField.InverseMass] = bodies[body + BodyField.InverseMass];
    motions[motion + MotionField.InverseInertia] = bodies[body + BodyField.InverseInertia];
  }
}

/**
 * Starts a substep: gravity, damping, the speed limits and the warm start.
 *
 * A contact's arms are fixed for the step, so applying its impulses again would change each body's
 * velocity by exactly as much as all contacts did in the last substep. That change is the velocity
 * less the free velocity, and no contact need be read. Before the first substep the difference is
 * the warm-start sweep's, and the body's own velocity is still the free one.
 */
export function integrateVelocities(table: Table, state: SolverState, plan: StepPlan, isFirst: boolean): void {
  const bodies = table.rows;
  const { motions, freeVelocities } = state;
  const { substep, maxSpeed } = plan;
  const maxSpin = MAX_SUBSTEP_TURN / substep;
  const start = isFirst ? freeVelocities : motions;
  const startStride = isFirst ? VelocityField.Stride : MotionField.Stride;

  for (let slot = 0; slot < table.slotCount; slot++) {
    const body = slot * BodyField.Stride;
    if (bodies[body + BodyField.Type] !== DYNAMIC) continue;
    const motion = slot * MotionField.Stride;
    const free = slot * VelocityField.Stride;
    const fall = substep * bodies[body + BodyField.GravityScale];
    // Implicit damping, v / (1 + h c), is stable at any rate.
    const linearKept = 1 / (1 + substep * bodies[body + BodyField.LinearDamping]);
    const angularKept = 1 / (1 + substep * bodies[body + BodyField.AngularDamping]);
    let x = (start[slot * startStride + VelocityField.X] + fall * plan.gravityX) * linearKept;
    let y = (start[slot * startStride + VelocityField.Y] + fall * plan.gravityY) * linearKept;
    let spin = start[slot * startStride + VelocityField.Spin] * angularKept;
    if (x * x + y * y > maxSpeed * maxSpeed) {
      const scale = maxSpeed / Math.sqrt(x * x + y * y);
      x *= scale;
      y *= scale;
    }
    if (Math.abs(spin) > maxSpin) spin = spin > 0 ? maxSpin : -maxSpin;

    motions[motion + MotionField.VelocityX] =
      x + (motions[motion + MotionField.VelocityX] - freeVelocities[free + VelocityField.X]);
    motions[motion + MotionField.VelocityY] =
      y + (motions[motion + MotionField.VelocityY] - freeVelocities[free + VelocityField.Y]);
    motions[motion + MotionField.Spin] =
      spin + (motions[motion + MotionField.Spin] - freeVelocities[free + VelocityField.Spin]);
    freeVelocities[free + VelocityField.X] = x;
    freeVelocities[free + VelocityField.Y] = y;
    freeVelocities[free + VelocityField.Spin] = spin;
  }
}

export function integratePositions(bodyCount: number, { motions }: SolverState, plan: StepPlan): void {
  const { substep } = plan;
  for (let motion = 0; motion < bodyCount * MotionField.Stride; motion += MotionField.Stride) {
    motions[motion + MotionField.ShiftX] += substep * motions[motion + MotionField.VelocityX];
    motions[motion + MotionField.ShiftY] += substep * motions[motion + MotionField.VelocityY];
    motions[motion + MotionField.Turn] += substep * motions[motion + MotionField.Spin];
  }
}

/** Ends the step: each body turns about its centre of mass, which moves by its shift. */
export function storeBodies(table: Table, { motions }: SolverState): void {
  const bodies = table.rows;
  for (let slot = 0; slot < table.slotCount; slot++) {
    const body = slot * BodyField.Stride;
    if (bodies[body + BodyField.Type] <= STATIC) continue;
    const motion = slot * MotionField.Stride;
    for (let field = 0; field < VelocityField.Stride; field++) {
      const velocity = motions[motion + MotionField.VelocityX + field];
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
}

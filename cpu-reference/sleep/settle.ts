import { BodyField } from "../../model/body-columns.ts";
import { GONE, KINEMATIC } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { isOutside } from "../../model/outside.ts";
import type { Reports } from "../../model/reports.ts";
import type { StepPlan } from "../../model/step-plan.ts";

/** Ends each simulated body's step: times its stillness, cools it and clears its forces. Reports those out of bounds. */
export function settleBodies(model: Model, plan: StepPlan, reports: Reports): void {
  const bodies = model.bodies.rows;
  const { activity } = model;
  const { slots: simulated, count: simulatedCount } = activity.simulated;
  const { bounds } = plan;
  const dt = plan.substep * plan.substeps;
  for (let i = 0; i < simulatedCount; i++) {
    const body = simulated[i] * BodyField.Stride;
    if (plan.allowSleep) {
      const ownStep = dt * bodies[body + BodyField.TimeScale];
      // Pushing out of an overlap moves a body and leaves it no velocity, so its delta position counts too.
      const speed = Math.max(
        extent(bodies, body, BodyField.VelocityX),
        extent(bodies, body, BodyField.DeltaX) / ownStep,
      );
      const limit = bodies[body + BodyField.Type] === KINEMATIC ? 0 : bodies[body + BodyField.SleepThreshold];
      const isStill = speed <= limit && bodies[body + BodyField.AllowSleep] === 1;
      bodies[body + BodyField.StillTime] = isStill ? bodies[body + BodyField.StillTime] + ownStep : 0;
      bodies[body + BodyField.Warmth] = Math.max(0, bodies[body + BodyField.Warmth] - 1);
    }
    if (plan.autoClearForces) {
      bodies[body + BodyField.ForceX] = bodies[body + BodyField.ForceY] = bodies[body + BodyField.Torque] = 0;
    }
    if (isOutside(bodies, body + BodyField.X, bounds) && activity.islands[simulated[i]] !== GONE) {
      activity.set(simulated[i], GONE);
      reports.addLeaver(bodies, simulated[i]);
    }
  }
}

/** The most that any point of a body is moved by the (x, y, turn) at `field`. */
export function extent(bodies: Float64Array, body: number, field: number): number {
  const x = bodies[body + field];
  const y = bodies[body + field + 1];
  return Math.sqrt(x * x + y * y) + Math.abs(bodies[body + field + 2]) * bodies[body + BodyField.Reach];
}

/** For a body that falls asleep or comes to rest. */
export function stop(bodies: Float64Array, body: number): void {
  bodies.fill(0, body + BodyField.VelocityX, body + BodyField.Spin + 1);
  bodies.fill(0, body + BodyField.DeltaX, body + BodyField.Turn + 1);
}

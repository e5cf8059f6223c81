import { isAwake } from "../../model/activity.ts";
import { BodyField } from "../../model/body-columns.ts";
import { LABEL_LIMIT, SLEPT, WOKE } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import type { Reports } from "../../model/reports.ts";
import type { StepPlan } from "../../model/step-plan.ts";

/** Reports the bodies that end this step asleep and ended the last one awake, and the other way round. */
export function reportBodies(model: Model, plan: StepPlan, reports: Reports): void {
  const { islands, wasAsleep, simulated, changed } = model.activity;
  const bodies = model.bodies.rows;
  for (let pass = 0; pass < 3; pass++) {
    // What had changed as the step began, and then what has in it.
    const { slots, count } = pass === 0 ? simulated : pass === 1 ? changed : changed.list();
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      if (wasAsleep[slot] === 1 ? !isAwake(islands[slot]) : islands[slot] >= LABEL_LIMIT) continue;
      wasAsleep[slot] ^= 1;
      const kind = wasAsleep[slot] === 1 ? SLEPT : WOKE;
      const body = slot * BodyField.Stride;
      if (plan.reports & kind && bodies[body + BodyField.Reports]) reports.add(kind, bodies[body + BodyField.Id], 0);
    }
  }
}

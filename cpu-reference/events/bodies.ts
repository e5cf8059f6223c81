import { BodyField } from "../../model/body-columns.ts";
import { AWAKE, GONE, SLEPT, WOKE } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import type { Reports } from "../../model/reports.ts";
import type { StepPlan } from "../../model/step-plan.ts";

/** Reports the bodies that end this step asleep and ended the last one awake, and the other way round. */
export function reportBodies(model: Model, plan: StepPlan, reports: Reports): void {
  const { islands, wasAsleep, awake, changed } = model.activity;
  const bodies = model.bodies.rows;
  for (let i = 0; i < awake.count + changed.count; i++) {
    const slot = i < awake.count ? awake.slots[i] : changed.slots[i - awake.count];
    if (wasAsleep[slot] === 1 ? islands[slot] !== AWAKE : islands[slot] >= GONE) continue;
    wasAsleep[slot] ^= 1;
    const kind = wasAsleep[slot] === 1 ? SLEPT : WOKE;
    const body = slot * BodyField.Stride;
    if (plan.reports & kind && bodies[body + BodyField.Reports]) reports.add(kind, bodies[body + BodyField.Id], 0);
  }
}

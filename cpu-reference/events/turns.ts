import { ColliderField } from "../../model/collider-columns.ts";
import { BEGAN, CROSSED, HIT, SOLVED, TOUCHING } from "../../model/constants.ts";
import { ReportField, type Reports } from "../../model/reports.ts";
import { hitThresholdOf, type StepPlan } from "../../model/step-plan.ts";
import { TurnField } from "../solver/detours.ts";
import { MotionField, type SolverState } from "../solver/state.ts";

/**
 * Reports the impacts of the bodies that went on, which no pair has seen. Like a body that came into a sensor, each
 * counts as touching until the next step says more. This also works out how far each turn lies from its path's end.
 */
export function reportTurns(
  colliders: Float64Array,
  { detours, motions }: SolverState,
  plan: StepPlan,
  reports: Reports,
): void {
  const { turns, reach } = detours;
  for (let i = 0; i < detours.count; i++) {
    const body = detours.bodies[i];
    const unit = colliders[Math.max(detours.colliders[i], 0) * ColliderField.Stride + ColliderField.Unit];
    for (let turn = 0; turn < detours.turnCounts[body]; turn++) {
      const at = detours.rowOf(body, turn);
      const x = turns[at + TurnField.ShiftX] - motions[body * MotionField.Stride + MotionField.ShiftX];
      const y = turns[at + TurnField.ShiftY] - motions[body * MotionField.Stride + MotionField.ShiftY];
      reach[body] = Math.max(reach[body], Math.sqrt(x * x + y * y));

      const isHit = turns[at + TurnField.Approach] > hitThresholdOf(plan, Math.sqrt(unit / plan.unit));
      const kinds = (plan.reports & BEGAN ? CROSSED : 0) | (plan.reports & (isHit ? SOLVED | HIT : SOLVED));
      if (turns[at + TurnField.Obstacle] < 0 || kinds === 0) continue;
      const row = reports.add(kinds, turns[at + TurnField.Obstacle], detours.colliders[i], TOUCHING);
      const { rows } = reports;
      rows[row + ReportField.Feature1] = 0;
      for (let axis = 0; axis < 2; axis++) {
        rows[row + ReportField.NormalX + axis] = turns[at + TurnField.NormalX + axis];
        rows[row + ReportField.Point1X + axis] = turns[at + TurnField.PointX + axis];
      }
      rows[row + ReportField.Impulse1] = turns[at + TurnField.NormalImpulse];
      rows[row + ReportField.TangentImpulse] = turns[at + TurnField.TangentImpulse];
      rows[row + ReportField.Approach1] = turns[at + TurnField.Approach];
    }
  }
}

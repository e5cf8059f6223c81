import type { StepPlan } from "./step-plan.ts";

/** Whether the point at `rows[at]` and the field after it has left the world's bounds, if there are any. */
export function isOutside(rows: Float64Array, at: number, bounds: StepPlan["bounds"]): boolean {
  if (!bounds) return false;
  const { min, max } = bounds;
  return rows[at] < min.x || rows[at + 1] < min.y || rows[at] > max.x || rows[at + 1] > max.y;
}

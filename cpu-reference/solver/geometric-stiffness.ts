import { CONTACT_GEOMETRIC_STIFFNESS, MAX_ADDED_ENERGY } from "../../model/constants.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { ConstraintField, LinkField, MotionField, RowField, type SolverState } from "./state.ts";

/**
 * Gives more inertia to a body that a contact presses hard, as a joint does to one that it pulls. A grain deep in a pile
 * cannot turn, but an iteration spends much of its impulse on turning it; spared that, it passes more load on.
 *
 * With the force F at the arm r, and the spin ω, the least inertia is F r h² / (1 / G + (hω)² / E), where G is
 * CONTACT_GEOMETRIC_STIFFNESS and E is MAX_ADDED_ENERGY. So one that does turn keeps about its own. F counts only as
 * far as the overlap bears it out, which that of a blow does not.
 */
export function stiffenBodies(
  { links, constraints, motions }: SolverState,
  constraintIndex: number,
  plan: StepPlan,
): void {
  const row1 = constraintIndex * ConstraintField.Stride + ConstraintField.Row1;
  const row2 = row1 + RowField.Stride;
  const link = constraintIndex * LinkField.Stride;
  const inverseMass =
    motions[links[link + LinkField.MotionA] + MotionField.InverseMass] +
    motions[links[link + LinkField.MotionB] + MotionField.InverseMass];
  // F h², kg·m.
  const load = Math.min(
    plan.substep * (constraints[row1 + RowField.Impulse] + constraints[row2 + RowField.Impulse]),
    -Math.min(constraints[row1 + RowField.Separation], constraints[row2 + RowField.Separation]) / inverseMass,
  );
  for (let side = 0; side < 2 && load > 0; side++) {
    const motion = links[link + LinkField.MotionA + side];
    const turn = plan.substep * motions[motion + MotionField.Spin];
    const arm = Math.abs(constraints[row2 + RowField.Stride + RowField.ArmA + side]);
    const most = (1 / CONTACT_GEOMETRIC_STIFFNESS + (turn * turn) / MAX_ADDED_ENERGY) / (load * arm);
    if (most < motions[motion + MotionField.InverseInertia]) motions[motion + MotionField.InverseInertia] = most;
  }
}

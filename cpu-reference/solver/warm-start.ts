import type { StepPlan } from "../../model/step-plan.ts";
import { projectOverlap } from "./project.ts";
import { constraintAt, ConstraintField, LinkField, MotionField, RowField, type SolverState } from "./state.ts";

/** Applies the impulses that each contact ended the last step with, and projects its overlap out. */
export function warmStart(state: SolverState, plan: StepPlan, first: number, end: number): void {
  const { links, constraints, motions } = state;
  for (let constraintIndex = first; constraintIndex < end; constraintIndex++) {
    projectOverlap(state, constraintIndex, plan);
    const constraint = constraintAt(constraintIndex);
    const normalX = constraints[constraint + ConstraintField.NormalX];
    const normalY = constraints[constraint + ConstraintField.NormalY];
    const row1 = constraint + ConstraintField.Row1;
    const row2 = constraint + ConstraintField.Row2;
    const tangentRow = constraint + ConstraintField.TangentRow;
    const impulse1 = constraints[row1 + RowField.Impulse];
    const impulse2 = constraints[row2 + RowField.Impulse];
    if (impulse1 + impulse2 === 0) continue;
    const tangentImpulse = constraints[tangentRow + RowField.Impulse];
    const impulseX = (impulse1 + impulse2) * normalX - tangentImpulse * normalY;
    const impulseY = (impulse1 + impulse2) * normalY + tangentImpulse * normalX;

    for (let side = 0; side < 2; side++) {
      const motion = links[constraintIndex * LinkField.Stride + LinkField.MotionA + side];
      const arm = side === 0 ? RowField.ArmA : RowField.ArmB;
      const angularImpulse =
        impulse1 * constraints[row1 + arm] +
        impulse2 * constraints[row2 + arm] +
        tangentImpulse * constraints[tangentRow + arm] +
        constraints[constraint + ConstraintField.RollingImpulse];
      const scale = (2 * side - 1) * state.partsOf(constraintIndex, motion);
      motions[motion + MotionField.VelocityX] += scale * motions[motion + MotionField.InverseMass] * impulseX;
      motions[motion + MotionField.VelocityY] += scale * motions[motion + MotionField.InverseMass] * impulseY;
      motions[motion + MotionField.Spin] += scale * motions[motion + MotionField.InverseInertia] * angularImpulse;
    }
  }
}

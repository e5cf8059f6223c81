import type { ContactPass } from "./iteration.ts";
import { projectOverlap } from "./project.ts";
import { ConstraintField, INDEX_MASK, LinkField, MotionField, RowField } from "./state.ts";

/** Applies the impulses that each contact ended the last step with, and projects its overlap out. */
export const warmStart: ContactPass = (state, plan, first, end) => {
  const { links, constraints, motions } = state;
  for (let constraintIndex = first; constraintIndex < end; constraintIndex++) {
    projectOverlap(state, constraintIndex, plan);
    const constraint = (constraintIndex * ConstraintField.Stride) & INDEX_MASK;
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
      const arm = RowField.ArmA + side;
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
};

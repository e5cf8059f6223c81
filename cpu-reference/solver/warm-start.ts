import type { ContactPass } from "./iteration.ts";
import { ConstraintField, LinkField, MotionField, RowField } from "./state.ts";

/** Applies the impulses that each contact ended the last step with. */
export const warmStart: ContactPass = (state, _plan, first, end) => {
  const { links, constraints } = state;
  for (let constraintIndex = first; constraintIndex < end; constraintIndex++) {
    const constraint = constraintIndex * ConstraintField.Stride;
    const normalX = constraints[constraint + ConstraintField.NormalX];
    const normalY = constraints[constraint + ConstraintField.NormalY];
    const row1 = constraint + ConstraintField.Row1;
    const row2 = constraint + ConstraintField.Row2;
    const tangentRow = constraint + ConstraintField.TangentRow;
    const impulse1 = constraints[row1 + RowField.Impulse];
    const impulse2 = constraints[row2 + RowField.Impulse];
    const tangentImpulse = constraints[tangentRow + RowField.Impulse];
    const impulseX = (impulse1 + impulse2) * normalX - tangentImpulse * normalY;
    const impulseY = (impulse1 + impulse2) * normalY + tangentImpulse * normalX;

    const { motions } = state;
    for (let side = 0; side < 2; side++) {
      const motion = links[constraintIndex * LinkField.Stride + LinkField.MotionA + side];
      const arm = RowField.ArmA + side;
      const angularImpulse =
        impulse1 * constraints[row1 + arm] +
        impulse2 * constraints[row2 + arm] +
        tangentImpulse * constraints[tangentRow + arm];
      const scale = (2 * side - 1) * state.partsOf(constraintIndex, motion);
      motions[motion + MotionField.VelocityX] += scale * motions[motion + MotionField.InverseMass] * impulseX;
      motions[motion + MotionField.VelocityY] += scale * motions[motion + MotionField.InverseMass] * impulseY;
      motions[motion + MotionField.Spin] += scale * motions[motion + MotionField.InverseInertia] * angularImpulse;
    }
  }
};

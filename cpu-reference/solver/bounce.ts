import { BOUNCE_ITERATIONS, SLOP } from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import type { ContactPass } from "./iteration.ts";
import { ColdField, ConstraintField, LinkField, MotionField, RowField } from "./state.ts";

/**
 * After the substeps: each point that was struck parts at e times the speed it approached with.
 * The impulse is not carried to the next step, where it would only have to be taken back.
 */
export const bounce: ContactPass = (state, plan, first, end) => {
  const { links, constraints, motions, coldData } = state;
  for (let constraintIndex = first; constraintIndex < end; constraintIndex++) {
    const constraint = constraintIndex * ConstraintField.Stride;
    const cold = constraintIndex * ColdField.Stride;
    const restitution = coldData[cold + ColdField.Restitution];
    const fastest = Math.max(coldData[cold + ColdField.Approach1], coldData[cold + ColdField.Approach2]);
    if (restitution === 0 || fastest <= plan.restitutionThreshold || state.normalTotalOf(constraintIndex) === 0)
      continue;

    const a = links[constraintIndex * LinkField.Stride + LinkField.MotionA];
    const b = links[constraintIndex * LinkField.Stride + LinkField.MotionB];
    const partsA = state.partsOf(constraintIndex, a);
    const partsB = state.partsOf(constraintIndex, b);
    const normalX = constraints[constraint + ConstraintField.NormalX];
    const normalY = constraints[constraint + ConstraintField.NormalY];
    const shift =
      normalX * (motions[b + MotionField.ShiftX] - motions[a + MotionField.ShiftX]) +
      normalY * (motions[b + MotionField.ShiftY] - motions[a + MotionField.ShiftY]);
    let added1 = 0;
    let added2 = 0;

    for (let turn = 0; turn < 2 * BOUNCE_ITERATIONS; turn++) {
      const point = turn & 1;
      const row = constraint + ConstraintField.Row1 + point * RowField.Stride;
      const armA = constraints[row + RowField.ArmA];
      const armB = constraints[row + RowField.ArmB];
      const turned = armB * motions[b + MotionField.Turn] - armA * motions[a + MotionField.Turn];
      const approach = coldData[cold + ColdField.Approach1 + point];
      if (approach <= plan.restitutionThreshold) continue;
      if (constraints[row + RowField.Separation] + shift + turned > SLOP * plan.unit) continue;

      const speed =
        normalX * (motions[b + MotionField.VelocityX] - motions[a + MotionField.VelocityX]) +
        normalY * (motions[b + MotionField.VelocityY] - motions[a + MotionField.VelocityY]) +
        armB * motions[b + MotionField.Spin] -
        armA * motions[a + MotionField.Spin];
      if (!isInRange(speed)) break;
      const change = Math.max(
        constraints[row + RowField.Mass] * (restitution * approach - speed),
        point === 0 ? -added1 : -added2,
      );
      if (point === 0) added1 += change;
      else added2 += change;

      const linearA = partsA * motions[a + MotionField.InverseMass] * change;
      const linearB = partsB * motions[b + MotionField.InverseMass] * change;
      motions[a + MotionField.VelocityX] -= linearA * normalX;
      motions[a + MotionField.VelocityY] -= linearA * normalY;
      motions[a + MotionField.Spin] -= partsA * motions[a + MotionField.InverseInertia] * armA * change;
      motions[b + MotionField.VelocityX] += linearB * normalX;
      motions[b + MotionField.VelocityY] += linearB * normalY;
      motions[b + MotionField.Spin] += partsB * motions[b + MotionField.InverseInertia] * armB * change;
    }
    constraints[constraint + ConstraintField.Row1 + RowField.Total] += added1;
    constraints[constraint + ConstraintField.Row2 + RowField.Total] += added2;
  }
};

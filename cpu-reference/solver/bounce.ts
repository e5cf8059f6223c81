import { BOUNCE_ITERATIONS, SLOP } from "../constants.ts";
import { isTame } from "../math/tame.ts";
import { ConstraintField, LinkField, MemoField, MotionField, RowField } from "./state.ts";
import type { ContactPass } from "./sweep.ts";

/**
 * After the substeps: each point that was struck parts at e times the speed it approached with.
 * The impulse is not carried to the next step, where it would only have to be taken back.
 */
export const bounce: ContactPass = (state, plan, first, end) => {
  const { links, constraints, motions, memos } = state;
  for (let place = first; place < end; place++) {
    const constraint = place * ConstraintField.Stride;
    const memo = place * MemoField.Stride;
    const restitution = memos[memo + MemoField.Restitution];
    const fastest = Math.max(memos[memo + MemoField.Approach1], memos[memo + MemoField.Approach2]);
    if (restitution === 0 || fastest <= plan.restitutionThreshold || state.normalTotalOf(place) === 0) continue;

    const a = links[place * LinkField.Stride + LinkField.MotionA];
    const b = links[place * LinkField.Stride + LinkField.MotionB];
    const partsA = state.partsOf(place, a);
    const partsB = state.partsOf(place, b);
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
      const approach = memos[memo + MemoField.Approach1 + point];
      if (approach <= plan.restitutionThreshold) continue;
      if (constraints[row + RowField.Separation] + shift + turned > SLOP * plan.unit) continue;

      const speed =
        normalX * (motions[b + MotionField.VelocityX] - motions[a + MotionField.VelocityX]) +
        normalY * (motions[b + MotionField.VelocityY] - motions[a + MotionField.VelocityY]) +
        armB * motions[b + MotionField.Spin] -
        armA * motions[a + MotionField.Spin];
      if (!isTame(speed)) break;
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

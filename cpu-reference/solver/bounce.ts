import { BOUNCE_ITERATIONS, SLOP } from "../constants.ts";
import { ConstraintField, LinkField, MotionField, RowField } from "./state.ts";
import type { ContactPass } from "./sweep.ts";

/**
 * After the substeps: each point that was struck parts at e times the speed it approached with.
 * The impulse is not carried to the next step, where it would only have to be taken back.
 */
export const bounce: ContactPass = (state, plan, first, end) => {
  const { links, constraints, motions, bounceSpeeds } = state;
  for (let place = first; place < end; place++) {
    const constraint = place * ConstraintField.Stride;
    if (bounceSpeeds[2 * place] + bounceSpeeds[2 * place + 1] === 0) continue;
    if (constraints[constraint + ConstraintField.TotalImpulse] === 0) continue;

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
      const target = bounceSpeeds[2 * place + point];
      if (target === 0 || constraints[row + RowField.Separation] + shift + turned > SLOP * plan.unit) continue;

      const speed =
        normalX * (motions[b + MotionField.VelocityX] - motions[a + MotionField.VelocityX]) +
        normalY * (motions[b + MotionField.VelocityY] - motions[a + MotionField.VelocityY]) +
        armB * motions[b + MotionField.Spin] -
        armA * motions[a + MotionField.Spin];
      const change = Math.max(constraints[row + RowField.Mass] * (target - speed), point === 0 ? -added1 : -added2);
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
  }
};

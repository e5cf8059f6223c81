import { EXPLAINED_DEPTHS, SLOP } from "../../model/constants.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { constraintAt, ConstraintField, LinkField, MotionField, RowField, type SolverState } from "./state.ts";

/**
 * Moves two bodies out of the overlap that their contact's load does not explain, and gives them no speed. Well beyond
 * its spring's depth and the slop, a point has an excess e. One push, at their mean weighted by e, takes both out evenly.
 */
export function projectOverlap(state: SolverState, constraintIndex: number, plan: StepPlan): void {
  const { links, constraints, motions } = state;
  const constraint = constraintAt(constraintIndex);
  const a = links[constraintIndex * LinkField.Stride + LinkField.MotionA];
  const b = links[constraintIndex * LinkField.Stride + LinkField.MotionB];
  const normalX = constraints[constraint + ConstraintField.NormalX];
  const normalY = constraints[constraint + ConstraintField.NormalY];
  const shift =
    normalX * (motions[b + MotionField.ShiftX] - motions[a + MotionField.ShiftX]) +
    normalY * (motions[b + MotionField.ShiftY] - motions[a + MotionField.ShiftY]);

  let sum = 0;
  let squares = 0;
  let armA = 0;
  let armB = 0;
  for (let point = 0; point < 2; point++) {
    const row = constraint + ConstraintField.Row1 + point * RowField.Stride;
    const gap =
      constraints[row + RowField.Separation] +
      shift +
      constraints[row + RowField.ArmB] * motions[b + MotionField.Turn] -
      constraints[row + RowField.ArmA] * motions[a + MotionField.Turn];
    const depth = -gap - SLOP * plan.unit;
    if (depth <= 0 || constraints[row + RowField.Mass] === 0) continue;
    const isAnchored = motions[a + MotionField.InverseMass] === 0 || motions[b + MotionField.InverseMass] === 0;
    const { compliance } = isAnchored ? plan.anchoredSoftness : plan.softness;
    const explained = (constraints[row + RowField.Impulse] * compliance) / constraints[row + RowField.Mass];
    const excess = Math.min(depth - EXPLAINED_DEPTHS * explained, plan.maxPush);
    if (!(excess > 0)) continue;
    sum += excess;
    squares += excess * excess;
    armA += excess * constraints[row + RowField.ArmA];
    armB += excess * constraints[row + RowField.ArmB];
  }
  if (sum === 0) return;

  const partsA = state.partsOf(constraintIndex, a);
  const partsB = state.partsOf(constraintIndex, b);
  const shiftA = partsA * motions[a + MotionField.InverseMass];
  const shiftB = partsB * motions[b + MotionField.InverseMass];
  const turnA = (partsA * motions[a + MotionField.InverseInertia] * armA) / sum;
  const turnB = (partsB * motions[b + MotionField.InverseInertia] * armB) / sum;
  const push = squares / (sum * (shiftA + shiftB) + turnA * armA + turnB * armB);
  motions[a + MotionField.ShiftX] -= push * shiftA * normalX;
  motions[a + MotionField.ShiftY] -= push * shiftA * normalY;
  motions[a + MotionField.Turn] -= push * turnA;
  motions[b + MotionField.ShiftX] += push * shiftB * normalX;
  motions[b + MotionField.ShiftY] += push * shiftB * normalY;
  motions[b + MotionField.Turn] += push * turnB;
}

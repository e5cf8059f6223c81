import { MAX_PUSH_SPEED, MIN_BLOCK_DETERMINANT } from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { ContactPass } from "./iteration.ts";
import { ConstraintField, LinkField, MotionField, RowField, type SolverState } from "./state.ts";

/** max(value, 0), with no branch to mispredict. */
const positive = (value: number): number => (value + Math.abs(value)) * 0.5;

/** Before the bodies move: contacts act as springs, and push overlap out. */
export const solveBiased: ContactPass = (state, plan, first, end) => {
  solveContacts(state, plan, first, end, true);
};

/** After they have moved: contacts act rigidly, which takes back the speed that the bias added. */
export const relax: ContactPass = (state, plan, first, end) => {
  solveContacts(state, plan, first, end, false);
};

/**
 * For each point, with separation s, normal speed v, row mass m and impulse λ >= 0:
 *
 *   s > 0:     Δλ = -m (v + s / h), which lets the gap close and no more
 *   pushing:   Δλ = the spring of `Softness`, its bias held to MAX_PUSH_SPEED
 *   relaxing:  Δλ = -m v
 *
 * Two points are solved together, or a box that lands flat would start to rock. An impulse at one
 * changes the other's speed by k = 1/mA + 1/mB + armA₁ armA₂ / IA + armB₁ armB₂ / IB. The 2 × 2 system
 * gives a guess at λ₁; then λ₂ follows from that and λ₁ from λ₂, each held to λ >= 0, which is exact.
 *
 * Then friction stops the sliding, with an impulse of at most μ (λ₁ + λ₂).
 */
function solveContacts(state: SolverState, plan: StepPlan, first: number, end: number, useBias: boolean): void {
  const { links, constraints, motions } = state;
  const substepRate = 1 / plan.substep;
  const lowestBias = -MAX_PUSH_SPEED * plan.unit;

  for (let constraintIndex = first; constraintIndex < end; constraintIndex++) {
    const constraint = constraintIndex * ConstraintField.Stride;
    const a = links[constraintIndex * LinkField.Stride + LinkField.MotionA];
    const b = links[constraintIndex * LinkField.Stride + LinkField.MotionB];
    const partsA = state.partsOf(constraintIndex, a);
    const partsB = state.partsOf(constraintIndex, b);
    const inverseMassA = partsA * motions[a + MotionField.InverseMass];
    const inverseMassB = partsB * motions[b + MotionField.InverseMass];
    const inverseInertiaA = partsA * motions[a + MotionField.InverseInertia];
    const inverseInertiaB = partsB * motions[b + MotionField.InverseInertia];
    const softness = inverseMassA === 0 || inverseMassB === 0 ? plan.anchoredSoftness : plan.softness;
    const biasRate = useBias ? softness.biasRate : 0;

    const normalX = constraints[constraint + ConstraintField.NormalX];
    const normalY = constraints[constraint + ConstraintField.NormalY];
    const velocityAX = motions[a + MotionField.VelocityX];
    const velocityAY = motions[a + MotionField.VelocityY];
    const velocityBX = motions[b + MotionField.VelocityX];
    const velocityBY = motions[b + MotionField.VelocityY];
    let spinA = motions[a + MotionField.Spin];
    let spinB = motions[b + MotionField.Spin];
    const linearSpeed = normalX * (velocityBX - velocityAX) + normalY * (velocityBY - velocityAY);
    if (!isInRange(linearSpeed + spinA + spinB)) continue;
    const turnA = motions[a + MotionField.Turn];
    const turnB = motions[b + MotionField.Turn];
    const shift =
      normalX * (motions[b + MotionField.ShiftX] - motions[a + MotionField.ShiftX]) +
      normalY * (motions[b + MotionField.ShiftY] - motions[a + MotionField.ShiftY]);

    const row1 = constraint + ConstraintField.Row1;
    const row2 = constraint + ConstraintField.Row2;
    const tangentRow = constraint + ConstraintField.TangentRow;
    const armA1 = constraints[row1 + RowField.ArmA];
    const armB1 = constraints[row1 + RowField.ArmB];
    const former1 = constraints[row1 + RowField.Impulse];
    const gap1 = constraints[row1 + RowField.Separation] + shift + armB1 * turnB - armA1 * turnA;
    const scale1 = useBias && gap1 <= 0 ? softness.massScale : 1;
    const bias1 = gap1 > 0 ? gap1 * substepRate : biasRate * gap1 > lowestBias ? biasRate * gap1 : lowestBias;
    const mass1 = scale1 * constraints[row1 + RowField.Mass];
    let impulse1 = scale1 * former1 - mass1 * (linearSpeed + armB1 * spinB - armA1 * spinA + bias1);
    let normalImpulse = 0;
    let normalChange = 0;
    if (constraints[row2 + RowField.Mass] !== 0) {
      const armA2 = constraints[row2 + RowField.ArmA];
      const armB2 = constraints[row2 + RowField.ArmB];
      const former2 = constraints[row2 + RowField.Impulse];
      const gap2 = constraints[row2 + RowField.Separation] + shift + armB2 * turnB - armA2 * turnA;
      const scale2 = useBias && gap2 <= 0 ? softness.massScale : 1;
      const bias2 = gap2 > 0 ? gap2 * substepRate : biasRate * gap2 > lowestBias ? biasRate * gap2 : lowestBias;
      const mass2 = scale2 * constraints[row2 + RowField.Mass];
      const alone2 = scale2 * former2 - mass2 * (linearSpeed + armB2 * spinB - armA2 * spinA + bias2);
      const shared = inverseMassA + inverseMassB + inverseInertiaA * armA1 * armA2 + inverseInertiaB * armB1 * armB2;
      const determinant = 1 - mass1 * shared * mass2 * shared;
      const guess1 =
        determinant > MIN_BLOCK_DETERMINANT
          ? positive(former1 + (impulse1 - former1 - mass1 * shared * (alone2 - former2)) / determinant)
          : former1;
      normalImpulse = positive(alone2 - mass2 * shared * (guess1 - former1));
      normalChange = normalImpulse - former2;
      impulse1 -= mass1 * shared * normalChange;
      constraints[row2 + RowField.Impulse] = normalImpulse;
      if (!useBias) constraints[row2 + RowField.Total] += normalImpulse;
      spinA -= inverseInertiaA * armA2 * normalChange;
      spinB += inverseInertiaB * armB2 * normalChange;
    }
    impulse1 = positive(impulse1);
    constraints[row1 + RowField.Impulse] = impulse1;
    normalImpulse += impulse1;
    normalChange += impulse1 - former1;
    spinA -= inverseInertiaA * armA1 * (impulse1 - former1);
    spinB += inverseInertiaB * armB1 * (impulse1 - former1);
    if (!useBias) constraints[row1 + RowField.Total] += impulse1;

    const armA = constraints[tangentRow + RowField.ArmA];
    const armB = constraints[tangentRow + RowField.ArmB];
    const former = constraints[tangentRow + RowField.Impulse];
    const slide =
      constraints[constraint + ConstraintField.SurfaceSpeed] +
      normalX * (velocityBY - velocityAY) -
      normalY * (velocityBX - velocityAX) +
      armB * spinB -
      armA * spinA;
    const grip = constraints[constraint + ConstraintField.Friction] * normalImpulse;
    const wanted = former - constraints[tangentRow + RowField.Mass] * slide;
    // `wanted` held to ±grip, with no branch either.
    const tangentImpulse = (Math.abs(wanted + grip) - Math.abs(wanted - grip)) * 0.5;
    constraints[tangentRow + RowField.Impulse] = tangentImpulse;
    if (!useBias) constraints[tangentRow + RowField.Total] += tangentImpulse;
    const tangentChange = tangentImpulse - former;

    const impulseX = normalChange * normalX - tangentChange * normalY;
    const impulseY = normalChange * normalY + tangentChange * normalX;
    motions[a + MotionField.VelocityX] = velocityAX - inverseMassA * impulseX;
    motions[a + MotionField.VelocityY] = velocityAY - inverseMassA * impulseY;
    motions[a + MotionField.Spin] = spinA - inverseInertiaA * armA * tangentChange;
    motions[b + MotionField.VelocityX] = velocityBX + inverseMassB * impulseX;
    motions[b + MotionField.VelocityY] = velocityBY + inverseMassB * impulseY;
    motions[b + MotionField.Spin] = spinB + inverseInertiaB * armB * tangentChange;
  }
}

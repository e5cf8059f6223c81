import { MAX_PUSH_SPEED } from "../constants.ts";
import type { StepPlan } from "../step-plan.ts";
import { ConstraintField, LinkField, MotionField, RowField, type SolverState } from "./state.ts";
import type { ContactPass } from "./sweep.ts";

/** Before the bodies move: contacts act as springs, and push overlap out. */
export const push: ContactPass = (state, plan, first, end) => {
  solveContacts(state, plan, first, end, true);
};

/** After they have moved: contacts act rigidly, which takes back the speed that pushing added. */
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
 * Then friction stops the sliding, with an impulse of at most μ (λ₁ + λ₂).
 */
function solveContacts(state: SolverState, plan: StepPlan, first: number, end: number, isPushing: boolean): void {
  const { links, constraints, motions } = state;
  const substepRate = 1 / plan.substep;

  for (let place = first; place < end; place++) {
    const constraint = place * ConstraintField.Stride;
    const a = links[place * LinkField.Stride + LinkField.MotionA];
    const b = links[place * LinkField.Stride + LinkField.MotionB];
    const partsA = state.partsOf(place, a);
    const partsB = state.partsOf(place, b);
    const inverseMassA = partsA * motions[a + MotionField.InverseMass];
    const inverseMassB = partsB * motions[b + MotionField.InverseMass];
    const inverseInertiaA = partsA * motions[a + MotionField.InverseInertia];
    const inverseInertiaB = partsB * motions[b + MotionField.InverseInertia];
    const softness = inverseMassA === 0 || inverseMassB === 0 ? plan.anchoredSoftness : plan.softness;

    const normalX = constraints[constraint + ConstraintField.NormalX];
    const normalY = constraints[constraint + ConstraintField.NormalY];
    const velocityAX = motions[a + MotionField.VelocityX];
    const velocityAY = motions[a + MotionField.VelocityY];
    const velocityBX = motions[b + MotionField.VelocityX];
    const velocityBY = motions[b + MotionField.VelocityY];
    let spinA = motions[a + MotionField.Spin];
    let spinB = motions[b + MotionField.Spin];
    let linearSpeed = normalX * (velocityBX - velocityAX) + normalY * (velocityBY - velocityAY);
    const turnA = motions[a + MotionField.Turn];
    const turnB = motions[b + MotionField.Turn];
    const shift =
      normalX * (motions[b + MotionField.ShiftX] - motions[a + MotionField.ShiftX]) +
      normalY * (motions[b + MotionField.ShiftY] - motions[a + MotionField.ShiftY]);

    let normalChange = 0;
    let normalImpulse = 0;
    const tangentRow = constraint + ConstraintField.TangentRow;
    for (let row = constraint + ConstraintField.Row1; row < tangentRow; row += RowField.Stride) {
      const mass = constraints[row + RowField.Mass];
      if (mass === 0) break;
      const armA = constraints[row + RowField.ArmA];
      const armB = constraints[row + RowField.ArmB];
      const former = constraints[row + RowField.Impulse];
      const separation = constraints[row + RowField.Separation] + shift + armB * turnB - armA * turnA;
      const speed = linearSpeed + armB * spinB - armA * spinA;
      let impulse: number;
      if (separation > 0) {
        impulse = former - mass * (speed + separation * substepRate);
      } else if (isPushing) {
        const bias = softness.biasRate * separation;
        impulse = softness.massScale * (former - mass * (speed + (bias > -MAX_PUSH_SPEED ? bias : -MAX_PUSH_SPEED)));
      } else {
        impulse = former - mass * speed;
      }
      // max(impulse, 0), with no branch to mispredict.
      impulse = (impulse + Math.abs(impulse)) * 0.5;
      constraints[row + RowField.Impulse] = impulse;
      const change = impulse - former;
      normalImpulse += impulse;
      normalChange += change;
      linearSpeed += (inverseMassA + inverseMassB) * change;
      spinA -= inverseInertiaA * armA * change;
      spinB += inverseInertiaB * armB * change;
    }
    if (!isPushing) constraints[constraint + ConstraintField.TotalImpulse] += normalImpulse;

    const armA = constraints[tangentRow + RowField.ArmA];
    const armB = constraints[tangentRow + RowField.ArmB];
    const former = constraints[tangentRow + RowField.Impulse];
    const slide =
      normalX * (velocityBY - velocityAY) - normalY * (velocityBX - velocityAX) + armB * spinB - armA * spinA;
    const grip = constraints[constraint + ConstraintField.Friction] * normalImpulse;
    const wanted = former - constraints[tangentRow + RowField.Mass] * slide;
    // `wanted` held to ±grip, with no branch either.
    const tangentImpulse = (Math.abs(wanted + grip) - Math.abs(wanted - grip)) * 0.5;
    constraints[tangentRow + RowField.Impulse] = tangentImpulse;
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

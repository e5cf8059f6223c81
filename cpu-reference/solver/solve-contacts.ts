import {
  FADE_DEPTH,
  GIVE_FACTOR,
  LOADING_OVERSHOOT,
  MAX_SPRING_SPEED,
  MIN_BLOCK_DETERMINANT,
  SHOCK_DEPTH,
  SHOCK_YIELD,
  SLOP,
  UNLOADING_OVERSHOOT,
} from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { ContactPass } from "./iteration.ts";
import { ColdField, ConstraintField, LinkField, MotionField, RowField, type SolverState } from "./state.ts";

// These have no branch to mispredict.
const positive = (value: number): number => (value + Math.abs(value)) * 0.5;
const atLeast = (value: number, least: number): number => least + positive(value - least);
const atMost = (value: number, most: number): number => most - positive(most - value);
const within = (value: number, size: number): number => (Math.abs(value + size) - Math.abs(value - size)) * 0.5;
/** What a spring adds to an impulse, from its push less what it gives way by. */
const springOf = (net: number, most: number): number => atMost(net - (GIVE_FACTOR - 1) * positive(-net), most);

/** In all substeps but the last, contacts act as springs. */
export const solveBiased: ContactPass = (state, plan, first, end) => {
  solveContacts(state, plan, first, end, true);
};

/** In the last they act rigidly, which takes back the speed that the springs added. */
export const relax: ContactPass = (state, plan, first, end) => {
  solveContacts(state, plan, first, end, false);
};

/** A contact ahead takes its approach from when it first acts, since its bodies have had time to gain speed or to be stopped. */
function noteStrike(state: SolverState, constraintIndex: number): void {
  const { links, constraints, motions, coldData } = state;
  const link = constraintIndex * LinkField.Stride;
  if (links[link + LinkField.IsAhead] === 0 || state.normalTotalOf(constraintIndex) > 0) return;
  const constraint = constraintIndex * ConstraintField.Stride;
  const a = links[link + LinkField.MotionA];
  const b = links[link + LinkField.MotionB];
  const closing =
    constraints[constraint + ConstraintField.NormalX] *
      (motions[a + MotionField.VelocityX] - motions[b + MotionField.VelocityX]) +
    constraints[constraint + ConstraintField.NormalY] *
      (motions[a + MotionField.VelocityY] - motions[b + MotionField.VelocityY]);
  for (let point = 0; point < 2; point++) {
    const row = constraint + ConstraintField.Row1 + point * RowField.Stride;
    if (constraints[row + RowField.Mass] === 0) continue;
    coldData[constraintIndex * ColdField.Stride + ColdField.Approach1 + point] =
      closing +
      constraints[row + RowField.ArmA] * motions[a + MotionField.Spin] -
      constraints[row + RowField.ArmB] * motions[b + MotionField.Spin];
  }
}

/**
 * For each point, with separation s, normal speed v, row mass m and impulse λ:
 *
 *   open:      Δλ = -m (v + s / h), which lets the gap close and no more
 *   closed:    Δλ = -m v, and what the spring of `Softness` adds, up to m · MAX_SPRING_SPEED
 *   relaxing:  Δλ = -m v. An open point that bears nothing waits for the next step, which takes the whole blow and reports it once.
 *
 * A warm start repeats a blow after it is spent, and one iteration cannot undo that, so a stack would bounce. So a
 * closed point may pull, as long as its total in this step stays positive, and a shock yields a little in each substep.
 *
 * Two points are solved together, or a box that lands flat would start to rock. An impulse at one
 * changes the other's speed by k = 1/mA + 1/mB + armA₁ armA₂ / IA + armB₁ armB₂ / IB. The 2 × 2 system
 * gives a guess at λ₁; then λ₂ follows from that and λ₁ from λ₂, each held to its bound, which is exact.
 *
 * Each change then overshoots (successive over-relaxation), which makes a pile stiffer for no more work. That is held
 * to a share of the load both before and after, so a blow is not overdone; to what cannot open the gap
 * beyond the slop; and in the last substep, which nothing corrects, to a share of the load that is no shock.
 *
 * Friction stops the sliding, with an impulse of at most μ (λ₁ + λ₂), and rolling resistance the rolling likewise.
 */
function solveContacts(state: SolverState, plan: StepPlan, first: number, end: number, useBias: boolean): void {
  const { links, constraints, motions } = state;
  const substepRate = 1 / plan.substep;
  const slop = SLOP * plan.unit;
  const springSpeed = MAX_SPRING_SPEED * plan.unit;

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
    const biasRate = useBias ? softness.massScale * softness.biasRate : 0;
    const give = useBias ? 1 - softness.massScale : 0;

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
    const armA = constraints[tangentRow + RowField.ArmA];
    const armB = constraints[tangentRow + RowField.ArmB];
    const armA1 = constraints[row1 + RowField.ArmA];
    const armB1 = constraints[row1 + RowField.ArmB];
    const armA2 = constraints[row2 + RowField.ArmA];
    const armB2 = constraints[row2 + RowField.ArmB];
    const former1 = constraints[row1 + RowField.Impulse];
    const former2 = constraints[row2 + RowField.Impulse];
    const borne = former1 + former2;
    const gap1 = constraints[row1 + RowField.Separation] + shift + armB1 * turnB - armA1 * turnA;
    const gap2 = constraints[row2 + RowField.Separation] + shift + armB2 * turnB - armA2 * turnA;
    const shockLevel = constraints[constraint + ConstraintField.ShockLevel];
    const shock = borne - shockLevel;
    let kept = 1;
    if (shock > 0) {
      const room = SHOCK_DEPTH * Math.min(Math.abs(armA), Math.abs(armB)) + Math.min(gap1, gap2);
      if (room > 0) kept -= (SHOCK_YIELD * Math.min(1, room / (FADE_DEPTH * plan.unit)) * shock) / borne;
    }

    const total1 = constraints[row1 + RowField.Total];
    const isClosed1 = gap1 <= (total1 > 0 ? slop : 0);
    const mass1 = useBias || isClosed1 || former1 > 0 ? constraints[row1 + RowField.Mass] : 0;
    const least1 = isClosed1 ? -total1 : 0;
    const bias1 = isClosed1
      ? springOf(-mass1 * biasRate * gap1 - give * former1, mass1 * springSpeed)
      : -mass1 * gap1 * substepRate;
    let impulse1 = kept * former1 + bias1 - mass1 * (linearSpeed + armB1 * spinB - armA1 * spinA);
    let impulse2 = 0;
    if (constraints[row2 + RowField.Mass] !== 0) {
      const total2 = constraints[row2 + RowField.Total];
      const isClosed2 = gap2 <= (total2 > 0 ? slop : 0);
      const mass2 = useBias || isClosed2 || former2 > 0 ? constraints[row2 + RowField.Mass] : 0;
      const bias2 = isClosed2
        ? springOf(-mass2 * biasRate * gap2 - give * former2, mass2 * springSpeed)
        : -mass2 * gap2 * substepRate;
      const alone2 = kept * former2 + bias2 - mass2 * (linearSpeed + armB2 * spinB - armA2 * spinA);
      const shared = inverseMassA + inverseMassB + inverseInertiaA * armA1 * armA2 + inverseInertiaB * armB1 * armB2;
      const determinant = 1 - mass1 * shared * mass2 * shared;
      const guess1 =
        determinant > MIN_BLOCK_DETERMINANT
          ? Math.max(former1 + (impulse1 - former1 - mass1 * shared * (alone2 - former2)) / determinant, least1)
          : former1;
      impulse2 = Math.max(alone2 - mass2 * shared * (guess1 - former1), isClosed2 ? -total2 : 0);
      impulse1 -= mass1 * shared * (impulse2 - former2);
    }
    impulse1 = Math.max(impulse1, least1);

    if (borne === 0 && impulse1 + impulse2 > 0) noteStrike(state, constraintIndex);

    const mostSteady = useBias ? constraints[row1 + RowField.Mass] * slop * substepRate : shockLevel;
    const steady = positive(atMost(atMost(borne, impulse1 + impulse2), mostSteady));
    const change = Math.abs(impulse1 - former1) + Math.abs(impulse2 - former2);
    if (steady > 0) {
      const overshoot =
        (impulse1 + impulse2 < borne ? UNLOADING_OVERSHOOT : LOADING_OVERSHOOT) *
        (change > steady ? steady / change : 1);
      impulse1 += atLeast(overshoot * (impulse1 - former1), -positive(impulse1));
      impulse2 += atLeast(overshoot * (impulse2 - former2), -positive(impulse2));
    }
    constraints[row1 + RowField.Impulse] = impulse1;
    constraints[row2 + RowField.Impulse] = impulse2;
    constraints[row1 + RowField.Total] = total1 + impulse1;
    constraints[row2 + RowField.Total] += impulse2;
    const load = positive(impulse1) + positive(impulse2);
    const normalChange = impulse1 + impulse2 - borne;
    spinA -= inverseInertiaA * (armA1 * (impulse1 - former1) + armA2 * (impulse2 - former2));
    spinB += inverseInertiaB * (armB1 * (impulse1 - former1) + armB2 * (impulse2 - former2));

    const rollingArm = constraints[constraint + ConstraintField.RollingArm];
    if (rollingArm > 0 && inverseInertiaA + inverseInertiaB > 0) {
      const formerTwist = constraints[constraint + ConstraintField.RollingImpulse];
      const twist = within(formerTwist - (spinB - spinA) / (inverseInertiaA + inverseInertiaB), rollingArm * load);
      constraints[constraint + ConstraintField.RollingImpulse] = twist;
      spinA -= inverseInertiaA * (twist - formerTwist);
      spinB += inverseInertiaB * (twist - formerTwist);
    }

    const former = constraints[tangentRow + RowField.Impulse];
    const slide =
      constraints[constraint + ConstraintField.SurfaceSpeed] +
      normalX * (velocityBY - velocityAY) -
      normalY * (velocityBX - velocityAX) +
      armB * spinB -
      armA * spinA;
    const stopping = -constraints[tangentRow + RowField.Mass] * slide;
    const grip = constraints[constraint + ConstraintField.Friction] * load;
    const tangentImpulse = within(former + stopping + LOADING_OVERSHOOT * within(stopping, steady), grip);
    constraints[tangentRow + RowField.Impulse] = tangentImpulse;
    constraints[tangentRow + RowField.Total] += tangentImpulse;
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

import {
  AHEAD,
  FACE_STIFFNESS,
  FADE_DEPTH,
  GIVE_FACTOR,
  LOADING_OVERSHOOT,
  MAX_SPRING_SPEED,
  MIN_BLOCK_DETERMINANT,
  NARROW_DETERMINANT,
  PRESSED_DEPTH,
  ROCKING_SHARE,
  SHOCK_DEPTH,
  SHOCK_YIELD,
  SLOP,
  UNLOADING_OVERSHOOT,
} from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import {
  ColdField,
  constraintAt,
  ConstraintField,
  INDEX_MASK,
  LinkField,
  MotionField,
  RowField,
  SKIMS,
  type SolverState,
} from "./state.ts";

/**
 * With `useBias` contacts act as springs. Without, they act rigidly, which takes back the speed that the springs added.
 * For each point, with separation s, normal speed v, row mass m and impulse λ:
 *
 *   open:      Δλ = -m (v + s / h), which lets the gap close and no more
 *   closed:    Δλ = -m v, and what the spring of `Softness` adds, up to m · MAX_SPRING_SPEED
 *   relaxing:  Δλ = -m v. An open point that bears nothing waits for the next step, which takes the whole blow and reports it once.
 *
 * A warm start repeats a blow after it is spent, and one iteration cannot undo that, so a stack would bounce. So a
 * closed point may pull, as long as its total in this step stays positive, and a shock yields a little in each substep
 * but the last, which would leave it to strike again in the next step.
 *
 * Two points are solved together, or a box that lands flat would start to rock. An impulse at one
 * changes the other's speed by k = 1/mA + 1/mB + armA₁ armA₂ / IA + armB₁ armB₂ / IB. The 2 × 2 system
 * gives a guess at λ₁; then λ₂ follows from that and λ₁ from λ₂, each held to its bound, which is exact.
 * On a narrow contact, as under a post, that system magnifies whatever its two rows differ by. So there a shock's yield goes
 * through k too, and takes the same share of each impulse.
 *
 * Each change then overshoots (successive over-relaxation), which makes a pile stiffer for no more work. That is held
 * to a share of the load both before and after, so a blow is not overdone; to what cannot open the gap
 * beyond the slop; and in the last substep, which nothing corrects, to a share of the load that is no shock. While both
 * points of a narrow contact act, a slender body would rock ever harder on that. So they overshoot only by their mean change,
 * and only between like bodies that are pressed together, as deep in a pile.
 *
 * Friction stops the sliding, with an impulse of at most μ (λ₁ + λ₂), and rolling resistance the rolling likewise.
 *
 * Between unlike bodies, such as a post and a beam, friction also rocks one on the other. Solved in turn with the points,
 * it would shake them for ever. So a contact that holds fast is solved whole: an impulse along it changes the points' speeds
 * by t = armAᵢ armA / IA + armBᵢ armB / IB, they answer with -u = -K⁻¹ t, and its own mass m becomes m / (1 - m t · u).
 */
export function solveContacts(state: SolverState, plan: StepPlan, first: number, end: number, useBias: boolean): void {
  // These have no branch to mispredict. Declared in here, they are inlined with no check. If one called another, each
  // call of this function would allocate a context.
  const positive = (value: number): number => (value + Math.abs(value)) * 0.5;
  const atMost = (value: number, most: number): number => most - (most - value + Math.abs(most - value)) * 0.5;
  const within = (value: number, size: number): number => (Math.abs(value + size) - Math.abs(value - size)) * 0.5;
  /** What a spring adds to an impulse, from its push less what it gives way by. */
  const springOf = (net: number): number => net - (GIVE_FACTOR - 1) * ((Math.abs(net) - net) * 0.5);

  const { links, constraints, motions, coldData, overflowCounts, firstOverflow } = state;
  const { softness, anchoredSoftness } = plan;
  const substepRate = 1 / plan.substep;
  const slop = SLOP * plan.unit;
  const fadeDepth = FADE_DEPTH * plan.unit;
  const pressedDepth = PRESSED_DEPTH * plan.unit;
  const springSpeed = MAX_SPRING_SPEED * plan.unit;
  const sharedBiasRate = useBias ? softness.massScale * softness.biasRate : 0;
  const sharedGive = useBias ? 1 - softness.massScale : 0;
  const faceGive = sharedGive / FACE_STIFFNESS;
  const anchoredBiasRate = useBias ? anchoredSoftness.massScale * anchoredSoftness.biasRate : 0;
  const anchoredGive = useBias ? 1 - anchoredSoftness.massScale : 0;

  for (let constraintIndex = first; constraintIndex < end; constraintIndex++) {
    const constraint = constraintAt(constraintIndex);
    const link = (constraintIndex * LinkField.Stride) & INDEX_MASK;
    const a = links[link + LinkField.MotionA] & INDEX_MASK;
    const b = links[link + LinkField.MotionB] & INDEX_MASK;
    const row1 = constraint + ConstraintField.Row1;
    const row2 = constraint + ConstraintField.Row2;
    const tangentRow = constraint + ConstraintField.TangentRow;
    const normalX = constraints[constraint + ConstraintField.NormalX];
    const normalY = constraints[constraint + ConstraintField.NormalY];
    const velocityAX = motions[a + MotionField.VelocityX];
    const velocityAY = motions[a + MotionField.VelocityY];
    const velocityBX = motions[b + MotionField.VelocityX];
    const velocityBY = motions[b + MotionField.VelocityY];
    let spinA = motions[a + MotionField.Spin];
    let spinB = motions[b + MotionField.Spin];
    const linearSpeed = normalX * (velocityBX - velocityAX) + normalY * (velocityBY - velocityAY);
    const turnA = motions[a + MotionField.Turn];
    const turnB = motions[b + MotionField.Turn];
    const shift =
      normalX * (motions[b + MotionField.ShiftX] - motions[a + MotionField.ShiftX]) +
      normalY * (motions[b + MotionField.ShiftY] - motions[a + MotionField.ShiftY]);

    const armA1 = constraints[row1 + RowField.ArmA];
    const armB1 = constraints[row1 + RowField.ArmB];
    const former1 = constraints[row1 + RowField.Impulse];
    const total1 = constraints[row1 + RowField.Total];
    const gap1 = constraints[row1 + RowField.Separation] + shift + armB1 * turnB - armA1 * turnA;
    const speed1 = linearSpeed + armB1 * spinB - armA1 * spinA;
    const isClosed1 = gap1 <= (total1 > 0 ? slop : 0);
    const fullMass2 = constraints[row2 + RowField.Mass];
    let armA2 = 0;
    let armB2 = 0;
    let former2 = 0;
    let total2 = 0;
    let gap2 = gap1;
    let speed2 = speed1;
    if (fullMass2 !== 0) {
      armA2 = constraints[row2 + RowField.ArmA];
      armB2 = constraints[row2 + RowField.ArmB];
      former2 = constraints[row2 + RowField.Impulse];
      total2 = constraints[row2 + RowField.Total];
      gap2 = constraints[row2 + RowField.Separation] + shift + armB2 * turnB - armA2 * turnA;
      speed2 = linearSpeed + armB2 * spinB - armA2 * spinA;
    }
    // A third of a pile's contacts bear nothing, and stay open.
    const isIdle =
      Math.abs(former1) + Math.abs(former2) === 0 &&
      !isClosed1 &&
      gap2 > (total2 > 0 ? slop : 0) &&
      gap1 * substepRate + speed1 >= 0 &&
      gap2 * substepRate + speed2 >= 0;
    if (isIdle || !isInRange(linearSpeed + spinA + spinB)) continue;

    let inverseMassA = motions[a + MotionField.InverseMass];
    let inverseMassB = motions[b + MotionField.InverseMass];
    let inverseInertiaA = motions[a + MotionField.InverseInertia];
    let inverseInertiaB = motions[b + MotionField.InverseInertia];
    if (constraintIndex >= firstOverflow) {
      const partsA = overflowCounts[a / MotionField.Stride];
      const partsB = overflowCounts[b / MotionField.Stride];
      inverseMassA *= partsA;
      inverseMassB *= partsB;
      inverseInertiaA *= partsA;
      inverseInertiaB *= partsB;
    }
    const isAnchored = inverseMassA * inverseMassB === 0;
    const biasRate = isAnchored ? anchoredBiasRate : sharedBiasRate;
    const give = isAnchored ? anchoredGive : fullMass2 === 0 ? sharedGive : faceGive;
    const armA = constraints[tangentRow + RowField.ArmA];
    const armB = constraints[tangentRow + RowField.ArmB];
    const borne = former1 + former2;
    const shockLevel = constraints[constraint + ConstraintField.ShockLevel];
    let kept = 1;
    if (useBias && borne > shockLevel) {
      const room = SHOCK_DEPTH * Math.min(Math.abs(armA), Math.abs(armB)) + Math.min(gap1, gap2);
      if (room > 0) kept -= (SHOCK_YIELD * Math.min(1, room / fadeDepth) * (borne - shockLevel)) / borne;
    }

    const flags = links[link + LinkField.Flags];
    const mayPull = (flags & SKIMS) === 0;
    const fullMass1 = constraints[row1 + RowField.Mass];
    const mass1 = isClosed1 || useBias || former1 > 0 ? fullMass1 : 0;
    const least1 = isClosed1 && mayPull ? -total1 : 0;
    const bias1 = isClosed1
      ? atMost(springOf(-mass1 * biasRate * gap1 - give * former1), mass1 * springSpeed)
      : -mass1 * gap1 * substepRate;
    let impulse1 = kept * former1 + bias1 - mass1 * speed1;
    let impulse2 = 0;
    let shared = 0;
    let determinant = 1;
    if (fullMass2 !== 0) {
      const isClosed2 = gap2 <= (total2 > 0 ? slop : 0);
      const mass2 = isClosed2 || useBias || former2 > 0 ? fullMass2 : 0;
      const least2 = isClosed2 && mayPull ? -total2 : 0;
      const bias2 = isClosed2
        ? atMost(springOf(-mass2 * biasRate * gap2 - give * former2), mass2 * springSpeed)
        : -mass2 * gap2 * substepRate;
      shared = inverseMassA + inverseMassB + inverseInertiaA * armA1 * armA2 + inverseInertiaB * armB1 * armB2;
      determinant = 1 - mass1 * shared * mass2 * shared;
      const crossed = determinant < NARROW_DETERMINANT ? (1 - kept) * shared : 0;
      const alone2 = kept * former2 + bias2 - mass2 * speed2 - mass2 * crossed * former1;
      impulse1 -= mass1 * crossed * former2;
      const guess1 =
        determinant > MIN_BLOCK_DETERMINANT
          ? Math.max(former1 + (impulse1 - former1 - mass1 * shared * (alone2 - former2)) / determinant, least1)
          : former1;
      impulse2 = Math.max(alone2 - mass2 * shared * (guess1 - former1), least2);
      impulse1 -= mass1 * shared * (impulse2 - former2);
    }
    if (impulse1 < least1) impulse1 = least1;
    const pushed = impulse1 + impulse2;

    // A contact ahead takes its approach from when it first acts: its bodies may have gained speed, or been stopped.
    if (borne === 0 && flags & AHEAD && pushed > 0 && total1 + total2 === 0) {
      coldData[constraintIndex * ColdField.Stride + ColdField.Approach1] = -speed1;
      coldData[constraintIndex * ColdField.Stride + ColdField.Approach2] = fullMass2 === 0 ? 0 : -speed2;
    }

    const tangentMass = constraints[tangentRow + RowField.Mass];
    const turningA = inverseInertiaA * armA;
    const turningB = inverseInertiaB * armB;
    const rocking = tangentMass * (turningA + turningB) * (turningA + turningB);
    const rocks = rocking > ROCKING_SHARE * (inverseInertiaA + inverseInertiaB);

    const steady = positive(atMost(pushed, atMost(borne, useBias ? fullMass1 * slop * substepRate : shockLevel)));
    const change = Math.abs(impulse1 - former1) + Math.abs(impulse2 - former2);
    let overshoot = LOADING_OVERSHOOT + (UNLOADING_OVERSHOOT - LOADING_OVERSHOOT) * Number(pushed < borne);
    if (change > steady) overshoot *= steady / change;
    let fall1 = former1 - impulse1;
    let fall2 = former2 - impulse2;
    if (determinant < NARROW_DETERMINANT && impulse1 * impulse2 !== 0) {
      fall1 = fall2 = !rocks && Math.min(gap1, gap2) < -pressedDepth ? (borne - pushed) * 0.5 : 0;
    }
    impulse1 -= atMost(overshoot * fall1, positive(impulse1));
    constraints[row1 + RowField.Impulse] = impulse1;
    constraints[row1 + RowField.Total] = positive(total1 + impulse1);
    let normalChange = impulse1 - former1;
    spinA -= inverseInertiaA * armA1 * normalChange;
    spinB += inverseInertiaB * armB1 * normalChange;
    if (fullMass2 !== 0) {
      impulse2 -= atMost(overshoot * fall2, positive(impulse2));
      constraints[row2 + RowField.Impulse] = impulse2;
      constraints[row2 + RowField.Total] = positive(total2 + impulse2);
      normalChange += impulse2 - former2;
      spinA -= inverseInertiaA * armA2 * (impulse2 - former2);
      spinB += inverseInertiaB * armB2 * (impulse2 - former2);
    }

    const load = positive(impulse1 + impulse2);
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
    const stopping = -tangentMass * slide;
    const grip = constraints[constraint + ConstraintField.Friction] * load;
    let tangentImpulse = within(former + stopping + LOADING_OVERSHOOT * within(stopping, steady), grip);
    if (impulse2 > 0 && impulse1 > 0 && rocks) {
      const tilt1 = turningA * armA1 + turningB * armB1;
      const tilt2 = turningA * armA2 + turningB * armB2;
      const answer1 = (fullMass1 * (tilt1 - shared * fullMass2 * tilt2)) / determinant;
      const answer2 = fullMass2 * (tilt2 - shared * answer1);
      const pivot = 1 - tangentMass * (tilt1 * answer1 + tilt2 * answer2);
      const holding = stopping / pivot;
      const relief1 = answer1 * holding;
      const relief2 = answer2 * holding;
      const isRegular = determinant > MIN_BLOCK_DETERMINANT && pivot > MIN_BLOCK_DETERMINANT;
      if (isRegular && relief1 < impulse1 && relief2 < impulse2 && Math.abs(former + holding) <= grip) {
        tangentImpulse = former + holding;
        constraints[row1 + RowField.Impulse] -= relief1;
        constraints[row2 + RowField.Impulse] -= relief2;
        constraints[row1 + RowField.Total] -= relief1;
        constraints[row2 + RowField.Total] -= relief2;
        normalChange -= relief1 + relief2;
        spinA += inverseInertiaA * (armA1 * relief1 + armA2 * relief2);
        spinB -= inverseInertiaB * (armB1 * relief1 + armB2 * relief2);
      }
    }
    constraints[tangentRow + RowField.Impulse] = tangentImpulse;
    constraints[tangentRow + RowField.Total] += tangentImpulse;
    const tangentChange = tangentImpulse - former;

    const impulseX = normalChange * normalX - tangentChange * normalY;
    const impulseY = normalChange * normalY + tangentChange * normalX;
    motions[a + MotionField.VelocityX] = velocityAX - inverseMassA * impulseX;
    motions[a + MotionField.VelocityY] = velocityAY - inverseMassA * impulseY;
    motions[a + MotionField.Spin] = spinA - turningA * tangentChange;
    motions[b + MotionField.VelocityX] = velocityBX + inverseMassB * impulseX;
    motions[b + MotionField.VelocityY] = velocityBY + inverseMassB * impulseY;
    motions[b + MotionField.Spin] = spinB + turningB * tangentChange;
  }
}

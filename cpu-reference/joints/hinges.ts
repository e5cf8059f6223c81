import { HAS_LIMIT, HAS_MOTOR, HAS_SPRING, REVOLUTE_JOINT } from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { Phase } from "../solver/iteration.ts";
import { MotionField } from "../solver/state.ts";
import { JointLinkField, JointRowField, type JointState } from "./state.ts";

/**
 * gap = 0; θ is free, or has a spring, a motor and limits. The drives act on the row of `takeHinge`.
 *
 * Nets, chains and ragdolls are all hinges, so these are worked in local variables and not through a
 * `Coupling`, which is twice as fast. The hold keeps its direction, so only a torque is in excess.
 * It goes from `first` for as long as the joints are hinges, and returns where it stopped.
 */
export function solveHinges(
  phase: Phase,
  { links, rows, turns }: JointState,
  motions: Float64Array,
  plan: StepPlan,
  first: number,
  end: number,
): number {
  const useBias = phase === Phase.Biased;
  const biasRate = useBias ? plan.jointSoftness.biasRate : 0;
  const massScale = useBias ? plan.jointSoftness.massScale : 1;
  const substepRate = 1 / plan.substep;
  for (let jointIndex = first; jointIndex < end; jointIndex++) {
    const link = jointIndex * JointLinkField.Stride;
    if (links[link + JointLinkField.Type] !== REVOLUTE_JOINT) return jointIndex;
    const flags = links[link + JointLinkField.Flags];
    const row = jointIndex * JointRowField.Stride;
    const a = links[link + JointLinkField.BodyA] * MotionField.Stride;
    const b = links[link + JointLinkField.BodyB] * MotionField.Stride;
    const speedsA =
      motions[a + MotionField.VelocityX] + motions[a + MotionField.VelocityY] + motions[a + MotionField.Spin];
    const speedsB =
      motions[b + MotionField.VelocityX] + motions[b + MotionField.VelocityY] + motions[b + MotionField.Spin];
    if (!isInRange(speedsA + speedsB)) continue;
    const turnA = 2 * links[link + JointLinkField.BodyA];
    const turnB = 2 * links[link + JointLinkField.BodyB];
    const armAX = turns[turnA] * rows[row + JointRowField.ArmAX] - turns[turnA + 1] * rows[row + JointRowField.ArmAY];
    const armAY = turns[turnA + 1] * rows[row + JointRowField.ArmAX] + turns[turnA] * rows[row + JointRowField.ArmAY];
    const armBX = turns[turnB] * rows[row + JointRowField.ArmBX] - turns[turnB + 1] * rows[row + JointRowField.ArmBY];
    const armBY = turns[turnB + 1] * rows[row + JointRowField.ArmBX] + turns[turnB] * rows[row + JointRowField.ArmBY];
    const inverseMassA = motions[a + MotionField.InverseMass];
    const inverseMassB = motions[b + MotionField.InverseMass];
    const inverseInertiaA = motions[a + MotionField.InverseInertia];
    const inverseInertiaB = motions[b + MotionField.InverseInertia];
    const formerX = rows[row + JointRowField.HoldX];
    const formerY = rows[row + JointRowField.HoldY];
    const isDriven = (flags & (HAS_SPRING | HAS_MOTOR | HAS_LIMIT)) !== 0;
    const formerTwist = isDriven
      ? rows[row + JointRowField.Spring] +
        rows[row + JointRowField.Motor] +
        rows[row + JointRowField.AtLower] +
        rows[row + JointRowField.AtUpper]
      : 0;
    let spinA = motions[a + MotionField.Spin];
    let spinB = motions[b + MotionField.Spin];
    // What is to be applied. In the warm start that is all.
    let changeX = formerX;
    let changeY = formerY;
    let twistChange = formerTwist;

    if (phase !== Phase.WarmStart) {
      spinA -= inverseInertiaA * (rows[row + JointRowField.ExcessA] + armAX * formerY - armAY * formerX);
      spinB -= inverseInertiaB * (rows[row + JointRowField.ExcessB] - armBX * formerY + armBY * formerX);
      const linear = inverseMassA + inverseMassB;
      const xx = linear + inverseInertiaA * armAY * armAY + inverseInertiaB * armBY * armBY;
      const yy = linear + inverseInertiaA * armAX * armAX + inverseInertiaB * armBX * armBX;
      const xy = -inverseInertiaA * armAX * armAY - inverseInertiaB * armBX * armBY;
      const inverse = linear > 0 ? 1 / (xx * yy - xy * xy) : 0;
      const gapX =
        rows[row + JointRowField.OffsetX] +
        motions[b + MotionField.ShiftX] -
        motions[a + MotionField.ShiftX] +
        armBX -
        armAX;
      const gapY =
        rows[row + JointRowField.OffsetY] +
        motions[b + MotionField.ShiftY] -
        motions[a + MotionField.ShiftY] +
        armBY -
        armAY;
      const speedX =
        motions[b + MotionField.VelocityX] - spinB * armBY - motions[a + MotionField.VelocityX] + spinA * armAY;
      const speedY =
        motions[b + MotionField.VelocityY] + spinB * armBX - motions[a + MotionField.VelocityY] - spinA * armAX;

      // The impulse at the anchor that each unit of twist brings along.
      let broughtX = 0;
      let broughtY = 0;
      twistChange = 0;
      if (isDriven) {
        const driftX = -inverseInertiaA * armAY - inverseInertiaB * armBY;
        const driftY = inverseInertiaA * armAX + inverseInertiaB * armBX;
        broughtX = -inverse * (yy * driftX - xy * driftY);
        broughtY = -inverse * (xx * driftY - xy * driftX);
        const response = inverseInertiaA + inverseInertiaB + broughtX * driftX + broughtY * driftY;
        const mass = response > 0 ? 1 / response : 0;
        const angle =
          rows[row + JointRowField.Angle] +
          motions[b + MotionField.Turn] -
          motions[a + MotionField.Turn] +
          broughtX * gapX +
          broughtY * gapY;
        // The twist that would stop the turning.
        const stopping = -mass * (spinB - spinA + broughtX * speedX + broughtY * speedY);
        if (flags & HAS_SPRING) {
          const former = rows[row + JointRowField.Spring];
          const firmness = rows[row + JointRowField.Firmness];
          const bias = rows[row + JointRowField.BiasRate] * (angle - rows[row + JointRowField.Target]);
          twistChange =
            (rows[row + JointRowField.Spring] = (firmness / (1 + firmness)) * (former + stopping - mass * bias)) -
            former;
        }
        if (flags & HAS_MOTOR) {
          const former = rows[row + JointRowField.Motor];
          const most = rows[row + JointRowField.MaxTwist];
          const wanted = former + stopping - twistChange + mass * rows[row + JointRowField.Speed];
          twistChange +=
            (rows[row + JointRowField.Motor] = wanted < -most ? -most : wanted > most ? most : wanted) - former;
        }
        for (let side = 0, sign = 1; side < 2 && flags & HAS_LIMIT; side++, sign = -1) {
          const former = rows[row + JointRowField.AtLower + side];
          const excess = angle - rows[row + JointRowField.Lower + side];
          const held = former + stopping - twistChange;
          const isFree = sign * excess > 0;
          const driven = rows[row + JointRowField.Spring] + rows[row + JointRowField.Motor];
          const opposed = sign * driven < 0 ? driven : 0;
          const wanted = isFree
            ? held - mass * excess * substepRate
            : massScale * (held + opposed - mass * excess * biasRate) - opposed;
          const least = isFree ? 0 : Math.min(0, -sign * rows[row + JointRowField.LimitTotal]);
          const impulse = (rows[row + JointRowField.AtLower + side] = sign * Math.max(sign * wanted, least));
          rows[row + JointRowField.LimitTotal] += impulse;
          twistChange += impulse - former;
        }
      }

      const twist = formerTwist + twistChange;
      const biasedX = speedX + biasRate * gapX;
      const biasedY = speedY + biasRate * gapY;
      const x =
        massScale * (formerX - formerTwist * broughtX - inverse * (yy * biasedX - xy * biasedY)) + twist * broughtX;
      const y =
        massScale * (formerY - formerTwist * broughtY - inverse * (xx * biasedY - xy * biasedX)) + twist * broughtY;
      rows[row + JointRowField.HoldX] = x;
      rows[row + JointRowField.HoldY] = y;
      changeX = x - formerX;
      changeY = y - formerY;
      rows[row + JointRowField.TotalX] += x;
      rows[row + JointRowField.TotalY] += y;
      rows[row + JointRowField.TotalTwist] += twist;
    }
    const holdX = rows[row + JointRowField.HoldX];
    const holdY = rows[row + JointRowField.HoldY];
    rows[row + JointRowField.ExcessA] = armAY * holdX - armAX * holdY;
    rows[row + JointRowField.ExcessB] = armBX * holdY - armBY * holdX;

    if (inverseMassA !== 0) {
      motions[a + MotionField.VelocityX] -= inverseMassA * changeX;
      motions[a + MotionField.VelocityY] -= inverseMassA * changeY;
      motions[a + MotionField.Spin] = spinA - inverseInertiaA * (armAX * changeY - armAY * changeX + twistChange);
    }
    if (inverseMassB === 0) continue;
    motions[b + MotionField.VelocityX] += inverseMassB * changeX;
    motions[b + MotionField.VelocityY] += inverseMassB * changeY;
    motions[b + MotionField.Spin] = spinB + inverseInertiaB * (armBX * changeY - armBY * changeX + twistChange);
  }
  return end;
}

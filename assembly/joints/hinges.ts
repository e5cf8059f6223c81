// Here the lanes are two hinges of one colour with the same flags, or one hinge twice.

import { JointLinkField, JointRowField } from "../../cpu-reference/joints/state.ts";
import { Phase } from "../../cpu-reference/solver/iteration.ts";
import { MotionField } from "../../cpu-reference/solver/state.ts";
import { Planned, Shared } from "../../cpu-reference/wasm/header.ts";
import { HAS_LIMIT, HAS_MOTOR, HAS_SPRING, MAX_COORDINATE, REVOLUTE_JOINT } from "../../model/constants.ts";
import {
  add,
  bitsOf,
  both,
  choose,
  differenceOfProducts,
  div,
  firsts,
  greater,
  isAtMost,
  isBelow,
  isPositive,
  lesser,
  mul,
  neg,
  only,
  seconds,
  size,
  sub,
  sumOfProducts,
  unless,
} from "../common/lanes.ts";
import { rotationOf } from "../common/math.ts";
import { F64, get, get2, getInt, I32, motionAt, planned, rowOf, set2, shared } from "../common/memory.ts";

/** Twin: joints/joints.ts */
export function turnJoints(awakeCount: i32): void {
  for (let i = 0; i < awakeCount; i++) {
    const slot = getInt(shared(Shared.Awake), i);
    if (getInt(shared(Shared.JointCounts), slot) > 0)
      set2(shared(Shared.Turns), 2 * slot, inline.always(rotationOf(get(motionAt(slot), MotionField.Turn))));
  }
}

export function jointLinkAt(index: i32): i32 {
  return shared(Shared.JointLinks) + index * (JointLinkField.Stride * I32);
}

/** A field of two rows. */
function gather(row0: i32, row1: i32, field: i32): v128 {
  return v128.load_lane<f64>(row1 + F64 * field, v128.load_zero<f64>(row0 + F64 * field), 1);
}

function scatter(row0: i32, row1: i32, field: i32, value: v128): void {
  v128.store_lane<f64>(row0 + F64 * field, value, 0);
  v128.store_lane<f64>(row1 + F64 * field, value, 1);
}

function addTo(row0: i32, row1: i32, field: i32, value: v128): void {
  scatter(row0, row1, field, add(gather(row0, row1, field), value));
}

function inverseOf(guard: v128, value: v128): v128 {
  return only(isPositive(guard), div(both(1), value));
}

/** Writes the velocity of a dynamic body. */
function setVelocity(motion: i32, velocity: v128, spins: v128): void {
  if (get(motion, MotionField.InverseMass) === 0) return;
  set2(motion, MotionField.VelocityX, velocity);
  v128.store_lane<f64>(motion + F64 * MotionField.Spin, spins, 0);
}

/** It stops at a joint that is no hinge, or has a body that is running away. */
export function solveHinges(phase: Phase, first: i32, end: i32, isSerial: bool): i32 {
  const useBias = phase === Phase.Biased;
  const biasRate = both(useBias ? planned(Planned.JointSoftness) : 0);
  const massScale = both(useBias ? planned(Planned.JointSoftness + 1) : 1);
  const substepRate = both(1 / planned(Planned.Substep));
  const zero = both(0);
  for (let index = first, last = 0; index < end; index = last + 1) {
    const link0 = jointLinkAt(index);
    if (getInt(link0, JointLinkField.Type) !== REVOLUTE_JOINT) return index;
    const flags = getInt(link0, JointLinkField.Flags);
    const isAlike =
      getInt(link0, JointLinkField.Stride + JointLinkField.Type) === REVOLUTE_JOINT &&
      getInt(link0, JointLinkField.Stride + JointLinkField.Flags) === flags;
    last = index + i32(isAlike && !isSerial && index + 1 < end);
    const link1 = jointLinkAt(last);
    const row0 = rowOf(Shared.JointRows, index, JointRowField.Stride);
    const row1 = rowOf(Shared.JointRows, last, JointRowField.Stride);
    const a0 = motionAt(getInt(link0, JointLinkField.BodyA));
    const a1 = motionAt(getInt(link1, JointLinkField.BodyA));
    const b0 = motionAt(getInt(link0, JointLinkField.BodyB));
    const b1 = motionAt(getInt(link1, JointLinkField.BodyB));
    const velocityAX = gather(a0, a1, MotionField.VelocityX);
    const velocityAY = gather(a0, a1, MotionField.VelocityY);
    const velocityBX = gather(b0, b1, MotionField.VelocityX);
    const velocityBY = gather(b0, b1, MotionField.VelocityY);
    let spinA = gather(a0, a1, MotionField.Spin);
    let spinB = gather(b0, b1, MotionField.Spin);
    const speeds = add(add(add(velocityAX, velocityAY), spinA), add(add(velocityBX, velocityBY), spinB));
    if (bitsOf(isAtMost(size(speeds), both(MAX_COORDINATE))) !== 3) return index;

    const turnA0 = get2(shared(Shared.Turns), 2 * getInt(link0, JointLinkField.BodyA));
    const turnA1 = get2(shared(Shared.Turns), 2 * getInt(link1, JointLinkField.BodyA));
    const startAX = gather(row0, row1, JointRowField.ArmAX);
    const startAY = gather(row0, row1, JointRowField.ArmAY);
    const armAX = differenceOfProducts(firsts(turnA0, turnA1), startAX, seconds(turnA0, turnA1), startAY);
    const armAY = sumOfProducts(seconds(turnA0, turnA1), startAX, firsts(turnA0, turnA1), startAY);
    const turnB0 = get2(shared(Shared.Turns), 2 * getInt(link0, JointLinkField.BodyB));
    const turnB1 = get2(shared(Shared.Turns), 2 * getInt(link1, JointLinkField.BodyB));
    const startBX = gather(row0, row1, JointRowField.ArmBX);
    const startBY = gather(row0, row1, JointRowField.ArmBY);
    const armBX = differenceOfProducts(firsts(turnB0, turnB1), startBX, seconds(turnB0, turnB1), startBY);
    const armBY = sumOfProducts(seconds(turnB0, turnB1), startBX, firsts(turnB0, turnB1), startBY);
    const inverseMassA = gather(a0, a1, MotionField.InverseMass);
    const inverseMassB = gather(b0, b1, MotionField.InverseMass);
    const inverseInertiaA = gather(a0, a1, MotionField.InverseInertia);
    const inverseInertiaB = gather(b0, b1, MotionField.InverseInertia);
    const formerX = gather(row0, row1, JointRowField.HoldX);
    const formerY = gather(row0, row1, JointRowField.HoldY);
    const isDriven = (flags & (HAS_SPRING | HAS_MOTOR | HAS_LIMIT)) !== 0;
    let driven = zero;
    let formerTwist = zero;
    if (isDriven) {
      driven = add(gather(row0, row1, JointRowField.Spring), gather(row0, row1, JointRowField.Motor));
      formerTwist = add(
        add(driven, gather(row0, row1, JointRowField.AtLower)),
        gather(row0, row1, JointRowField.AtUpper),
      );
    }
    let holdX = formerX;
    let holdY = formerY;
    let changeX = formerX;
    let changeY = formerY;
    let twistChange = formerTwist;

    if (phase !== Phase.WarmStart) {
      const excessA = sub(add(gather(row0, row1, JointRowField.ExcessA), mul(armAX, formerY)), mul(armAY, formerX));
      const excessB = add(sub(gather(row0, row1, JointRowField.ExcessB), mul(armBX, formerY)), mul(armBY, formerX));
      spinA = sub(spinA, mul(inverseInertiaA, excessA));
      spinB = sub(spinB, mul(inverseInertiaB, excessB));
      const linear = add(inverseMassA, inverseMassB);
      const swayAX = mul(inverseInertiaA, armAX);
      const swayAY = mul(inverseInertiaA, armAY);
      const swayBX = mul(inverseInertiaB, armBX);
      const swayBY = mul(inverseInertiaB, armBY);
      const xx = add(add(linear, mul(swayAY, armAY)), mul(swayBY, armBY));
      const yy = add(add(linear, mul(swayAX, armAX)), mul(swayBX, armBX));
      const xy = differenceOfProducts(neg(swayAX), armAY, swayBX, armBY);
      const inverse = inverseOf(linear, differenceOfProducts(xx, yy, xy, xy));
      const offset0 = sub(
        add(get2(row0, JointRowField.OffsetX), get2(b0, MotionField.ShiftX)),
        get2(a0, MotionField.ShiftX),
      );
      const offset1 = sub(
        add(get2(row1, JointRowField.OffsetX), get2(b1, MotionField.ShiftX)),
        get2(a1, MotionField.ShiftX),
      );
      const gapX = sub(add(firsts(offset0, offset1), armBX), armAX);
      const gapY = sub(add(seconds(offset0, offset1), armBY), armAY);
      const speedX = add(sub(sub(velocityBX, mul(spinB, armBY)), velocityAX), mul(spinA, armAY));
      const speedY = sub(sub(add(velocityBY, mul(spinB, armBX)), velocityAY), mul(spinA, armAX));

      let broughtX = zero;
      let broughtY = zero;
      twistChange = zero;
      if (isDriven) {
        const driftX = sub(neg(swayAY), swayBY);
        const driftY = add(swayAX, swayBX);
        broughtX = mul(neg(inverse), differenceOfProducts(yy, driftX, xy, driftY));
        broughtY = mul(neg(inverse), differenceOfProducts(xx, driftY, xy, driftX));
        const response = add(add(add(inverseInertiaA, inverseInertiaB), mul(broughtX, driftX)), mul(broughtY, driftY));
        const mass = inverseOf(response, response);
        const turned = sub(
          add(gather(row0, row1, JointRowField.Angle), gather(b0, b1, MotionField.Turn)),
          gather(a0, a1, MotionField.Turn),
        );
        const angle = add(add(turned, mul(broughtX, gapX)), mul(broughtY, gapY));
        const stopping = mul(neg(mass), add(add(sub(spinB, spinA), mul(broughtX, speedX)), mul(broughtY, speedY)));
        let spring = gather(row0, row1, JointRowField.Spring);
        let motor = gather(row0, row1, JointRowField.Motor);
        if (flags & HAS_SPRING) {
          const former = spring;
          const firmness = gather(row0, row1, JointRowField.Firmness);
          const bias = mul(
            gather(row0, row1, JointRowField.BiasRate),
            sub(angle, gather(row0, row1, JointRowField.Target)),
          );
          spring = mul(div(firmness, add(both(1), firmness)), sub(add(former, stopping), mul(mass, bias)));
          scatter(row0, row1, JointRowField.Spring, spring);
          twistChange = sub(spring, former);
        }
        if (flags & HAS_MOTOR) {
          const former = motor;
          const most = gather(row0, row1, JointRowField.MaxTwist);
          const wanted = add(
            sub(add(former, stopping), twistChange),
            mul(mass, gather(row0, row1, JointRowField.Speed)),
          );
          motor = lesser(greater(wanted, neg(most)), most);
          scatter(row0, row1, JointRowField.Motor, motor);
          twistChange = add(twistChange, sub(motor, former));
        }
        driven = add(spring, motor);
        for (let side = 0, sign = both(1); side < 2 && flags & HAS_LIMIT; side++, sign = both(-1)) {
          const former = gather(row0, row1, JointRowField.AtLower + side);
          const excess = sub(angle, gather(row0, row1, JointRowField.Lower + side));
          const held = sub(add(former, stopping), twistChange);
          const isFree = isPositive(mul(sign, excess));
          const opposed = only(isBelow(mul(sign, driven), zero), driven);
          const pushing = sub(mul(massScale, sub(add(held, opposed), mul(mul(mass, excess), biasRate))), opposed);
          const wanted = choose(isFree, sub(held, mul(mul(mass, excess), substepRate)), pushing);
          const total = gather(row0, row1, JointRowField.LimitTotal);
          const impulse = mul(sign, greater(mul(sign, wanted), unless(isFree, lesser(zero, mul(neg(sign), total)))));
          scatter(row0, row1, JointRowField.AtLower + side, impulse);
          scatter(row0, row1, JointRowField.LimitTotal, add(total, impulse));
          twistChange = add(twistChange, sub(impulse, former));
        }
        addTo(row0, row1, JointRowField.TotalTwist, add(formerTwist, twistChange));
      }

      const twist = add(formerTwist, twistChange);
      const biasedX = add(speedX, mul(biasRate, gapX));
      const biasedY = add(speedY, mul(biasRate, gapY));
      const stoppingX = mul(inverse, differenceOfProducts(yy, biasedX, xy, biasedY));
      const stoppingY = mul(inverse, differenceOfProducts(xx, biasedY, xy, biasedX));
      holdX = add(mul(massScale, sub(sub(formerX, mul(formerTwist, broughtX)), stoppingX)), mul(twist, broughtX));
      holdY = add(mul(massScale, sub(sub(formerY, mul(formerTwist, broughtY)), stoppingY)), mul(twist, broughtY));
      changeX = sub(holdX, formerX);
      changeY = sub(holdY, formerY);
      scatter(row0, row1, JointRowField.HoldX, holdX);
      scatter(row0, row1, JointRowField.HoldY, holdY);
      addTo(row0, row1, JointRowField.TotalX, holdX);
      addTo(row0, row1, JointRowField.TotalY, holdY);
    }
    scatter(row0, row1, JointRowField.ExcessA, differenceOfProducts(armAY, holdX, armAX, holdY));
    scatter(row0, row1, JointRowField.ExcessB, differenceOfProducts(armBX, holdY, armBY, holdX));

    const endAX = sub(velocityAX, mul(inverseMassA, changeX));
    const endAY = sub(velocityAY, mul(inverseMassA, changeY));
    spinA = sub(spinA, mul(inverseInertiaA, add(differenceOfProducts(armAX, changeY, armAY, changeX), twistChange)));
    setVelocity(a0, firsts(endAX, endAY), spinA);
    setVelocity(a1, seconds(endAX, endAY), seconds(spinA, spinA));
    const endBX = add(velocityBX, mul(inverseMassB, changeX));
    const endBY = add(velocityBY, mul(inverseMassB, changeY));
    spinB = add(spinB, mul(inverseInertiaB, add(differenceOfProducts(armBX, changeY, armBY, changeX), twistChange)));
    setVelocity(b0, firsts(endBX, endBY), spinB);
    setVelocity(b1, seconds(endBX, endBY), seconds(spinB, spinB));
  }
  return end;
}

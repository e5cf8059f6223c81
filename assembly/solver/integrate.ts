import { DriveField } from "../../cpu-reference/forces/forces.ts";
import { NEGLIGIBLE_SPEED } from "../../cpu-reference/solver/integrate.ts";
import { MotionField, VelocityField } from "../../cpu-reference/solver/state.ts";
import { Planned, Shared } from "../../cpu-reference/wasm/header.ts";
import { BodyField } from "../../model/body-columns.ts";
import { add, both, div, first, isBelow, mul, second, size, sub, unless } from "../common/lanes.ts";
import { dot, isInRange, length, rotate, rotationOf, scaled } from "../common/math.ts";
import { bodyAt, get, get2, getBoth, getInt, motionAt, planned, rowOf, set, set2, shared } from "../common/memory.ts";

function isTooFast(velocity: v128): bool {
  return dot(velocity, velocity) > planned(Planned.MaxSpeed) * planned(Planned.MaxSpeed);
}

/** The share of such a velocity that is within the limit. */
function speedShareOf(velocity: v128): f64 {
  return planned(Planned.MaxSpeed) / length(velocity);
}

function limitSpin(spin: f64): f64 {
  return abs(spin) > planned(Planned.MaxSpin) ? copysign(planned(Planned.MaxSpin), spin) : spin;
}

export function loadBodies(awakeCount: i32): void {
  for (let i = 0; i < awakeCount; i++) {
    const slot = getInt(shared(Shared.Awake), i);
    const body = bodyAt(slot);
    const motion = motionAt(slot);
    const free = rowOf(Shared.FreeVelocities, slot, VelocityField.Stride);
    const velocity = mul(get2(body, BodyField.VelocityX), getBoth(body, BodyField.TimeScale));
    const spin = get(body, BodyField.Spin) * get(body, BodyField.TimeScale);
    set2(motion, MotionField.VelocityX, velocity);
    set2(free, VelocityField.X, velocity);
    set(motion, MotionField.Spin, spin);
    set(free, VelocityField.Spin, spin);
    set2(motion, MotionField.ShiftX, both(0));
    set(motion, MotionField.Turn, 0);
    set(motion, MotionField.InverseMass, get(body, BodyField.InverseMass));
    set(motion, MotionField.InverseInertia, get(body, BodyField.InverseInertia));
  }
}

export function integrate(awakeCount: i32, isFirst: bool, isLast: bool): void {
  const substep = planned(Planned.Substep);
  for (let i = 0; i < awakeCount; i++) {
    const slot = getInt(shared(Shared.Awake), i);
    const motion = motionAt(slot);
    const velocity = get2(motion, MotionField.VelocityX);
    const spin = get(motion, MotionField.Spin);
    const isDynamic = get(motion, MotionField.InverseMass) !== 0;
    if (!isFirst) {
      const time = isDynamic && isTooFast(velocity) ? substep * speedShareOf(velocity) : substep;
      set2(motion, MotionField.ShiftX, add(get2(motion, MotionField.ShiftX), scaled(velocity, time)));
      set(motion, MotionField.Turn, get(motion, MotionField.Turn) + substep * (isDynamic ? limitSpin(spin) : spin));
    }
    if (isLast || !isDynamic) continue;

    const free = rowOf(Shared.FreeVelocities, slot, VelocityField.Stride);
    const drive = rowOf(Shared.Drives, slot, DriveField.Stride);
    const formerFree = get2(free, VelocityField.X);
    const formerSpin = get(free, VelocityField.Spin);
    const spinGain = get(motion, MotionField.InverseInertia) * get(drive, DriveField.Twist);
    const driven = mul(
      add(isFirst ? formerFree : velocity, get2(drive, DriveField.GainX)),
      getBoth(drive, DriveField.LinearKept),
    );
    const freeVelocity = isTooFast(driven) ? scaled(driven, speedShareOf(driven)) : driven;
    const freeSpin = limitSpin(((isFirst ? formerSpin : spin) + spinGain) * get(drive, DriveField.AngularKept));
    set2(motion, MotionField.VelocityX, add(freeVelocity, sub(velocity, formerFree)));
    set(motion, MotionField.Spin, freeSpin + (spin - formerSpin));
    set2(free, VelocityField.X, freeVelocity);
    set(free, VelocityField.Spin, freeSpin);
  }
}

/** It stops at a body that runs away. */
export function storeBodies(awakeCount: i32): i32 {
  for (let i = 0; i < awakeCount; i++) {
    const body = bodyAt(getInt(shared(Shared.Awake), i));
    const motion = motionAt(getInt(shared(Shared.Awake), i));
    const shift = get2(motion, MotionField.ShiftX);
    const turn = get(motion, MotionField.Turn);
    let origin = add(get2(body, BodyField.X), shift);
    let velocity = get2(motion, MotionField.VelocityX);
    let spin = get(motion, MotionField.Spin);
    const sizes = add(size(origin), size(velocity));
    if (!isInRange(first(sizes) + second(sizes) + abs(turn) + abs(spin))) return i;
    if (get(motion, MotionField.InverseMass) !== 0) {
      if (isTooFast(velocity))
        set2(motion, MotionField.VelocityX, (velocity = scaled(velocity, speedShareOf(velocity))));
      set(motion, MotionField.Spin, (spin = limitSpin(spin)));
    }
    velocity = div(velocity, getBoth(body, BodyField.TimeScale));
    spin /= get(body, BodyField.TimeScale);
    set2(body, BodyField.VelocityX, unless(isBelow(size(velocity), both(NEGLIGIBLE_SPEED)), velocity));
    set(body, BodyField.Spin, abs(spin) < NEGLIGIBLE_SPEED ? 0 : spin);
    set2(body, BodyField.DeltaX, shift);
    set(body, BodyField.Turn, turn);
    if (turn !== 0) {
      const former = get2(body, BodyField.Cos);
      const turned = rotate(former, rotationOf(turn));
      const rotation = scaled(turned, 1.5 - 0.5 * dot(turned, turned));
      set2(body, BodyField.Cos, rotation);
      origin = sub(origin, rotate(sub(rotation, former), get2(body, BodyField.CenterX)));
    }
    set2(body, BodyField.X, origin);
  }
  return awakeCount;
}

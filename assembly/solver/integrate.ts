import { DriveField } from "../../cpu-reference/forces/forces.ts";
import { MotionField, VelocityField } from "../../cpu-reference/solver/state.ts";
import { Header, Shared } from "../../cpu-reference/wasm/header.ts";
import { BodyField } from "../../model/body-columns.ts";
import { add, first, second, size } from "../common/lanes.ts";
import { isInRange, rotationOf } from "../common/math.ts";
import { bodyAt, get, get2, getInt, motionAt, PLAN, rowOf, set2, shared } from "../common/memory.ts";
import { beginMotion, endMotion, integrate as integrateTwo } from "../equations.ts";

/** A body's turn, as (cos, sin). */
const TURN: i32 = Header.SolverScratch;

function simulatedAt(index: i32, count: i32): i32 {
  return getInt(shared(Shared.Simulated), min(index, count - 1));
}

function freeAt(slot: i32): i32 {
  return rowOf(Shared.FreeVelocities, slot, VelocityField.Stride);
}

function driveAt(slot: i32): i32 {
  return rowOf(Shared.Drives, slot, DriveField.Stride);
}

export function loadBodies(count: i32): void {
  for (let i = 0; i < count; i++) {
    const slot = getInt(shared(Shared.Simulated), i);
    beginMotion(motionAt(slot), freeAt(slot), bodyAt(slot));
  }
}

/** The lanes are two awake bodies, or the last one twice. */
export function integrate(count: i32, isFirst: bool, isLast: bool): void {
  for (let i = 0; i < count; i += 2) {
    const a = simulatedAt(i, count);
    const b = simulatedAt(i + 1, count);
    integrateTwo(motionAt(a), motionAt(b), freeAt(a), freeAt(b), driveAt(a), driveAt(b), isFirst, isLast, PLAN);
  }
}

function isSound(slot: i32): bool {
  const motion = motionAt(slot);
  const origin = add(get2(bodyAt(slot), BodyField.X), get2(motion, MotionField.ShiftX));
  const sizes = add(size(origin), size(get2(motion, MotionField.VelocityX)));
  return isInRange(
    first(sizes) + second(sizes) + abs(get(motion, MotionField.Turn)) + abs(get(motion, MotionField.Spin)),
  );
}

/** It stops before a body that runs away. */
export function storeBodies(count: i32): i32 {
  for (let i = 0; i < count; i++) {
    const slot = getInt(shared(Shared.Simulated), i);
    if (!isSound(slot)) return i;
    set2(TURN, 0, rotationOf(get(motionAt(slot), MotionField.Turn)));
    endMotion(bodyAt(slot), motionAt(slot), TURN, PLAN);
  }
  return count;
}

import { Phase } from "../../cpu-reference/solver/iteration.ts";
import { MotionField, SUM_ROUNDER } from "../../cpu-reference/solver/state.ts";
import { Header, Shared } from "../../cpu-reference/wasm/header.ts";
import { add, both, div, maskOf, only, sub } from "../common/lanes.ts";
import { constraintAt, F64, get, get2, getInt, linkAt, motionOf, set, set2, shared } from "../common/memory.ts";
import { reweighContact } from "../equations.ts";
import { solveContacts, warmStartContacts } from "./solve-contacts.ts";

/** The two motion rows of an overflow constraint, as they were before it. */
const BEFORE: i32 = Header.Sink - 2 * F64 * MotionField.Stride;

export function solveColor(phase: Phase, first: i32, end: i32): void {
  if (phase === Phase.WarmStart) warmStartContacts(first, end);
  else solveContacts(first, end, phase === Phase.Biased);
}

function sumsOf(motion: i32): i32 {
  return motion - shared(Shared.Motions) + shared(Shared.OverflowSums);
}

function partsOf(motion: i32): f64 {
  return getInt(shared(Shared.OverflowCounts), (motion - shared(Shared.Motions)) / (F64 * MotionField.Stride));
}

function split(motion: i32, before: i32): void {
  for (let field = 0; field < MotionField.Stride; field += 2) set2(before, field, get2(motion, field));
  set(motion, MotionField.InverseMass, get(motion, MotionField.InverseMass) * partsOf(motion));
  set(motion, MotionField.InverseInertia, get(motion, MotionField.InverseInertia) * partsOf(motion));
}

function rejoin(motion: i32, before: i32): void {
  const parts = partsOf(motion);
  for (let field = 0; field < MotionField.Stride; field += 2) {
    const share = div(sub(get2(motion, field), get2(before, field)), both(parts));
    const counts = maskOf(
      parts !== 0,
      parts !== 0 && field + 1 !== MotionField.InverseMass && field + 1 !== MotionField.InverseInertia,
    );
    const rounded = only(counts, sub(add(share, both(SUM_ROUNDER)), both(SUM_ROUNDER)));
    set2(sumsOf(motion), field, add(get2(sumsOf(motion), field), rounded));
    set2(motion, field, get2(before, field));
  }
}

export function solveOverflow(phase: Phase, first: i32, end: i32): void {
  for (let index = first; index < end; index++) {
    const a = motionOf(linkAt(index), 0);
    const b = motionOf(linkAt(index), 1);
    split(a, BEFORE);
    split(b, BEFORE + F64 * MotionField.Stride);
    if (phase === Phase.WarmStart) reweighContact(constraintAt(index), constraintAt(index), a, a, b, b);
    solveColor(phase, index, index + 1);
    rejoin(a, BEFORE);
    rejoin(b, BEFORE + F64 * MotionField.Stride);
  }
  for (let entry = 2 * first; entry < 2 * end; entry++) {
    const motion = motionOf(linkAt(entry >> 1), entry & 1);
    for (let field = 0; field < MotionField.Stride; field += 2) {
      set2(motion, field, add(get2(motion, field), get2(sumsOf(motion), field)));
      set2(sumsOf(motion), field, both(0));
    }
  }
}

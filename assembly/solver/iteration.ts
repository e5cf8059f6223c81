import { Phase } from "../../cpu-reference/solver/iteration.ts";
import { MotionField, SUM_ROUNDER } from "../../cpu-reference/solver/state.ts";
import { Header, Shared } from "../../cpu-reference/wasm/header.ts";
import { add, both, div, sub } from "../common/lanes.ts";
import { F64, get2, linkAt, motionOf, set2, shared } from "../common/memory.ts";
import { partsOf } from "./prepare.ts";
import { setTerms, solveContacts } from "./solve-contacts.ts";
import { warmStart } from "./warm-start.ts";

/** The two motion rows of an overflow constraint, as they were before it. */
const BEFORE: i32 = Header.End - 2 * F64 * MotionField.Stride;

function pass(phase: Phase, first: i32, end: i32, isOverflow: bool): void {
  if (phase === Phase.WarmStart) warmStart(first, end, isOverflow);
  else solveContacts(first, end, isOverflow, phase === Phase.Biased);
}

function sumsOf(motion: i32): i32 {
  return motion - shared(Shared.Motions) + shared(Shared.OverflowSums);
}

export function solveColor(phase: Phase, first: i32, end: i32): void {
  setTerms(phase === Phase.Biased);
  pass(phase, first, end, false);
}

export function solveOverflow(phase: Phase, first: i32, end: i32): void {
  setTerms(phase === Phase.Biased);
  for (let index = first; index < end; index++) {
    for (let side = 0; side < 2; side++) {
      for (let field = 0; field < MotionField.Stride; field += 2)
        set2(BEFORE, side * MotionField.Stride + field, get2(motionOf(linkAt(index), side), field));
    }
    pass(phase, index, index + 1, true);
    for (let side = 0; side < 2; side++) {
      const motion = motionOf(linkAt(index), side);
      const parts = partsOf(motion);
      for (let field = 0; parts !== 0 && field < MotionField.Stride; field += 2) {
        const before = get2(BEFORE, side * MotionField.Stride + field);
        const share = sub(
          add(div(sub(get2(motion, field), before), both(parts)), both(SUM_ROUNDER)),
          both(SUM_ROUNDER),
        );
        set2(sumsOf(motion), field, add(get2(sumsOf(motion), field), share));
        set2(motion, field, before);
      }
    }
  }
  for (let entry = 2 * first; entry < 2 * end; entry++) {
    const motion = motionOf(linkAt(entry >> 1), entry & 1);
    for (let field = 0; field < MotionField.Stride; field += 2) {
      set2(motion, field, add(get2(motion, field), get2(sumsOf(motion), field)));
      set2(sumsOf(motion), field, both(0));
    }
  }
}

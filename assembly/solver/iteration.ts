// The overflow constraints. Those of a run each get rows of their own for their parts of two bodies, and are then solved as a colour is.

import { Phase } from "../../cpu-reference/solver/iteration.ts";
import { MotionField, SUM_ROUNDER } from "../../cpu-reference/solver/state.ts";
import { Header, Shared } from "../../cpu-reference/wasm/header.ts";
import { add, both, div, lanes, maskOf, mul, only, sub } from "../common/lanes.ts";
import { F64, get2, getInt, linkAt, rowOf, set2, setInt, shared } from "../common/memory.ts";
import { RUN, solveColor } from "./solve-contacts.ts";

/** A part is a motion row, and then where its body's row starts. */
const PART_BYTES = F64 * (MotionField.Stride + 1);
const BODY = 2 * MotionField.Stride;

/** An entry is one side of a constraint. */
function bodyOf(entry: i32): i32 {
  return getInt(linkAt(entry >> 1), entry & 1);
}

function partsOf(body: i32): f64 {
  return getInt(shared(Shared.OverflowCounts), body >> 3);
}

function split(entry: i32, part: i32): void {
  const body = bodyOf(entry);
  const motion = rowOf(Shared.Motions, body, 1);
  for (let field = 0; field < MotionField.Stride; field += 4) {
    set2(part, field, get2(motion, field));
    set2(part, field + 2, mul(get2(motion, field + 2), lanes(1, partsOf(body))));
  }
  setInt(part, BODY, body);
  setInt(linkAt(entry >> 1), entry & 1, (part - shared(Shared.Motions)) >> 3);
}

/** Only a warm start changes the second half of a row. */
function rejoin(entry: i32, part: i32, fieldCount: i32): void {
  const body = getInt(part, BODY);
  const parts = partsOf(body);
  const sums = rowOf(Shared.OverflowSums, body, 1);
  setInt(linkAt(entry >> 1), entry & 1, body);
  for (let field = 0; parts !== 0 && field < fieldCount; field += 2) {
    const share = div(sub(get2(part, field), get2(rowOf(Shared.Motions, body, 1), field)), both(parts));
    const rounded = sub(add(share, both(SUM_ROUNDER)), both(SUM_ROUNDER));
    set2(sums, field, add(get2(sums, field), only(maskOf(true, !(field & 2)), rounded)));
  }
}

export function solveOverflow(phase: Phase, first: i32, end: i32): void {
  const fieldCount = phase === Phase.WarmStart ? MotionField.Stride : MotionField.ShiftX;
  for (let start = first, stop = 0; start < end; start = stop) {
    stop = min((start & ~1) + RUN, end);
    for (let entry = 2 * start, part: i32 = Header.Parts; entry < 2 * stop; entry++, part += PART_BYTES)
      split(entry, part);
    solveColor(phase, start, stop, stop);
    for (let entry = 2 * start, part: i32 = Header.Parts; entry < 2 * stop; entry++, part += PART_BYTES)
      rejoin(entry, part, fieldCount);
  }
  for (let entry = 2 * first; entry < 2 * end; entry++) {
    const motion = rowOf(Shared.Motions, bodyOf(entry), 1);
    const sums = rowOf(Shared.OverflowSums, bodyOf(entry), 1);
    for (let field = 0; field < fieldCount; field += 2) {
      set2(motion, field, add(get2(motion, field), get2(sums, field)));
      set2(sums, field, both(0));
    }
  }
}

// Here the lanes are two neighbouring constraints of one colour, whose fields lie side by side. A lane outside the range
// takes no part. Twin: solver/iteration.ts

import { ConstraintField, LinkField, RowField } from "../../cpu-reference/solver/state.ts";
import { Header } from "../../cpu-reference/wasm/header.ts";
import { maskOf, only } from "../common/lanes.ts";
import { coldDataAt, constraintAt, get2, getInt, linkAt, motionOf, PLAN, setInt } from "../common/memory.ts";
import {
  applyContact,
  gaugeContact,
  noteApproaches,
  overshoot,
  solvePoints,
  warmStart,
  WORK_BYTES,
} from "../equations.ts";

/** An entry has these, the mask of the lanes that act, and then a `Work`. */
const enum Entry {
  Index,
  Block,
  HasTwo,
}

const ENTRIES: i32 = Header.SolverScratch;
const MASK = 16;
const WORK = 32;
const ENTRY_BYTES = WORK + WORK_BYTES;
/** So many constraints make a run, whose work stays in the first cache. */
const RUN = 48;

function sideOf(index: i32, side: LinkField): i32 {
  return motionOf(linkAt(index), side);
}

function blockAt(index: i32): i32 {
  return constraintAt(index & ~1);
}

function lanesWithin(index: i32, first: i32, end: i32): v128 {
  return index < first || index + 1 === end ? maskOf(index >= first, index + 1 < end) : i64x2.splat(-1);
}

export function warmStartContacts(first: i32, end: i32): void {
  for (let i = first & ~1; i < end; i += 2)
    warmStart(
      blockAt(i),
      sideOf(i, 0),
      sideOf(i + 1, 0),
      sideOf(i, 1),
      sideOf(i + 1, 1),
      lanesWithin(i, first, end),
      PLAN,
    );
}

/** Lists the constraints that act, and returns the end of their entries. */
function gauge(first: i32, end: i32): i32 {
  let entry = ENTRIES;
  for (let i = first & ~1; i < end; i += 2) {
    const work = entry + WORK;
    const block = blockAt(i);
    const hasTwo = v128.any_true(get2(block, ConstraintField.Row2 + RowField.Mass));
    // prettier-ignore
    const wanted = gaugeContact(work, block, sideOf(i, 0), sideOf(i + 1, 0), sideOf(i, 1), sideOf(i + 1, 1), hasTwo, PLAN);
    const acts = only(wanted, lanesWithin(i, first, end));
    const ahead0 = getInt(linkAt(i), LinkField.Flags);
    const ahead1 = getInt(linkAt(i + 1), LinkField.Flags);
    if (ahead0 | ahead1)
      noteApproaches(coldDataAt(i), coldDataAt(i + 1), work, block, only(acts, maskOf(ahead0 !== 0, ahead1 !== 0)));
    setInt(entry, Entry.Index, i);
    setInt(entry, Entry.Block, block);
    setInt(entry, Entry.HasTwo, hasTwo);
    v128.store(entry + MASK, acts);
    entry += i32(v128.any_true(acts)) * ENTRY_BYTES;
  }
  return entry;
}

function apply(end: i32): void {
  for (let entry = ENTRIES; entry < end; entry += ENTRY_BYTES) {
    const i = getInt(entry, Entry.Index);
    const acts = v128.load(entry + MASK);
    // prettier-ignore
    applyContact(
      entry + WORK, getInt(entry, Entry.Block), sideOf(i, 0), sideOf(i + 1, 0), sideOf(i, 1), sideOf(i + 1, 1),
      getInt(entry, Entry.HasTwo) !== 0, acts,
    );
  }
}

export function solveContacts(first: i32, end: i32, useBias: bool): void {
  for (let start = first, stop = 0; start < end; start = stop) {
    stop = min((start & ~1) + RUN, end);
    const last = gauge(start, stop);
    for (let entry = ENTRIES; entry < last; entry += ENTRY_BYTES)
      solvePoints(entry + WORK, getInt(entry, Entry.Block), getInt(entry, Entry.HasTwo) !== 0, useBias, PLAN);
    for (let entry = ENTRIES; entry < last; entry += ENTRY_BYTES)
      overshoot(entry + WORK, getInt(entry, Entry.Block), getInt(entry, Entry.HasTwo) !== 0, useBias, PLAN);
    apply(last);
  }
}

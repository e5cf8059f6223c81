// Here the lanes are two neighbouring constraints of one colour, whose fields lie side by side in a block. Twin: solver/iteration.ts

import { Phase } from "../../cpu-reference/solver/iteration.ts";
import { ConstraintField, HAS_TWO, LinkField } from "../../cpu-reference/solver/state.ts";
import { Header, Shared } from "../../cpu-reference/wasm/header.ts";
import { AHEAD } from "../../model/constants.ts";
import { maskOf, only } from "../common/lanes.ts";
import { coldDataAt, constraintAt, F64, getInt, I32, linkAt, PLAN, setInt, shared } from "../common/memory.ts";
import {
  applyContact,
  gaugeContact,
  noteApproaches,
  overshoot,
  solveFriction,
  solvePoints,
  startContact,
  WORK_BYTES,
} from "../equations.ts";

/** An entry has the addresses of a block and of its four motions, whether it has second points, whether it acts, and then a `Work`. */
const enum Entry {
  A0,
  A1,
  B0,
  B1,
  Block,
  HasTwo,
  Acts,
}

const ENTRIES: i32 = Header.SolverScratch;
const WORK = 32;
const ENTRY_BYTES = WORK + WORK_BYTES;
const BLOCK_BYTES = F64 * ConstraintField.Stride;
const LINK_BYTES = I32 * LinkField.Stride;
/** So many constraints make a run, whose work stays in the first cache. */
export const RUN = 48;
/** With more than so many in one colour, the constraints come from main memory. */
const MOST_CACHED = 4096;
const LINE_BYTES = 64;

function sideOf(motions: i32, link: i32, lane: i32, side: LinkField): i32 {
  return motions + F64 * getInt(link, LinkField.Stride * lane + side);
}

function flagsOf(link: i32, lane: i32): i32 {
  return getInt(link, LinkField.Stride * lane + LinkField.Flags);
}

function startContacts(first: i32, end: i32): void {
  const motions = shared(Shared.Motions);
  for (
    let link = linkAt(first), block = constraintAt(first);
    link < linkAt(end);
    link += 2 * LINK_BYTES, block += BLOCK_BYTES
  )
    // prettier-ignore
    startContact(
      block, sideOf(motions, link, 0, 0), sideOf(motions, link, 1, 0), sideOf(motions, link, 0, 1), sideOf(motions, link, 1, 1),
      ((flagsOf(link, 0) | flagsOf(link, 1)) & HAS_TWO) !== 0, PLAN,
    );
}

/** Gives each block an entry, and returns their end. To list only those that act would make each address wait for the last block. */
function gauge(first: i32, end: i32): i32 {
  const motions = shared(Shared.Motions);
  let entry = ENTRIES;
  for (
    let i = first, link = linkAt(i), block = constraintAt(i);
    i < end;
    i += 2, link += 2 * LINK_BYTES, block += BLOCK_BYTES
  ) {
    const a0 = sideOf(motions, link, 0, 0);
    const a1 = sideOf(motions, link, 1, 0);
    const b0 = sideOf(motions, link, 0, 1);
    const b1 = sideOf(motions, link, 1, 1);
    const flags = flagsOf(link, 0) | flagsOf(link, 1);
    setInt(entry, Entry.A0, a0);
    setInt(entry, Entry.A1, a1);
    setInt(entry, Entry.B0, b0);
    setInt(entry, Entry.B1, b1);
    setInt(entry, Entry.Block, block);
    setInt(entry, Entry.HasTwo, flags & HAS_TWO);
    const acts = gaugeContact(entry + WORK, block, a0, a1, b0, b1, (flags & HAS_TWO) !== 0, PLAN);
    if (flags & AHEAD) {
      const areAhead = maskOf((flagsOf(link, 0) & AHEAD) !== 0, (flagsOf(link, 1) & AHEAD) !== 0);
      noteApproaches(coldDataAt(i), coldDataAt(i + 1), entry + WORK, block, only(acts, areAhead));
    }
    setInt(entry, Entry.Acts, i32(v128.any_true(acts)));
    entry += ENTRY_BYTES;
  }
  return entry;
}

/** WebAssembly has no such instruction. A load from each line has the processor fetch them all at once. */
function prefetch(start: i32, end: i32): void {
  let bits = 0;
  for (let at = start; at < end; at += 2 * LINE_BYTES) bits |= load<i32>(at) | load<i32>(at, LINE_BYTES);
  store<i32>(Header.Sink, bits);
}

function solveContacts(first: i32, end: i32, useBias: bool): void {
  for (let start = first; start < end; start += RUN) {
    if (end - first > MOST_CACHED) prefetch(constraintAt(start), constraintAt(min(start + RUN, end)));
    const last = gauge(start, min(start + RUN, end));
    for (let entry = ENTRIES; entry < last; entry += ENTRY_BYTES)
      if (getInt(entry, Entry.Acts))
        solvePoints(entry + WORK, getInt(entry, Entry.Block), getInt(entry, Entry.HasTwo) !== 0, useBias, PLAN);
    for (let entry = ENTRIES; entry < last; entry += ENTRY_BYTES)
      if (getInt(entry, Entry.Acts))
        overshoot(entry + WORK, getInt(entry, Entry.Block), getInt(entry, Entry.HasTwo) !== 0, useBias, PLAN);
    for (let entry = ENTRIES; entry < last; entry += ENTRY_BYTES)
      if (getInt(entry, Entry.Acts))
        solveFriction(entry + WORK, getInt(entry, Entry.Block), getInt(entry, Entry.HasTwo) !== 0);
    for (let entry = ENTRIES; entry < last; entry += ENTRY_BYTES)
      if (getInt(entry, Entry.Acts))
        // prettier-ignore
        applyContact(
        entry + WORK, getInt(entry, Entry.Block),
        getInt(entry, Entry.A0), getInt(entry, Entry.A1), getInt(entry, Entry.B0), getInt(entry, Entry.B1),
        getInt(entry, Entry.HasTwo) !== 0,
      );
  }
}

function copyLane(to: i32, from: i32): void {
  for (let at = 0; at < BLOCK_BYTES; at += 2 * F64) store<f64>(to + at, load<f64>(from + at));
}

/** A constraint that shares its block with one of another colour is solved in both lanes of it, while the other is put by. */
function solveAlone(phase: Phase, index: i32): void {
  const other = index ^ 1;
  const link = v128.load(linkAt(other));
  v128.store(linkAt(other), v128.load(linkAt(index)));
  setInt(linkAt(other), LinkField.Flags, 0);
  copyLane(Header.Spare, constraintAt(other));
  copyLane(constraintAt(other), constraintAt(index));
  solveBlocks(phase, index & ~1, (index | 1) + 1);
  copyLane(constraintAt(other), Header.Spare);
  v128.store(linkAt(other), link);
}

function solveBlocks(phase: Phase, first: i32, end: i32): void {
  if (phase === Phase.WarmStart) startContacts(first, end);
  else solveContacts(first, end, phase === Phase.Biased);
}

function shareABody(link: i32): bool {
  const both = v128.load(link);
  const next = v128.load(link + LINK_BYTES);
  return v128.any_true(i32x4.eq(v128.shuffle<i32>(both, both, 0, 0, 1, 1), v128.shuffle<i32>(next, next, 0, 1, 0, 1)));
}

/** If its last block holds a constraint of the next colour, which ends at `limit`, it may solve that too. Returns the first that it has not solved. */
export function solveColor(phase: Phase, first: i32, end: i32, limit: i32): i32 {
  if (first & 1) solveAlone(phase, first++);
  solveBlocks(phase, first, end & ~1);
  if (end & 1) {
    if (end === limit || shareABody(linkAt(end - 1))) solveAlone(phase, end - 1);
    else solveBlocks(phase, end - 1, ++end);
  }
  return end;
}

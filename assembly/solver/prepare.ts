// Here the lanes are two contacts, or the last one twice.

import { ContactField, PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import { HAS_TWO, LinkField, MotionField } from "../../cpu-reference/solver/state.ts";
import { Planned, Shared } from "../../cpu-reference/wasm/header.ts";
import { AHEAD, GHOST, NO_FEATURE } from "../../model/constants.ts";
import { maskOf } from "../common/lanes.ts";
import {
  bodyAt,
  coldDataAt,
  colliderAt,
  constraintAt,
  contactAt,
  get,
  getInt,
  linkAt,
  motionAt,
  pairAt,
  PLAN,
  planned,
  setInt,
  shared,
} from "../common/memory.ts";
import { prepareFromSurfaces, storeContact } from "../equations.ts";

function pairOf(index: i32, field: PairField): i32 {
  return getInt(pairAt(index), field);
}

function link(index: i32): void {
  const load = get(contactAt(index), ContactField.NormalImpulse1) + get(contactAt(index), ContactField.NormalImpulse2);
  const isFree = i32(!(load > 0));
  const hasTwo = HAS_TWO * i32(pairOf(index, PairField.Feature2) !== NO_FEATURE);
  const cursor = 4 * pairOf(index, PairField.Color) + 2 * hasTwo + isFree;
  const constraintIndex = getInt(shared(Shared.Cursors), cursor) - isFree;
  const own = linkAt(constraintIndex);
  setInt(shared(Shared.Cursors), cursor, constraintIndex + 1 - isFree);
  setInt(pairAt(index), PairField.ConstraintIndex, constraintIndex);
  setInt(own, LinkField.MotionA, pairOf(index, PairField.BodyA) * MotionField.Stride);
  setInt(own, LinkField.MotionB, pairOf(index, PairField.BodyB) * MotionField.Stride);
  setInt(own, LinkField.Pair, index);
  setInt(own, LinkField.Flags, (pairOf(index, PairField.Flags) & AHEAD) | hasTwo);
}

function prepareTwo(i: i32, j: i32): void {
  // prettier-ignore
  prepareFromSurfaces(
    constraintAt(pairOf(i, PairField.ConstraintIndex)), constraintAt(pairOf(j, PairField.ConstraintIndex)),
    coldDataAt(pairOf(i, PairField.ConstraintIndex)), coldDataAt(pairOf(j, PairField.ConstraintIndex)),
    contactAt(i), contactAt(j),
    colliderAt(pairOf(i, PairField.ColliderA)), colliderAt(pairOf(j, PairField.ColliderA)),
    colliderAt(pairOf(i, PairField.ColliderB)), colliderAt(pairOf(j, PairField.ColliderB)),
    bodyAt(pairOf(i, PairField.BodyA)), bodyAt(pairOf(j, PairField.BodyA)),
    bodyAt(pairOf(i, PairField.BodyB)), bodyAt(pairOf(j, PairField.BodyB)),
    motionAt(pairOf(i, PairField.BodyA)), motionAt(pairOf(j, PairField.BodyA)),
    motionAt(pairOf(i, PairField.BodyB)), motionAt(pairOf(j, PairField.BodyB)),
    maskOf(pairOf(i, PairField.Feature2) !== NO_FEATURE, pairOf(j, PairField.Feature2) !== NO_FEATURE),
    maskOf((pairOf(i, PairField.Flags) & AHEAD) !== 0, (pairOf(j, PairField.Flags) & AHEAD) !== 0),
    PLAN,
  );
}

export function prepareConstraints(liveCount: i32): void {
  let waiting = -1;
  for (let i = 0; i < liveCount; i++) {
    const index = getInt(shared(Shared.Live), i);
    if (pairOf(index, PairField.Color) >= GHOST) continue;
    link(index);
    if (waiting >= 0) prepareTwo(waiting, index);
    waiting = waiting < 0 ? index : -1;
  }
  if (waiting >= 0) prepareTwo(waiting, waiting);
}

export function storeImpulses(count: i32): void {
  const isUsual = planned(Planned.StartWeight) === 0;
  for (let i = 0; i < count; i += 2) {
    const j = min(i + 1, count - 1);
    const first = contactAt(getInt(linkAt(i), LinkField.Pair));
    storeContact(first, contactAt(getInt(linkAt(j), LinkField.Pair)), constraintAt(i), constraintAt(j), isUsual, PLAN);
  }
}

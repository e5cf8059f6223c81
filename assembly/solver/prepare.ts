import { ContactField, PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import { HAS_TWO, LinkField, MotionField } from "../../cpu-reference/solver/state.ts";
import { Planned, Shared } from "../../cpu-reference/wasm/header.ts";
import { AHEAD, GHOST, NO_FEATURE } from "../../model/constants.ts";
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

/** Returns the index of its constraint. */
function link(index: i32): i32 {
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
  return constraintIndex;
}

export function prepareConstraints(liveCount: i32): void {
  for (let i = 0; i < liveCount; i++) {
    const index = getInt(shared(Shared.Live), i);
    if (pairOf(index, PairField.Color) >= GHOST) continue;
    const constraintIndex = link(index);
    const a = pairOf(index, PairField.BodyA);
    const b = pairOf(index, PairField.BodyB);
    // prettier-ignore
    prepareFromSurfaces(
      constraintAt(constraintIndex), coldDataAt(constraintIndex), contactAt(index),
      colliderAt(pairOf(index, PairField.ColliderA)), colliderAt(pairOf(index, PairField.ColliderB)),
      bodyAt(a), bodyAt(b), motionAt(a), motionAt(b),
      pairOf(index, PairField.Feature2) !== NO_FEATURE, (pairOf(index, PairField.Flags) & AHEAD) !== 0, PLAN,
    );
  }
}

export function storeImpulses(count: i32): void {
  const isUsual = planned(Planned.StartWeight) === 0;
  for (let i = 0; i < count; i++)
    storeContact(contactAt(getInt(linkAt(i), LinkField.Pair)), constraintAt(i), isUsual, PLAN);
}

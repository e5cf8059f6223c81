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

/** The lanes are the two constraints of a block. It takes the blocks in the order of their pairs, so a large world is read only once. */
export function prepareConstraints(liveCount: i32, count: i32): void {
  let blockCount = 0;
  for (let i = 0; i < liveCount; i++) {
    const index = getInt(shared(Shared.Live), i);
    if (pairOf(index, PairField.Color) >= GHOST) continue;
    const constraintIndex = link(index);
    setInt(shared(Shared.Found), blockCount, constraintIndex);
    blockCount += ~constraintIndex & 1;
  }
  for (let block = 0; block < blockCount; block++) {
    const i = getInt(shared(Shared.Found), block);
    const one = getInt(linkAt(i), LinkField.Pair);
    const other = getInt(linkAt(min(i + 1, count - 1)), LinkField.Pair);
    const a0 = pairOf(one, PairField.BodyA);
    const a1 = pairOf(other, PairField.BodyA);
    const b0 = pairOf(one, PairField.BodyB);
    const b1 = pairOf(other, PairField.BodyB);
    // prettier-ignore
    prepareFromSurfaces(
      constraintAt(i), coldDataAt(i), coldDataAt(min(i + 1, count - 1)), contactAt(one), contactAt(other),
      colliderAt(pairOf(one, PairField.ColliderA)), colliderAt(pairOf(other, PairField.ColliderA)),
      colliderAt(pairOf(one, PairField.ColliderB)), colliderAt(pairOf(other, PairField.ColliderB)),
      bodyAt(a0), bodyAt(a1), bodyAt(b0), bodyAt(b1), motionAt(a0), motionAt(a1), motionAt(b0), motionAt(b1),
      maskOf(pairOf(one, PairField.Feature2) !== NO_FEATURE, pairOf(other, PairField.Feature2) !== NO_FEATURE),
      maskOf((pairOf(one, PairField.Flags) & AHEAD) !== 0, (pairOf(other, PairField.Flags) & AHEAD) !== 0), PLAN,
    );
  }
}

export function storeImpulses(count: i32): void {
  const isUsual = planned(Planned.StartWeight) === 0;
  for (let i = 0; i < count; i++)
    storeContact(contactAt(getInt(linkAt(i), LinkField.Pair)), constraintAt(i), isUsual, PLAN);
}

import { ContactField, PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import { NO_MATCH } from "../../cpu-reference/narrow-phase/carry.ts";
import { Counted, Header, Planned, Shared } from "../../cpu-reference/wasm/header.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  AHEAD,
  APART,
  AWAKE,
  DORMANT,
  GHOST,
  HAS_SIBLINGS,
  JOINT_FILTERED,
  KEPT,
  LABEL_LIMIT,
  MOVABLE_A,
  MOVABLE_B,
  MOVABLE_BOTH,
  NO_FEATURE,
  ONE_WAY,
  ON_DYNAMIC_BODY,
  ON_STATIC_BODY,
  OVERFLOW,
  PINNED,
  REPORTED,
  RESTING,
  SENSES,
  SPECULATIVE_DISTANCE,
  STEP_FLAGS,
  SWITCHED_OFF,
} from "../../model/constants.ts";
import { add, both, sub } from "../common/lanes.ts";
import { centerOf, dot, scaled } from "../common/math.ts";
import {
  bodyAt,
  colliderAt,
  contactAt,
  get,
  get2,
  getInt,
  getWhole,
  islandOf,
  isNow,
  pairAt,
  planned,
  set,
  set2,
  setInt,
  shared,
} from "../common/memory.ts";
import { areClear } from "../broad-phase/bounds.ts";
import { collidePair, flagsOfBoth } from "./collide-pair.ts";
import { leadA, leadB, lookAhead } from "./look-ahead.ts";
import {
  HULL_A,
  HULL_B,
  HullField,
  inUnits,
  MANIFOLD,
  ManifoldField,
  manifoldNormal,
  POINT_1,
  POINT_2,
  pointCount,
  PointField,
} from "./manifold.ts";

/** Twin: narrow-phase/carry.ts */
function matchPoint(point: i32, contact: i32, former1: i32, former2: i32, taken: i32): i32 {
  const feature = getInt(point, PointField.Feature);
  if (feature === NO_FEATURE) return NO_MATCH;
  if (feature === former1 && taken !== 0) return 0;
  if (feature === former2 && taken !== 1) return 1;
  const nearby = inUnits(SPECULATIVE_DISTANCE);
  for (let former = 0; former < 2; former++) {
    if (former === taken || (former === 0 ? former1 : former2) === NO_FEATURE) continue;
    const offset = sub(get2(point, PointField.X), get2(contact, ContactField.Anchor1X + 2 * former));
    if (dot(offset, offset) < nearby * nearby) return former;
  }
  return NO_MATCH;
}

function storeManifold(pair: i32, contact: i32, keepsBases: bool): void {
  const flags = getInt(pair, PairField.Flags);
  const isNew = getInt(pair, PairField.Color) >= GHOST;
  if (isNew || flags & PINNED) setInt(pair, PairField.Color, OVERFLOW);
  const former1 = isNew ? NO_FEATURE : getInt(pair, PairField.Feature1);
  const former2 = isNew ? NO_FEATURE : getInt(pair, PairField.Feature2);
  const match1 = inline.always(matchPoint(POINT_1, contact, former1, former2, NO_MATCH));
  const match2 = inline.always(matchPoint(POINT_2, contact, former1, former2, match1));
  const scale = planned(Planned.WarmStartScale);
  const impulse1 = match1 === NO_MATCH ? 0 : get(contact, ContactField.NormalImpulse1 + match1);
  const impulse2 = match2 === NO_MATCH ? 0 : get(contact, ContactField.NormalImpulse1 + match2);
  const others = match1 === NO_MATCH && match2 === NO_MATCH ? both(0) : get2(contact, ContactField.TangentImpulse);
  set(contact, ContactField.NormalImpulse1, impulse1 * scale);
  set(contact, ContactField.NormalImpulse2, impulse2 * scale);
  set2(contact, ContactField.TangentImpulse, scaled(others, scale));
  setInt(pair, PairField.Feature1, getInt(POINT_1, PointField.Feature));
  setInt(pair, PairField.Feature2, getInt(POINT_2, PointField.Feature));

  if (keepsBases || flags & REPORTED) {
    set2(contact, ContactField.BaseX, centerOf(bodyAt(getInt(pair, PairField.BodyB))));
    setInt(pair, PairField.Flags, flags | (match1 === NO_MATCH ? 0 : KEPT) | (match2 === NO_MATCH ? 0 : KEPT << 1));
    const removed1 = match1 === 0 || match2 === 0 ? NO_FEATURE : former1;
    setInt(pair, PairField.Removed, removed1 | ((match1 === 1 || match2 === 1 ? NO_FEATURE : former2) << 16));
  }
  if (flags & AHEAD) {
    set2(contact, ContactField.LeadX, sub(leadB, leadA));
    set2(contact, ContactField.BaseX, add(get2(contact, ContactField.BaseX), leadB));
  }
  const last = select(POINT_2, POINT_1, pointCount() === 2);
  set(contact, ContactField.IsCorner, getInt(MANIFOLD, ManifoldField.IsCorner));
  set2(contact, ContactField.NormalX, manifoldNormal());
  set2(contact, ContactField.Anchor1X, get2(POINT_1, PointField.X));
  set2(contact, ContactField.Anchor2X, get2(last, PointField.X));
  set(contact, ContactField.Separation1, get(POINT_1, PointField.Separation));
  set(contact, ContactField.Separation2, get(last, PointField.Separation));
}

function append(array: Shared, counter: Counted, value: i32): void {
  const count = getInt(Header.Counts, counter);
  setInt(shared(array), count, value);
  setInt(Header.Counts, counter, count + 1);
}

/** Whether a hull can be one of several pieces of a surface. */
function maySeam(hull: i32): bool {
  return (getInt(hull, HullField.Flags) & (ON_DYNAMIC_BODY | HAS_SIBLINGS)) !== ON_DYNAMIC_BODY;
}

/** It leaves the pairs of one-way colliders to its twin. */
export function collideAll(first: i32, end: i32, keepsBases: bool): i32 {
  let leftCount = 0;
  let dormantCount = 0;
  setInt(Header.Counts, Counted.Live, 0);
  setInt(Header.Counts, Counted.SeamEntries, 0);
  for (let index = first; index < end; index++) {
    const pair = pairAt(index);
    const former = getInt(pair, PairField.Flags);
    if (former & (SENSES | JOINT_FILTERED)) {
      setInt(pair, PairField.Color, APART);
      setInt(pair, PairField.Flags, former & ~STEP_FLAGS);
      continue;
    }
    const islandA = islandOf(getInt(pair, PairField.BodyA));
    const islandB = islandOf(getInt(pair, PairField.BodyB));
    if (!((former & MOVABLE_A && islandA === AWAKE) || (former & MOVABLE_B && islandB === AWAKE))) {
      setInt(pair, PairField.Flags, (former & ~PINNED) | DORMANT);
      dormantCount += i32(getInt(pair, PairField.Color) < GHOST);
      continue;
    }

    const colliderA = getInt(pair, PairField.ColliderA);
    const colliderB = getInt(pair, PairField.ColliderB);
    if ((former & MOVABLE_BOTH) !== MOVABLE_BOTH) {
      const flags = getWhole(colliderAt(former & MOVABLE_A ? colliderB : colliderA), ColliderField.Flags);
      if (flags & ON_STATIC_BODY)
        set(shared(Shared.NearStaticAt), former & MOVABLE_A ? colliderA : colliderB, planned(Planned.Tick));
    }
    if (getInt(pair, PairField.Color) === APART && areClear(colliderA, colliderB)) {
      setInt(pair, PairField.Flags, former & ~STEP_FLAGS);
      continue;
    }
    collidePair(pair);
    if (flagsOfBoth() & ONE_WAY) {
      setInt(shared(Shared.Found), leftCount++, index);
      continue;
    }
    const isAhead = (isNow(Shared.FastAt, colliderA) || isNow(Shared.FastAt, colliderB)) && lookAhead(pair);
    const isPinned = min(islandA, islandB) < LABEL_LIMIT;
    setInt(pair, PairField.Flags, (former & ~STEP_FLAGS) | (isAhead ? AHEAD : 0) | (isPinned ? PINNED : 0));
    if (pointCount() === 0) {
      setInt(pair, PairField.Color, APART);
      continue;
    }
    storeManifold(pair, contactAt(index), keepsBases);
    append(Shared.Live, Counted.Live, index);
    if (former & SWITCHED_OFF) continue;
    if (maySeam(HULL_B)) append(Shared.SeamEntries, Counted.SeamEntries, 2 * index);
    if (maySeam(HULL_A)) append(Shared.SeamEntries, Counted.SeamEntries, 2 * index + 1);
  }
  setInt(Header.Counts, Counted.DormantContacts, dormantCount);
  return leftCount;
}

/** Twin: sleep/wake.ts. Lists the pairs in which a sleeper may be woken. */
export function findBesideSleepers(first: i32, end: i32, hasEdits: bool): i32 {
  let count = 0;
  for (let index = first; index < end; index++) {
    const islandA = islandOf(getInt(pairAt(index), PairField.BodyA));
    const islandB = islandOf(getInt(pairAt(index), PairField.BodyB));
    if (
      min(islandA, islandB) < LABEL_LIMIT &&
      (hasEdits || max(islandA, islandB) === AWAKE || max(islandA, islandB) === RESTING)
    )
      setInt(shared(Shared.Found), count++, index);
  }
  return count;
}

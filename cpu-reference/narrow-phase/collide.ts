import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import {
  APART,
  AWAKE,
  DORMANT,
  GHOST,
  GONE,
  LEFTOVER,
  MOVABLE_A,
  MOVABLE_B,
  MOVABLE_BOTH,
  NO_FEATURE,
  PINNED,
} from "../constants.ts";
import type { Model } from "../model/model.ts";
import type { StepPlan } from "../step-plan.ts";
import { matchPoint, NO_MATCH } from "./carry.ts";
import type { PairCollider } from "./collide-pair.ts";
import type { Ghosts } from "./ghosts.ts";
import type { Manifold } from "./manifold.ts";

/** Gives each pair with an awake dynamic body its manifold, and carries impulses over from its last one. */
export function collidePairs(
  model: Model,
  list: PairList,
  collider: PairCollider,
  ghosts: Ghosts,
  plan: StepPlan,
): void {
  const { manifold, hullA, hullB } = collider;
  const { islands } = model.activity;
  const { pairs } = list;
  for (let index = 0; index < list.count; index++) {
    const pair = index * PairField.Stride;
    const movable = pairs[pair + PairField.Flags] & MOVABLE_BOTH;
    const islandA = islands[pairs[pair + PairField.BodyA]];
    const islandB = islands[pairs[pair + PairField.BodyB]];
    if (!((movable & MOVABLE_A && islandA === AWAKE) || (movable & MOVABLE_B && islandB === AWAKE))) {
      pairs[pair + PairField.Flags] = movable | DORMANT;
      continue;
    }
    pairs[pair + PairField.Flags] = islandA < GONE || islandB < GONE ? movable | PINNED : movable;

    collider.collide(model, pairs, pair);
    if (manifold.count === 0) {
      pairs[pair + PairField.Color] = APART;
    } else {
      store(manifold, list, index, plan);
      ghosts.note(index, hullA.flags, hullB.flags);
    }
    pairs[pair + PairField.Feature1] = manifold.point1.feature;
    pairs[pair + PairField.Feature2] = manifold.point2.feature;
  }
}

/** Makes each wedged contact again, on the edge that was chosen for it, and with no impulse to start from. */
export function unwedgePairs(
  model: Model,
  list: PairList,
  collider: PairCollider,
  { wedged }: Ghosts,
  plan: StepPlan,
): void {
  const { manifold } = collider;
  const { pairs } = list;
  if (wedged.size === 0) return;
  for (const [index, forced] of wedged) {
    const pair = index * PairField.Stride;
    if (pairs[pair + PairField.Color] === GHOST) continue;
    collider.collide(model, pairs, pair, forced);
    pairs[pair + PairField.Feature1] = pairs[pair + PairField.Feature2] = NO_FEATURE;
    if (manifold.count === 0) pairs[pair + PairField.Color] = GHOST;
    else store(manifold, list, index, plan);
    pairs[pair + PairField.Feature1] = manifold.point1.feature;
    pairs[pair + PairField.Feature2] = manifold.point2.feature;
  }
  wedged.clear();
}

function store(manifold: Manifold, { pairs, contacts }: PairList, index: number, plan: StepPlan): void {
  const { point1, point2 } = manifold;
  const pair = index * PairField.Stride;
  const contact = index * ContactField.Stride;
  const isNew = pairs[pair + PairField.Color] >= GHOST;
  if (isNew || pairs[pair + PairField.Flags] & PINNED) pairs[pair + PairField.Color] = LEFTOVER;

  const former1 = isNew ? NO_FEATURE : pairs[pair + PairField.Feature1];
  const former2 = isNew ? NO_FEATURE : pairs[pair + PairField.Feature2];
  const match1 = matchPoint(manifold, 0, contacts, contact, former1, former2, NO_MATCH);
  const match2 = matchPoint(manifold, 1, contacts, contact, former1, former2, match1);
  const impulse1 = match1 === NO_MATCH ? 0 : contacts[contact + ContactField.NormalImpulse1 + match1];
  const impulse2 = match2 === NO_MATCH ? 0 : contacts[contact + ContactField.NormalImpulse1 + match2];
  const isContinued = match1 !== NO_MATCH || match2 !== NO_MATCH;
  const tangentImpulse = isContinued ? contacts[contact + ContactField.TangentImpulse] : 0;
  contacts[contact + ContactField.NormalImpulse1] = impulse1 * plan.warmStartScale;
  contacts[contact + ContactField.NormalImpulse2] = impulse2 * plan.warmStartScale;
  contacts[contact + ContactField.TangentImpulse] = tangentImpulse * plan.warmStartScale;

  // A lone point is stored twice, so that a mean over both is right.
  const last = manifold.count === 2 ? point2 : point1;
  contacts[contact + ContactField.IsCorner] = manifold.isCorner ? 1 : 0;
  contacts[contact + ContactField.NormalX] = manifold.normalX;
  contacts[contact + ContactField.NormalY] = manifold.normalY;
  contacts[contact + ContactField.Anchor1X] = point1.x;
  contacts[contact + ContactField.Anchor1Y] = point1.y;
  contacts[contact + ContactField.Separation1] = point1.separation;
  contacts[contact + ContactField.Anchor2X] = last.x;
  contacts[contact + ContactField.Anchor2Y] = last.y;
  contacts[contact + ContactField.Separation2] = last.separation;
}

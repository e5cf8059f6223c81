import { isAwake, islandOfOne } from "../../model/activity.ts";
import { BitSet } from "../../model/bit-set.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  APART,
  AWAKE,
  FROZEN,
  GONE,
  INERT,
  JOINT_FILTERED,
  LABEL_LIMIT,
  RESTING,
  SENSES,
  SLOP,
} from "../../model/constants.ts";
import { thaw } from "../../model/edit-bodies.ts";
import { bodyCountOf, bodyOf, isInForce } from "../../model/joint-bodies.ts";
import { JointField } from "../../model/joint-columns.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { PairField, type PairList } from "../broad-phase/pair-list.ts";
import type { NarrowPhase } from "../narrow-phase/collide.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import type { Wasm } from "../wasm/wasm.ts";

/** Whether one of a pair's colliders was renewed, a static body of it moved or a kernel took one out, since the last step. */
function isDisturbed(model: Model, pairs: Int32Array, pair: number): boolean {
  const { islands, wakeFlags } = model.activity;
  for (let side = 0; side < 2; side++) {
    const collider = pairs[pair + PairField.ColliderA + side] * ColliderField.Stride;
    const body = pairs[pair + PairField.BodyA + side];
    if (model.colliders.rows[collider + ColliderField.RenewedAt] === model.tick) return true;
    const isOut = islands[body] === INERT || islands[body] === GONE;
    if (isOut && wakeFlags[islandOfOne(body)] === model.tick) return true;
  }
  return false;
}

function setWakeFlags(model: Model, pairs: Int32Array, pair: number): void {
  for (let side = 0; side < 2; side++) {
    const island = model.activity.islands[pairs[pair + PairField.BodyA + side]];
    if (island < LABEL_LIMIT) model.activity.setWakeFlag(island, model.tick);
  }
}

/** Before the pairs are renewed: wakes the sleepers that touched something now edited or destroyed. */
export function wakeByFormerContacts(model: Model, { pairs, first, count }: PairList): void {
  for (let pair = first * PairField.Stride; pair < count * PairField.Stride; pair += PairField.Stride) {
    if (pairs[pair + PairField.Color] !== APART && isDisturbed(model, pairs, pair)) setWakeFlags(model, pairs, pair);
  }
}

/** Wakes the sleepers that an awake body touches or is about to, and those that an edit has put inside something. */
export function wakeByContacts(
  model: Model,
  list: PairList,
  { collider, lookAhead }: NarrowPhase,
  hooks: Hooks,
  wasm: Wasm,
): void {
  const loops = wasm.bind(list.count);
  const count = loops ? loops.findBesideSleepers(list.first, list.count, model.hasEdits) : list.count - list.first;
  const { pairs } = list;
  const { islands } = model.activity;
  const { manifold } = collider;
  for (let i = 0; i < count; i++) {
    const pair = (loops ? wasm.found[i] : list.first + i) * PairField.Stride;
    const islandA = islands[pairs[pair + PairField.BodyA]];
    const islandB = islands[pairs[pair + PairField.BodyB]];
    if ((islandA >= LABEL_LIMIT && islandB >= LABEL_LIMIT) || pairs[pair + PairField.Flags] & (SENSES | JOINT_FILTERED))
      continue;
    const isStruck = isAwake(islandA) || isAwake(islandB);
    if (!isStruck && !(model.hasEdits && isDisturbed(model, pairs, pair))) continue;
    collider.collide(model, pairs, pair);
    if (isStruck) lookAhead.collide(pairs, pair);
    if (manifold.count === 0 || !hooks.admitsPair(pairs, pair)) continue;
    if (isStruck || manifold.deepest < -SLOP * manifold.unit) setWakeFlags(model, pairs, pair);
  }
}

/** Wakes the sleepers that are joined to an awake body, or to a static one that was moved. */
export function wakeByJoints(model: Model): void {
  const { tick } = model;
  const { islands, wakeFlags } = model.activity;
  const joints = model.joints.rows;
  for (let joint = 0; joint < model.joints.slotCount * JointField.Stride; joint += JointField.Stride) {
    const count = bodyCountOf(joints, joint);
    let isPulled = false;
    let hasSleeper = false;
    for (let i = 0; i < count; i++) {
      const body = bodyOf(joints, joint, i);
      hasSleeper ||= islands[body] < LABEL_LIMIT;
      isPulled ||= islands[body] === AWAKE || (islands[body] === INERT && wakeFlags[islandOfOne(body)] === tick);
    }
    if (!isPulled || !hasSleeper || !isInForce(model, joint)) continue;
    for (let i = 0; i < count; i++)
      if (islands[bodyOf(joints, joint, i)] < LABEL_LIMIT)
        model.activity.setWakeFlag(islands[bodyOf(joints, joint, i)], tick);
  }
}

const NONE = new BitSet();

/** Wakes the islands whose wake flags are set. What was FROZEN as it fell asleep goes on resting. */
export function wakeIslands(model: Model, plan: StepPlan): void {
  const { activity, tick } = model;
  const { islands, wakeFlags, sleepers } = activity;
  const { slots, count } = plan.thawsAll ? activity.movable.list() : NONE;
  for (let i = 0; i < count; i++) {
    thaw(model, slots[i]);
    if (plan.wakesAll && islands[slots[i]] < LABEL_LIMIT) wakeSleeper(model, slots[i]);
  }
  const flagged = activity.flagged.take();
  for (let i = 0; i < flagged.count; i++) {
    const label = flagged.slots[i];
    for (let slot; wakeFlags[label] === tick && (slot = sleepers.firstOf(label)) >= 0;) wakeSleeper(model, slot);
  }
}

function wakeSleeper({ activity, bodies: { rows }, tick }: Model, slot: number): void {
  const body = slot * BodyField.Stride;
  const rests = rows[body + BodyField.Warmth] === FROZEN;
  activity.set(slot, rests ? RESTING : AWAKE);
  if (rests) activity.noteChange(slot, tick + 1);
  else rows[body + BodyField.StillTime] = 0;
}

import { islandOfOne } from "../../model/activity.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { APART, AWAKE, GONE, INERT, JOINT_FILTERED, SENSES, SLOP } from "../../model/constants.ts";
import { bodyCountOf, bodyOf, isInForce } from "../../model/joint-bodies.ts";
import { JointField } from "../../model/joint-columns.ts";
import type { Model } from "../../model/model.ts";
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
    if (island < GONE) model.activity.setWakeFlag(island, model.tick);
  }
}

/** Before the pairs are renewed: wakes the sleepers that touched something now edited or destroyed. */
export function wakeByFormerContacts(model: Model, { pairs, count }: PairList): void {
  for (let pair = 0; pair < count * PairField.Stride; pair += PairField.Stride) {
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
  const count = loops ? loops.findBesideSleepers(list.count, model.hasEdits) : list.count;
  const { pairs } = list;
  const { islands } = model.activity;
  const { manifold } = collider;
  for (let i = 0; i < count; i++) {
    const pair = (loops ? wasm.found[i] : i) * PairField.Stride;
    const islandA = islands[pairs[pair + PairField.BodyA]];
    const islandB = islands[pairs[pair + PairField.BodyB]];
    if ((islandA >= GONE && islandB >= GONE) || pairs[pair + PairField.Flags] & (SENSES | JOINT_FILTERED)) continue;
    const isStruck = islandA === AWAKE || islandB === AWAKE;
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
      hasSleeper ||= islands[body] < GONE;
      isPulled ||= islands[body] === AWAKE || (islands[body] === INERT && wakeFlags[islandOfOne(body)] === tick);
    }
    if (!isPulled || !hasSleeper || !isInForce(model, joint)) continue;
    for (let i = 0; i < count; i++)
      if (islands[bodyOf(joints, joint, i)] < GONE) model.activity.setWakeFlag(islands[bodyOf(joints, joint, i)], tick);
  }
}

/** Wakes the islands whose wake flags are set, and lists the awake bodies and their colliders. */
export function wakeIslands(model: Model): void {
  const { activity, tick, wakesAll } = model;
  const { islands, wakeFlags, simulated } = activity;
  if (activity.sleepingCount > 0 && (wakesAll || activity.flaggedAt >= tick)) {
    const { slots, count } = simulated.list();
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      if (islands[slot] >= GONE || !(wakesAll || wakeFlags[islands[slot]] === tick)) continue;
      activity.set(slot, AWAKE);
      model.bodies.rows[slot * BodyField.Stride + BodyField.StillTime] = 0;
    }
  }
  model.colliderLists.gather(activity.awake.list(), activity.moving);
  activity.moving.take();
}

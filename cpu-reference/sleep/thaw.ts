import { islandOfOne } from "../../model/activity.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  AWAKE,
  DEEP_SIZES,
  FAR_SIZES,
  FROZEN,
  INERT,
  KINEMATIC,
  NEAR_SIZES,
  OVERLOADED,
  RESTING,
  SENSOR,
  STRIKE_SPEED,
} from "../../model/constants.ts";
import { thaw } from "../../model/edit-bodies.ts";
import type { Model } from "../../model/model.ts";
import { bucketOf, mayMeetBucket } from "../../model/spaces.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { BoxField } from "../broad-phase/bounds.ts";
import type { BroadPhase } from "../broad-phase/broad-phase.ts";
import { isLeaf, NO_NODE } from "../broad-phase/tree.ts";
import { extent, stop } from "./settle.ts";

/** Thaws what is FROZEN near a collider that moves or was edited. */
export function thawNearMovers(model: Model, broadPhase: BroadPhase, plan: StepPlan): void {
  const { bounds, tree } = broadPhase;
  const { slots, count } = bounds.due;
  const colliders = model.colliders.rows;
  for (let i = 0; i < count; i++) {
    const collider = slots[i] * ColliderField.Stride;
    const body = (colliders[collider + ColliderField.Body] | 0) * BodyField.Stride;
    if (model.bodies.rows[body + BodyField.Warmth] === FROZEN)
      tree.setFrozenSize(slots[i], colliders[collider + ColliderField.Size]);
  }
  let hasFrozen = false;
  for (let part = tree.root; part !== NO_NODE; part = tree.escape[part]) hasFrozen ||= tree.frozenSizes[part] > 0;
  for (let i = 0; i < count && hasFrozen; i++) {
    const sizes = haloOf(model, slots[i] * ColliderField.Stride);
    if (sizes > 0) thawAround(model, broadPhase, slots[i], sizes, plan);
  }
}

/** How far a collider thaws others, in multiples of their sizes. */
function haloOf({ colliders, bodies: { rows }, activity, tick, unit }: Model, collider: number): number {
  const slot = colliders.rows[collider + ColliderField.Body] | 0;
  const body = slot * BodyField.Stride;
  const island = activity.islands[slot];
  if (colliders.rows[collider + ColliderField.Flags] & SENSOR) return 0;
  if (island === AWAKE) {
    const speed = extent(rows, body, BodyField.VelocityX);
    if (speed * speed > STRIKE_SPEED * STRIKE_SPEED * unit * colliders.rows[collider + ColliderField.Unit])
      return FAR_SIZES;
    const limit = rows[body + BodyField.Type] === KINEMATIC ? 0 : rows[body + BodyField.SleepThreshold];
    if (speed > limit || rows[body + BodyField.StillTime] === 0) return NEAR_SIZES;
  }
  if (island === RESTING && rows[body + BodyField.Warmth] === OVERLOADED) return DEEP_SIZES;
  const hasJumped = island === INERT && activity.wakeFlags[islandOfOne(slot)] === tick;
  return hasJumped || colliders.rows[collider + ColliderField.EditedAt] === tick ? NEAR_SIZES : 0;
}

function thawAround(model: Model, { bounds, tree }: BroadPhase, mover: number, sizes: number, plan: StepPlan): void {
  const sizesX = sizes === DEEP_SIZES ? plan.deepSizesX : sizes;
  const sizesY = sizes === DEEP_SIZES ? plan.deepSizesY : sizes;
  const { boxes, child, escape, frozenSizes, spaceCodes } = tree;
  const colliders = model.colliders.rows;
  const box = mover * BoxField.Stride;
  const minX = bounds.boxes[box + BoxField.MinX];
  const minY = bounds.boxes[box + BoxField.MinY];
  const maxX = bounds.boxes[box + BoxField.MaxX];
  const maxY = bounds.boxes[box + BoxField.MaxY];
  const space = colliders[mover * ColliderField.Stride + ColliderField.Space];
  const bucket = bucketOf(space);
  for (let node = tree.root; node !== NO_NODE;) {
    const size = frozenSizes[node];
    const at = node * BoxField.Stride;
    const isMet =
      size > 0 &&
      boxes[at + BoxField.MinX] - sizesX * size <= maxX &&
      boxes[at + BoxField.MaxX] + sizesX * size >= minX &&
      boxes[at + BoxField.MinY] - sizesY * size <= maxY &&
      boxes[at + BoxField.MaxY] + sizesY * size >= minY &&
      mayMeetBucket(spaceCodes[node], bucket);
    if (isMet && isLeaf(node)) {
      const other = child[node] * ColliderField.Stride;
      if (space * colliders[other + ColliderField.Space] === 0 || space === colliders[other + ColliderField.Space]) {
        const body = colliders[other + ColliderField.Body] | 0;
        if (model.bodies.rows[body * BodyField.Stride + BodyField.Warmth] === FROZEN) thaw(model, body);
        tree.setFrozenSize(child[node], 0);
      }
    }
    node = isMet && !isLeaf(node) ? child[node] : escape[node];
  }
}

/** Has the bodies that the last step froze rest, and those that it overloaded thaw. Lists the simulated bodies and their colliders. */
export function listSimulated(model: Model): void {
  const { activity } = model;
  const { rows } = model.bodies;
  const { slots, count } = activity.changed;
  for (let i = 0; i < count; i++) {
    const body = slots[i] * BodyField.Stride;
    if (rows[body + BodyField.Warmth] !== FROZEN) {
      if (activity.islands[slots[i]] === RESTING) activity.set(slots[i], AWAKE);
    } else if (activity.islands[slots[i]] === AWAKE) {
      activity.set(slots[i], RESTING);
      stop(rows, body);
    }
  }
  if (activity.listedAt === activity.revision && !model.hasEdits) return;
  activity.listedAt = activity.revision;
  model.colliderLists.gather(activity.simulated.list(), activity.moving);
  activity.moving.take();
}

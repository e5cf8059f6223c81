import { isWoundOut } from "virtual:equations";
import { isAwake, islandOfRoot } from "../../model/activity.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  APART,
  AWAKE,
  BARRED,
  BESIDE_RESTING,
  DEEP_PRESS,
  DORMANT,
  DYNAMIC,
  FROZEN,
  GATHERED,
  GHOST,
  GROUNDED,
  HAS_MOTOR,
  INERT,
  LEAST_RESTING,
  LOADED,
  ONE_CALM,
  ON_GROUND,
  ON_RESTING,
  REPORTED,
  RESTED,
  RESTING,
  RESTLESS,
  RINGING,
  SOLVED,
  STALL_SHARE,
  STIRRING,
  TIME_TO_REST,
  TIME_TO_RING,
  TIME_TO_SLEEP,
} from "../../model/constants.ts";
import { bodyCountOf, bodyOf, isInForce } from "../../model/joint-bodies.ts";
import { JointField } from "../../model/joint-columns.ts";
import { mixFriction } from "../../model/material.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import { extent, stop } from "./settle.ts";

/**
 * Puts to sleep each island whose bodies are all drowsy: still for long enough. An island is a set
 * of dynamic and kinematic bodies joined by contacts or joints. Contacts between two bodies that have just
 * moved are passed over, since one restless member is enough to keep an island awake.
 *
 * In a large island that static ground bears, it freezes the bodies that may rest, whether the island sleeps or not.
 */
export class Islands {
  /** A union-find forest over the bodies that are searched. */
  private parents = new Int32Array(0);
  /** RESTLESS and the rest. A root gathers those of its island. */
  private marks = new Int32Array(0);
  private isWhole = false;

  constructor(private readonly model: Model) {}

  update(list: PairList, plan: StepPlan): void {
    const { model } = this;
    const { activity } = model;
    const { simulated, resting } = activity;
    const parents = (this.parents = withRoom(this.parents, model.bodies.slotCount));
    const marks = (this.marks = withRoom(this.marks, model.bodies.slotCount));
    let drowsyCount = 0;
    for (let i = 0; i < simulated.count; i++) drowsyCount += Number(isStill(model, simulated.slots[i], TIME_TO_SLEEP));
    const isWhole = (this.isWhole = resting.size > 0 && (plan.checksWhole || drowsyCount === simulated.count));
    const total = simulated.count + (isWhole ? resting.list().count : 0);
    const slotAt = (i: number): number =>
      i < simulated.count ? simulated.slots[i] : resting.slots[i - simulated.count];
    for (let i = 0; i < total; i++) {
      const slot = slotAt(i);
      parents[slot] = slot;
      marks[slot] =
        (isStill(model, slot, TIME_TO_SLEEP)
          ? 0
          : isStill(model, slot, TIME_TO_REST)
            ? RESTLESS
            : RESTLESS | STIRRING) | (model.jointGraph.counts[slot] > 0 ? BARRED : 0);
    }
    for (let i = 0; i < list.liveCount; i++) this.joinPair(list, list.live[i], plan);
    for (let index = 0; isWhole && index < list.count; index++) {
      const pair = index * PairField.Stride;
      const [a, b] = [list.pairs[pair + PairField.BodyA], list.pairs[pair + PairField.BodyB]];
      const isDormant = list.pairs[pair + PairField.Flags] & DORMANT && list.pairs[pair + PairField.Color] !== APART;
      if (isDormant && isAwake(activity.islands[a]) && isAwake(activity.islands[b])) this.join(a, b);
    }
    this.joinJoints(model);
    for (let i = 0; i < total; i++) {
      const slot = slotAt(i);
      const root = this.rootOf(slot);
      const own = marks[slot];
      marks[root] |= (own & GATHERED) | (own & (ON_GROUND | ON_RESTING) && !(own & BARRED) ? GROUNDED : 0);
      if (marks[root] < LEAST_RESTING * ONE_CALM && isStill(model, slot, TIME_TO_REST))
        marks[root] += own & ON_RESTING ? LEAST_RESTING * ONE_CALM : ONE_CALM;
    }
    for (let i = 0; i < total; i++) this.finish(slotAt(i), plan);
  }

  private finish(slot: number, { tick }: StepPlan): void {
    const { model, marks } = this;
    const { activity } = model;
    const { rows } = model.bodies;
    const body = slot * BodyField.Stride;
    const root = this.rootOf(slot);
    const sleeps = !(marks[root] & RESTLESS);
    const isBorne = marks[root] & GROUNDED && marks[root] >= LEAST_RESTING * ONE_CALM;
    const mayRest = (marks[slot] & (LOADED | BARRED)) === LOADED && rows[body + BodyField.Type] === DYNAMIC;
    const isCool = rows[body + BodyField.Warmth] === 0 && extent(rows, body, BodyField.ForceX) === 0;
    // The last body to stop is not frozen before it is drowsy, so its island sleeps no sooner.
    const wait = marks[root] & STIRRING ? TIME_TO_REST : TIME_TO_SLEEP;
    const isRinging = (marks[root] & (RINGING | BESIDE_RESTING)) === RINGING;
    const freezes = isBorne && mayRest && isCool && isStill(model, slot, isRinging ? TIME_TO_RING : wait);
    if (freezes) rows[body + BodyField.Warmth] = FROZEN;
    if (freezes || sleeps) activity.noteChange(slot, tick + 1);
    if (!sleeps) return;
    activity.set(slot, islandOfRoot(root));
    stop(rows, body);
  }

  private joinPair({ pairs, contacts }: PairList, index: number, plan: StepPlan): void {
    const { model, marks } = this;
    const { islands } = model.activity;
    const { rows } = model.bodies;
    const pair = index * PairField.Stride;
    const a = pairs[pair + PairField.BodyA];
    const b = pairs[pair + PairField.BodyB];
    if (!isStill(model, a, TIME_TO_REST) && !isStill(model, b, TIME_TO_REST)) return;
    const impulses = index * ContactField.Stride + ContactField.NormalImpulse1;
    const load = pairs[pair + PairField.Color] < GHOST ? contacts[impulses] + contacts[impulses + 1] : 0;
    const isLoaded = load > 0;
    const categories =
      rows[a * BodyField.Stride + BodyField.Categories] | rows[b * BodyField.Stride + BodyField.Categories];
    const isWatched =
      plan.isHooked ||
      categories & plan.contactMask ||
      (pairs[pair + PairField.Flags] & REPORTED && plan.reports & SOLVED);
    let own = (isLoaded ? LOADED : 0) | (isWatched ? BARRED : 0);
    if (islands[a] !== INERT && islands[b] !== INERT) {
      this.join(a, b);
      const isEdge = pairs[pair + PairField.Flags] & RESTED;
      if (isEdge && isLoaded) own |= ON_RESTING | BESIDE_RESTING;
      const response =
        rows[a * BodyField.Stride + BodyField.InverseMass] + rows[b * BodyField.Stride + BodyField.InverseMass];
      const isDeep = load * response * plan.softness.compliance > DEEP_PRESS * model.unit;
      if (isDeep && !(isStill(model, a, TIME_TO_SLEEP) && isStill(model, b, TIME_TO_SLEEP))) own |= RINGING;
      if (isEdge && contacts[index * ContactField.Stride + ContactField.Strain] !== 0) own |= BARRED | RESTLESS;
    } else if (isLoaded) {
      const colliderA = pairs[pair + PairField.ColliderA] * ColliderField.Stride;
      const colliderB = pairs[pair + PairField.ColliderB] * ColliderField.Stride;
      if (mixFriction(model.colliders.rows, colliderA, colliderB, false) > 0) own |= ON_GROUND;
    }
    marks[a] |= own;
    marks[b] |= own;
  }

  /** A motor that runs keeps its island awake, however slowly it turns. One that has stalled does not. */
  private joinJoints(model: Model): void {
    const joints = model.joints.rows;
    for (let joint = 0; joint < model.joints.slotCount * JointField.Stride; joint += JointField.Stride) {
      if (!isInForce(model, joint)) continue;
      let first = -1;
      for (let i = bodyCountOf(joints, joint) - 1; i >= 0; i--) {
        const body = bodyOf(joints, joint, i);
        if (model.activity.islands[body] === INERT) continue;
        if (first < 0) first = body;
        else this.join(body, first);
      }
      if (first >= 0 && isRunning(joints, joint)) this.marks[first] |= RESTLESS;
    }
  }

  /** The lowest slot is the root, whatever the order. What leans on a body that is not searched is restless. */
  private join(a: number, b: number): void {
    const { islands } = this.model.activity;
    const isSearched = this.isWhole
      ? isAwake(islands[a]) && isAwake(islands[b])
      : islands[a] === AWAKE && islands[b] === AWAKE;
    if (!isSearched) {
      this.marks[a] |= RESTLESS;
      this.marks[b] |= RESTLESS;
      return;
    }
    const rootA = this.rootOf(a);
    const rootB = this.rootOf(b);
    this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }

  /** Halves the path as it goes. */
  private rootOf(body: number): number {
    const { parents } = this;
    let node = body;
    while (parents[node] !== node) node = parents[node] = parents[parents[node]];
    return node;
  }
}

function isRunning(joints: Float64Array, joint: number): boolean {
  const flags = joints[joint + JointField.Flags];
  const speed = joints[joint + JointField.Speed];
  const strength = Math.max(joints[joint + JointField.MaxForce], joints[joint + JointField.MaxTorque]);
  if (!(flags & HAS_MOTOR) || speed === 0 || Math.abs(joints[joint + JointField.MotorLoad]) >= STALL_SHARE * strength)
    return false;
  return !isWoundOut(
    joints[joint + JointField.PaidOut],
    speed,
    joints[joint + JointField.Lower],
    joints[joint + JointField.Upper],
    flags,
  );
}

/** Whether an awake body has been still for so long, s. One that rests has, unless a load is on its way through. */
function isStill({ activity: { islands }, bodies: { rows } }: Model, slot: number, time: number): boolean {
  const body = slot * BodyField.Stride;
  if (islands[slot] === RESTING) return rows[body + BodyField.Warmth] === FROZEN;
  return islands[slot] === AWAKE && rows[body + BodyField.StillTime] >= time;
}

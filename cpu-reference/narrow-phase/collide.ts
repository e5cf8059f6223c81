import { BodyField } from "../../model/body-columns.ts";
import { writeCenter } from "../../model/center.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  AHEAD,
  APART,
  AWAKE,
  DORMANT,
  GHOST,
  JOINT_FILTERED,
  KEPT,
  KEPT_BOTH,
  LABEL_LIMIT,
  MOVABLE_A,
  MOVABLE_B,
  NO_FEATURE,
  ON_STATIC_BODY,
  ONE_WAY,
  OVERFLOW,
  PINNED,
  REPORTED,
  SENSES,
  STEP_FLAGS,
  SWITCHED_OFF,
} from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { Bounds } from "../broad-phase/bounds.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import { Counted } from "../wasm/header.ts";
import type { Wasm } from "../wasm/wasm.ts";
import { matchPoint, NO_MATCH } from "./carry.ts";
import { PairCollider } from "./collide-pair.ts";
import { Ghosts } from "./ghosts.ts";
import type { Hooks } from "./hooks.ts";
import { LookAhead } from "./look-ahead.ts";
import { OneWays } from "./one-way.ts";

/** Gives each pair with an awake dynamic body its manifold, and carries impulses over from its last one. */
export class NarrowPhase {
  readonly collider = new PairCollider();
  readonly lookAhead: LookAhead;
  readonly oneWays = new OneWays();
  /** For each collider, the last tick at which it was awake and had a pair with a static one. */
  nearStaticAt = new Float64Array(0);
  readonly ghosts = new Ghosts();

  constructor(
    private readonly model: Model,
    private readonly list: PairList,
    private readonly bounds: Bounds,
    private readonly hooks: Hooks,
    private readonly wasm: Wasm,
  ) {
    this.lookAhead = new LookAhead(model, bounds.courses, this.collider);
  }

  update(plan: StepPlan): void {
    const { model, list, ghosts, hooks, wasm } = this;
    this.oneWays.reserve(model.bodies.slotCount);
    if (plan.hasOneWays) this.oneWays.recall(model, list);
    list.live = withRoom(list.live, list.count);
    this.nearStaticAt = withRoom(this.nearStaticAt, model.colliders.slotCount);
    ghosts.entries = withRoom(ghosts.entries, 2 * list.count);
    const loops = wasm.bind(list.count);
    if (loops && !hooks.filter) {
      const leftCount = loops.collideAll(list.first, list.count, this.keepsBases(plan));
      list.liveCount = wasm.counts[Counted.Live];
      list.dormantContactCount = wasm.counts[Counted.DormantContacts];
      ghosts.entryCount = wasm.counts[Counted.SeamEntries];
      for (let i = 0; i < leftCount; i++) this.collide(wasm.found[i], plan);
    } else {
      list.liveCount = list.dormantContactCount = 0;
      for (let index = list.first; index < list.count; index++) this.collide(index, plan);
    }
    ghosts.mark(model, list);
    if (ghosts.wedged.size > 0) this.unwedge(plan);
  }

  private keepsBases(plan: StepPlan): boolean {
    return this.hooks.preSolve !== undefined || plan.contactMask !== 0;
  }

  private collide(index: number, plan: StepPlan): void {
    const { model, list, collider } = this;
    const { manifold, hullA, hullB } = collider;
    const { islands } = model.activity;
    const { pairs } = list;
    const pair = index * PairField.Stride;
    const former = pairs[pair + PairField.Flags];
    if (former & (SENSES | JOINT_FILTERED)) {
      pairs[pair + PairField.Color] = APART;
      pairs[pair + PairField.Flags] = former & ~STEP_FLAGS;
      return;
    }
    const islandA = islands[pairs[pair + PairField.BodyA]];
    const islandB = islands[pairs[pair + PairField.BodyB]];
    if (!((former & MOVABLE_A && islandA === AWAKE) || (former & MOVABLE_B && islandB === AWAKE))) {
      pairs[pair + PairField.Flags] = (former & ~PINNED) | DORMANT;
      if (pairs[pair + PairField.Color] < GHOST) list.dormantContactCount++;
      return;
    }

    const colliderA = pairs[pair + PairField.ColliderA];
    const colliderB = pairs[pair + PairField.ColliderB];
    if (
      model.colliders.rows[(former & MOVABLE_A ? colliderB : colliderA) * ColliderField.Stride + ColliderField.Flags] &
      ON_STATIC_BODY
    )
      this.nearStaticAt[former & MOVABLE_A ? colliderA : colliderB] = model.tick;
    if (pairs[pair + PairField.Color] === APART && this.bounds.areClear(colliderA, colliderB)) {
      pairs[pair + PairField.Flags] = former & ~STEP_FLAGS;
      return;
    }
    collider.collide(model, pairs, pair);
    const isAhead = this.lookAhead.collide(pairs, pair);
    if (manifold.count > 0 && !this.hooks.admitsPair(pairs, pair)) manifold.clear();
    const isOneWay = manifold.count > 0 && ((hullA.flags | hullB.flags) & ONE_WAY) !== 0;
    const passage = isOneWay ? this.oneWays.passageOf(model, pairs, pair, manifold) : 0;
    pairs[pair + PairField.Flags] =
      (former & ~STEP_FLAGS) |
      passage |
      (isAhead ? AHEAD : 0) |
      (islandA < LABEL_LIMIT || islandB < LABEL_LIMIT ? PINNED : 0);
    if (manifold.count === 0 || passage !== 0) {
      pairs[pair + PairField.Color] = APART;
    } else {
      this.store(index, plan);
      list.live[list.liveCount++] = index;
      // A piece whose contact was switched off is no part of a surface. The seams behind it would be ghosts, which no
      // kernel is asked about, and at which a sweep stops.
      if (!(former & SWITCHED_OFF)) this.ghosts.note(index, hullA.flags, hullB.flags);
    }
  }

  /** Makes each wedged contact again, on the edge that was chosen for it, and with no impulse to start from. */
  private unwedge(plan: StepPlan): void {
    const { wedged } = this.ghosts;
    const { pairs } = this.list;
    const { lookAhead } = this;
    lookAhead.leadAX = lookAhead.leadAY = lookAhead.leadBX = lookAhead.leadBY = 0;
    for (const [index, forced] of wedged) {
      const pair = index * PairField.Stride;
      if (pairs[pair + PairField.Color] === GHOST) continue;
      this.collider.collide(this.model, pairs, pair, forced);
      pairs[pair + PairField.Feature1] = pairs[pair + PairField.Feature2] = NO_FEATURE;
      pairs[pair + PairField.Flags] &= ~KEPT_BOTH;
      if (this.collider.manifold.count === 0) pairs[pair + PairField.Color] = GHOST;
      else this.store(index, plan);
    }
    wedged.clear();
  }

  private store(index: number, plan: StepPlan): void {
    const { manifold } = this.collider;
    const { pairs, contacts } = this.list;
    const { point1, point2 } = manifold;
    const pair = index * PairField.Stride;
    const contact = index * ContactField.Stride;
    const isNew = pairs[pair + PairField.Color] >= GHOST;
    if (isNew || pairs[pair + PairField.Flags] & PINNED) pairs[pair + PairField.Color] = OVERFLOW;

    const former1 = isNew ? NO_FEATURE : pairs[pair + PairField.Feature1];
    const former2 = isNew ? NO_FEATURE : pairs[pair + PairField.Feature2];
    const match1 = matchPoint(manifold, 0, contacts, contact, former1, former2, NO_MATCH);
    const match2 = matchPoint(manifold, 1, contacts, contact, former1, former2, match1);
    const impulse1 = match1 === NO_MATCH ? 0 : contacts[contact + ContactField.NormalImpulse1 + match1];
    const impulse2 = match2 === NO_MATCH ? 0 : contacts[contact + ContactField.NormalImpulse1 + match2];
    const isContinued = match1 !== NO_MATCH || match2 !== NO_MATCH;
    const tangentImpulse = isContinued ? contacts[contact + ContactField.TangentImpulse] : 0;
    const rollingImpulse = isContinued ? contacts[contact + ContactField.RollingImpulse] : 0;
    contacts[contact + ContactField.NormalImpulse1] = impulse1 * plan.warmStartScale;
    contacts[contact + ContactField.NormalImpulse2] = impulse2 * plan.warmStartScale;
    contacts[contact + ContactField.TangentImpulse] = tangentImpulse * plan.warmStartScale;
    contacts[contact + ContactField.RollingImpulse] = rollingImpulse * plan.warmStartScale;
    pairs[pair + PairField.Feature1] = point1.feature;
    pairs[pair + PairField.Feature2] = point2.feature;

    if (pairs[pair + PairField.Flags] & REPORTED || this.keepsBases(plan)) {
      const bodyB = pairs[pair + PairField.BodyB] * BodyField.Stride;
      writeCenter(this.model.bodies.rows, bodyB, contacts, contact + ContactField.BaseX);
      pairs[pair + PairField.Flags] |= (match1 === NO_MATCH ? 0 : KEPT) | (match2 === NO_MATCH ? 0 : KEPT << 1);
      pairs[pair + PairField.Removed] =
        (match1 === 0 || match2 === 0 ? NO_FEATURE : former1) |
        ((match1 === 1 || match2 === 1 ? NO_FEATURE : former2) << 16);
    }

    if (pairs[pair + PairField.Flags] & AHEAD) {
      const { lookAhead } = this;
      contacts[contact + ContactField.LeadX] = lookAhead.leadBX - lookAhead.leadAX;
      contacts[contact + ContactField.LeadY] = lookAhead.leadBY - lookAhead.leadAY;
      contacts[contact + ContactField.BaseX] += lookAhead.leadBX;
      contacts[contact + ContactField.BaseY] += lookAhead.leadBY;
    }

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
}

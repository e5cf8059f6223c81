import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  BULLET,
  DISABLED,
  BULLET_ROUNDS,
  HAS_SIBLINGS,
  ON_DYNAMIC_BODY,
  ON_KINEMATIC_BODY,
  SENSOR,
} from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { BroadPhase } from "../broad-phase/broad-phase.ts";
import type { Forces } from "../forces/forces.ts";
import type { NarrowPhase } from "../narrow-phase/collide.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import { MotionField, type SolverState } from "../solver/state.ts";
import { NO_CARRIER, Stops } from "./clamp-to-impact.ts";
import { GoOn } from "./go-on.ts";
import { isFast } from "./impact.ts";
import { Obstacles } from "./obstacles.ts";
import type { SweptTree } from "./swept-tree.ts";

/** Continuous collision. Between the solver and the move, it cuts short a move that would go through something. */
export class Continuous {
  private readonly obstacles: Obstacles;
  private readonly stops = new Stops();
  private readonly goOn: GoOn;

  constructor(
    private readonly model: Model,
    private readonly broadPhase: BroadPhase,
    private readonly state: SolverState,
    private readonly hooks: Hooks,
    private readonly narrowPhase: NarrowPhase,
  ) {
    this.obstacles = new Obstacles(model, broadPhase.tree, state, hooks, narrowPhase.oneWays);
    this.goOn = new GoOn(model, state, this.obstacles);
  }

  update(sweptTree: SweptTree, forces: Forces, plan: StepPlan): void {
    const { model, state, stops } = this;
    stops.reserve(model.bodies.slotCount);
    if (plan.stopsAtKinematics) {
      sweptTree.stretch(state, 1, stops.reach, ON_KINEMATIC_BODY);
      this.stopEach(ON_DYNAMIC_BODY, ON_KINEMATIC_BODY);
      stops.clampToImpact(model, state, forces, plan);
    }
    if (plan.stopsAtStatics) this.stopEach(ON_DYNAMIC_BODY);
    stops.clampToImpact(model, state, forces, plan, !this.hooks.preSolve);

    if (plan.stopsBullets) {
      sweptTree.stretch(state, 1, stops.reach, ON_DYNAMIC_BODY);
      for (let round = 0; round < BULLET_ROUNDS; round++) {
        this.stopEach(BULLET, ON_DYNAMIC_BODY | ON_KINEMATIC_BODY);
        if (!stops.clampToImpact(model, state, forces, plan)) break;
      }
      // A bullet that was stopped, or rode on what it struck, has a new path.
      if (plan.stopsAtKinematics) this.stopEach(BULLET, ON_KINEMATIC_BODY);
      stops.clampToImpact(model, state, forces, plan);
      if (plan.stopsAtStatics) this.stopEach(BULLET);
      stops.clampToImpact(model, state, forces, plan);
    }

    for (let i = 0; i < stops.goingCount; i++) this.goOn.run(stops.going[i], stops, plan);
    stops.clearRemainders(model);
    sweptTree.restore();
  }

  /** Sweeps the solid colliders that have `flag` against those that have one of `movers`, or else against static ones. */
  private stopEach(flag: number, movers = 0): void {
    const { model, state, obstacles, stops } = this;
    const { own, impact } = obstacles;
    const colliders = model.colliders.rows;
    const bodies = model.bodies.rows;
    const { motions } = state;
    const { slack } = this.broadPhase.bounds;
    const { nearStaticAt } = this.narrowPhase;
    const { slots, count } = model.activity.moving;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const collider = slot * ColliderField.Stride;
      if ((colliders[collider + ColliderField.Flags] & (flag | SENSOR | DISABLED)) !== flag) continue;
      if (movers !== 0) {
        this.stopAtMovers(slot, movers);
        continue;
      }
      const body = colliders[collider + ColliderField.Body] | 0;
      const center = body * BodyField.Stride + BodyField.CenterX;
      const motion = body * MotionField.Stride;
      // No vertex is further than this from the centre of mass.
      const arm =
        Math.abs(colliders[collider + ColliderField.CentroidX] - bodies[center]) +
        Math.abs(colliders[collider + ColliderField.CentroidY] - bodies[center + 1]) +
        colliders[collider + ColliderField.OuterRadius];
      const room = slack[slot] - Math.abs(motions[motion + MotionField.Turn]) * arm;
      // A collider that stays within its box can reach only a static one with which it has a pair.
      const mayReach =
        Math.abs(motions[motion + MotionField.ShiftX]) > room ||
        Math.abs(motions[motion + MotionField.ShiftY]) > room ||
        nearStaticAt[slot] === model.tick;
      if (mayReach && own.selectIfMoving(model, slot, state, 1) && !stops.goesOn(body)) {
        obstacles.sweepStatics(false);
        if (impact.time < 1) stops.add(body, impact.time, NO_CARRIER, own.flags & HAS_SIBLINGS ? -1 : slot);
      }
    }
  }

  /** Two bullets each find the other, and stop at the same time. */
  private stopAtMovers(slot: number, movers: number): void {
    const { obstacles } = this;
    const { own, other, impact } = obstacles;
    own.select(this.model, slot);
    own.follow(this.state, 1);
    for (obstacles.search(movers); obstacles.next();) {
      const otherLeads = other.flags & BULLET && (other.innerRadius - own.innerRadius || other.slot - own.slot) < 0;
      const first = otherLeads ? other : own;
      const second = otherLeads ? own : other;
      impact.time = 1;
      const isSolid = !isFast(first, second) || impact.sweepShape(first, second, false);
      if (isSolid && other.flags & ON_KINEMATIC_BODY) impact.sweepCentroid(own, other);
      if (impact.time < 1 && obstacles.isSolid())
        this.stops.add(own.body, impact.time, other.flags & BULLET ? NO_CARRIER : other.body);
    }
  }
}

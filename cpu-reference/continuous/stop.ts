import { ColliderField } from "../../model/collider-columns.ts";
import {
  BULLET,
  BULLET_ROUNDS,
  FAST_SHARE,
  MIN_SINK,
  NEW_KIND,
  ON_DYNAMIC_BODY,
  ON_STATIC_BODY,
  SENSOR,
  SINK_SHARE,
} from "../../model/constants.ts";
import { exclusionOf } from "../../model/filter.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { NO_NODE, type Tree } from "../broad-phase/tree.ts";
import type { Forces } from "../forces/forces.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import type { OneWays } from "../narrow-phase/one-way.ts";
import type { SolverState } from "../solver/state.ts";
import { NO_CARRIER, Stops } from "./clamp-to-impact.ts";
import { Impact, isFast } from "./impact.ts";
import { Path } from "./path.ts";
import type { SweptTree } from "./swept-tree.ts";

/** Continuous collision. Between the solver and the move, it cuts short a move that would go through something. */
export class Continuous {
  private readonly own = new Path();
  private readonly other = new Path();
  private readonly impact: Impact;
  private readonly stops = new Stops();
  /** Why the last collider selected was no obstacle, as `exclusionOf` gives it. */
  private exclusion = 0;

  constructor(
    private readonly model: Model,
    private readonly tree: Tree,
    private readonly state: SolverState,
    private readonly hooks: Hooks,
    oneWays: OneWays,
  ) {
    this.impact = new Impact(model, oneWays);
  }

  update(sweptTree: SweptTree, forces: Forces, plan: StepPlan): void {
    const { model, state, stops } = this;
    stops.reserve(model.bodies.slotCount);
    if (plan.stopsAtStatics) this.stopEach(ON_DYNAMIC_BODY, false);
    stops.clampToImpact(model, state, forces, plan);
    if (!plan.stopsBullets) return;

    sweptTree.stretch(state, 1);
    for (let round = 0; round < BULLET_ROUNDS; round++) {
      this.stopEach(BULLET, true);
      if (!stops.clampToImpact(model, state, forces, plan)) break;
    }
    sweptTree.restore();
    // A bullet that rode on what it struck has a new path.
    if (plan.stopsAtStatics) this.stopEach(BULLET, false);
    stops.clampToImpact(model, state, forces, plan);
  }

  /** Sweeps the solid colliders that have `flag`. */
  private stopEach(flag: number, isAgainstMovers: boolean): void {
    const { model, state, own } = this;
    const colliders = model.colliders.rows;
    for (let slot = 0; slot < model.colliders.slotCount; slot++) {
      if ((colliders[slot * ColliderField.Stride + ColliderField.Flags] & (flag | SENSOR)) !== flag) continue;
      if (isAgainstMovers) this.stopBullet(slot);
      else if (own.selectIfMoving(model, slot, state, 1)) this.stopAtStatics();
    }
  }

  private stopAtStatics(): void {
    const { model, tree, own, other, impact } = this;
    const isSwept = own.extent > FAST_SHARE * own.innerRadius;
    own.reach = (isSwept ? own.reach : SINK_SHARE * own.innerRadius) + MIN_SINK * model.unit;
    const box = own.sweptBox();
    let leaf = tree.find(0, box, ON_STATIC_BODY);
    for (; leaf !== NO_NODE; leaf = tree.find(tree.after(leaf, this.exclusion), box, ON_STATIC_BODY)) {
      if (!this.selectObstacle(tree.child[leaf], SENSOR)) continue;
      if (!isSwept || impact.sweepShape(own, other)) impact.sweepCentroid(own, other);
      this.noteImpact(NO_CARRIER);
    }
  }

  /** Two bullets each find the other, and stop at the same time. */
  private stopBullet(slot: number): void {
    const { model, tree, own, other } = this;
    own.select(model, slot);
    own.follow(this.state, 1);
    const box = own.sweptBox();
    for (
      let leaf = tree.find(0, box, 0);
      leaf !== NO_NODE;
      leaf = tree.find(tree.after(leaf, this.exclusion), box, 0)
    ) {
      if (!this.selectObstacle(tree.child[leaf], SENSOR | ON_STATIC_BODY)) continue;
      const otherLeads = other.flags & BULLET && (other.innerRadius - own.innerRadius || other.slot - own.slot) < 0;
      if (otherLeads ? isFast(other, own) : isFast(own, other)) {
        this.impact.sweepShape(otherLeads ? other : own, otherLeads ? own : other);
        this.noteImpact(other.flags & BULLET ? NO_CARRIER : other.body);
      }
    }
  }

  /** Makes `other` this collider, and says whether it is solid to `own` and has none of the `excluded` flags. */
  private selectObstacle(slot: number, excluded: number): boolean {
    const { model, own, other } = this;
    const colliders = model.colliders.rows;
    const row = slot * ColliderField.Stride;
    this.exclusion =
      colliders[row + ColliderField.Flags] & excluded
        ? NEW_KIND
        : exclusionOf(colliders, own.slot * ColliderField.Stride, row);
    if (this.exclusion !== 0) return false;
    other.select(model, slot);
    other.follow(this.state, 1);
    this.impact.time = 1;
    return !this.impact.arePassing(own, other);
  }

  private noteImpact(carrier: number): void {
    const { own, other, impact } = this;
    if (impact.time < 1 && this.hooks.leavesSolid(own.slot, other.slot)) this.stops.add(own.body, impact.time, carrier);
  }
}

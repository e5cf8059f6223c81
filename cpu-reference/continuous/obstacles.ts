import { ColliderField } from "../../model/collider-columns.ts";
import { FAST_SHARE, MIN_SINK, NEW_KIND, ON_STATIC_BODY, SENSOR, SINK_SHARE } from "../../model/constants.ts";
import { exclusionOf } from "../../model/filter.ts";
import type { Model } from "../../model/model.ts";
import { bucketOf } from "../../model/spaces.ts";
import { NO_NODE, type Tree } from "../broad-phase/tree.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import type { OneWays } from "../narrow-phase/one-way.ts";
import type { SolverState } from "../solver/state.ts";
import { Impact } from "./impact.ts";
import { Path } from "./path.ts";

/** Goes through the colliders that lie along the path `own`, and could stop it. Each in turn is `other`. */
export class Obstacles {
  readonly own = new Path();
  readonly other = new Path();
  readonly impact: Impact;
  private box: Float64Array = new Float64Array(0);
  private flags = 0;
  /** Where the search goes on. */
  private node = NO_NODE;

  constructor(
    private readonly model: Model,
    private readonly tree: Tree,
    private readonly state: SolverState,
    private readonly hooks: Hooks,
    oneWays: OneWays,
  ) {
    this.impact = new Impact(model, oneWays);
  }

  /** Starts a search for those that have one of `flags`. */
  search(flags: number): void {
    this.box = this.own.sweptBox();
    this.flags = flags;
    this.node = this.tree.root;
  }

  /** Selects the next that its filter admits and that `own` is not passing, and says whether there is one. */
  next(): boolean {
    const { model, own, other } = this;
    for (let slot = this.nextSlot(); slot >= 0; slot = this.nextSlot()) {
      other.select(model, slot);
      other.follow(this.state, 1);
      if (!other.staysClearOf(model, own) && !this.impact.arePassing(own, other)) return true;
    }
    return false;
  }

  /** Whether the box of one that has one of `flags` lies along the path. */
  isNear(flags: number): boolean {
    this.search(flags);
    return this.nextSlot() >= 0;
  }

  /** Whether the hooks leave the two solid to each other. */
  isSolid(): boolean {
    return this.hooks.leavesSolid(this.own.slot, this.other.slot);
  }

  /** Leaves the share of its path that `own` may take among static shapes in `impact.time`. */
  sweepStatics(isLeg: boolean): void {
    const { own, other, impact } = this;
    const isSwept = own.extent > FAST_SHARE * own.innerRadius;
    own.reach = (isSwept ? own.outerRadius + own.radius : SINK_SHARE * own.innerRadius) + MIN_SINK * own.unit;
    let earliest = 1;
    for (this.search(ON_STATIC_BODY); this.next();) {
      impact.time = 1;
      if (!isSwept || impact.sweepShape(own, other, isLeg)) impact.sweepCentroid(own, other);
      if (impact.time < earliest && this.isSolid()) earliest = impact.time;
    }
    impact.time = earliest;
  }

  private nextSlot(): number {
    const { tree } = this;
    const colliders = this.model.colliders.rows;
    const bucket = bucketOf(colliders[this.own.slot * ColliderField.Stride + ColliderField.Space]);
    for (let leaf; (leaf = tree.find(this.node, this.box, this.flags, bucket)) !== NO_NODE;) {
      const row = tree.child[leaf] * ColliderField.Stride;
      const exclusion =
        colliders[row + ColliderField.Flags] & SENSOR
          ? NEW_KIND
          : exclusionOf(colliders, this.own.slot * ColliderField.Stride, row);
      this.node = tree.after(leaf, exclusion);
      if (exclusion === 0) return tree.child[leaf];
    }
    this.node = NO_NODE;
    return -1;
  }
}

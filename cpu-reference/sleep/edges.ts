import { addStrain, beginRest } from "virtual:equations";
import { BitSet } from "../../model/bit-set.ts";
import { BodyField } from "../../model/body-columns.ts";
import { AWAKE, GHOST, MOVABLE_BOTH, OVERLOADED, RESTED, RESTING, SENSES } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";

/** The edges of the resting regions: the pairs of a resting body and a simulated one. */
export class Edges {
  /** Their resting bodies. The solver gives these their masses, so that no contact's softness jumps, and holds them still. */
  readonly held = new BitSet();
  private indices = new Int32Array(0);
  private count = 0;

  constructor(
    private readonly model: Model,
    private readonly list: PairList,
  ) {}

  /** Before the manifolds, while the pairs are as the last step left them. */
  find(): void {
    const { islands, resting } = this.model.activity;
    const { pairs, contacts, first, count } = this.list;
    this.count = 0;
    for (let index = first; index < count && resting.size > 0; index++) {
      const pair = index * PairField.Stride;
      const a = pairs[pair + PairField.BodyA];
      const b = pairs[pair + PairField.BodyB];
      const isEdge = islands[a] === RESTING ? islands[b] === AWAKE : islands[b] === RESTING && islands[a] === AWAKE;
      if (!isEdge || (pairs[pair + PairField.Flags] & (MOVABLE_BOTH | SENSES)) !== MOVABLE_BOTH) continue;
      this.held.add(islands[a] === RESTING ? a : b);
      (this.indices = withRoom(this.indices, this.count + 1))[this.count++] = index;
      const contact = index * ContactField.Stride;
      const isSolid = pairs[pair + PairField.Color] < GHOST;
      if (!isSolid || !(pairs[pair + PairField.Flags] & RESTED))
        beginRest(contacts, contact, contacts, contact, isSolid);
    }
    this.held.take();
  }

  /** After the manifolds. */
  flag(): void {
    for (let i = 0; i < this.count; i++)
      this.list.pairs[this.indices[i] * PairField.Stride + PairField.Flags] |= RESTED;
  }

  /** After the solve: a resting body whose load has changed, or that has lost a support, is to thaw. */
  weigh({ relieves, tick }: StepPlan): void {
    const { activity, bodies } = this.model;
    const { rows } = bodies;
    const { pairs, contacts } = this.list;
    for (let i = 0; i < this.count; i++) {
      const pair = this.indices[i] * PairField.Stride;
      const contact = this.indices[i] * ContactField.Stride;
      const a = pairs[pair + PairField.BodyA];
      const b = pairs[pair + PairField.BodyB];
      const response =
        rows[a * BodyField.Stride + BodyField.InverseMass] + rows[b * BodyField.Stride + BodyField.InverseMass];
      const body = activity.islands[a] === RESTING ? a : b;
      const ringing = rows[body * BodyField.Stride + BodyField.SleepThreshold] / response;
      if (!addStrain(contacts, contact, contacts, contact, pairs[pair + PairField.Color] < GHOST, ringing, relieves))
        continue;
      rows[body * BodyField.Stride + BodyField.Warmth] = OVERLOADED;
      activity.noteChange(body, tick + 1);
    }
  }
}

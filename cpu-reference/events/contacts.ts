import {
  AWAKE,
  BEGAN,
  CROSSED,
  DORMANT,
  ENDED,
  GHOST,
  HIT,
  PASSING,
  REPORTED,
  SENSES,
  SLOP,
  SOLVED,
  SWITCHED_OFF,
  TOUCHING,
  UNSEEN,
} from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import type { Reports } from "../../model/reports.ts";
import { unitOfPair } from "../../model/shrink.ts";
import { hitThresholdOf, type StepPlan } from "../../model/step-plan.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import { PairCollider } from "../narrow-phase/collide-pair.ts";
import { describeBare, describeStored } from "../narrow-phase/describe-pair.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import { ColdField, type SolverState } from "../solver/state.ts";
import { describeDormant, describeSolution } from "./describe.ts";
import { Encounter } from "./encounter.ts";

/**
 * Reports on the pairs that ask for it. A solid pair touches if it began the step closer than the
 * slop, or was pushed apart in it; or, if its contact was switched off, met in it. A sensor's pair touches if it ends
 * the step that close.
 */
export class ContactReporter {
  private readonly collider = new PairCollider();
  private readonly encounter: Encounter;

  constructor(
    private readonly model: Model,
    private readonly list: PairList,
    private readonly state: SolverState,
    private readonly hooks: Hooks,
  ) {
    this.encounter = new Encounter(model, state);
  }

  /** After a step: brings each pair's TOUCHING flag up to date, and adds the reports that the plan wants. */
  report(plan: StepPlan, reports: Reports): void {
    const { list, state } = this;
    const { pairs, lost } = list;
    if (plan.reports & ENDED && !plan.restartsTouches) {
      for (let i = 0; i < list.lostCount; i++) reports.add(ENDED, lost[2 * i], lost[2 * i + 1]);
    }
    for (let index = list.first; index < list.count; index++) {
      const pair = index * PairField.Stride;
      let flags = pairs[pair + PairField.Flags];
      if (!(flags & REPORTED)) continue;
      if (plan.restartsTouches) flags = (flags & ~TOUCHING) | UNSEEN;
      if (flags & (SENSES | DORMANT) && !(flags & UNSEEN) && !this.hasStirred(pair)) continue;

      const wasTouching = (flags & TOUCHING) !== 0;
      const isTouching = this.touches(index, wasTouching);
      pairs[pair + PairField.Flags] = (flags & ~(TOUCHING | UNSEEN)) | (isTouching ? TOUCHING : 0);
      let kinds = isTouching === wasTouching ? 0 : isTouching ? BEGAN : ENDED;
      if (flags & SENSES && !isTouching && !wasTouching && this.startedInside(pair)) kinds = CROSSED;
      if (isTouching && this.wasSolved(pair)) {
        const constraintIndex = pairs[pair + PairField.ConstraintIndex];
        const cold = constraintIndex * ColdField.Stride;
        const approach = Math.max(
          state.coldData[cold + ColdField.Approach1],
          state.coldData[cold + ColdField.Approach2],
        );
        const isFast = approach > hitThresholdOf(plan, state.speedScaleOf(constraintIndex));
        kinds |= isFast && state.hasPushed(constraintIndex, plan.unit) ? SOLVED | HIT : SOLVED;
      }
      kinds &= plan.reports;
      if (kinds === ENDED) describeBare(reports, kinds, pairs, pair);
      else if (kinds !== 0) this.describe(reports, kinds, index, plan);
    }
  }

  /** Adds a report of each contact of the last step, and of each sensor's pair that touches. */
  listAll(plan: StepPlan, reports: Reports): void {
    const { pairs, count } = this.list;
    for (let index = 0; index < count; index++) {
      const flags = pairs[index * PairField.Stride + PairField.Flags];
      const isListed = flags & TOUCHING || this.hasManifold(index * PairField.Stride);
      if (flags & REPORTED && isListed) this.describe(reports, 0, index, plan);
    }
  }

  private hasStirred(pair: number): boolean {
    const { islands, changedAt } = this.model.activity;
    const a = this.list.pairs[pair + PairField.BodyA];
    const b = this.list.pairs[pair + PairField.BodyB];
    return islands[a] === AWAKE || islands[b] === AWAKE || Math.max(changedAt[a], changedAt[b]) >= this.model.tick;
  }

  private hasManifold(pair: number): boolean {
    const { pairs } = this.list;
    return pairs[pair + PairField.Color] < GHOST || (pairs[pair + PairField.Flags] & SWITCHED_OFF) !== 0;
  }

  private wasSolved(pair: number): boolean {
    const { pairs } = this.list;
    return pairs[pair + PairField.Color] < GHOST && !(pairs[pair + PairField.Flags] & DORMANT);
  }

  private encounterOf(pair: number): Encounter {
    const { pairs } = this.list;
    this.encounter.select(pairs[pair + PairField.ColliderB], pairs[pair + PairField.ColliderA]);
    return this.encounter;
  }

  /** A fast body that is put inside a sensor may be out again before the step ends. */
  private startedInside(pair: number): boolean {
    return this.encounterOf(pair).gapAt(1) < 0 && this.hooks.admitsPair(this.list.pairs, pair);
  }

  private touches(index: number, wasTouching: boolean): boolean {
    const { model, collider } = this;
    const { pairs, contacts } = this.list;
    const pair = index * PairField.Stride;
    const flags = pairs[pair + PairField.Flags];
    const slop =
      SLOP * unitOfPair(model.colliders.rows, pairs[pair + PairField.ColliderA], pairs[pair + PairField.ColliderB]);
    if (flags & SENSES) return this.encounterOf(pair).gapAt(0) < slop && this.hooks.admitsPair(pairs, pair);
    if (flags & DORMANT) {
      if (flags & PASSING || (pairs[pair + PairField.Color] === GHOST && !(flags & SWITCHED_OFF))) return false;
      collider.collide(model, pairs, pair);
      const isNear = collider.manifold.count > 0 && (wasTouching || collider.manifold.deepest < slop);
      return isNear && this.hooks.admitsPair(pairs, pair);
    }
    if (!this.hasManifold(pair)) return false;
    const separations = index * ContactField.Stride + ContactField.Separation1;
    if (Math.min(contacts[separations], contacts[separations + 1]) < slop) return true;
    if (flags & SWITCHED_OFF) return this.encounterOf(pair).haveMet();
    return this.wasSolved(pair) && this.state.hasPushed(pairs[pair + PairField.ConstraintIndex], model.unit);
  }

  private describe(reports: Reports, kinds: number, index: number, plan: StepPlan): void {
    const { model, list, collider } = this;
    const { pairs } = list;
    const pair = index * PairField.Stride;
    if (pairs[pair + PairField.Flags] & SENSES) {
      describeBare(reports, kinds, pairs, pair);
    } else if (pairs[pair + PairField.Flags] & DORMANT) {
      collider.collide(model, pairs, pair);
      describeDormant(reports, kinds, model, list, index, collider.manifold, plan.substeps * plan.warmStartScale);
    } else {
      const row = describeStored(reports, kinds, list, index);
      if (this.wasSolved(pair)) describeSolution(reports, row, this.state, pairs[pair + PairField.ConstraintIndex]);
    }
  }
}

import type { BitSet } from "../../model/bit-set.ts";
import {
  COLOR_COUNT,
  GHOST,
  MOVABLE_A,
  MOVABLE_B,
  MOVABLE_BOTH,
  NO_FEATURE,
  OVERFLOW,
  PINNED,
  RESTED,
} from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { PairField, type PairList } from "../broad-phase/pair-list.ts";
import { bidOf, strikes } from "./bid.ts";

const ALL_COLORS = (1 << COLOR_COUNT) - 1;

/**
 * Colours contacts so that no two of a colour share a dynamic body.
 *
 * A contact keeps its colour while it lasts. The others bid for their bodies, round after round,
 * and one that wins both takes a free colour. An anchored contact, one with a static or kinematic
 * body, takes the highest colour that no other anchored contact holds, so it is solved last and is
 * never crowded out. It never takes the first colour, whose contacts integrate their bodies on the GPU.
 * Contacts with no colour in the end are overflow constraints.
 */
export class Coloring {
  /** Where each colour starts in solving order. The overflow constraints come last, and then the total. */
  readonly starts = new Int32Array(OVERFLOW + 2);
  /** How many contacts of each have one point. */
  readonly loneCounts = new Int32Array(OVERFLOW + 1);
  /** Dormant contacts too. */
  contactCount = 0;
  /** For each awake body, how many overflow constraints share its mass. */
  overflowCounts = new Int32Array(0);
  /** For each body, the colours held by its contacts with dynamic bodies, and by its anchored ones and its joints. */
  private sharedMasks = new Int32Array(0);
  private anchoredMasks = new Int32Array(0);
  private bids = new Int32Array(0);
  /** The start of each uncoloured contact's row in the pair list. */
  private waiting = new Int32Array(0);
  private waitingCount = 0;

  constructor(private readonly model: Model) {}

  get constraintCount(): number {
    return this.starts[OVERFLOW + 1];
  }

  update(list: PairList, held: BitSet, rounds: number): void {
    const bodyCount = this.model.bodies.slotCount;
    const jointMasks = this.model.jointGraph.masks;
    this.overflowCounts = withRoom(this.overflowCounts, bodyCount);
    this.sharedMasks = withRoom(this.sharedMasks, bodyCount);
    this.anchoredMasks = withRoom(this.anchoredMasks, bodyCount);
    this.bids = withRoom(this.bids, bodyCount);
    const { slots: simulated, count: simulatedCount } = this.model.activity.simulated;
    for (let i = 0; i < simulatedCount + held.count; i++) {
      const body = i < simulatedCount ? simulated[i] : held.slots[i - simulatedCount];
      this.overflowCounts[body] = this.sharedMasks[body] = this.bids[body] = 0;
      this.anchoredMasks[body] = jointMasks[body] & ALL_COLORS;
    }
    this.waiting = withRoom(this.waiting, list.count);
    this.keep(list, jointMasks);
    this.dropHopeless(list.pairs);
    for (let round = 0; round < rounds && this.waitingCount > 0; round++) {
      this.bid(list, round);
      this.claim(list, round);
    }
    this.count(list);
  }

  private keep(list: PairList, jointMasks: Int32Array): void {
    const { pairs, live, liveCount } = list;
    this.waitingCount = 0;
    for (let i = 0; i < liveCount; i++) {
      const pair = live[i] * PairField.Stride;
      const color = pairs[pair + PairField.Color];
      if (color >= GHOST || pairs[pair + PairField.Flags] & PINNED) continue;
      const taken = jointMasks[pairs[pair + PairField.BodyA]] | jointMasks[pairs[pair + PairField.BodyB]];
      const isAnchored = movableOf(pairs, pair) !== MOVABLE_BOTH;
      if (color === OVERFLOW || taken & (1 << color) || (isAnchored && strikes(this.model, list, pair))) {
        pairs[pair + PairField.Color] = OVERFLOW;
        // A resting body's dormant contacts hold colours that its masks do not show.
        if (!(pairs[pair + PairField.Flags] & RESTED)) this.waiting[this.waitingCount++] = pair;
      } else {
        this.hold(pairs, pair, color);
      }
    }
  }

  /** Contacts with no free colour do not bid, or a hub's would block their other bodies for ever. */
  private dropHopeless(pairs: Int32Array): void {
    let kept = 0;
    for (let i = 0; i < this.waitingCount; i++) {
      if (this.freeColors(pairs, this.waiting[i]) !== 0) this.waiting[kept++] = this.waiting[i];
    }
    this.waitingCount = kept;
  }

  private bid(list: PairList, round: number): void {
    const { pairs } = list;
    const { bids } = this;
    for (let i = 0; i < this.waitingCount; i++) {
      const pair = this.waiting[i];
      const bid = bidOf(this.model, list, pair, round);
      for (let side = 0; side < 2; side++) {
        if ((movableOf(pairs, pair) & (MOVABLE_A << side)) === 0) continue;
        const body = pairs[pair + PairField.BodyA + side];
        if (bid >= bids[body]) bids[body] = bid === bids[body] ? bid + 1 : bid;
      }
    }
  }

  private claim(list: PairList, round: number): void {
    const { pairs } = list;
    let kept = 0;
    for (let i = 0; i < this.waitingCount; i++) {
      const pair = this.waiting[i];
      const bid = bidOf(this.model, list, pair, round);
      const movable = movableOf(pairs, pair);
      const lost =
        (movable & MOVABLE_A && this.bids[pairs[pair + PairField.BodyA]] !== bid) ||
        (movable & MOVABLE_B && this.bids[pairs[pair + PairField.BodyB]] !== bid);
      if (lost) {
        this.waiting[kept++] = pair;
        continue;
      }
      const free = this.freeColors(pairs, pair);
      if (free === 0) continue;
      const color = 31 - Math.clz32(movable === MOVABLE_BOTH ? free & -free : free);
      pairs[pair + PairField.Color] = color;
      this.hold(pairs, pair, color);
    }
    this.waitingCount = kept;
  }

  /** Demotes contacts whose colour an anchored one has taken, and sizes each colour. */
  private count({ pairs, live, liveCount, dormantContactCount, parkedContactCount }: PairList): void {
    const { starts, loneCounts, anchoredMasks, overflowCounts } = this;
    starts.fill(0);
    loneCounts.fill(0);
    this.contactCount = dormantContactCount + parkedContactCount;
    for (let i = 0; i < liveCount; i++) {
      const pair = live[i] * PairField.Stride;
      let color = pairs[pair + PairField.Color];
      if (color >= GHOST) continue;
      this.contactCount++;
      const bodyA = pairs[pair + PairField.BodyA];
      const bodyB = pairs[pair + PairField.BodyB];
      const movable = movableOf(pairs, pair);
      if (movable === MOVABLE_BOTH && (anchoredMasks[bodyA] | anchoredMasks[bodyB]) & (1 << color)) {
        color = pairs[pair + PairField.Color] = OVERFLOW;
      }
      if (color === OVERFLOW && movable & MOVABLE_A) overflowCounts[bodyA]++;
      if (color === OVERFLOW && movable & MOVABLE_B) overflowCounts[bodyB]++;
      starts[color + 1]++;
      loneCounts[color] += Number(pairs[pair + PairField.Feature2] === NO_FEATURE);
    }
    for (let color = 0; color <= OVERFLOW; color++) starts[color + 1] += starts[color];
  }

  private hold(pairs: Int32Array, pair: number, color: number): void {
    if (movableOf(pairs, pair) === MOVABLE_BOTH) {
      this.sharedMasks[pairs[pair + PairField.BodyA]] |= 1 << color;
      this.sharedMasks[pairs[pair + PairField.BodyB]] |= 1 << color;
    } else {
      this.anchoredMasks[movableBody(pairs, pair)] |= 1 << color;
    }
  }

  private freeColors(pairs: Int32Array, pair: number): number {
    const { sharedMasks, anchoredMasks } = this;
    if (movableOf(pairs, pair) !== MOVABLE_BOTH) return (ALL_COLORS - 1) & ~anchoredMasks[movableBody(pairs, pair)];
    const bodyA = pairs[pair + PairField.BodyA];
    const bodyB = pairs[pair + PairField.BodyB];
    return ALL_COLORS & ~(sharedMasks[bodyA] | anchoredMasks[bodyA] | sharedMasks[bodyB] | anchoredMasks[bodyB]);
  }
}

function movableOf(pairs: Int32Array, pair: number): number {
  return pairs[pair + PairField.Flags] & MOVABLE_BOTH;
}

/** The dynamic body of an anchored contact. */
function movableBody(pairs: Int32Array, pair: number): number {
  return pairs[pair + (movableOf(pairs, pair) === MOVABLE_A ? PairField.BodyA : PairField.BodyB)];
}

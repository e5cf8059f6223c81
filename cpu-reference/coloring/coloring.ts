import type { BitSet } from "../../model/bit-set.ts";
import { COLOR_COUNT, GHOST, MOVABLE_A, NO_FEATURE, OVERFLOW, PINNED, RESTED } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { PairField, type PairList } from "../broad-phase/pair-list.ts";
import { bidOf, strikes } from "./bid.ts";

const ALL_COLORS = (1 << COLOR_COUNT) - 1;
const JOINT_SHIFT = 2 * COLOR_COUNT;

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
  /**
   * For each body, a bit for each colour that its contacts with dynamic bodies hold. Above those is one for each that its anchored
   * contacts or its joints hold, and above both one for each of its joints.
   */
  private masks = new Int32Array(0);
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
    this.masks = withRoom(this.masks, bodyCount);
    this.bids = withRoom(this.bids, bodyCount);
    const { slots: simulated, count: simulatedCount } = this.model.activity.simulated;
    for (let i = 0; i < simulatedCount + held.count; i++) {
      const body = i < simulatedCount ? simulated[i] : held.slots[i - simulatedCount];
      this.overflowCounts[body] = this.bids[body] = 0;
      this.masks[body] = (jointMasks[body] & ALL_COLORS) * ((1 << COLOR_COUNT) | (1 << JOINT_SHIFT));
    }
    this.waiting = withRoom(this.waiting, list.count);
    this.keep(list);
    this.dropHopeless(list.pairs);
    for (let round = 0; round < rounds && this.waitingCount > 0; round++) {
      this.bid(list, round);
      this.claim(list, round);
    }
    this.count(list);
  }

  private keep(list: PairList): void {
    const { pairs, live, liveCount } = list;
    const { masks } = this;
    this.waitingCount = 0;
    for (let i = 0; i < liveCount; i++) {
      const pair = live[i] * PairField.Stride;
      const color = pairs[pair + PairField.Color];
      const flags = pairs[pair + PairField.Flags];
      if (color >= GHOST || flags & PINNED) continue;
      const a = movableBody(pairs, pair, 0);
      const b = movableBody(pairs, pair, 1);
      const taken = ((masks[a] | masks[b]) >> JOINT_SHIFT) | (1 << OVERFLOW);
      if (taken & (1 << color) || (a === b && strikes(this.model, list, pair))) {
        pairs[pair + PairField.Color] = OVERFLOW;
        // A resting body's dormant contacts hold colours that its mask does not show.
        if (!(flags & RESTED)) this.waiting[this.waitingCount++] = pair;
      } else {
        hold(masks, a, b, color);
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
      const a = movableBody(pairs, pair, 0);
      const b = movableBody(pairs, pair, 1);
      if (bid >= bids[a]) bids[a] = bid === bids[a] ? bid + 1 : bid;
      if (b !== a && bid >= bids[b]) bids[b] = bid === bids[b] ? bid + 1 : bid;
    }
  }

  private claim(list: PairList, round: number): void {
    const { pairs } = list;
    let kept = 0;
    for (let i = 0; i < this.waitingCount; i++) {
      const pair = this.waiting[i];
      const bid = bidOf(this.model, list, pair, round);
      const a = movableBody(pairs, pair, 0);
      const b = movableBody(pairs, pair, 1);
      if (this.bids[a] !== bid || this.bids[b] !== bid) {
        this.waiting[kept++] = pair;
        continue;
      }
      const free = this.freeColors(pairs, pair);
      if (free === 0) continue;
      const color = 31 - Math.clz32(a === b ? free : free & -free);
      pairs[pair + PairField.Color] = color;
      hold(this.masks, a, b, color);
    }
    this.waitingCount = kept;
  }

  /** Demotes contacts whose colour an anchored one has taken, and sizes each colour. */
  private count({ pairs, live, liveCount, dormantContactCount, parkedContactCount }: PairList): void {
    const { starts, loneCounts, masks, overflowCounts } = this;
    starts.fill(0);
    loneCounts.fill(0);
    for (let i = 0; i < liveCount; i++) {
      const pair = live[i] * PairField.Stride;
      let color = pairs[pair + PairField.Color];
      if (color >= GHOST) continue;
      const a = movableBody(pairs, pair, 0);
      const b = movableBody(pairs, pair, 1);
      if (color === OVERFLOW || (a !== b && (masks[a] | masks[b]) & (1 << (COLOR_COUNT + color)))) {
        color = pairs[pair + PairField.Color] = OVERFLOW;
        overflowCounts[a]++;
        if (b !== a) overflowCounts[b]++;
      }
      starts[color + 1]++;
      loneCounts[color] += Number(pairs[pair + PairField.Feature2] === NO_FEATURE);
    }
    for (let color = 0; color <= OVERFLOW; color++) starts[color + 1] += starts[color];
    this.contactCount = this.constraintCount + dormantContactCount + parkedContactCount;
  }

  private freeColors(pairs: Int32Array, pair: number): number {
    const a = movableBody(pairs, pair, 0);
    const b = movableBody(pairs, pair, 1);
    const held = this.masks[a] | this.masks[b];
    return ALL_COLORS & ~((held >> COLOR_COUNT) | (a === b ? 1 : held));
  }
}

function hold(masks: Int32Array, a: number, b: number, color: number): void {
  const bit = 1 << (a === b ? COLOR_COUNT + color : color);
  masks[a] |= bit;
  masks[b] |= bit;
}

/** The body on one side of a contact, or if that is not dynamic the other. So an anchored contact names its dynamic body twice. */
const movableBody = (pairs: Int32Array, pair: number, side: number): number =>
  pairs[pair + PairField.BodyA + (side ^ ((~pairs[pair + PairField.Flags] >> side) & MOVABLE_A))];

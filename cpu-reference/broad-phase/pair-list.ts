import type { BitSet } from "../../model/bit-set.ts";
import { APART, GHOST, NO_FEATURE, TOUCHING, UNSEEN } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import { SlotLists } from "../../model/slot-lists.ts";

export const enum PairField {
  ColliderA,
  ColliderB,
  BodyA,
  BodyB,
  /** A colour, OVERFLOW, GHOST or APART. */
  Color,
  Feature1,
  Feature2,
  /** MOVABLE_A and the rest. */
  Flags,
  /** The feature ids of the last step's points that have gone, 16 bits each. */
  Removed,
  /** The index of its constraint, if it has one in this step. */
  ConstraintIndex,
  Stride,
}

/** A contact's manifold and impulses. They mean nothing while its pair is APART. */
export const enum ContactField {
  /** From A to B. */
  NormalX,
  NormalY,
  /** From B's centre of mass to the point, on the world's axes, m. */
  Anchor1X,
  Anchor1Y,
  Anchor2X,
  Anchor2Y,
  /** Negative in overlap, m. */
  Separation1,
  Separation2,
  /** Over one substep, N·s. */
  NormalImpulse1,
  NormalImpulse2,
  TangentImpulse,
  /** Against rolling, N·m·s. */
  RollingImpulse,
  /** 1 if the normal leads from one corner to another, and 0 if it is a face's. */
  IsCorner,
  /** Where B's centre of mass was. Kept only for a pair that is reported, or seen by a hook or a kernel. */
  BaseX,
  BaseY,
  /** If the pair is RESTED: see `Rest` in the equations. */
  RestLoad,
  RestSkew,
  RestDrag,
  Strain,
  /** If the pair is AHEAD: how far B's centre of mass moves from A's before they meet, m. */
  LeadX,
  LeadY,
  Stride,
}

/**
 * The collider pairs whose boxes overlap. Their order has no effect on the motion.
 *
 * Those below `first` are parked: neither body is simulated, so no stage looks at them. Each collider lists its own.
 */
export class PairList {
  first = 0;
  count = 0;
  /** Pairs ever added. */
  addedCount = 0;
  pairs = new Int32Array(0);
  contacts = new Float64Array(0);
  /** The indices of this step's contacts that are not dormant. Ghosts may be among them. */
  live = new Int32Array(0);
  liveCount = 0;
  /** The contacts among the other pairs that are not parked, and among those that are. */
  dormantContactCount = 0;
  parkedContactCount = 0;
  /** The two colliders of each pair that was removed in this step while it was touching. */
  lost = new Int32Array(0);
  lostCount = 0;
  /** For each collider, how many of the pairs it owns. */
  ownedCounts = new Int32Array(0);
  /** An item is a pair's index, times two, plus a side. */
  private readonly parked = new SlotLists();

  add(colliderA: number, colliderB: number, bodyA: number, bodyB: number, flags: number): void {
    this.addedCount++;
    const pair = this.count++ * PairField.Stride;
    if (pair + PairField.Stride > this.pairs.length || this.count * ContactField.Stride > this.contacts.length)
      this.reserve(this.count);
    const { pairs } = this;
    pairs[pair + PairField.ColliderA] = colliderA;
    pairs[pair + PairField.ColliderB] = colliderB;
    pairs[pair + PairField.BodyA] = bodyA;
    pairs[pair + PairField.BodyB] = bodyB;
    pairs[pair + PairField.Color] = APART;
    pairs[pair + PairField.Feature1] = NO_FEATURE;
    pairs[pair + PairField.Feature2] = NO_FEATURE;
    pairs[pair + PairField.Flags] = flags | UNSEEN;
    this.countOwned(colliderB);
  }

  reserve(count: number): void {
    this.pairs = withRoom(this.pairs, count * PairField.Stride);
    this.contacts = withRoom(this.contacts, count * ContactField.Stride);
  }

  /** Makes it hold the pairs of another list, and tells of no end. */
  copy({ count, pairs, contacts }: PairList): this {
    this.truncate(0);
    this.liveCount = 0;
    this.reserve((this.count = count));
    this.pairs.set(pairs.subarray(0, count * PairField.Stride));
    this.contacts.set(contacts.subarray(0, count * ContactField.Stride));
    for (let at = PairField.ColliderB; at < count * PairField.Stride; at += PairField.Stride)
      this.countOwned(pairs[at]);
    return this;
  }

  /** Keeps the first `count` pairs, and tells of no other's end. */
  truncate(count: number): void {
    if (count === 0) this.unparkAll();
    while (this.count > count) this.ownedCounts[this.pairs[--this.count * PairField.Stride + PairField.ColliderB]]--;
  }

  /** Removes a pair by moving the last one into its place. */
  remove(index: number): void {
    const last = --this.count;
    this.ownedCounts[this.pairs[index * PairField.Stride + PairField.ColliderB]]--;
    if (this.pairs[index * PairField.Stride + PairField.Flags] & TOUCHING) {
      this.lost = withRoom(this.lost, 2 * this.lostCount + 2);
      this.lost[2 * this.lostCount] = this.pairs[index * PairField.Stride + PairField.ColliderA];
      this.lost[2 * this.lostCount++ + 1] = this.pairs[index * PairField.Stride + PairField.ColliderB];
    }
    for (let field = 0; field < PairField.Stride; field++) {
      this.pairs[index * PairField.Stride + field] = this.pairs[last * PairField.Stride + field];
    }
    for (let field = 0; field < ContactField.Stride; field++) {
      this.contacts[index * ContactField.Stride + field] = this.contacts[last * ContactField.Stride + field];
    }
  }

  park(index: number): void {
    this.swap(index, this.first);
    this.list(this.first++, 1);
  }

  unparkAll(): void {
    if (this.first > 0) this.parked.clear();
    this.first = this.parkedContactCount = 0;
  }

  /** For the colliders that a set has listed. */
  unpark({ slots, count }: BitSet): void {
    for (let i = 0; i < count && this.first > 0; i++) {
      for (let item; (item = this.parked.firstOf(slots[i])) >= 0;) {
        const last = --this.first;
        this.list(item >> 1, -1);
        if (last === item >> 1) continue;
        this.list(last, -1);
        this.swap(item >> 1, last);
        this.list(item >> 1, 1);
      }
    }
  }

  swap(a: number, b: number): void {
    if (a === b) return;
    swapRows(this.pairs, a, b, PairField.Stride);
    swapRows(this.contacts, a, b, ContactField.Stride);
  }

  /** Adds a parked pair to its colliders' lists, or with a `gain` of -1 takes it out. */
  private list(index: number, gain: number): void {
    const { pairs, parked } = this;
    const pair = index * PairField.Stride;
    for (let side = 0; side < 2; side++) {
      if (gain > 0) parked.add(2 * index + side, pairs[pair + side]);
      else parked.remove(2 * index + side, pairs[pair + side]);
    }
    if (pairs[pair + PairField.Color] < GHOST) this.parkedContactCount += gain;
  }

  private countOwned(collider: number): void {
    if (collider >= this.ownedCounts.length) this.ownedCounts = withRoom(this.ownedCounts, collider + 1);
    this.ownedCounts[collider]++;
  }
}

function swapRows(rows: Int32Array | Float64Array, a: number, b: number, stride: number): void {
  for (let field = 0; field < stride; field++) {
    const value = rows[a * stride + field];
    rows[a * stride + field] = rows[b * stride + field];
    rows[b * stride + field] = value;
  }
}

import { BodyField } from "./body-columns.ts";
import { DYNAMIC, JOINT_COLORS, SERIAL } from "./constants.ts";
import { bodyCountOf, bodyOf } from "./joint-bodies.ts";
import { JointField } from "./joint-columns.ts";
import { withRoom } from "./math/grow.ts";
import type { Model } from "./model.ts";
import { keyOfPair } from "./pair-key.ts";

/**
 * What the joints mean for each body. Joints change only when the host says so, and so it colours
 * them, once, for both engines: each takes the first colour that is free on all its dynamic bodies.
 * Contacts then keep off those colours. A joint that finds none is SERIAL, and is solved in its turn.
 */
export class JointGraph {
  /** For each body: how many joints act on it, and the colours that they hold. */
  counts = new Int32Array(0);
  masks = new Int32Array(0);
  /** How many joints have each colour. */
  readonly colorCounts = new Int32Array(SERIAL + 1);
  /** Goes up whenever the SERIAL joints change. */
  serialRevision = 0;
  /** The tick before which a joint last turned collision between two bodies off or on. */
  filterChangedAt = 0;
  /** For two bodies, how many joints keep them from colliding. */
  private readonly jointFilter = new Map<number, number>();

  constructor(private readonly model: Model) {}

  reserve(bodyCount: number): void {
    this.counts = withRoom(this.counts, bodyCount);
    this.masks = withRoom(this.masks, bodyCount);
  }

  clear(): void {
    for (const counts of [this.counts, this.masks, this.colorCounts]) counts.fill(0);
    this.jointFilter.clear();
    this.serialRevision++;
  }

  /** Gives a joint its colour: the one that it had, if it comes from a snapshot. */
  add(slot: number, color?: number): void {
    const joints = this.model.joints.rows;
    const joint = slot * JointField.Stride;
    let free = JOINT_COLORS;
    for (let i = 0; i < bodyCountOf(joints, joint); i++) free &= ~this.masks[bodyOf(joints, joint, i)];
    joints[joint + JointField.Color] = color ?? (free === 0 ? SERIAL : 31 - Math.clz32(free & -free));
    this.count(joint, 1);
  }

  remove(slot: number): void {
    this.count(slot * JointField.Stride, -1);
  }

  filterPair(bodyA: number, bodyB: number, change: number): void {
    const { jointFilter } = this;
    const key = keyOfPair(bodyA, bodyB);
    const count = (jointFilter.get(key) ?? 0) + change;
    if (count > 0) jointFilter.set(key, count);
    else jointFilter.delete(key);
  }

  isFilteredByJoint(bodyA: number, bodyB: number): boolean {
    return this.counts[bodyA] > 0 && this.counts[bodyB] > 0 && this.jointFilter.has(keyOfPair(bodyA, bodyB));
  }

  private count(joint: number, change: number): void {
    const { joints, bodies } = this.model;
    const color = joints.rows[joint + JointField.Color];
    this.colorCounts[color] += change;
    if (color === SERIAL) this.serialRevision++;
    for (let i = 0; i < bodyCountOf(joints.rows, joint); i++) {
      const body = bodyOf(joints.rows, joint, i);
      this.counts[body] += change;
      if (color === SERIAL || bodies.rowsFor(body)[body * BodyField.Stride + BodyField.Type] !== DYNAMIC) continue;
      this.masks[body] = change > 0 ? this.masks[body] | (1 << color) : this.masks[body] & ~(1 << color);
    }
  }
}

import { BodyField } from "../../model/body-columns.ts";
import { GONE } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import type { Arrival } from "../../model/table.ts";
import { takeInCoordinate, takeInValue } from "./device-table.ts";
import { Words } from "./layout.ts";
import { ACTIVITY, POSE, VECTOR_WORDS } from "./state-layouts.ts";

/**
 * The latest read-back of all bodies, as the device laid it out. Decoding a body into the model's row costs several times
 * as much as fetching it, and a program that only draws never asks for most rows. So each is decoded when it is first used.
 */
export class BodyArrival implements Arrival {
  count = 0;
  taken: number[] = [];
  private words = Words.allocate(0);
  private isTaken = new Uint8Array(0);
  /** For each body that `isMatched`: a pose from a read-back that its row was found to agree with. The row is unused since. */
  private matchedPoses = new Int32Array(0);
  private isMatched = new Uint8Array(0);
  /** Where the velocities and the activities start. The poses come first. */
  private velocities = 0;
  private activities = 0;

  constructor(private readonly model: Model) {
    model.activity.findMovedSleepers = () => this.takeInMovedSleepers();
  }

  /** `starts` are those of the three buffers. The rows in `taken` are up to date already. */
  receive(source: Words, [poses, velocities, activities]: readonly number[], count: number, taken: number[]): void {
    const { activity, bodies } = this.model;
    const length = activities + count * ACTIVITY.words - poses;
    if (length > this.words.u32.length) this.words = new Words(withRoom(this.words.u32, length).buffer);
    this.words.u32.set(source.u32.subarray(poses, poses + length));
    const isTaken = (this.isTaken = withRoom(this.isTaken, count).fill(0));
    for (const slot of taken) isTaken[slot] = 1;
    // A row that was used may have been written. A table that has let go of its arrival may have had all written.
    if (bodies.arrival !== this) this.isMatched.fill(0);
    for (const slot of this.taken) this.isMatched[slot] = 0;
    this.count = count;
    this.taken = taken;
    this.velocities = velocities - poses;
    this.activities = activities - poses;
    const { i32 } = this.words;
    const { islands } = activity;
    const step = ACTIVITY.words | 0;
    for (let slot = 0, at = (this.activities + ACTIVITY.island) | 0; slot < count; slot++, at += step)
      if (islands[slot] !== i32[at] && isTaken[slot] === 0) activity.set(slot, i32[at]);
    bodies.arrival = this;
  }

  holds(slot: number): boolean {
    return slot < this.count && this.isTaken[slot] === 0;
  }

  takeIn(slot: number, rows: Float64Array): void {
    if (!this.holds(slot)) return;
    this.isTaken[slot] = 1;
    this.taken.push(slot);
    if (this.movesSleeper(slot, rows)) this.model.activity.stirred.add(slot);
    this.decode(slot, rows, slot * BodyField.Stride);
  }

  peek(slot: number, row: Float64Array): void {
    // Nothing of the last body may pass for this one's digits.
    for (let field: number = BodyField.X; field <= BodyField.Spin; field++) row[field] = NaN;
    this.decode(slot, row, 0);
    for (let i = 0; i < 2; i++) row[BodyField.CenterX + i] = this.words.f32[slot * POSE.words + POSE.center + i];
  }

  packPoses(out: Float32Array): void {
    const { f32, i32 } = this.words;
    const step = POSE.words | 0;
    const cell = POSE.cell | 0;
    const offset = POSE.offset | 0;
    const rotation = POSE.rotation | 0;
    for (let to = 0, pose = 0, end = 4 * this.count; to < end; to += 4, pose += step) {
      out[to] = i32[pose + cell] + f32[pose + offset];
      out[to + 1] = i32[pose + cell + 1] + f32[pose + offset + 1];
      out[to + 2] = f32[pose + rotation];
      out[to + 3] = f32[pose + rotation + 1];
    }
  }

  /** A body may wake, move and sleep again between two read-backs, so only its pose can tell. */
  private movesSleeper(slot: number, rows: Float64Array): boolean {
    if (this.model.activity.islands[slot] > GONE) return false;
    const { f32, i32 } = this.words;
    const pose = slot * POSE.words;
    const row = slot * BodyField.Stride;
    for (let i = 0; i < 2; i++) {
      const cell = i32[pose + POSE.cell + i];
      const offset = f32[pose + POSE.offset + i];
      const coordinate = rows[row + BodyField.X + i];
      if (coordinate !== cell + offset && Math.fround(coordinate - cell) !== offset) return true;
      if (Math.fround(rows[row + BodyField.Cos + i]) !== f32[pose + POSE.rotation + i]) return true;
    }
    return false;
  }

  /** Rows are far apart in memory, so a sleeper's is looked at only if its pose is not the one that it last matched. */
  private takeInMovedSleepers(): void {
    const { bodies, activity } = this.model;
    if (bodies.arrival !== this) return;
    const rows = bodies.rowsFor(0);
    const { count, isTaken } = this;
    const { islands } = activity;
    const { i32 } = this.words;
    const step = POSE.words | 0;
    const matchedPoses = (this.matchedPoses = withRoom(this.matchedPoses, count * step));
    const isMatched = (this.isMatched = withRoom(this.isMatched, count));
    for (let slot = 0, pose = 0; slot < count; slot++, pose += step) {
      if (islands[slot] > GONE || isTaken[slot] === 1) continue;
      let difference = isMatched[slot] ^ 1;
      for (let at = pose; at < pose + step; at++) difference |= matchedPoses[at] ^ i32[at];
      if (difference === 0) continue;
      for (let at = pose; at < pose + step; at++) matchedPoses[at] = i32[at];
      isMatched[slot] = 1;
      if (this.movesSleeper(slot, rows)) this.takeIn(slot, rows);
    }
  }

  private decode(slot: number, rows: Float64Array, row: number): void {
    const { f32, i32 } = this.words;
    const pose = slot * POSE.words;
    const velocity = this.velocities + slot * VECTOR_WORDS;
    const delta = this.activities + slot * ACTIVITY.words + ACTIVITY.deltaPosition;
    for (let i = 0; i < 2; i++) {
      takeInCoordinate(rows, row + BodyField.X + i, i32[pose + POSE.cell + i], f32[pose + POSE.offset + i]);
      takeInValue(rows, row + BodyField.Cos + i, f32[pose + POSE.rotation + i]);
    }
    for (let i = 0; i < 3; i++) {
      takeInValue(rows, row + BodyField.VelocityX + i, f32[velocity + i]);
      rows[row + BodyField.DeltaX + i] = f32[delta + i];
    }
  }
}

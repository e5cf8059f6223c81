import {
  EDIT_IMPULSE,
  EDIT_MOVE,
  EDIT_POSITION,
  EDIT_ROTATION,
  EDIT_SLEEP,
  EDIT_SPIN,
  EDIT_VELOCITY,
  EDIT_WAKE,
} from "../../cpu-reference/constants.ts";
import { withRoom } from "../../cpu-reference/math/grow.ts";
import { subtract, type Vec2 } from "../../cpu-reference/math/vec2.ts";
import { applyOperands, type Operands } from "../../cpu-reference/model/edit-bodies.ts";
import { BodyField, JointField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import type { Source } from "./buffer-set.ts";
import type { Buffers } from "./buffer-table.ts";
import type { StepMark } from "./journal.ts";
import type { Reading } from "./read-back.ts";
import { ACTIVITY, POSE, READING, VECTOR_WORDS } from "./state-layouts.ts";

const MIRRORED = ["poses", "velocities", "activities"] as const;
/** Past this many, the oldest relative edits are forgotten. That only makes an estimate worse. */
const MAX_LATE_EDITS = 1 << 20;

const enum Part {
  Position,
  Rotation,
  Velocity,
  Spin,
  Island,
  Count,
}

/** The edits that write each `Part`, and the body's fields that it is. */
const PARTS = [
  { edits: EDIT_POSITION, first: BodyField.X, last: BodyField.Y },
  { edits: EDIT_ROTATION, first: BodyField.Cos, last: BodyField.Sin },
  { edits: EDIT_VELOCITY | EDIT_SLEEP, first: BodyField.VelocityX, last: BodyField.VelocityY },
  { edits: EDIT_SPIN | EDIT_SLEEP, first: BodyField.Spin, last: BodyField.Spin },
  { edits: EDIT_WAKE | EDIT_SLEEP, first: 0, last: -1 },
];

/** A read-back, as of when it began. */
export interface MirrorRead {
  readonly number: number;
  readonly step: number;
  readonly tick: number;
  readonly bodyCount: number;
  readonly jointCount: number;
  readonly origin: Vec2;
  readonly sources: Source[];
}

/**
 * Keeps the model's poses and velocities in step with read-backs, without undoing later writes. A
 * value that was set since a read-back began stays. An impulse or a turn since then is done again
 * on top, so a body that is pushed in every frame still shows its true motion.
 */
export class Mirror {
  syncedStep = 0;
  /** Goes up with each step, and as each read-back begins, which takes that for its number. */
  clock = 0;
  /** The numbers of the latest read-back to begin, and to be applied. */
  private begun = 0;
  private applied = 0;
  /** For each part of each body, the clock when the host last set it. */
  private writtenAt = new Uint32Array(0);
  private lastWrittenAt = 0;
  private lateEdits: {
    readonly clock: number;
    readonly slot: number;
    readonly parts: number;
    readonly operands: Operands;
  }[] = [];

  constructor(private readonly model: Model) {}

  /** Whether a read-back is on its way. */
  get isReading(): boolean {
    return this.begun !== this.applied;
  }

  noteEdit(slot: number, parts: number, operands: Operands | undefined): void {
    const clock = (this.lastWrittenAt = this.clock);
    this.writtenAt = withRoom(this.writtenAt, (slot + 1) * Part.Count);
    for (let part = 0; part < PARTS.length; part++) {
      if (parts & PARTS[part].edits) this.writtenAt[slot * Part.Count + part] = clock;
    }
    if (!operands || !(parts & (EDIT_MOVE | EDIT_IMPULSE)) || !this.isReading) return;
    if (this.lateEdits.push({ clock, slot, parts, operands }) > MAX_LATE_EDITS)
      this.lateEdits.splice(0, MAX_LATE_EDITS / 2);
  }

  /** After a stall, it counts as having begun with the last whole step, so all that was written since stays. */
  begin(buffers: Buffers, stalledAt: StepMark | undefined): MirrorRead {
    const { bodies, joints, stepCount: step } = this.model;
    const { tick, origin } = stalledAt ?? this.model;
    const bodyCount = Math.min(bodies.slotCount, buffers.capacities.bodies);
    const jointCount = Math.min(joints.slotCount, buffers.capacities.joints);
    const sources = [
      ...MIRRORED.map((name) => buffers.source(name, bodyCount)),
      buffers.source("jointReadings", jointCount),
    ];
    const number = stalledAt?.formerClock ?? (this.begun = ++this.clock);
    return { number, step, tick, bodyCount, jointCount, origin, sources };
  }

  /** For a model that has been restored: no read-back that is on its way will be applied. Returns the clock. */
  reset(): number {
    this.lateEdits = [];
    this.writtenAt = withRoom(this.writtenAt, this.model.bodies.slotCount * Part.Count).fill(this.clock);
    this.lastWrittenAt = this.clock;
    this.syncedStep = this.model.stepCount;
    return (this.applied = this.begun = ++this.clock);
  }

  /** Takes in a read-back, unless a later one has been applied. Says whether it did. */
  apply(read: MirrorRead, reading: Reading): boolean {
    if (read.number < this.applied) return false;
    this.applied = read.number;
    this.syncedStep = read.step;
    this.copyBodies(read, reading);
    this.copyJoints(read, reading);
    this.lateEdits = this.lateEdits.filter(({ clock }) => clock >= read.number);
    for (const { slot, parts, operands } of this.lateEdits) this.redo(slot, parts, operands, read.number);
    this.model.stateTick = read.tick;
    this.model.noteBulkChange();
    return true;
  }

  private copyBodies({ number, bodyCount, origin }: MirrorRead, { words: { f32, i32 }, starts }: Reading): void {
    const { writtenAt } = this;
    const {
      activity,
      bodies: { rows },
    } = this.model;
    const { x: shiftX, y: shiftY } = subtract(this.model.origin, origin);
    // This loop is most of a large world's time on the host, so every offset is a local.
    const { cell, offset, rotation, words: poseWords } = POSE;
    const { island, travel, words: stateWords } = ACTIVITY;
    const isUnwritten = this.lastWrittenAt < number;
    let [pose, velocity, state] = starts;
    for (let slot = 0; slot < bodyCount; slot++, pose += poseWords, velocity += VECTOR_WORDS, state += stateWords) {
      const row = slot * BodyField.Stride;
      const stamps = slot * Part.Count;
      const takesPosition = isUnwritten || writtenAt[stamps + Part.Position] < number;
      const takesRotation = isUnwritten || writtenAt[stamps + Part.Rotation] < number;
      if (takesPosition) {
        takeInCoordinate(rows, row + BodyField.X, i32[pose + cell] - shiftX, f32[pose + offset]);
        takeInCoordinate(rows, row + BodyField.Y, i32[pose + cell + 1] - shiftY, f32[pose + offset + 1]);
      }
      if (takesRotation) {
        takeIn(rows, row + BodyField.Cos, f32[pose + rotation]);
        takeIn(rows, row + BodyField.Sin, f32[pose + rotation + 1]);
      }
      if (isUnwritten || writtenAt[stamps + Part.Velocity] < number) {
        takeIn(rows, row + BodyField.VelocityX, f32[velocity]);
        takeIn(rows, row + BodyField.VelocityY, f32[velocity + 1]);
      }
      if (isUnwritten || writtenAt[stamps + Part.Spin] < number) takeIn(rows, row + BodyField.Spin, f32[velocity + 2]);
      if (isUnwritten || writtenAt[stamps + Part.Island] < number) activity.set(slot, i32[state + island]);
      if (takesPosition && takesRotation) {
        rows[row + BodyField.TravelX] = f32[state + travel];
        rows[row + BodyField.TravelY] = f32[state + travel + 1];
        rows[row + BodyField.Turn] = f32[state + travel + 2];
      }
    }
  }

  private copyJoints({ jointCount }: MirrorRead, { words: { f32, i32, u32 }, starts }: Reading): void {
    const { rows } = this.model.joints;
    for (let slot = 0, at = starts[MIRRORED.length]; slot < jointCount; slot++, at += READING.words) {
      const row = slot * JointField.Stride;
      // The slot may have another joint by now.
      if (rows[row + JointField.Id] >>> 0 !== u32[at + READING.id]) continue;
      rows[row + JointField.Angle] = f32[at + READING.angle] + 2 * Math.PI * i32[at + READING.turns];
      for (let i = 0; i < 3; i++) rows[row + JointField.ForceX + i] = f32[at + READING.reaction + i];
      rows[row + JointField.MotorLoad] = f32[at + READING.motorLoad];
    }
  }

  /** Applies a relative edit again, to those parts of its body that the read-back replaced. */
  private redo(slot: number, parts: number, operands: Operands, number: number): void {
    const { rows } = this.model.bodies;
    const row = slot * BodyField.Stride;
    const before = rows.slice(row, row + BodyField.Spin + 1);
    applyOperands(this.model, slot, parts, operands);
    PARTS.forEach(({ first, last }, part) => {
      if (this.writtenAt[slot * Part.Count + part] >= number) rows.set(before.subarray(first, last + 1), row + first);
    });
  }
}

/** A value that only went through f32 and back keeps the digits that it was written with. */
export function takeIn(rows: Float64Array, at: number, value: number): void {
  if (Math.fround(rows[at]) !== value) rows[at] = value;
}

/** The same for a coordinate, which the device keeps as a whole cell and an offset. */
export function takeInCoordinate(rows: Float64Array, at: number, cell: number, offset: number): void {
  if (Math.fround(rows[at] - cell) !== offset) rows[at] = cell + offset;
}

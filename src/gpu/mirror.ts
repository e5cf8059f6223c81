import { withRoom } from "../../cpu-reference/math/grow.ts";
import { BodyField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import { EDIT_POSITION, EDIT_ROTATION, EDIT_SPIN, EDIT_VELOCITY } from "../../shaders/constants.ts";
import structs from "../../shaders/model/fields.wgsl?structs";
import { strideOf } from "./buffers.ts";
import { layoutOf, WORD_BYTES } from "./layout.ts";
import type { Reading } from "./read-back.ts";

const POSE = layoutOf(structs, "Pose", ["cell", "offset", "rotation"]);

const enum Part {
  Position,
  Rotation,
  Velocity,
  Spin,
  Count,
}

/** The edit that writes each `Part`. */
const PART_EDITS = [EDIT_POSITION, EDIT_ROTATION, EDIT_VELOCITY, EDIT_SPIN];

/** Keeps the model's poses and velocities in step with read-backs, without undoing later writes. */
export class Mirror {
  syncedStep = 0;
  contactCount = 0;
  /** How many read-backs have begun, and the number of the latest to be applied. */
  private begun = 0;
  private applied = 0;
  /** For each part of each body, the value of `begun` when the host last wrote it. */
  private writtenAt = new Uint32Array(0);

  constructor(private readonly model: Model) {}

  noteWrite(slot: number, parts: number): void {
    this.writtenAt = withRoom(this.writtenAt, (slot + 1) * Part.Count);
    for (let part = 0; part < PART_EDITS.length; part++) {
      if (parts & PART_EDITS[part]) this.writtenAt[slot * Part.Count + part] = this.begun;
    }
  }

  /** Numbers a read-back that begins now. */
  begin(): number {
    return ++this.begun;
  }

  /** Takes in read-back `number`, which shows step `step`, unless a later one has been applied. */
  apply({ status, bodyCount, words, posesAt, velocitiesAt }: Reading, number: number, step: number): void {
    if (number < this.applied) return;
    this.applied = number;
    this.syncedStep = step;
    this.contactCount = status.contactCount;
    this.model.revision++;

    const { writtenAt } = this;
    const { f32, i32 } = words;
    const rows = this.model.bodies.rows;
    const velocityWords = strideOf("velocities") / WORD_BYTES;
    for (let slot = 0; slot < bodyCount; slot++) {
      const row = slot * BodyField.Stride;
      const stamps = slot * Part.Count;
      const pose = posesAt + slot * POSE.words;
      const velocity = velocitiesAt + slot * velocityWords;
      for (let axis = 0; axis < 2; axis++) {
        if (writtenAt[stamps + Part.Position] < number) {
          const cell = i32[pose + POSE.cell + axis];
          const offset = f32[pose + POSE.offset + axis];
          // A value that only went through f32 and back keeps the digits that it was written with.
          if (Math.fround(rows[row + BodyField.X + axis] - cell) !== offset)
            rows[row + BodyField.X + axis] = cell + offset;
        }
        if (writtenAt[stamps + Part.Rotation] < number)
          update(rows, row + BodyField.Cos + axis, f32[pose + POSE.rotation + axis]);
        if (writtenAt[stamps + Part.Velocity] < number)
          update(rows, row + BodyField.VelocityX + axis, f32[velocity + axis]);
      }
      if (writtenAt[stamps + Part.Spin] < number) update(rows, row + BodyField.Spin, f32[velocity + 2]);
    }
  }
}

function update(rows: Float64Array, at: number, value: number): void {
  if (Math.fround(rows[at]) !== value) rows[at] = value;
}

// "beforeStep" kernels run before the engine knows whether the step fits. This keeps what they change, in case it does not.

import type { AttributeColumn } from "../../model/attribute.ts";
import { BodyField } from "../../model/body-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";

/** A kernel writes no field of a row past these. */
const WRITTEN_FIELDS = BodyField.Warmth + 1;

/** An entry starts with the row's written fields. */
const enum Entry {
  Slot = WRITTEN_FIELDS,
  Island,
  ChangedAt,
  Stride,
}

export class UndoLog {
  private entries = new Float64Array(0);
  private count = 0;
  /** The step sets some of these too before it is known to fit, and the next try's kernels must not see those. */
  private wakeFlags = new Float64Array(0);
  private columns: readonly AttributeColumn[] = [];
  private readonly words = new WeakMap<AttributeColumn, AttributeColumn["values"]>();

  constructor(private readonly model: Model) {}

  /** Forgets the last step's entries, and keeps the values of the attributes that the kernels may write. */
  begin(columns: readonly AttributeColumn[]): void {
    const { wakeFlags } = this.model.activity;
    this.count = 0;
    (this.wakeFlags = withRoom(this.wakeFlags, wakeFlags.length)).set(wakeFlags);
    for (const column of (this.columns = columns)) {
      const kept = this.words.get(column);
      if (kept?.length === column.values.length) kept.set(column.values);
      else this.words.set(column, column.values.slice());
    }
  }

  keepBody(slot: number): void {
    const { activity, bodies } = this.model;
    const { rows } = bodies;
    const at = this.count++ * Entry.Stride;
    const entries = (this.entries = withRoom(this.entries, at + Entry.Stride));
    for (let i = 0; i < WRITTEN_FIELDS; i++) entries[at + i] = rows[slot * BodyField.Stride + i];
    entries[at + Entry.Slot] = slot;
    entries[at + Entry.Island] = activity.islands[slot];
    entries[at + Entry.ChangedAt] = activity.changedAt[slot];
  }

  undo(): void {
    const { model, entries } = this;
    const { activity } = model;
    for (let at = (this.count - 1) * Entry.Stride; at >= 0; at -= Entry.Stride) {
      const slot = entries[at + Entry.Slot];
      model.bodies.rows.set(entries.subarray(at, at + WRITTEN_FIELDS), slot * BodyField.Stride);
      activity.set(slot, entries[at + Entry.Island]);
      activity.noteChange(slot, entries[at + Entry.ChangedAt]);
      activity.isDoomed[slot] = 0;
    }
    activity.wakeFlags.set(this.wakeFlags.subarray(0, activity.wakeFlags.length));
    for (const column of this.columns) column.values.set(this.words.get(column)!);
    model.noteBulkChange();
  }
}

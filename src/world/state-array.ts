import { withRoom } from "../../cpu-reference/math/grow.ts";
import { BodyField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";

const FLOATS_PER_BODY = 4;

/** A run of each body's fields as four floats, packed only when it is read and has changed. */
export class StateArray {
  private storage = new Float32Array(0);
  private view = this.storage;
  private revision = -1;

  constructor(
    private readonly model: Model,
    private readonly firstField: BodyField,
    private readonly fieldCount: number,
  ) {}

  read(): Float32Array {
    const { bodies, revision } = this.model;
    if (revision === this.revision) return this.view;
    this.revision = revision;
    const length = bodies.slotCount * FLOATS_PER_BODY;
    if (length !== this.view.length) {
      this.storage = withRoom(this.storage, length);
      this.view = this.storage.subarray(0, length);
    }
    const { view, firstField, fieldCount } = this;
    for (let slot = 0; slot < bodies.slotCount; slot++) {
      for (let i = 0; i < fieldCount; i++) {
        view[slot * FLOATS_PER_BODY + i] = bodies.rows[slot * BodyField.Stride + firstField + i];
      }
    }
    return view;
  }
}

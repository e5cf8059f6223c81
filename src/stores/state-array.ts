import { BodyField } from "../../model/body-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import { writeRotation } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";

const FLOATS_PER_BODY = 4;

/** Writes a body's x, y, cos and sin to `out`, with the share `rewind` of its last step taken back. */
export function writeRewoundPose(bodies: Float64Array, body: number, rewind: number, out: Float64Array): void {
  const formerCos = bodies[body + BodyField.Cos];
  const formerSin = bodies[body + BodyField.Sin];
  let cos = formerCos;
  let sin = formerSin;
  out[0] = -rewind * bodies[body + BodyField.Turn];
  if (out[0] !== 0) {
    writeRotation(out, 0, out, 0);
    cos = formerCos * out[0] - formerSin * out[1];
    sin = formerSin * out[0] + formerCos * out[1];
  }
  // The body turns back about its centre of mass.
  const centerX = bodies[body + BodyField.CenterX];
  const centerY = bodies[body + BodyField.CenterY];
  out[0] =
    bodies[body + BodyField.X] -
    rewind * bodies[body + BodyField.DeltaX] -
    ((cos - formerCos) * centerX - (sin - formerSin) * centerY);
  out[1] =
    bodies[body + BodyField.Y] -
    rewind * bodies[body + BodyField.DeltaY] -
    ((sin - formerSin) * centerX + (cos - formerCos) * centerY);
  out[2] = cos;
  out[3] = sin;
}

export function writeVelocity(bodies: Float64Array, body: number, _rewind: number, out: Float64Array): void {
  out[0] = bodies[body + BodyField.VelocityX];
  out[1] = bodies[body + BodyField.VelocityY];
  out[2] = bodies[body + BodyField.Spin];
}

/** Four floats for each body, packed only when they are read and have changed. */
export class StateArray {
  private storage = new Float32Array(0);
  private view = this.storage;
  private revision = -1;
  private rewind = 0;
  private readonly row = new Float64Array(BodyField.Stride);
  private readonly values = new Float64Array(FLOATS_PER_BODY);

  constructor(
    private readonly model: Model,
    private readonly write: typeof writeRewoundPose,
  ) {}

  read(rewind: number): Float32Array {
    const { bodies, revision } = this.model;
    if (revision === this.revision && rewind === this.rewind) return this.view;
    this.revision = revision;
    this.rewind = rewind;
    const length = bodies.slotCount * FLOATS_PER_BODY;
    if (length !== this.view.length) {
      this.storage = withRoom(this.storage, length);
      this.view = this.storage.subarray(0, length);
    }
    const { arrival } = bodies;
    let first = 0;
    if (arrival && this.write === writeRewoundPose && rewind === 0) {
      arrival.packPoses(this.view);
      for (const slot of arrival.taken) this.pack(slot, rewind);
      first = arrival.count;
    }
    for (let slot = first; slot < bodies.slotCount; slot++) this.pack(slot, rewind);
    return this.view;
  }

  private pack(slot: number, rewind: number): void {
    const { view, values, row } = this;
    const { bodies } = this.model;
    if (bodies.arrival?.holds(slot)) {
      bodies.arrival.peek(slot, row);
      this.write(row, 0, rewind, values);
    } else {
      this.write(bodies.rowsFor(slot), slot * BodyField.Stride, rewind, values);
    }
    for (let i = 0; i < FLOATS_PER_BODY; i++) view[slot * FLOATS_PER_BODY + i] = values[i];
  }
}

import { withRoom } from "../../model/math/grow.ts";
import { type Fluid, ParticleField } from "../../model/particles/fluid.ts";

/** Some values of each live particle, with no gaps. They are packed only when they are read and have changed. */
export class DenseArray<Values extends Float32Array | Uint32Array> {
  private view: Values;
  private revision = -1;

  /** `valueOf` is given the start of a particle's row, and which of its `width` values is wanted. */
  constructor(
    private readonly fluid: Fluid,
    private storage: Values,
    private readonly width: number,
    private readonly valueOf: (rows: Float64Array, row: number, i: number) => number,
  ) {
    this.view = storage;
  }

  read(): Values {
    const { fluid, width } = this;
    const { rows, slotCount, liveCount } = fluid.particles;
    if (this.revision === fluid.revision) return this.view;
    this.revision = fluid.revision;
    this.storage = withRoom(this.storage, width * liveCount);
    if (this.view.length !== width * liveCount) this.view = this.storage.subarray(0, width * liveCount) as Values;
    for (let row = 0, at = 0; row < slotCount * ParticleField.Stride; row += ParticleField.Stride) {
      if (rows[row + ParticleField.Id] === 0) continue;
      for (let i = 0; i < width; i++) this.view[at++] = this.valueOf(rows, row, i);
    }
    return this.view;
  }
}

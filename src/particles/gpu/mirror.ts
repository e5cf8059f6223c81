import { withRoom } from "../../../cpu-reference/math/grow.ts";
import { subtract } from "../../../cpu-reference/math/vec2.ts";
import type { Model } from "../../../cpu-reference/model/model.ts";
import { COLOR_MIXING, PUT_COLOR, PUT_POSITION, PUT_VELOCITY } from "../../../cpu-reference/particles/constants.ts";
import { type Fluid, ParticleField } from "../../../cpu-reference/particles/fluid.ts";
import structs from "../../../shaders/particles/fields.wgsl?structs";
import { layoutOf } from "../../gpu/layout.ts";
import { takeIn } from "../../gpu/mirror.ts";
import type { Rider } from "../../gpu/rider.ts";
import type { FluidBuffers } from "./kernels.ts";

const PARTICLE = layoutOf(structs, "Particle", ["position", "velocity"]);
const EXTRA = layoutOf(structs, "ParticleExtra", ["color", "fixture"]);
const PARTS = [PUT_POSITION, PUT_VELOCITY, PUT_COLOR];

/** Keeps the host's particles in step with read-backs. A value that was set since one began stays. */
export class FluidMirror {
  private begun = 0;
  /** For each part of each particle, the value of `begun` when the host last set it. */
  private writtenAt = new Uint32Array(0);
  /** Colours are read back only once one can have changed. */
  private hasMixers = false;

  constructor(
    private readonly model: Model,
    private readonly fluid: Fluid,
    private readonly buffers: FluidBuffers,
  ) {}

  noteEdit(slot: number, parts: number): void {
    this.writtenAt = withRoom(this.writtenAt, (slot + 1) * PARTS.length);
    for (let part = 0; part < PARTS.length; part++) {
      if (parts & PARTS[part]) this.writtenAt[slot * PARTS.length + part] = this.begun;
    }
    if (this.fluid.particles.rows[slot * ParticleField.Stride + ParticleField.Flags] & COLOR_MIXING)
      this.hasMixers = true;
  }

  begin(): ReturnType<Rider["beginRead"]> {
    const { fluid, buffers, model, hasMixers } = this;
    const { slotCount } = fluid.particles;
    const { origin } = model;
    const number = ++this.begun;
    return {
      sources: [buffers.source("particles", slotCount), buffers.source("extras", hasMixers ? slotCount : 0)],
      apply: ({ f32, u32 }, [particles, extras]) => {
        const { writtenAt } = this;
        const { rows } = fluid.particles;
        const shift = subtract(model.origin, origin);
        for (let slot = 0; slot < slotCount; slot++) {
          const row = slot * ParticleField.Stride;
          const at = particles + slot * PARTICLE.words;
          const stamps = slot * PARTS.length;
          for (let axis = 0; axis < 2; axis++) {
            const position = f32[at + PARTICLE.position + axis] - (axis === 0 ? shift.x : shift.y);
            if (writtenAt[stamps] < number) takeIn(rows, row + ParticleField.X + axis, position);
            if (writtenAt[stamps + 1] < number)
              takeIn(rows, row + ParticleField.VelocityX + axis, f32[at + PARTICLE.velocity + axis]);
          }
          if (!hasMixers || writtenAt[stamps + 2] >= number) continue;
          const extra = extras + slot * EXTRA.words;
          for (let i = 0; i < 3; i++) takeIn(rows, row + ParticleField.Red + i, f32[extra + EXTRA.color + i]);
          rows[row + ParticleField.Touched] = u32[extra + EXTRA.fixture];
        }
        fluid.revision++;
      },
    };
  }
}

import { withRoom } from "../../../cpu-reference/math/grow.ts";
import { subtract } from "../../../cpu-reference/math/vec2.ts";
import type { Model } from "../../../cpu-reference/model/model.ts";
import { COLOR_MIXING, PUT_COLOR, PUT_POSITION, PUT_VELOCITY } from "../../../cpu-reference/particles/constants.ts";
import { type Fluid, ParticleField } from "../../../cpu-reference/particles/fluid.ts";
import structs from "../../../shaders/particles/fields.wgsl?structs";
import { layoutOf, type Words } from "../../gpu/layout.ts";
import { type Mirror, type MirrorRead, takeIn } from "../../gpu/mirror.ts";
import type { Rider } from "../../gpu/rider.ts";
import type { FluidBuffers } from "./kernels.ts";

const PARTICLE = layoutOf(structs, "Particle", ["position", "velocity", "flags"]);
const EXTRA = layoutOf(structs, "ParticleExtra", ["color", "fixture"]);
const PARTS = [PUT_POSITION, PUT_VELOCITY, PUT_COLOR];

/** Writes all that the device changes to some rows, from whole copies of `particles` and `extras`. */
export function copyState([particles, extras]: Words[], rows: Float64Array): void {
  for (let slot = 0, row = 0; row < rows.length; slot++, row += ParticleField.Stride) {
    const at = slot * PARTICLE.words;
    for (let axis = 0; axis < 2; axis++) {
      takeIn(rows, row + ParticleField.X + axis, particles.f32[at + PARTICLE.position + axis]);
      takeIn(rows, row + ParticleField.VelocityX + axis, particles.f32[at + PARTICLE.velocity + axis]);
    }
    for (let i = 0; i < 3; i++)
      takeIn(rows, row + ParticleField.Red + i, extras.f32[slot * EXTRA.words + EXTRA.color + i]);
    rows[row + ParticleField.Flags] = particles.u32[at + PARTICLE.flags];
    rows[row + ParticleField.Touched] = extras.u32[slot * EXTRA.words + EXTRA.fixture];
  }
}

/**
 * Keeps the host's particles in step with read-backs. A value that was set since one began stays, and an
 * impulse since then is added again.
 */
export class FluidMirror {
  /** For each part of each particle, the clock when the host last set it. */
  private writtenAt = new Uint32Array(0);
  /** Colours are read back only once one can have changed. */
  private hasMixers = false;
  /** What was added to velocities while a read-back was on its way, by the mirror's clock, and then by place in the table. */
  private readonly lateAdditions = new Map<number, Map<number, number>>();

  constructor(
    private readonly model: Model,
    private readonly fluid: Fluid,
    private readonly buffers: FluidBuffers,
    private readonly bodies: Mirror,
  ) {}

  noteEdit(slot: number, parts: number): void {
    this.writtenAt = withRoom(this.writtenAt, (slot + 1) * PARTS.length);
    for (let part = 0; part < PARTS.length; part++) {
      if (parts & PARTS[part]) this.writtenAt[slot * PARTS.length + part] = this.bodies.clock;
    }
    if (this.fluid.particles.rows[slot * ParticleField.Stride + ParticleField.Flags] & COLOR_MIXING)
      this.hasMixers = true;
  }

  /** A shift of the origin is all that adds to positions, and a read-back allows for that. */
  noteAddition(slot: number, field: number, amount: number): void {
    const { clock, isReading } = this.bodies;
    if (!isReading || field < ParticleField.VelocityX) return;
    const additions = this.lateAdditions.get(clock) ?? new Map<number, number>();
    const at = slot * ParticleField.Stride + field;
    this.lateAdditions.set(clock, additions.set(at, (additions.get(at) ?? 0) + amount));
  }

  begin({ number, origin }: MirrorRead): ReturnType<Rider["beginRead"]> {
    const { fluid, buffers, model, hasMixers } = this;
    const slotCount = Math.min(fluid.particles.slotCount, buffers.capacities.particles);
    return {
      sources: [buffers.source("particles", slotCount), buffers.source("extras", hasMixers ? slotCount : 0)],
      apply: ({ f32 }, [particles, extras]) => {
        const { writtenAt } = this;
        const { rows } = fluid.particles;
        const shift = subtract(model.origin, origin);
        const { position, velocity, words } = PARTICLE;
        for (let slot = 0, at = particles; slot < slotCount; slot++, at += words) {
          const row = slot * ParticleField.Stride;
          const stamps = slot * PARTS.length;
          if (writtenAt[stamps] < number) {
            takeIn(rows, row + ParticleField.X, f32[at + position] - shift.x);
            takeIn(rows, row + ParticleField.Y, f32[at + position + 1] - shift.y);
          }
          if (writtenAt[stamps + 1] < number) {
            takeIn(rows, row + ParticleField.VelocityX, f32[at + velocity]);
            takeIn(rows, row + ParticleField.VelocityY, f32[at + velocity + 1]);
          }
          if (!hasMixers || writtenAt[stamps + 2] >= number) continue;
          const extra = extras + slot * EXTRA.words;
          for (let i = 0; i < 3; i++) takeIn(rows, row + ParticleField.Red + i, f32[extra + EXTRA.color + i]);
        }
        this.addAgain(number, slotCount);
        fluid.revision++;
      },
    };
  }

  /** For the velocities that the read-back of this number has replaced. */
  private addAgain(number: number, slotCount: number): void {
    for (const [clock, additions] of this.lateAdditions) {
      if (clock < number) this.lateAdditions.delete(clock);
      for (const [at, amount] of clock < number ? [] : additions) {
        const slot = Math.floor(at / ParticleField.Stride);
        if (slot < slotCount && this.writtenAt[slot * PARTS.length + 1] < number)
          this.fluid.particles.rows[at] += amount;
      }
    }
  }
}

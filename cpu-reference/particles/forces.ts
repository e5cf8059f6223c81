// What forces, fields and explosions do to particles.

import type { ForceField } from "../../model/force-field.ts";
import type { Model } from "../../model/model.ts";
import { WALL } from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField, type Pushes, type Splash } from "../../model/particles/fluid.ts";
import { Pull } from "../forces/pull.ts";

const pull = new Pull();

export function pushParticles({ particles: { rows } }: Fluid, { slots, gains }: Pushes): void {
  for (let i = 0; i < slots.length; i++) {
    rows[slots[i] * ParticleField.Stride + ParticleField.VelocityX] += gains[2 * i];
    rows[slots[i] * ParticleField.Stride + ParticleField.VelocityY] += gains[2 * i + 1];
  }
}

/** Adds a substep of each field's acceleration. */
export function pullParticles(
  model: Model,
  { particles }: Fluid,
  fields: readonly ForceField[],
  plan: FluidPlan,
): void {
  const { rows, slotCount } = particles;
  for (let own = 0; own < slotCount * ParticleField.Stride; own += ParticleField.Stride) {
    if (rows[own + ParticleField.Flags] === 0 || rows[own + ParticleField.Flags] & WALL) continue;
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i];
      pull.x = field.position.x - rows[own + ParticleField.X];
      pull.y = field.position.y - rows[own + ParticleField.Y];
      if ((field.mask & plan.category) === 0 || !pull.measure(field, model)) {
        i += field.span;
      } else if (field.span === 0) {
        rows[own + ParticleField.VelocityX] += plan.substep * pull.x;
        rows[own + ParticleField.VelocityY] += plan.substep * pull.y;
      }
    }
  }
}

export function splash(fluid: Fluid, { x, y, radius, inset, speed }: Splash): void {
  const { rows, slotCount } = fluid.particles;
  for (let own = 0; own < slotCount * ParticleField.Stride; own += ParticleField.Stride) {
    if (rows[own + ParticleField.Flags] === 0 || rows[own + ParticleField.Flags] & WALL) continue;
    const dx = rows[own + ParticleField.X] - x;
    const dy = rows[own + ParticleField.Y] - y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance === 0 || distance - inset >= radius) continue;
    const gain = (speed * (1 - Math.max(distance - inset, 0) / radius)) / distance;
    rows[own + ParticleField.VelocityX] += gain * dx;
    rows[own + ParticleField.VelocityY] += gain * dy;
  }
  fluid.revision++;
}

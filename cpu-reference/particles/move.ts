import { MAX_TOUCHES, RIGID, WALL } from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import { type Scratch, TouchField } from "./scratch.ts";
import type { Toucher } from "./touch.ts";

/** Slows each particle to a diameter in a substep, and moves those that touch nothing. A rigid group has no limit. */
export function moveFreely({ particles }: Fluid, { touchCounts, slack }: Scratch, plan: FluidPlan): void {
  const { rows, slotCount } = particles;
  const { diameter, substep } = plan;
  for (let slot = 0, own = 0; slot < slotCount; slot++, own += ParticleField.Stride) {
    const flags = rows[own + ParticleField.Flags] | 0;
    if (flags === 0 || flags & WALL) continue;
    let x = substep * rows[own + ParticleField.VelocityX];
    let y = substep * rows[own + ParticleField.VelocityY];
    if (x * x + y * y > diameter * diameter && !(flags & RIGID)) {
      const share = diameter / Math.sqrt(x * x + y * y);
      rows[own + ParticleField.VelocityX] = (x *= share) / substep;
      rows[own + ParticleField.VelocityY] = (y *= share) / substep;
    }
    if (touchCounts[slot] > 0 && !(flags & RIGID)) continue;
    rows[own + ParticleField.X] += x;
    rows[own + ParticleField.Y] += y;
    slack[slot] -= Math.abs(x) + Math.abs(y);
  }
}

/** Moves the rest, and out of the way of the shapes that they touch. */
export function moveTouching(
  { particles: { rows } }: Fluid,
  scratch: Scratch,
  toucher: Toucher,
  plan: FluidPlan,
): void {
  const { touches, touchCounts, touching } = scratch;
  for (let place = 0; place < scratch.touchingCount; place++) {
    const slot = touching[place];
    const own = slot * ParticleField.Stride;
    if (rows[own + ParticleField.Flags] & (WALL | RIGID)) continue;
    const first = slot * MAX_TOUCHES * TouchField.Stride;
    let x = plan.substep * rows[own + ParticleField.VelocityX];
    let y = plan.substep * rows[own + ParticleField.VelocityY];
    // Twice over, for a corner.
    for (let round = 0; round < 2; round++) {
      for (let touch = first; touch < first + touchCounts[slot] * TouchField.Stride; touch += TouchField.Stride) {
        const normalX = touches[touch + TouchField.NormalX];
        const normalY = touches[touch + TouchField.NormalY];
        const lack = Math.max(0, touches[touch + TouchField.Least] - x * normalX - y * normalY);
        x += lack * normalX;
        y += lack * normalY;
      }
    }
    toucher.moveX = x;
    toucher.moveY = y;
    toucher.keepOutOfStatics(rows, slot, scratch, plan);
    rows[own + ParticleField.X] += toucher.moveX;
    rows[own + ParticleField.Y] += toucher.moveY;
  }
}

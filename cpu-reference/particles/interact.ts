// What all particles do to each other. All pairs act at once, on the velocities that the substep began with.

import { CROWDING, MAX_KICK, MAX_PRESSURE, POWDER, TENSILE } from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import { NeighbourField, type Neighbours } from "./neighbours.ts";
import { type Scratch, WorkField } from "./scratch.ts";

/** max(x, 0) with no branch. */
const positivePart = (x: number): number => (x + Math.abs(x)) / 2;

/** Sums each particle's weight, and from that works out its pressure and its crowd. */
export function weigh(
  { particles: { rows: particles, slotCount } }: Fluid,
  { count, slots, rows }: Neighbours,
  { work }: Scratch,
  plan: FluidPlan,
): void {
  for (let pair = 0; pair < count; pair++) {
    const weight = rows[pair * NeighbourField.Stride + NeighbourField.Weight];
    work[slots[2 * pair] * WorkField.Stride + WorkField.Weight] += weight;
    work[slots[2 * pair + 1] * WorkField.Stride + WorkField.Weight] += weight;
  }
  for (let slot = 0; slot < slotCount; slot++) {
    const own = slot * ParticleField.Stride;
    const at = slot * WorkField.Stride;
    const weight = work[at + WorkField.Weight];
    // Powder and tensile particles have a pressure of their own.
    const strength = particles[own + ParticleField.Flags] & (POWDER | TENSILE) ? 0 : plan.pressureStrength;
    work[at + WorkField.Pressure] = Math.min(strength * positivePart(weight - 1), MAX_PRESSURE);
    work[at + WorkField.Crowd] = 1 + positivePart(CROWDING * weight - 1);
    work[at + WorkField.VelocityX] = particles[own + ParticleField.VelocityX];
    work[at + WorkField.VelocityY] = particles[own + ParticleField.VelocityY];
  }
}

/**
 * With the critical speed c = diameter / h, each of two particles of overlap w is pushed from the other
 * by the pressure c w (pA + pB), and by their approach speed times max(k w, speed / c), which damps them.
 */
export function interact(
  { count, slots, rows }: Neighbours,
  { work }: Scratch,
  { diameter, substep, damping }: FluidPlan,
): void {
  const critical = diameter / substep;
  const perCritical = substep / diameter;
  for (let pair = 0; pair < count; pair++) {
    const a = slots[2 * pair] * WorkField.Stride;
    const b = slots[2 * pair + 1] * WorkField.Stride;
    const weight = rows[pair * NeighbourField.Stride + NeighbourField.Weight];
    const normalX = rows[pair * NeighbourField.Stride + NeighbourField.NormalX];
    const normalY = rows[pair * NeighbourField.Stride + NeighbourField.NormalY];
    const approach = positivePart(
      (work[a + WorkField.VelocityX] - work[b + WorkField.VelocityX]) * normalX +
        (work[a + WorkField.VelocityY] - work[b + WorkField.VelocityY]) * normalY,
    );
    const crowd = work[a + WorkField.Crowd] + positivePart(work[b + WorkField.Crowd] - work[a + WorkField.Crowd]);
    const share = damping * weight + positivePart(approach * perCritical - damping * weight);
    const kick =
      critical * weight * (work[a + WorkField.Pressure] + work[b + WorkField.Pressure]) +
      (approach * (share - positivePart(share - MAX_KICK))) / crowd;
    work[a + WorkField.KickX] -= kick * normalX;
    work[a + WorkField.KickY] -= kick * normalY;
    work[b + WorkField.KickX] += kick * normalX;
    work[b + WorkField.KickY] += kick * normalY;
  }
}

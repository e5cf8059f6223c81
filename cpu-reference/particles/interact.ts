// What all particles do to each other. All pairs act at once, on the velocities that the substep began with.

import {
  CROWDING,
  MAX_KICK,
  MAX_PRESSURE,
  POWDER,
  PRESSURE_CROWDING,
  RELAXED_SHARE,
  REST_DENSITY,
  SPRING,
  ELASTIC,
  STATIC_PRESSURE,
  TENSILE,
  WALL,
} from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import { NeighbourField, type Neighbours } from "./neighbours.ts";
import { type Scratch, WorkField } from "./scratch.ts";

/** Gives each pair its slots, weight and normal, and adds it to the weights and densities of both. */
export function measurePairs(
  { count, slots, rows, order, points }: Neighbours,
  { work }: Scratch,
  { diameter }: FluidPlan,
): void {
  const perDiameter = 1 / diameter;
  for (let pair = 0, at = 0; pair < count; pair++, at += NeighbourField.Stride) {
    const i = slots[2 * pair];
    const j = slots[2 * pair + 1];
    const a = (slots[2 * pair] = order[i]);
    const b = (slots[2 * pair + 1] = order[j]);
    const dx = points[2 * j] - points[2 * i];
    const dy = points[2 * j + 1] - points[2 * i + 1];
    const distance = Math.sqrt(dx * dx + dy * dy);
    const weight = 1 - distance * perDiameter;
    rows[at + NeighbourField.Weight] = weight;
    // Two in one place part along one of the axes.
    rows[at + NeighbourField.NormalX] = distance > 0 ? dx * (1 / distance) : (a + b) & 1;
    rows[at + NeighbourField.NormalY] = distance > 0 ? dy * (1 / distance) : ~(a + b) & 1;
    work[a * WorkField.Stride + WorkField.Weight] += weight;
    work[b * WorkField.Stride + WorkField.Weight] += weight;
    work[a * WorkField.Stride + WorkField.Density] += weight * weight;
    work[b * WorkField.Stride + WorkField.Density] += weight * weight;
  }
}

/**
 * Works out each particle's relief and its pressure. The push w (pA + pB) is the
 * gradient of an energy in the densities ρ = Σ w², so pressure alone does no work around a closed path. The strain
 * 1 - √(ρ₀ / ρ) levels off as w grows, so that a pair is about as stiff at any depth. It is at most what
 * the weight has over 1, so that a few that are made in one place do not fly apart. In a jelly that limit would do work, and
 * keep it swaying.
 */
export function weigh({ particles: { rows: particles, slotCount } }: Fluid, { work }: Scratch, plan: FluidPlan): void {
  for (let slot = 0; slot < slotCount; slot++) {
    const own = slot * ParticleField.Stride;
    const at = slot * WorkField.Stride;
    const weight = work[at + WorkField.Weight];
    const flags = particles[own + ParticleField.Flags] | 0;
    const squeeze = 1 - Math.sqrt(REST_DENSITY / Math.max(work[at + WorkField.Density], REST_DENSITY));
    const strain = flags & (SPRING | ELASTIC) ? squeeze : Math.min(squeeze, Math.max(weight - 1, 0));
    const lasting = particles[own + ParticleField.Strain];
    // Powder and tensile particles have a pressure of their own.
    const stiffness = flags & STATIC_PRESSURE ? 1 : flags & (POWDER | TENSILE) ? 0 : plan.stiffness;
    const pressure = plan.firmness * stiffness * Math.max(strain - RELAXED_SHARE * lasting, 0);
    particles[own + ParticleField.Strain] = lasting + plan.relaxation * (strain - lasting);
    work[at + WorkField.Pressure] = Math.min(pressure, MAX_PRESSURE);
    work[at + WorkField.Relief] =
      1 / (Math.max(CROWDING * weight, 1) + PRESSURE_CROWDING * work[at + WorkField.Pressure]);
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
    const approach = Math.max(
      (work[a + WorkField.VelocityX] - work[b + WorkField.VelocityX]) * normalX +
        (work[a + WorkField.VelocityY] - work[b + WorkField.VelocityY]) * normalY,
      0,
    );
    const share = Math.min(Math.max(damping * weight, approach * perCritical), MAX_KICK);
    const kick =
      critical * weight * (work[a + WorkField.Pressure] + work[b + WorkField.Pressure]) +
      approach * share * Math.min(work[a + WorkField.Relief], work[b + WorkField.Relief]);
    work[a + WorkField.KickX] -= kick * normalX;
    work[a + WorkField.KickY] -= kick * normalY;
    work[b + WorkField.KickX] += kick * normalX;
    work[b + WorkField.KickY] += kick * normalY;
  }
}

/** Adds its kicks and a substep of gravity to each particle's velocity. A wall has none. */
export function accelerate({ particles: { rows, slotCount } }: Fluid, { work }: Scratch, plan: FluidPlan): void {
  const fallX = plan.substep * plan.gravityX;
  const fallY = plan.substep * plan.gravityY;
  for (let slot = 0, own = 0; slot < slotCount; slot++, own += ParticleField.Stride) {
    const flags = rows[own + ParticleField.Flags] | 0;
    if (flags === 0) continue;
    const at = slot * WorkField.Stride;
    rows[own + ParticleField.VelocityX] =
      flags & WALL ? 0 : work[at + WorkField.VelocityX] + work[at + WorkField.KickX] + fallX;
    rows[own + ParticleField.VelocityY] =
      flags & WALL ? 0 : work[at + WorkField.VelocityY] + work[at + WorkField.KickY] + fallY;
  }
}

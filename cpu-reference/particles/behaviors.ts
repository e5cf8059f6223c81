// What particles with behaviours do to each other, beyond what water does.

import { withRoom } from "../../model/math/grow.ts";
import {
  COLOR_MIXING,
  FLAT_DEPTH,
  MAX_KICK,
  PARTICLE_STRIDE,
  POWDER,
  REPULSIVE,
  SOLID,
  TENSILE,
  VISCOUS,
} from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import { NeighbourField, type Neighbours } from "./neighbours.ts";
import { type Scratch, ShapeField, WorkField } from "./scratch.ts";

/** The flags that `behave` acts on. */
export const BEHAVES = POWDER | REPULSIVE | TENSILE | VISCOUS | SOLID;

/** Sums each particle's surface normal and its way out. */
function survey(
  { particles: { rows: particles } }: Fluid,
  { count, slots, rows }: Neighbours,
  { shapes }: Scratch,
): void {
  for (let pair = 0; pair < count; pair++) {
    const a = slots[2 * pair];
    const b = slots[2 * pair + 1];
    const weight = rows[pair * NeighbourField.Stride + NeighbourField.Weight];
    const areKin =
      particles[a * ParticleField.Stride + ParticleField.Group] ===
      particles[b * ParticleField.Stride + ParticleField.Group];
    const rise = areKin
      ? particles[a * ParticleField.Stride + ParticleField.Depth] -
        particles[b * ParticleField.Stride + ParticleField.Depth]
      : 0;
    for (let axis = 0; axis < 2; axis++) {
      const along = weight * rows[pair * NeighbourField.Stride + NeighbourField.NormalX + axis];
      shapes[a * ShapeField.Stride + ShapeField.SurfaceX + axis] -= (1 - weight) * along;
      shapes[b * ShapeField.Stride + ShapeField.SurfaceX + axis] += (1 - weight) * along;
      shapes[a * ShapeField.Stride + ShapeField.OutwardX + axis] += rise * along;
      shapes[b * ShapeField.Stride + ShapeField.OutwardX + axis] += rise * along;
    }
  }
}

/**
 * With the critical speed c, each of two particles of weights W and overlap w is pushed from the other by:
 *
 *   powder     c k (w - w₀), where w is more than its value w₀ at rest
 *   repulsive  c k w, if they are not of one group
 *   tensile    c w k (WA + WB - 2 + (surfaceB - surfaceA) · n), which pulls where it is thin
 *
 * Viscosity evens out their velocities. From inside a solid group, a particle hands a stranger the
 * share w of what it lacks of the speed c k / 2 outward.
 */
export function behave(fluid: Fluid, neighbours: Neighbours, scratch: Scratch, plan: FluidPlan): void {
  const { count, slots, rows } = neighbours;
  const { work, shapes } = scratch;
  const particles = fluid.particles.rows;
  const critical = plan.diameter / plan.substep;
  if (neighbours.flags & (TENSILE | SOLID)) survey(fluid, neighbours, scratch);
  for (let pair = 0; pair < count; pair++) {
    const a = slots[2 * pair] * ParticleField.Stride;
    const b = slots[2 * pair + 1] * ParticleField.Stride;
    const flags = particles[a + ParticleField.Flags] | particles[b + ParticleField.Flags];
    if (!(flags & BEHAVES)) continue;
    const workA = slots[2 * pair] * WorkField.Stride;
    const workB = slots[2 * pair + 1] * WorkField.Stride;
    const shapeA = slots[2 * pair] * ShapeField.Stride;
    const shapeB = slots[2 * pair + 1] * ShapeField.Stride;
    const weight = rows[pair * NeighbourField.Stride + NeighbourField.Weight];
    const normalX = rows[pair * NeighbourField.Stride + NeighbourField.NormalX];
    const normalY = rows[pair * NeighbourField.Stride + NeighbourField.NormalY];
    const share = weight * Math.min(work[workA + WorkField.Relief], work[workB + WorkField.Relief]);

    let push = flags & POWDER ? plan.powderStrength * Math.max(weight - (1 - PARTICLE_STRIDE), 0) : 0;
    const areStrangers = particles[a + ParticleField.Group] !== particles[b + ParticleField.Group];
    if (flags & REPULSIVE && areStrangers) push += plan.repulsiveStrength * weight;
    if (flags & TENSILE) {
      const bend =
        (shapes[shapeB + ShapeField.SurfaceX] - shapes[shapeA + ShapeField.SurfaceX]) * normalX +
        (shapes[shapeB + ShapeField.SurfaceY] - shapes[shapeA + ShapeField.SurfaceY]) * normalY;
      push +=
        weight *
        Math.min(
          plan.tensileStrength * (work[workA + WorkField.Weight] + work[workB + WorkField.Weight] - 2 + bend),
          MAX_KICK,
        );
    }
    const apartX = particles[b + ParticleField.VelocityX] - particles[a + ParticleField.VelocityX];
    const apartY = particles[b + ParticleField.VelocityY] - particles[a + ParticleField.VelocityY];
    const drag = flags & VISCOUS ? plan.viscousStrength * share : 0;
    let x = critical * push * normalX - drag * apartX;
    let y = critical * push * normalY - drag * apartY;
    if (flags & SOLID && areStrangers) {
      const depthA = particles[a + ParticleField.Depth];
      const depthB = particles[b + ParticleField.Depth];
      const outX = depthA * shapes[shapeA + ShapeField.OutwardX] - depthB * shapes[shapeB + ShapeField.OutwardX];
      const outY = depthA * shapes[shapeA + ShapeField.OutwardY] - depthB * shapes[shapeB + ShapeField.OutwardY];
      const size = Math.max(Math.sqrt(outX * outX + outY * outY), FLAT_DEPTH * plan.diameter * plan.diameter);
      const lack = Math.max((critical * plan.ejectionStrength) / 2 - (apartX * outX + apartY * outY) / size, 0);
      x += (share * lack * outX) / size;
      y += (share * lack * outY) / size;
    }
    work[workA + WorkField.KickX] -= x;
    work[workA + WorkField.KickY] -= y;
    work[workB + WorkField.KickX] += x;
    work[workB + WorkField.KickY] += y;
  }
}

/** Evens out the colours of neighbours that both mix. */
export class ColorMixer {
  private changes = new Float64Array(0);

  mix(
    { particles: { rows: particles, slotCount } }: Fluid,
    { count, slots, rows }: Neighbours,
    { work }: Scratch,
    plan: FluidPlan,
  ): void {
    const changes = (this.changes = withRoom(this.changes, 3 * slotCount));
    for (let pair = 0; pair < count; pair++) {
      const a = slots[2 * pair];
      const b = slots[2 * pair + 1];
      if (
        !(
          particles[a * ParticleField.Stride + ParticleField.Flags] &
          particles[b * ParticleField.Stride + ParticleField.Flags] &
          COLOR_MIXING
        )
      )
        continue;
      const relief = Math.min(
        work[a * WorkField.Stride + WorkField.Relief],
        work[b * WorkField.Stride + WorkField.Relief],
      );
      const share =
        (plan.colorMixingStrength * rows[pair * NeighbourField.Stride + NeighbourField.Weight] * relief) / 2;
      for (let i = 0; i < 3; i++) {
        const change =
          share *
          (particles[b * ParticleField.Stride + ParticleField.Red + i] -
            particles[a * ParticleField.Stride + ParticleField.Red + i]);
        changes[3 * a + i] += change;
        changes[3 * b + i] -= change;
      }
    }
    for (let i = 0; i < 3 * slotCount; i++) {
      particles[((i / 3) | 0) * ParticleField.Stride + ParticleField.Red + (i % 3)] += changes[i];
      changes[i] = 0;
    }
  }
}

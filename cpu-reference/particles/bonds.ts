// Spring and elastic groups. Bonds look at where the particles are about to be, which damps them.

import { BOND_FORESIGHT, ELASTIC, ELASTIC_SHARE, SPRING, SPRING_SHARE } from "../../model/particles/constants.ts";
import { BOND_ROW, BondField, type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import { type Scratch, ShapeField, WorkField } from "./scratch.ts";

/**
 * A spring keeps each bond's length. An elastic particle keeps the shape of its bonds: the first pass
 * finds the turn that best fits their rest vectors to them, and the second pulls each bond toward its
 * rest vector under the mean of its two ends' turns (after Müller and others, "Meshless Deformations
 * Based on Shape Matching", 2005).
 */
export function pullBonds(
  { particles: { rows: particles, slotCount }, bonds }: Fluid,
  { work, shapes }: Scratch,
  plan: FluidPlan,
): void {
  const { substep } = plan;
  const ahead = BOND_FORESIGHT * substep;
  for (let pass = 0; pass < 2 && bonds.liveCount > 0; pass++) {
    for (let slot = 0; slot < slotCount; slot++) {
      const own = slot * ParticleField.Stride;
      const first = ((particles[own + ParticleField.Bonds] | 0) - 1) * BOND_ROW;
      if (first < 0 || particles[own + ParticleField.Flags] === 0) continue;
      const ownWork = slot * WorkField.Stride;
      let cos = 0;
      let sin = 0;
      for (let bond = first; bond < first + BOND_ROW; bond += BondField.Stride) {
        const otherSlot = (bonds.rows[bond + BondField.Other] | 0) - 1;
        const other = otherSlot * ParticleField.Stride;
        if (otherSlot < 0 || particles[other + ParticleField.Flags] === 0) continue;
        const restX = bonds.rows[bond + BondField.RestX];
        const restY = bonds.rows[bond + BondField.RestY];
        const x =
          particles[other + ParticleField.X] -
          particles[own + ParticleField.X] +
          ahead * (particles[other + ParticleField.VelocityX] - particles[own + ParticleField.VelocityX]);
        const y =
          particles[other + ParticleField.Y] -
          particles[own + ParticleField.Y] +
          ahead * (particles[other + ParticleField.VelocityY] - particles[own + ParticleField.VelocityY]);
        cos += restX * x + restY * y;
        sin += restX * y - restY * x;
        if (pass === 0) continue;

        const flags = particles[own + ParticleField.Flags] | particles[other + ParticleField.Flags];
        const length = Math.sqrt(x * x + y * y);
        if (flags & SPRING && length > 0) {
          const pull =
            ((SPRING_SHARE * plan.springStrength) / substep) * (1 - Math.sqrt(restX * restX + restY * restY) / length);
          work[ownWork + WorkField.KickX] += pull * x;
          work[ownWork + WorkField.KickY] += pull * y;
        }
        if (flags & ELASTIC) {
          const turnX =
            (shapes[slot * ShapeField.Stride + ShapeField.TurnX] +
              shapes[otherSlot * ShapeField.Stride + ShapeField.TurnX]) /
            2;
          const turnY =
            (shapes[slot * ShapeField.Stride + ShapeField.TurnY] +
              shapes[otherSlot * ShapeField.Stride + ShapeField.TurnY]) /
            2;
          const pull = (ELASTIC_SHARE * plan.elasticStrength) / substep;
          work[ownWork + WorkField.KickX] += pull * (x - (turnX * restX - turnY * restY));
          work[ownWork + WorkField.KickY] += pull * (y - (turnY * restX + turnX * restY));
        }
      }
      if (pass === 1) continue;
      const size = Math.sqrt(cos * cos + sin * sin);
      shapes[slot * ShapeField.Stride + ShapeField.TurnX] = size > 0 ? cos / size : 1;
      shapes[slot * ShapeField.Stride + ShapeField.TurnY] = size > 0 ? sin / size : 0;
    }
  }
}

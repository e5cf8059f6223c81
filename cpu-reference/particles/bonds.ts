// Spring and elastic groups. Bonds look at where the particles are about to be, and creep. Both damp them.

import {
  BOND_FORESIGHT,
  CREEP_SHARE,
  ELASTIC,
  ELASTIC_SHARE,
  SPRING,
  SPRING_SHARE,
} from "../../model/particles/constants.ts";
import { BOND_ROW, BondField, type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import { findBond } from "./lattice.ts";
import { type Scratch, ShapeField, WorkField } from "./scratch.ts";

/**
 * A spring keeps each bond's length. An elastic particle keeps the shape of its bonds: the first pass
 * finds the turn that best fits their rest vectors to them, and the second pulls each bond toward its
 * rest vector under the mean of its two ends' turns (after Müller and others, "Meshless Deformations
 * Based on Shape Matching", 2005).
 */
export class Bonds {
  /** Of the bond last selected: its other end's slot, both ends' flags, its rest vector, and what it is about to span. */
  private other = 0;
  private flags = 0;
  private restX = 0;
  private restY = 0;
  private x = 0;
  private y = 0;
  /** Its rest vector under the creep of one end. */
  private creptX = 0;
  private creptY = 0;

  pullAll(fluid: Fluid, scratch: Scratch, plan: FluidPlan): void {
    const { rows: particles, slotCount } = fluid.particles;
    for (let pass = 0; pass < 2 && fluid.bonds.liveCount > 0; pass++) {
      for (let slot = 0; slot < slotCount; slot++) {
        const own = slot * ParticleField.Stride;
        const first = ((particles[own + ParticleField.Bonds] | 0) - 1) * BOND_ROW;
        if (first < 0 || particles[own + ParticleField.Flags] === 0) continue;
        if (pass === 0) this.fit(fluid, slot, first, scratch, plan);
        else this.pull(fluid, slot, first, scratch, plan);
      }
    }
  }

  /** Says whether the bond has a live particle at its other end. */
  private select({ particles: { rows }, bonds }: Fluid, slot: number, bond: number, { substep }: FluidPlan): boolean {
    this.other = (bonds.rows[bond + BondField.Other] | 0) - 1;
    const own = slot * ParticleField.Stride;
    const other = this.other * ParticleField.Stride;
    if (other < 0 || rows[other + ParticleField.Flags] === 0) return false;
    const ahead = BOND_FORESIGHT * substep;
    this.flags = rows[own + ParticleField.Flags] | rows[other + ParticleField.Flags];
    this.restX = bonds.rows[bond + BondField.RestX];
    this.restY = bonds.rows[bond + BondField.RestY];
    this.x =
      rows[other + ParticleField.X] -
      rows[own + ParticleField.X] +
      ahead * (rows[other + ParticleField.VelocityX] - rows[own + ParticleField.VelocityX]);
    this.y =
      rows[other + ParticleField.Y] -
      rows[own + ParticleField.Y] +
      ahead * (rows[other + ParticleField.VelocityY] - rows[own + ParticleField.VelocityY]);
    return true;
  }

  /** Puts the selected bond's rest vector on the axes of its other end. */
  private takeOthersRest(fluid: Fluid, slot: number): void {
    const back = findBond(fluid, this.other, slot);
    if (back < 0) return;
    this.restX = -fluid.bonds.rows[back + BondField.RestX];
    this.restY = -fluid.bonds.rows[back + BondField.RestY];
  }

  private creep({ particles: { rows } }: Fluid, slot: number): void {
    const { restX, restY } = this;
    const row = slot * ParticleField.Stride;
    const shear = rows[row + ParticleField.CreepXY];
    this.creptX = restX + CREEP_SHARE * (rows[row + ParticleField.CreepXX] * restX + shear * restY);
    this.creptY = restY + CREEP_SHARE * (shear * restX + rows[row + ParticleField.CreepYY] * restY);
  }

  /**
   * Sets a particle's turn, and moves its creep toward its strain. With rest vectors r and their errors e, that is the
   * symmetric part of Σ e ⊗ r, over the larger eigenvalue of Σ r ⊗ r. Over any less, creep could add energy.
   */
  private fit(fluid: Fluid, slot: number, first: number, { shapes }: Scratch, plan: FluidPlan): void {
    let cos = 0;
    let sin = 0;
    for (let bond = first; bond < first + BOND_ROW; bond += BondField.Stride) {
      if (!this.select(fluid, slot, bond, plan)) continue;
      this.creep(fluid, slot);
      cos += this.creptX * this.x + this.creptY * this.y;
      sin += this.creptX * this.y - this.creptY * this.x;
    }
    const size = Math.sqrt(cos * cos + sin * sin);
    shapes[slot * ShapeField.Stride + ShapeField.TurnX] = cos = size > 0 ? cos / size : 1;
    shapes[slot * ShapeField.Stride + ShapeField.TurnY] = sin = size > 0 ? sin / size : 0;

    let strainXX = 0;
    let strainXY = 0;
    let strainYY = 0;
    let spreadXX = 0;
    let spreadXY = 0;
    let spreadYY = 0;
    for (let bond = first; bond < first + BOND_ROW; bond += BondField.Stride) {
      if (!this.select(fluid, slot, bond, plan)) continue;
      const { restX, restY, x, y, flags } = this;
      const square = restX * restX + restY * restY;
      const stretch = flags & SPRING && square > 0 ? Math.sqrt((x * x + y * y) / square) - 1 : 0;
      const errorX = flags & ELASTIC ? cos * x + sin * y - restX : stretch * restX;
      const errorY = flags & ELASTIC ? cos * y - sin * x - restY : stretch * restY;
      strainXX += errorX * restX;
      strainXY += (errorX * restY + errorY * restX) / 2;
      strainYY += errorY * restY;
      spreadXX += restX * restX;
      spreadXY += restX * restY;
      spreadYY += restY * restY;
    }
    const lean = (spreadXX - spreadYY) / 2;
    const spread = (spreadXX + spreadYY) / 2 + Math.sqrt(lean * lean + spreadXY * spreadXY);
    const scale = spread > 0 ? 1 / spread : 0;
    const { rows } = fluid.particles;
    const own = slot * ParticleField.Stride;
    rows[own + ParticleField.CreepXX] += plan.creepRate * (scale * strainXX - rows[own + ParticleField.CreepXX]);
    rows[own + ParticleField.CreepXY] += plan.creepRate * (scale * strainXY - rows[own + ParticleField.CreepXY]);
    rows[own + ParticleField.CreepYY] += plan.creepRate * (scale * strainYY - rows[own + ParticleField.CreepYY]);
  }

  private pull(fluid: Fluid, slot: number, first: number, { work, shapes }: Scratch, plan: FluidPlan): void {
    const ownWork = slot * WorkField.Stride;
    const rate = 1 / (2 * (1 - CREEP_SHARE) * plan.substep);
    for (let bond = first; bond < first + BOND_ROW; bond += BondField.Stride) {
      if (!this.select(fluid, slot, bond, plan)) continue;
      const { x, y, flags } = this;
      // Each end pulls by its own creep and turn. Any blend of the two would not be the gradient of an energy.
      for (let side = 0; side < 2; side++) {
        const end = side === 0 ? slot : this.other;
        if (side === 1 && plan.hasLateTies) this.takeOthersRest(fluid, slot);
        this.creep(fluid, end);
        const { creptX, creptY } = this;
        if (flags & SPRING && x * x + y * y > 0) {
          const excess = 1 - Math.sqrt((creptX * creptX + creptY * creptY) / (x * x + y * y));
          work[ownWork + WorkField.KickX] += rate * SPRING_SHARE * plan.springStrength * excess * x;
          work[ownWork + WorkField.KickY] += rate * SPRING_SHARE * plan.springStrength * excess * y;
        }
        if (flags & ELASTIC) {
          const turnX = shapes[end * ShapeField.Stride + ShapeField.TurnX];
          const turnY = shapes[end * ShapeField.Stride + ShapeField.TurnY];
          const pull = rate * ELASTIC_SHARE * plan.elasticStrength;
          work[ownWork + WorkField.KickX] += pull * (x - (turnX * creptX - turnY * creptY));
          work[ownWork + WorkField.KickY] += pull * (y - (turnY * creptX + turnX * creptY));
        }
      }
    }
  }
}

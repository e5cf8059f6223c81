import { Table } from "../model/table.ts";
import { MAX_BONDS } from "./constants.ts";

export const enum ParticleField {
  X,
  Y,
  VelocityX,
  VelocityY,
  /** ALIVE and the rest. An engine clears them when the particle leaves the bounds. */
  Flags,
  /** Its group's slot plus one, or 0. */
  Group,
  /** How far inside a solid group it is, m. */
  Depth,
  /** Its slot in `bonds` plus one, or 0. */
  Bonds,
  /** In a rigid group: the slot of the particle that sums are taken about, and how many particles it weighs to a shape. */
  Leader,
  Heft,
  /** From 0 to 1. */
  Red,
  Green,
  Blue,
  Id,
  /** The slot of the fixture that it last touched in the last step plus one, or 0. */
  Touched,
  Stride,
}

/** A row of `bonds` has MAX_BONDS of these. */
export const enum BondField {
  /** The other particle's slot plus one, or 0. */
  Other,
  /** From this particle to the other, at rest. */
  RestX,
  RestY,
  Stride,
}

export const BOND_ROW = MAX_BONDS * BondField.Stride;

/** The options that a plan copies as they are. */
export const STRENGTHS = [
  "damping",
  "pressureStrength",
  "viscousStrength",
  "springStrength",
  "elasticStrength",
  "powderStrength",
  "tensileStrength",
  "ejectionStrength",
  "colorMixingStrength",
] as const;

/** Every number that one step of a system depends on. */
export class FluidPlan {
  diameter = 0;
  mass = 0;
  substeps = 1;
  /** The length of a substep, s. */
  substep = 0;
  gravityX = 0;
  gravityY = 0;
  damping = 0;
  pressureStrength = 0;
  viscousStrength = 0;
  springStrength = 0;
  elasticStrength = 0;
  powderStrength = 0;
  tensileStrength = 0;
  ejectionStrength = 0;
  colorMixingStrength = 0;
  category = 0;
  mask = 0;
  group = 0;
  /** The slots that groups have, if any is rigid; else 0. */
  rigidGroupCount = 0;
  /** The system's, for its reports. */
  id = 0;
  /** PARTICLE_TOUCHED and PARTICLE_LEFT, if they are wanted. */
  reports = 0;

  tune(
    strengths: Pick<FluidPlan, (typeof STRENGTHS)[number]>,
    filter: Pick<FluidPlan, "category" | "mask" | "group">,
  ): void {
    for (const name of STRENGTHS) this[name] = strengths[name];
    Object.assign(this, filter);
  }
}

/** What a particle system consists of. As with a `Model`, the CPU steps it in place, and for the GPU it is a copy. */
export class Fluid {
  readonly particles = new Table(ParticleField.Stride);
  readonly bonds = new Table(BOND_ROW);
  /** Goes up whenever a particle may have changed. */
  revision = 0;
}

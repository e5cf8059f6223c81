import { ANY, type Columns, FINITE, ID, optional, SIZE, SLOT, whole } from "../columns.ts";
import { Table } from "../table.ts";
import { MAX_BONDS, MAX_PARTICLE_SUBSTEPS, REACTIVE, SUBSTEP_SLACK } from "./constants.ts";

export const enum ParticleField {
  X,
  Y,
  VelocityX,
  VelocityY,
  /** ALIVE and the rest. An engine clears them when the particle leaves the bounds. */
  Flags,
  /** The running mean of its strain. */
  Strain,
  /** Its group's slot plus one, or 0. */
  Group,
  /** How far inside a solid group it is, m. */
  Depth,
  /** Its slot in `bonds` plus one, or 0. */
  Bonds,
  /** In a rigid group: the slot of the particle that sums are taken about, and how many particles it weighs to a shape. */
  Leader,
  EffectiveMass,
  /** From 0 to 1. */
  Red,
  Green,
  Blue,
  Id,
  /** The slot of the fixture that it last touched in the last step plus one, or 0. */
  Touched,
  /** Likewise of the sensors. */
  Sensed,
  /** The running mean of its bonds' strain tensor, on the axes of their rest vectors. */
  CreepXX,
  CreepXY,
  CreepYY,
  Stride,
}

export const PARTICLE_COLUMNS = {
  id: { field: ParticleField.Id, range: ID },
  position: { field: ParticleField.X, range: optional(ANY), width: 2 },
  velocity: { field: ParticleField.VelocityX, range: optional(ANY), width: 2 },
  color: { field: ParticleField.Red, range: optional(ANY), width: 3 },
  flags: { field: ParticleField.Flags, range: whole(0, 2 * REACTIVE - 1) },
  group: { field: ParticleField.Group, range: SLOT },
  bondRow: { field: ParticleField.Bonds, range: SLOT },
  fixture: { field: ParticleField.Touched, range: SLOT },
  sensor: { field: ParticleField.Sensed, range: SLOT },
  strain: { field: ParticleField.Strain, range: SIZE },
  creep: { field: ParticleField.CreepXX, range: FINITE, width: 3 },
  depth: { field: ParticleField.Depth, range: SIZE },
  leader: { field: ParticleField.Leader, range: SLOT, role: "derived" },
  effectiveMass: { field: ParticleField.EffectiveMass, range: SIZE, role: "derived" },
} as const satisfies Columns;

/** What only the host knows of a particle. */
export const enum ParticleInfo {
  /** The system's time at which it is destroyed. */
  DiesAt,
  /** Applied and not yet cleared, N. */
  ForceX,
  ForceY,
  /** If its group was joined with another since the last step, the id of the group that it was in before; else 0. */
  JoinedFrom,
  Stride,
}

export const PARTICLE_INFO_COLUMNS = {
  diesAt: { field: ParticleInfo.DiesAt, range: ANY, initial: Infinity },
  force: { field: ParticleInfo.ForceX, range: FINITE, width: 2 },
  joinedFrom: { field: ParticleInfo.JoinedFrom, range: ID },
} as const satisfies Columns;

/** A row of `bonds` has MAX_BONDS of these. */
export const enum BondField {
  /** The other particle's slot plus one, or 0. */
  Other,
  /** From this particle to the other, at rest, on the axes that this particle had when it was first tied. */
  RestX,
  RestY,
  Stride,
}

export const BOND_COLUMNS = {
  other: { field: BondField.Other, range: SLOT },
  restX: { field: BondField.RestX, range: FINITE },
  restY: { field: BondField.RestY, range: FINITE },
} as const satisfies Columns;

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
  "repulsiveStrength",
  "ejectionStrength",
  "colorMixingStrength",
] as const;

/** Every number that one step of a system depends on. The engine divides the step, and scales the strengths to match. */
export class FluidPlan {
  diameter = 0;
  mass = 0;
  /** The length of the step, s, and that in nominal substeps: those that the strengths are given for. */
  dt = 0;
  span = 1;
  /** Deep water takes up to so many substeps for each nominal one. */
  maxPace = 1;
  /** What water that is new in this step needs. */
  leastPace = 1;
  /** So many particles may be overloaded before it does. */
  allowance = 0;
  /** The engine's: the substeps, the length of one, s, and what pressure is scaled by in one. */
  substeps = 1;
  substep = 0;
  firmness = 1;
  relaxation = 0;
  creepRate = 0;
  /** Water's pressure for each unit of strain. */
  stiffness = 0;
  gravityX = 0;
  gravityY = 0;
  damping = 0;
  pressureStrength = 0;
  viscousStrength = 0;
  springStrength = 0;
  elasticStrength = 0;
  powderStrength = 0;
  tensileStrength = 0;
  repulsiveStrength = 0;
  ejectionStrength = 0;
  colorMixingStrength = 0;
  category = 0;
  mask = 0;
  group = 0;
  /** The slots that groups have, if any is rigid; else 0. */
  rigidGroupCount = 0;
  /** The system's, for its reports. */
  id = 0;
  /** Whether fields pull, and whether any particle may be a barrier: 1 or 0. */
  isPulled = 0;
  hasBarriers = 0;
  /** The fluid's, as of this step: 1 or 0. */
  hasLateTies = 0;
  /** PARTICLE_TOUCHED and the rest, if they are wanted. */
  reports = 0;

  tune(
    strengths: Pick<FluidPlan, (typeof STRENGTHS)[number]>,
    filter: Pick<FluidPlan, "category" | "mask" | "group">,
  ): void {
    for (const name of STRENGTHS) this[name] = strengths[name];
    Object.assign(this, filter);
  }
}

/** An explosion, as particles feel it. It adds `speed` within `inset` of its centre, and nothing `radius` beyond that. */
export interface Splash {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly inset: number;
  readonly speed: number;
}

/** What a step's forces add to the velocities of some slots: an x and a y for each. */
export interface Pushes {
  readonly slots: readonly number[];
  readonly gains: Float64Array;
}

/**
 * The ties to be made as a step begins: from each reactive particle to any in reach, and within a joined group between its
 * former groups, which are its sides. The depths in a joined solid group are measured again.
 */
export interface TieRequest {
  /** For each slot. See MARK_REACTIVE. */
  readonly marks: Uint32Array<ArrayBuffer>;
  /** The joined slots that are solid, and the most layers under their surface. */
  readonly solid: readonly number[];
  readonly layerCount: number;
}

/** What has waited on the host for a step. It takes effect within the step, and so once or not at all. */
export interface StepInput {
  readonly pushes: Pushes;
  readonly ties: TieRequest | undefined;
}

/** What a particle system consists of. As with a `Model`, the CPU steps it in place, and for the GPU it is a copy. */
export class Fluid {
  readonly particles = new Table(ParticleField.Stride);
  readonly bonds = new Table(BOND_ROW);
  /** Substeps for each nominal one. For the GPU, this is what was last put there. */
  pace = 1;
  /** Goes up whenever a particle may have changed. */
  revision = 0;
  /**
   * False if each bond's two rest vectors are opposite, as in a new group, so that an end need not look up the other's. Two
   * particles that are tied later may have rotated by different angles. It affects only the speed.
   */
  hasLateTies = false;

  get(slot: number, field: ParticleField): number {
    return this.particles.rows[slot * ParticleField.Stride + field];
  }
}

/** The size of the hash table: a power of two, and at least twice the particles. */
export const bucketCountFor = (particles: number): number => 1 << Math.max(6, 33 - Math.clz32(particles));

export const substepsFor = (span: number, pace: number): number =>
  Math.max(1, Math.min(Math.ceil(span * pace - SUBSTEP_SLACK), MAX_PARTICLE_SUBSTEPS));

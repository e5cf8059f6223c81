import { MIN_PUSH_SPEED, OVERFLOW } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import { Detours } from "./detours.ts";

/** Every row starts below this. An index that is masked with it is known to be small, and needs no check for overflow. */
export const INDEX_MASK = 0x3fffffff;

/** A body during the substeps: one cache line. */
export const enum MotionField {
  VelocityX,
  VelocityY,
  Spin,
  InverseMass,
  /** How far the centre of mass has moved and the body has turned in this step. */
  ShiftX,
  ShiftY,
  Turn,
  InverseInertia,
  Stride,
}

/** A velocity, or a change of one. */
export const enum VelocityField {
  X,
  Y,
  Spin,
  Stride,
}

/** A constraint whose bodies pass each other by. It may not pull, or a curve would act as one sharp corner a step. */
export const SKIMS = 1;

/** The bodies that a constraint joins, as the starts of their motion rows, and its index in the pair list. */
export const enum LinkField {
  MotionA,
  MotionB,
  Pair,
  /** AHEAD if its pair is, and SKIMS. */
  Flags,
  Stride,
}

/**
 * One direction d in which a contact acts, at a point r from each centre of mass:
 *
 *   speed = d · (vB - vA) + armB · ωB - armA · ωA,  arm = r × d
 *   1 / mass = 1/mA + 1/mB + armA² / IA + armB² / IB
 *
 * The arms stay fixed through the step, so the same form gives the change in separation from the
 * bodies' shifts and turns. That is exact for a rolling circle, whose normal arm is zero.
 */
export const enum RowField {
  ArmA = 0,
  ArmB = 2,
  /** Zero in the row of an absent point, kg. */
  Mass = 4,
  /** Over one substep, N·s. */
  Impulse = 6,
  /** The impulse so far in this step, N·s. */
  Total = 8,
  /** At the start of the step, m. The tangent row has the surfaces' own speed here. */
  Separation = 10,
  Stride = 12,
}

/**
 * A contact has a normal row for each point. They lie on one tangent, so one friction row serves both.
 * Constraints are interleaved in twos, so that one vector holds a field of both. The stride is that of the two.
 */
export const enum ConstraintField {
  NormalX = 0,
  NormalY = 2,
  Friction = 4,
  /** Any more normal impulse in a substep than this is a shock, N·s. */
  ShockLevel = 6,
  Row1 = 8,
  Row2 = Row1 + RowField.Stride,
  TangentRow = Row2 + RowField.Stride,
  SurfaceSpeed = TangentRow + RowField.Separation,
  /** The most torque against rolling, over the normal force, m; and that torque's impulse over one substep, N·m·s. */
  RollingArm = SurfaceSpeed + 2,
  RollingImpulse = RollingArm + 2,
  Stride = RollingImpulse + 2,
}

/** Where the fields of a constraint are counted from. */
export const constraintAt = (index: number): number =>
  ((index >> 1) * ConstraintField.Stride + (index & 1)) & INDEX_MASK;

/** What is needed of a contact only after the substeps. */
export const enum ColdField {
  /** How fast each point was closing before the step, or for a contact ahead when it struck, m/s. Zero for an absent point. */
  Approach1,
  Approach2,
  Restitution,
  Stride,
}

/** Sums of multiples of 2⁻³² are exact below 2²¹, so they do not depend on their order. */
export const SUM_ROUNDER = 1.5 * 1048576;

/** The arrays that the solver's stages share. */
export class SolverState {
  motions = new Float64Array(0);
  /** Each body's velocity in this substep before any contact acted. */
  freeVelocities = new Float64Array(0);
  /** What the overflow constraints have done to each body in this iteration, laid out like `motions`. */
  overflowSums = new Float64Array(0);
  overflowCounts: Int32Array = new Int32Array(0);
  readonly detours = new Detours();

  /** Constraints are stored colour by colour, and the overflow constraints last. */
  constraintCount = 0;
  firstOverflow = 0;
  links = new Int32Array(0);
  constraints = new Float64Array(0);
  coldData = new Float64Array(0);
  /** See `prepareConstraints`. */
  cursors = new Int32Array(4 * (OVERFLOW + 1));

  reserveBodies(count: number): void {
    this.motions = withRoom(this.motions, count * MotionField.Stride);
    this.overflowSums = withRoom(this.overflowSums, count * MotionField.Stride);
    this.freeVelocities = withRoom(this.freeVelocities, count * VelocityField.Stride);
  }

  reserveConstraints(count: number): void {
    this.links = withRoom(this.links, (count + 1) * LinkField.Stride);
    this.constraints = withRoom(this.constraints, ((count + 1) >> 1) * ConstraintField.Stride);
    this.coldData = withRoom(this.coldData, count * ColdField.Stride);
  }

  /** All of a constraint's normal impulse so far in this step, N·s. */
  normalTotalOf(constraintIndex: number): number {
    const totals = constraintAt(constraintIndex) + RowField.Total;
    return this.constraints[totals + ConstraintField.Row1] + this.constraints[totals + ConstraintField.Row2];
  }

  /** Whether a constraint has pushed its bodies apart in this step, by more than rounding. */
  hasPushed(constraintIndex: number, unit: number): boolean {
    const { motions, links } = this;
    const link = constraintIndex * LinkField.Stride;
    const response =
      motions[links[link + LinkField.MotionA] + MotionField.InverseMass] +
      motions[links[link + LinkField.MotionB] + MotionField.InverseMass];
    return this.normalTotalOf(constraintIndex) * response > MIN_PUSH_SPEED * unit;
  }

  /**
   * Into how many parts the body whose motion row starts at `motion` is split for a constraint. Each
   * overflow constraint acts on a part of its own, and the parts' velocities are averaged (Tonge, Benevolenski
   * and Voroshilov, "Mass Splitting for Jitter-Free Parallel Rigid Body Simulation", 2012).
   */
  partsOf(constraint: number, motion: number): number {
    return constraint < this.firstOverflow ? 1 : this.overflowCounts[motion / MotionField.Stride];
  }

  /**
   * An overflow constraint works on `motions` like any other contact. Afterwards this moves its share of the
   * change into the sums and puts back the row kept at `before[at]`, for the next overflow constraint to see.
   */
  divertToSums(motion: number, before: Float64Array, at: number): void {
    const parts = this.overflowCounts[motion / MotionField.Stride];
    if (parts === 0) return;
    for (let field = 0; field <= MotionField.Turn; field++) {
      const share = (this.motions[motion + field] - before[at + field]) / parts;
      this.overflowSums[motion + field] += share + SUM_ROUNDER - SUM_ROUNDER;
      this.motions[motion + field] = before[at + field];
    }
  }
}

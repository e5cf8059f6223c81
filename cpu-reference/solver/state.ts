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

/** The bodies that a constraint joins, as the starts of their motion rows, and its index in the pair list. */
export const enum LinkField {
  MotionA,
  MotionB,
  Pair,
  /** AHEAD if its pair is, and HAS_TWO. */
  Flags,
  Stride,
}

/** Of a constraint with two points. */
export const HAS_TWO = 1;

/** `Row` in the equations describes these. The tangent's row has the surfaces' own speed in place of a separation. */
export const enum RowField {
  ArmA = 0,
  ArmB = 2,
  Mass = 4,
  Impulse = 6,
  Total = 8,
  Separation = 10,
  Stride = 12,
}

/** See `Constraint`. Constraints are interleaved in twos, so that one vector holds a field of both. The stride is that of the two. */
export const enum ConstraintField {
  NormalX = 0,
  NormalY = 2,
  Muted = 4,
  SpeedScale = 6,
  Row1 = 8,
  Row2 = Row1 + RowField.Stride,
  TangentRow = Row2 + RowField.Stride,
  SurfaceSpeed = TangentRow + RowField.Separation,
  Friction = SurfaceSpeed + 2,
  StartLoad = Friction + 2,
  RollingArm = StartLoad + 2,
  RollingImpulse = RollingArm + 2,
  /** The 15 numbers of `Weights`. */
  Weights = RollingImpulse + 2,
  Stride = Weights + 30,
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

  speedScaleOf(constraintIndex: number): number {
    return this.constraints[constraintAt(constraintIndex) + ConstraintField.SpeedScale];
  }

  /** Whether a constraint has pushed its bodies apart in this step, by more than rounding. */
  hasPushed(constraintIndex: number, unit: number): boolean {
    const { motions, links } = this;
    const link = constraintIndex * LinkField.Stride;
    const response =
      motions[links[link + LinkField.MotionA] + MotionField.InverseMass] +
      motions[links[link + LinkField.MotionB] + MotionField.InverseMass];
    return this.normalTotalOf(constraintIndex) * response > MIN_PUSH_SPEED * unit * this.speedScaleOf(constraintIndex);
  }
}

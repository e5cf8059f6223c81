import { withRoom } from "../../../model/math/grow.ts";
import {
  constraintAt,
  ConstraintField,
  LinkField,
  MotionField,
  RowField,
  type SolverState,
  VelocityField,
} from "../state.ts";

/** A contact that may take part in a bounce: it has restitution, or a body that cannot yield. */
export const enum CandidateField {
  Constraint,
  /** A hash of its colliders, by which a collision takes its contacts in order. */
  Key,
  /** The next entry in the lists of A and of B. An entry is a candidate's index, times two, plus a side. */
  NextA,
  NextB,
  /** 1 if it strikes in this round, and 0 if it only supports. */
  Strikes,
  /** The rounds of this step in which it has been taken from the iterations. */
  Waits,
  Stride,
}

export const enum TallyField {
  /** Of its two points, with whole bodies: an overflow constraint's own are split, kg. */
  Mass1,
  Mass2,
  /** Of its two points and its tangent, over the collisions of this step, N·s. */
  Impulse1,
  /** The fastest that each point has struck, m/s. */
  Approach1 = Impulse1 + 3,
  Stride = Approach1 + 2,
}

export const NO_ENTRY = -1;

/** What the passes of a bounce share. */
export class Strikes {
  count = 0;
  candidates = new Int32Array(0);
  tallies = new Float64Array(0);
  /** For each body, the first entry of its list in this round, plus one; and how many of them strike. */
  heads = new Int32Array(0);
  strikeCounts = new Int32Array(0);
  /** The bodies that have a list. */
  listed = new Int32Array(0);
  listedCount = 0;

  reserve(bodyCount: number, constraintCount: number): void {
    this.candidates = withRoom(this.candidates, constraintCount * CandidateField.Stride);
    this.tallies = withRoom(this.tallies, constraintCount * TallyField.Stride);
    this.heads = withRoom(this.heads, bodyCount);
    this.strikeCounts = withRoom(this.strikeCounts, bodyCount);
    this.listed = withRoom(this.listed, bodyCount);
  }

  link(body: number, entry: number): void {
    const candidate = (entry >> 1) * CandidateField.Stride;
    if (this.heads[body] === 0) this.listed[this.listedCount++] = body;
    this.candidates[candidate + CandidateField.NextA + (entry & 1)] = this.heads[body] - 1;
    this.heads[body] = entry + 1;
    this.strikeCounts[body] += this.candidates[candidate + CandidateField.Strikes];
  }

  next(entry: number): number {
    return this.candidates[(entry >> 1) * CandidateField.Stride + CandidateField.NextA + (entry & 1)];
  }

  clearLists(): void {
    while (this.listedCount > 0) {
      const body = this.listed[--this.listedCount];
      this.heads[body] = this.strikeCounts[body] = 0;
    }
  }
}

/** How the three rows of one candidate stand now: its two points', then its tangent's. */
export class Gauge {
  /** Of the points, m. An absent one's is infinite. */
  readonly gaps = new Float64Array(2);
  /** m/s. */
  readonly speeds = new Float64Array(3);
  /** Between the substeps a body's true velocity is its free one, since the other holds the warm start too. */
  usesFree = true;

  read(state: SolverState, { candidates }: Strikes, index: number): void {
    const { constraints, links, motions, freeVelocities } = state;
    const constraintIndex = candidates[index * CandidateField.Stride + CandidateField.Constraint];
    const constraint = constraintAt(constraintIndex);
    const a = links[constraintIndex * LinkField.Stride + LinkField.MotionA];
    const b = links[constraintIndex * LinkField.Stride + LinkField.MotionB];
    const isFreeA = this.usesFree && motions[a + MotionField.InverseMass] !== 0;
    const isFreeB = this.usesFree && motions[b + MotionField.InverseMass] !== 0;
    const velocitiesA = isFreeA ? freeVelocities : motions;
    const velocitiesB = isFreeB ? freeVelocities : motions;
    const atA = isFreeA ? (a / MotionField.Stride) * VelocityField.Stride : a;
    const atB = isFreeB ? (b / MotionField.Stride) * VelocityField.Stride : b;
    const x = velocitiesB[atB + VelocityField.X] - velocitiesA[atA + VelocityField.X];
    const y = velocitiesB[atB + VelocityField.Y] - velocitiesA[atA + VelocityField.Y];
    const normalX = constraints[constraint + ConstraintField.NormalX];
    const normalY = constraints[constraint + ConstraintField.NormalY];
    const shift =
      normalX * (motions[b + MotionField.ShiftX] - motions[a + MotionField.ShiftX]) +
      normalY * (motions[b + MotionField.ShiftY] - motions[a + MotionField.ShiftY]);
    for (let k = 0; k < 3; k++) {
      const row = constraint + ConstraintField.Row1 + k * RowField.Stride;
      const armA = constraints[row + RowField.ArmA];
      const armB = constraints[row + RowField.ArmB];
      const turning = armB * velocitiesB[atB + VelocityField.Spin] - armA * velocitiesA[atA + VelocityField.Spin];
      if (k === 2) {
        this.speeds[k] = constraints[constraint + ConstraintField.SurfaceSpeed] + normalX * y - normalY * x + turning;
        break;
      }
      const turned = armB * motions[b + MotionField.Turn] - armA * motions[a + MotionField.Turn];
      const separation = constraints[row + RowField.Separation];
      this.speeds[k] = normalX * x + normalY * y + turning;
      this.gaps[k] = constraints[row + RowField.Mass] === 0 ? Infinity : separation + shift + turned;
    }
  }
}

// The bonds between barrier particles are segments that no other particle crosses.

import {
  BARRIER,
  BARRIER_CELLS,
  BARRIER_SKIN,
  MAX_CROWD,
  RIGID,
  ROW_PITCH,
  WALL,
} from "../../model/particles/constants.ts";
import {
  BOND_ROW,
  BondField,
  bucketCountFor,
  type Fluid,
  type FluidPlan,
  ParticleField,
} from "../../model/particles/fluid.ts";
import type { Neighbours } from "./neighbours.ts";

/** A particle that would cross a barrier in this substep takes the velocity of the first point that it would cross. */
export class Barriers {
  /** Of the first crossing so far: its share of the substep, a number that orders its ends, and the barrier's velocity there. */
  private time = 0;
  private ends = 0;
  private velocityX = 0;
  private velocityY = 0;

  stopAll(fluid: Fluid, { starts, buckets, order }: Neighbours, plan: FluidPlan): void {
    const { rows: particles, slotCount } = fluid.particles;
    const mask = bucketCountFor(slotCount) - 1;
    for (let slot = 0; slot < slotCount; slot++) {
      const own = slot * ParticleField.Stride;
      const flags = particles[own + ParticleField.Flags] | 0;
      if (flags === 0 || flags & (BARRIER | RIGID | WALL)) continue;
      this.time = Infinity;
      for (let row = -BARRIER_CELLS, seen = 0; row <= BARRIER_CELLS; row++) {
        for (let column = -BARRIER_CELLS; column <= BARRIER_CELLS; column++) {
          const bucket = (buckets[slot] + row * ROW_PITCH + column) & mask;
          for (let place = starts[bucket]; place < starts[bucket + 1] && seen < MAX_CROWD; place++, seen++)
            this.meet(fluid, own, order[place] * ParticleField.Stride, plan);
        }
      }
      if (this.time === Infinity) continue;
      particles[own + ParticleField.VelocityX] = this.velocityX;
      particles[own + ParticleField.VelocityY] = this.velocityY;
    }
  }

  /** Tries each bond of the particle whose row starts at `a`. */
  private meet({ particles: { rows }, bonds }: Fluid, own: number, a: number, plan: FluidPlan): void {
    const first = ((rows[a + ParticleField.Bonds] | 0) - 1) * BOND_ROW;
    if (!(rows[a + ParticleField.Flags] & BARRIER) || first < 0) return;
    for (let bond = first; bond < first + BOND_ROW; bond += BondField.Stride) {
      const b = ((bonds.rows[bond + BondField.Other] | 0) - 1) * ParticleField.Stride;
      if (b >= 0 && rows[b + ParticleField.Flags] & BARRIER)
        this.cross(rows, own, Math.min(a, b), Math.max(a, b), plan);
    }
  }

  /** The height above the segment is taken to change evenly from the start of the substep to its end. */
  private cross(rows: Float64Array, own: number, a: number, b: number, { diameter, substep }: FluidPlan): void {
    const timeOwn = travelTime(rows, own, diameter, substep);
    const timeA = travelTime(rows, a, diameter, substep);
    const timeB = travelTime(rows, b, diameter, substep);
    // The particle and the segment's far end, from its near end; and their moves from that one's.
    const x = rows[own + ParticleField.X] - rows[a + ParticleField.X];
    const y = rows[own + ParticleField.Y] - rows[a + ParticleField.Y];
    const edgeX = rows[b + ParticleField.X] - rows[a + ParticleField.X];
    const edgeY = rows[b + ParticleField.Y] - rows[a + ParticleField.Y];
    const moveX = timeOwn * rows[own + ParticleField.VelocityX] - timeA * rows[a + ParticleField.VelocityX];
    const moveY = timeOwn * rows[own + ParticleField.VelocityY] - timeA * rows[a + ParticleField.VelocityY];
    const swingX = timeB * rows[b + ParticleField.VelocityX] - timeA * rows[a + ParticleField.VelocityX];
    const swingY = timeB * rows[b + ParticleField.VelocityY] - timeA * rows[a + ParticleField.VelocityY];
    const start = heightOf(x, y, edgeX, edgeY, diameter);
    const closing =
      Math.sign(start) * (start - heightOf(x + moveX, y + moveY, edgeX + swingX, edgeY + swingY, diameter));
    const room = Math.max(Math.abs(start) - BARRIER_SKIN * diameter, 0);
    const ends = (a * rows.length + b) / ParticleField.Stride;
    if (closing <= room || (room / closing - this.time || ends - this.ends) >= 0) return;
    const share = Math.min(Math.abs(start) / closing, 1);
    const thenX = edgeX + share * swingX;
    const thenY = edgeY + share * swingY;
    const along = (thenX * (x + share * moveX) + thenY * (y + share * moveY)) / squareOf(thenX, thenY, diameter);
    if (along < -BARRIER_SKIN || along > 1 + BARRIER_SKIN) return;
    const weightA = ((1 - along) * timeA) / substep;
    const weightB = (along * timeB) / substep;
    this.time = room / closing;
    this.ends = ends;
    this.velocityX = weightA * rows[a + ParticleField.VelocityX] + weightB * rows[b + ParticleField.VelocityX];
    this.velocityY = weightA * rows[a + ParticleField.VelocityY] + weightB * rows[b + ParticleField.VelocityY];
  }
}

/** An edge's squared length, kept above zero. */
const squareOf = (x: number, y: number, diameter: number): number =>
  Math.max(x * x + y * y, 1e-12 * diameter * diameter);

const heightOf = (x: number, y: number, edgeX: number, edgeY: number, diameter: number): number =>
  (edgeX * y - edgeY * x) / Math.sqrt(squareOf(edgeX, edgeY, diameter));

/** What a particle's velocity is multiplied by to give its move, which is at most a diameter, s. */
function travelTime(rows: Float64Array, row: number, diameter: number, substep: number): number {
  if (rows[row + ParticleField.Flags] & RIGID) return substep;
  const x = rows[row + ParticleField.VelocityX];
  const y = rows[row + ParticleField.VelocityY];
  return Math.min(substep, diameter / Math.sqrt(x * x + y * y));
}

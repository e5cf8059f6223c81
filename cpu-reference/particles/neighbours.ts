import { withRoom } from "../../model/math/grow.ts";
import { MAX_RUN, ROW_PITCH } from "../../model/particles/constants.ts";
import { bucketCountFor, ParticleField } from "../../model/particles/fluid.ts";
import type { Table } from "../../model/table.ts";
import type { FluidLoops } from "./hot-loops.ts";

export const enum NeighbourField {
  /** From the first particle to the second. */
  NormalX,
  NormalY,
  /** 1 - distance / diameter. */
  Weight,
  Stride,
}

/** The pairs of particles that are within a diameter of each other, found through a hashed grid of that size. */
export class Neighbours {
  count = 0;
  /** Two slots for each pair. Until it is measured, they are places in `order`. */
  slots = new Int32Array(0);
  rows = new Float64Array(0);
  /** The live particles by bucket, so that those of a row of cells lie together; and their x and y. */
  liveCount = 0;
  order = new Int32Array(0);
  points = new Float64Array(0);
  /** All their flags together. */
  flags = 0;
  /** Where each bucket starts in `order`, and each slot's bucket. */
  starts = new Int32Array(0);
  buckets = new Int32Array(0);

  /** Lists the pairs. `link` gives the hot loops, if there are any. */
  find(particles: Table, diameter: number, link?: () => FluidLoops | undefined): void {
    const { slotCount } = particles;
    const size = bucketCountFor(slotCount);
    this.starts = withRoom(this.starts, size + 1).fill(0, 0, size + 1);
    this.buckets = withRoom(this.buckets, slotCount);
    this.order = withRoom(this.order, slotCount);
    this.points = withRoom(this.points, 2 * slotCount);
    this.flags = link?.()?.sort(slotCount, size, diameter) ?? this.sort(particles, size, diameter);
    this.liveCount = this.starts[size];
    this.count = -1;
    for (let wanted = 3 * slotCount; this.count < 0; wanted = this.slots.length) {
      // One particle's pairs are written before the room is checked, and a vector's worth beyond them.
      this.slots = withRoom(this.slots, 2 * (wanted + 5 * MAX_RUN));
      this.rows = withRoom(this.rows, (this.slots.length >> 1) * NeighbourField.Stride);
      const room = (this.slots.length >> 1) - 5 * MAX_RUN;
      this.count = link?.()?.findPairs(size, room, diameter) ?? this.findPairs(size, room, diameter);
    }
  }

  /** A counting sort into `size` buckets. Returns all the flags together. */
  private sort({ rows: particles, slotCount }: Table, size: number, diameter: number): number {
    const { starts, buckets, order, points } = this;
    const perDiameter = 1 / diameter;
    let allFlags = 0;
    for (let slot = 0, row = 0; slot < slotCount; slot++, row += ParticleField.Stride) {
      const flags = particles[row + ParticleField.Flags] | 0;
      const column = Math.floor(particles[row + ParticleField.X] * perDiameter) | 0;
      const cell =
        (column + Math.imul(Math.floor(particles[row + ParticleField.Y] * perDiameter), ROW_PITCH)) & (size - 1);
      buckets[slot] = flags === 0 ? -1 : cell;
      if (flags !== 0) starts[cell]++;
      allFlags |= flags;
    }
    for (let bucket = 0; bucket < size; bucket++) starts[bucket + 1] += starts[bucket];
    for (let slot = slotCount - 1; slot >= 0; slot--) {
      if (buckets[slot] < 0) continue;
      const place = --starts[buckets[slot]];
      order[place] = slot;
      points[2 * place] = particles[slot * ParticleField.Stride + ParticleField.X];
      points[2 * place + 1] = particles[slot * ParticleField.Stride + ParticleField.Y];
    }
    return allFlags;
  }

  /**
   * Each particle meets those after it in its own cell, those of the next cell, and those of the three above.
   * Returns the number of pairs, or -1 if that is more than `room`.
   */
  private findPairs(size: number, room: number, diameter: number): number {
    const { order, starts, buckets, liveCount } = this;
    let count = 0;
    for (let i = 0; i < liveCount; i++) {
      const bucket = buckets[order[i]];
      for (let row = 0; row < 2; row++) {
        const first = row === 0 ? bucket : (bucket + ROW_PITCH - 1) & (size - 1);
        const beyond = first + 2 + row;
        count = this.scan(i, row === 0 ? i + 1 : starts[first], starts[Math.min(beyond, size)], count, diameter);
        // A run of buckets may wrap around the end of the table.
        if (beyond > size) count = this.scan(i, 0, starts[beyond - size], count, diameter);
      }
      if (count > room) return -1;
    }
    return count;
  }

  private scan(i: number, first: number, beyond: number, known: number, diameter: number): number {
    const { points, slots } = this;
    let count = known;
    for (let j = first, end = Math.min(beyond, first + MAX_RUN); j < end; j++) {
      const dx = points[2 * j] - points[2 * i];
      const dy = points[2 * j + 1] - points[2 * i + 1];
      // Each candidate is written, and kept only if it is near, which spares a branch that cannot be foreseen.
      slots[2 * count] = i;
      slots[2 * count + 1] = j;
      count += +(dx * dx + dy * dy < diameter * diameter);
    }
    return count;
  }
}

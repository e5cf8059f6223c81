import { withRoom } from "../../model/math/grow.ts";
import { MAX_CROWD, ROW_PITCH } from "../../model/particles/constants.ts";
import { bucketCountFor, ParticleField } from "../../model/particles/fluid.ts";
import type { Table } from "../../model/table.ts";

export const enum NeighbourField {
  /** 1 - distance / diameter. */
  Weight,
  /** From the first particle to the second. */
  NormalX,
  NormalY,
  Stride,
}

/** The pairs of particles that are within a diameter of each other, found through a hashed grid of that size. */
export class Neighbours {
  count = 0;
  /** Two slots for each pair. */
  slots = new Int32Array(0);
  rows = new Float64Array(0);
  /** The live particles by bucket, so that those of a row of cells lie together; and their x and y. */
  liveCount = 0;
  order = new Int32Array(0);
  points = new Float64Array(0);
  /** All their flags together. */
  flags = 0;
  /** Where each bucket starts in `order`, and each slot's bucket. */
  private starts = new Int32Array(0);
  private buckets = new Int32Array(0);

  /** Each particle meets those after it in its own cell, those of the next cell, and those of the three above. */
  find(particles: Table, { diameter }: { readonly diameter: number }): void {
    const size = bucketCountFor(particles.slotCount);
    this.sort(particles, size, diameter);
    const { order, points, starts, buckets, liveCount } = this;
    const perDiameter = 1 / diameter;
    let { slots, rows } = this;
    let count = 0;
    for (let i = 0; i < liveCount; i++) {
      const a = order[i];
      const x = points[2 * i];
      const y = points[2 * i + 1];
      for (let row = 0; row < 2; row++) {
        const first = row === 0 ? buckets[a] : (buckets[a] + ROW_PITCH - 1) & (size - 1);
        const beyond = first + 2 + row;
        // A run of buckets may wrap around the end of the table.
        let next = row === 0 ? i + 1 : starts[first];
        const end = Math.min(beyond > size ? liveCount + starts[beyond - size] : starts[beyond], next + MAX_CROWD / 8);
        if (2 * (count + end - next) > slots.length) {
          slots = this.slots = withRoom(slots, 2 * (count + end - next));
          rows = this.rows = withRoom(rows, (slots.length >> 1) * NeighbourField.Stride);
        }
        for (; next < end; next++) {
          const j = next < liveCount ? next : next - liveCount;
          const dx = points[2 * j] - x;
          const dy = points[2 * j + 1] - y;
          // Each candidate is written, and kept only if it is near, which spares a branch that cannot be foreseen.
          rows[count * NeighbourField.Stride + NeighbourField.NormalX] = dx;
          rows[count * NeighbourField.Stride + NeighbourField.NormalY] = dy;
          slots[2 * count] = a;
          slots[2 * count + 1] = order[j];
          count += +(dx * dx + dy * dy < diameter * diameter);
        }
      }
    }
    this.count = count;
    for (let pair = 0, at = 0; pair < count; pair++, at += NeighbourField.Stride) {
      const dx = rows[at + NeighbourField.NormalX];
      const dy = rows[at + NeighbourField.NormalY];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const inverse = 1 / distance;
      rows[at + NeighbourField.Weight] = 1 - distance * perDiameter;
      // Two in one place part along one of the axes.
      rows[at + NeighbourField.NormalX] = distance > 0 ? dx * inverse : (slots[2 * pair] + slots[2 * pair + 1]) & 1;
      rows[at + NeighbourField.NormalY] = distance > 0 ? dy * inverse : ~(slots[2 * pair] + slots[2 * pair + 1]) & 1;
    }
  }

  /** A counting sort into `size` buckets. */
  private sort({ rows: particles, slotCount }: Table, size: number, diameter: number): void {
    const starts = (this.starts = withRoom(this.starts, size + 1)).fill(0, 0, size + 1);
    const buckets = (this.buckets = withRoom(this.buckets, slotCount));
    const order = (this.order = withRoom(this.order, slotCount));
    const points = (this.points = withRoom(this.points, 2 * slotCount));
    const perDiameter = 1 / diameter;
    let allFlags = 0;
    for (let slot = 0, row = 0; slot < slotCount; slot++, row += ParticleField.Stride) {
      const flags = particles[row + ParticleField.Flags] | 0;
      const column = Math.floor(particles[row + ParticleField.X] * perDiameter);
      const cell =
        (column + Math.imul(Math.floor(particles[row + ParticleField.Y] * perDiameter), ROW_PITCH)) & (size - 1);
      buckets[slot] = flags === 0 ? -1 : cell;
      if (flags !== 0) starts[cell]++;
      allFlags |= flags;
    }
    for (let bucket = 0; bucket < size; bucket++) starts[bucket + 1] += starts[bucket];
    this.liveCount = starts[size];
    this.flags = allFlags;
    for (let slot = slotCount - 1; slot >= 0; slot--) {
      if (buckets[slot] < 0) continue;
      const place = --starts[buckets[slot]];
      order[place] = slot;
      points[2 * place] = particles[slot * ParticleField.Stride + ParticleField.X];
      points[2 * place + 1] = particles[slot * ParticleField.Stride + ParticleField.Y];
    }
  }
}

// Adds what only the device knows to a copy of a system's tables.

import { MAX_BONDS } from "../../model/particles/constants.ts";
import { BOND_ROW, BondField, ParticleField } from "../../model/particles/fluid.ts";
import structs from "../../shaders/particles/fluid.wgsl?structs";
import type { Channel } from "../gpu/channel.ts";
import type { DeviceTable } from "../gpu/device-table.ts";
import { layoutOf, type Words } from "../gpu/layout.ts";
import type { Grid } from "../snapshot/container.ts";
import type { FluidCopy } from "./driver.ts";
import { BOND } from "./gpu-bonds.ts";
import type { FluidBuffers } from "./gpu-kernels.ts";
import type { DeviceTies } from "./gpu-ties.ts";

const EXTRA = layoutOf(structs, "ParticleExtra", ["id", "depth", "bondRow"]);
/** The fields that the device changes, and that neither a read-back brings nor a program writes. */
const UNREAD_FIELDS = [
  ParticleField.Strain,
  ParticleField.Touched,
  ParticleField.Sensed,
  ParticleField.CreepXX,
  ParticleField.CreepXY,
  ParticleField.CreepYY,
];

/** Whether the device has the host's particle in a slot. After a stall it lacks what was written since the last whole step. */
const isOnDevice = ({ rows }: Grid, extras: Words, slot: number): boolean =>
  extras.u32[slot * EXTRA.words + EXTRA.id] === rows[slot * ParticleField.Stride + ParticleField.Id] >>> 0;

/** Replaces the bonds with the device's. The rows follow the slots, so they do not depend on when the host heard of what. */
function takeBonds(copy: FluidCopy, extras: Words, { u32, f32 }: Words): void {
  const { particles } = copy;
  const isLive = (slot: number): boolean => particles.rows[slot * ParticleField.Stride + ParticleField.Flags] > 0;
  const bondOnDevice = (bond: number): number[] | undefined => {
    const at = bond * BOND.words;
    const other = u32[at + BOND.other];
    if (!(other > 0 && isLive(other - 1) && isOnDevice(particles, extras, other - 1))) return undefined;
    return [other, f32[at + BOND.restX], f32[at + BOND.restY]];
  };
  const bondOnHost = (bond: number): Float64Array =>
    copy.bonds.rows.subarray(bond * BondField.Stride, (bond + 1) * BondField.Stride);
  const rows = new Float64Array(particles.count * BOND_ROW);
  let count = 0;
  for (let slot = 0; slot < particles.count; slot++) {
    const at = slot * ParticleField.Stride + ParticleField.Bonds;
    const isKnown = isOnDevice(particles, extras, slot);
    const row = (isKnown ? extras.u32[slot * EXTRA.words + EXTRA.bondRow] : particles.rows[at]) - 1;
    particles.rows[at] = row >= 0 && isLive(slot) ? count / MAX_BONDS + 1 : 0;
    for (let i = 0; i < MAX_BONDS && particles.rows[at] > 0; i++)
      rows.set((isKnown ? bondOnDevice : bondOnHost)(row * MAX_BONDS + i) ?? [], count++ * BondField.Stride);
  }
  copy.bonds = { rows: rows.subarray(0, count * BondField.Stride), count };
  copy.freeBonds = { rows: new Float64Array(0), count: 0 };
}

/** Returns the device's pace, or nothing if the work so far could not be done. */
export async function captureFluid(
  channel: Channel,
  buffers: FluidBuffers,
  table: DeviceTable,
  ties: DeviceTies | undefined,
  copy: FluidCopy,
): Promise<number | undefined> {
  const { particles } = copy;
  const { rows, count } = particles;
  const isStalled = channel.stalledAt !== undefined;
  const isMeasured = ties?.isMeasured.slice();
  const capture = table.beginCapture(count);
  const extrasAt = capture.sources().findIndex(({ buffer }) => buffer === buffers.get("extras"));
  const copies = await channel.fetch(() => [
    ...capture.sources(),
    ...(ties ? [buffers.source("bonds", count)] : []),
    buffers.source("pacing", 1),
  ]);
  if (!copies) return undefined;

  const extras = copies[extrasAt];
  const deviceRows = isStalled ? rows.slice() : rows;
  capture.apply(copies, deviceRows);
  for (let slot = 0; (isStalled || ties) && slot < count; slot++) {
    if (!isOnDevice(particles, extras, slot)) continue;
    const row = slot * ParticleField.Stride;
    for (const field of UNREAD_FIELDS) rows[row + field] = deviceRows[row + field];
    if (isMeasured?.[slot]) rows[row + ParticleField.Depth] = extras.f32[slot * EXTRA.words + EXTRA.depth];
  }
  if (ties) takeBonds(copy, extras, copies.at(-2)!);
  return Math.max(copies.at(-1)!.f32[0], 1);
}

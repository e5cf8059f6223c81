// Adds what only the device knows to a copy of a system's tables.

import type { Column } from "../../model/columns.ts";
import { MAX_BONDS } from "../../model/particles/constants.ts";
import { BondField, PARTICLE_COLUMNS, ParticleField } from "../../model/particles/fluid.ts";
import structs from "../../shaders/particles/fluid.wgsl?structs";
import type { Channel } from "../gpu/channel.ts";
import type { DeviceTable } from "../gpu/device-table.ts";
import { layoutOf, type Words } from "../gpu/layout.ts";
import type { Grid } from "../snapshot/grid.ts";
import type { FluidCopy } from "./driver.ts";
import { BOND } from "./gpu-bonds.ts";
import type { FluidBuffers } from "./gpu-kernels.ts";
import type { DeviceTies } from "./gpu-ties.ts";

const EXTRA = layoutOf(structs, "ParticleExtra", ["id", "depth", "bondRow"]);
/** The columns that the device changes, and that neither a read-back brings nor a program writes. */
const UNREAD = (["strain", "fixture", "sensor", "creep"] as const).map((key): Column => PARTICLE_COLUMNS[key]);

/** Whether the device has the host's particle in a slot. After a stall it lacks what was written since the last whole step. */
const isOnDevice = (particles: Grid, extras: Words, slot: number): boolean =>
  extras.u32[slot * EXTRA.words + EXTRA.id] === particles.get(slot, ParticleField.Id) >>> 0;

/** Replaces the bonds with the device's. The rows follow the slots, so they do not depend on when the host heard of what. */
function takeBonds({ particles, bonds, freeBonds }: FluidCopy, extras: Words, { u32, f32 }: Words): void {
  const isLive = (slot: number): boolean => particles.get(slot, ParticleField.Flags) > 0;
  const onHost = bonds.rows;
  const bondOnHost = (bond: number) => onHost.subarray(bond * BondField.Stride, (bond + 1) * BondField.Stride);
  const bondOnDevice = (bond: number): number[] => {
    const [at, other] = [bond * BOND.words, u32[bond * BOND.words + BOND.other]];
    const isTied = other > 0 && isLive(other - 1) && isOnDevice(particles, extras, other - 1);
    return isTied ? [other, f32[at + BOND.restX], f32[at + BOND.restY]] : [0, 0, 0];
  };
  for (const grid of [bonds, freeBonds]) grid.allocate(0);
  for (let slot = 0; slot < particles.count; slot++) {
    const isKnown = isOnDevice(particles, extras, slot);
    const row =
      (isKnown ? extras.u32[slot * EXTRA.words + EXTRA.bondRow] : particles.get(slot, ParticleField.Bonds)) - 1;
    const isTied = row >= 0 && isLive(slot);
    particles.set(slot, ParticleField.Bonds, isTied ? bonds.count / MAX_BONDS + 1 : 0);
    for (let i = 0; isTied && i < MAX_BONDS; i++)
      bonds.append((isKnown ? bondOnDevice : bondOnHost)(row * MAX_BONDS + i));
  }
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
    for (const { field, width = 1 } of UNREAD)
      rows.set(deviceRows.subarray(row + field, row + field + width), row + field);
    if (isMeasured?.[slot]) rows[row + ParticleField.Depth] = extras.f32[slot * EXTRA.words + EXTRA.depth];
  }
  if (ties) takeBonds(copy, extras, copies.at(-2)!);
  return Math.max(copies.at(-1)!.f32[0], 1);
}

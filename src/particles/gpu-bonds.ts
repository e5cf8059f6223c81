// The rows of bonds on the device. They lie as the host's do until the device first ties particles. From then on a
// particle's row is that of its slot, so that any particle can be tied, and the host writes only the rows of new particles.

import { withRoom } from "../../model/math/grow.ts";
import { MAX_BONDS } from "../../model/particles/constants.ts";
import { BOND_COLUMNS, BOND_ROW, BondField, type Fluid, ParticleField } from "../../model/particles/fluid.ts";
import structs from "../../shaders/particles/edit-bonds.wgsl?structs";
import { DeviceTable, type DeviceTableOptions, type ReadClock, type TableRead } from "../gpu/device-table.ts";
import type { BoundKernel } from "../gpu/dispatcher.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { layoutOf, rowCopier } from "../gpu/layout.ts";
import type { FluidBuffers } from "./gpu-kernels.ts";

export const BOND = layoutOf(structs, "Bond", ["other", "restX", "restY"]);
const BOND_EDIT = layoutOf(structs, "BondEdit", ["row"]);
const copyBond = rowCopier(structs, "Bond", BOND_COLUMNS);

/** `hostRowOf` gives the host's row for one of the device's, or -1 for no bonds. */
export const bondTableOf = (
  { bonds }: Fluid,
  kernel: BoundKernel,
  hostRowOf: (row: number) => number,
): DeviceTableOptions => ({
  host: bonds,
  columns: {},
  structs,
  edit: "BondEdit",
  buffer: "bondEdits",
  kernel,
  finishEdit(words, at, deviceRow) {
    const row = hostRowOf(deviceRow);
    words.u32.fill(0, at + BOND_EDIT.row, at + BOND_EDIT.words);
    for (let i = 0; i < MAX_BONDS && row >= 0; i++)
      copyBond(bonds.rows, row * BOND_ROW + i * BondField.Stride, words, at + BOND_EDIT.row + i * BOND.words);
  },
});

/** The rows by slot. The first read-back after ties were made brings who is tied to whom. */
export class BondsBySlot extends DeviceTable {
  private readonly readClock: ReadClock;
  /** The clock before the first step that tied, and the latest; and the number of the read-back that `others` is from. */
  private readonly firstTiedAt: number;
  private tiedAt = 0;
  private seenAt = 0;
  /** Each bond's other slot plus one, or 0. */
  private others = new Uint32Array(0);
  /** For each slot, the clock when it last got a new particle, or none. */
  private renewedAt = new Uint32Array(0);

  constructor(
    { tables, channel }: GpuBackend,
    private readonly fluid: Fluid,
    private readonly fluidBuffers: FluidBuffers,
    kernel: BoundKernel,
  ) {
    const hostRowOf = (slot: number): number => fluid.get(slot, ParticleField.Bonds) - 1;
    super(bondTableOf(fluid, kernel, hostRowOf), fluidBuffers, tables.clock, channel.send);
    this.readClock = tables.clock;
    this.firstTiedAt = tables.clock.now;
  }

  noteTies(): void {
    this.tiedAt = this.readClock.now;
  }

  noteRenewal(slot: number): void {
    this.renewedAt = withRoom(this.renewedAt, slot + 1);
    this.renewedAt[slot] = this.readClock.now;
    this.markChanged(slot);
  }

  /** As of the last sync, and without the particles that were destroyed since. */
  partnersOf(slot: number): number[] {
    const isSeen = (end: number): boolean => end >= 0 && (this.renewedAt.at(end) ?? 0) < this.seenAt;
    const others = this.others.subarray(slot * MAX_BONDS, (slot + 1) * MAX_BONDS);
    return isSeen(slot) ? Array.from(others, (other) => other - 1).filter(isSeen) : [];
  }

  override beginRead(number: number): TableRead {
    // After a stall, a read-back has the number of the last whole step, which may be from before the rows were moved.
    if (this.seenAt > this.tiedAt || number <= this.firstTiedAt) return { sources: [], apply() {} };
    const count = Math.min(this.fluid.particles.slotCount, this.fluidBuffers.capacityOf("bonds"));
    return {
      sources: [this.fluidBuffers.source("bonds", count)],
      apply: ({ u32 }, [start]) => {
        this.others = new Uint32Array(count * MAX_BONDS).map((_, i) => u32[start + i * BOND.words + BOND.other]);
        this.seenAt = number;
      },
    };
  }
}

import { withRoom } from "../../model/math/grow.ts";
import { BOND_REACH, PUT_DEPTH, PUT_NEW, TIE_ROUNDS } from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField, type TieRequest } from "../../model/particles/fluid.ts";
import untieStructs from "../../shaders/particles/ties/untie.wgsl?structs";
import type { DeviceTable } from "../gpu/device-table.ts";
import type { BoundKernel } from "../gpu/dispatcher.ts";
import { Extension } from "../gpu/extension.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { BondsBySlot } from "./gpu-bonds.ts";
import { encodeListing, packPlan } from "./gpu-grid.ts";
import { type FluidBuffers, TIE_BUFFERS, TIE_KERNELS } from "./gpu-kernels.ts";

/** Has the device tie reactive particles and joined groups. A system has none until a step first calls for that. */
export class DeviceTies {
  readonly bonds: BondsBySlot;
  /** 1 for each slot whose depth the device has measured, so that the host does not know it. */
  isMeasured = new Uint8Array(0);
  private readonly extension: Extension<keyof typeof TIE_BUFFERS, keyof typeof TIE_KERNELS>;
  private readonly unties: DeviceTable;

  constructor(
    private readonly backend: GpuBackend,
    private readonly fluid: Fluid,
    fluidBuffers: FluidBuffers,
    editBonds: BoundKernel,
  ) {
    const { buffers, kernels } = (this.extension = new Extension(
      backend.channel,
      TIE_BUFFERS,
      TIE_KERNELS,
      fluidBuffers,
    ));
    // Tables go up in the order that they were added in, and a particle is untied before its row is replaced.
    this.unties = backend.tables.add(buffers, {
      host: fluid.particles,
      columns: {},
      structs: untieStructs,
      edit: "Untie",
      buffer: "unties",
      kernel: kernels.untie,
    });
    backend.tables.all.add((this.bonds = new BondsBySlot(backend, fluid, fluidBuffers, editBonds)));
  }

  /** `parts` is a set of PUT_ bits. */
  edited(slot: number, parts: number): void {
    if (parts & PUT_DEPTH) this.isMeasured.fill(0, slot, slot + 1);
    if (!(parts & PUT_NEW)) return;
    if (this.fluid.get(slot, ParticleField.Id) === 0) this.unties.markChanged(slot);
    this.bonds.noteRenewal(slot);
  }

  /** Returns what records the passes, within the coming step. */
  prepare({ marks, solid, layerCount }: TieRequest, plan: FluidPlan): () => void {
    const { buffers, kernels } = this.extension;
    const run = this.backend.channel.dispatcher;
    const count = marks.length;
    const packed = packPlan(plan, count, 1, BOND_REACH * plan.diameter);
    buffers.grow("particles", count);
    this.bonds.noteTies();
    this.isMeasured = withRoom(this.isMeasured, count);
    for (const slot of solid) this.isMeasured[slot] = 1;
    return () => {
      buffers.write("fluid", packed);
      buffers.write("marks", marks);
      encodeListing(run, kernels, count, 0);
      for (let round = 0; round < TIE_ROUNDS; round++) {
        run.each(kernels.pick, count, round);
        run.each(kernels.tie, count, round);
      }
      if (layerCount > 0) run.each(kernels.depths, count, 0);
      for (let layer = 0; layer < layerCount; layer++) run.each(kernels.depths, count, 1 + (layer % 2));
      run.each(kernels.unlist, count, 0);
    };
  }

  destroy(): void {
    for (const table of [this.unties, this.bonds]) this.backend.tables.all.delete(table);
    this.extension.destroy();
  }
}

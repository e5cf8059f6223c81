import type { Model } from "../../../cpu-reference/model/model.ts";
import { MAX_BONDS } from "../../../cpu-reference/particles/constants.ts";
import type { Fluid, FluidPlan } from "../../../cpu-reference/particles/fluid.ts";
import { BindGroups } from "../../gpu/bind-groups.ts";
import { BufferSet, stridesOf } from "../../gpu/buffer-set.ts";
import type { GpuBackend } from "../../gpu/gpu-backend.ts";
import type { MirrorRead } from "../../gpu/mirror.ts";
import type { Ride, Rider } from "../../gpu/rider.ts";
import type { Grid } from "../../snapshot/container.ts";
import type { GpuFrame } from "../../world/addon.ts";
import type { Backend } from "../../world/backend.ts";
import type { Registry } from "../../world/registry.ts";
import type { ParticleGpu } from "../api.ts";
import type { Driver } from "../driver.ts";
import { FluidEdits } from "./edits.ts";
import { type BoundKernels, BUFFERS, CORE_KERNELS, type FluidBuffers, KERNELS } from "./kernels.ts";
import { copyState, FluidMirror } from "./mirror.ts";
import { FluidPainter } from "./painter.ts";
import { rideOf } from "./ride.ts";

/** The host side of a particle system on the GPU. */
export class GpuDriver implements Driver, Rider {
  plan: FluidPlan | undefined;
  private readonly model: Model;
  private readonly backend: GpuBackend;
  private readonly buffers: FluidBuffers;
  private readonly bindGroups: BindGroups;
  private readonly kernels: BoundKernels;
  private readonly edits: FluidEdits;
  private readonly mirror: FluidMirror;
  private painter: FluidPainter | undefined;

  static async compile(backend: Backend): Promise<void> {
    const { pipelines } = (backend as GpuBackend).channel;
    await pipelines.compile(Object.values(CORE_KERNELS));
    void pipelines.compileInBackground(Object.values(KERNELS));
  }

  static assertFits({ backend }: Registry, particles: number, bonds: number): void {
    const { device, errors } = (backend as GpuBackend).channel;
    const buffers = new BufferSet(device, BUFFERS, stridesOf(KERNELS), errors, () => {});
    buffers.destroy();
    buffers.assertFits("particles", particles);
    buffers.assertFits("bonded particles", bonds / MAX_BONDS);
  }

  constructor(
    registry: Registry,
    private readonly fluid: Fluid,
  ) {
    const backend = (this.backend = registry.backend as GpuBackend);
    const { device, dispatcher, errors, stall, send } = backend.channel;
    const buffers = (this.buffers = new BufferSet(device, BUFFERS, stridesOf(KERNELS), errors, stall));
    const bindGroups = new BindGroups(device, dispatcher.arguments, [buffers, backend.channel.buffers]);
    const bound = Object.entries(KERNELS).map(([name, shader]) => [name, { shader, bindGroups }]);
    this.model = registry.model;
    this.bindGroups = bindGroups;
    this.kernels = Object.fromEntries(bound) as BoundKernels;
    this.edits = new FluidEdits(fluid, buffers, this.kernels, send);
    this.mirror = new FluidMirror(this.model, fluid, buffers, backend.mirror);
    backend.riders.add(this);
  }

  get gpu(): ParticleGpu {
    this.flush();
    return Object.freeze({ particles: this.buffers.get("particles"), slotCount: this.fluid.particles.slotCount });
  }

  reserve(particles: number, bondRows: number): void {
    this.buffers.assertFits("particles", particles);
    this.buffers.assertFits("bonded particles", bondRows);
    this.buffers.grow("particles", particles);
    this.buffers.grow("bonded particles", bondRows);
  }

  edited(slot: number, parts: number): void {
    this.edits.record(slot, parts);
    this.mirror.noteEdit(slot, parts);
  }

  added(slot: number, field: number, amount: number): void {
    this.edits.recordAddition(slot, field, amount);
    this.mirror.noteAddition(slot, field, amount);
  }

  bondsEdited(row: number): void {
    this.edits.recordBonds(row);
  }

  flush(): void {
    this.edits.flush();
  }

  ride(): Ride | undefined {
    const { plan, buffers } = this;
    if (!plan) return undefined;
    buffers.grow("bodies", this.model.bodies.slotCount);
    buffers.grow("particle groups", plan.rigidGroupCount);
    return rideOf(plan, this.fluid.particles.slotCount, buffers, this.kernels);
  }

  beginRead(read: MirrorRead): ReturnType<Rider["beginRead"]> {
    return this.mirror.begin(read);
  }

  async capture({ rows, count }: Grid): Promise<boolean> {
    const {
      buffers,
      backend: { channel },
    } = this;
    if (channel.stalledAt) return true;
    const copies = await channel.fetch(() => [buffers.source("particles", count), buffers.source("extras", count)]);
    if (copies) copyState(copies, rows);
    return copies !== undefined;
  }

  moveToEnd(): void {
    this.backend.riders.delete(this);
    this.backend.riders.add(this);
  }

  paint(frame: GpuFrame, radius: number, dt: number): void {
    this.painter ??= new FluidPainter(this.backend.channel.device, this.buffers, frame.texture.format);
    this.painter.paint(frame, this.fluid.particles.slotCount, radius, dt);
  }

  /** Its buffers go once no step that uses them can be replayed. */
  destroy(): void {
    this.backend.riders.delete(this);
    this.backend.channel.journal.afterAll(() => {
      this.painter?.destroy();
      this.bindGroups.clear();
      this.buffers.destroy();
    });
  }
}

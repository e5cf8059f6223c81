import { WORKGROUP_SIZE } from "../../shaders/constants.ts";
import { type BufferName, FLIPPED } from "./buffer-table.ts";
import type { Buffers } from "./buffers.ts";
import { Usage } from "./flags.ts";
import type { KernelName } from "./kernels.ts";
import { WORD_BYTES } from "./layout.ts";
import type { Pipeline, Pipelines } from "./pipelines.ts";

/** A kernel's `argument` is an offset into a table of the numbers below this. */
const ARGUMENT_COUNT = 32;
/** The default minUniformBufferOffsetAlignment, bytes. */
const ARGUMENT_SPACING = 256;
const ARGUMENT_OFFSETS = Array.from({ length: ARGUMENT_COUNT }, (_, i) => [i * ARGUMENT_SPACING]);
/** The default maxComputeWorkgroupsPerDimension. Kernels loop over the items that this leaves out. */
const MAX_WORKGROUPS = 65535;

/** Records kernels into compute passes, binding each variable to the buffer of its name. */
export class Dispatcher {
  /** Whether the buffers in `FLIPPED` trade places in the dispatches that follow. */
  flipped = false;
  private readonly arguments: GPUBuffer;
  private readonly bindGroups = [new Map<Pipeline, GPUBindGroup>(), new Map<Pipeline, GPUBindGroup>()];
  private generation = -1;
  private encoder: GPUCommandEncoder | undefined;
  private pass: GPUComputePassEncoder | undefined;
  private current: Pipeline | undefined;

  constructor(
    private readonly device: GPUDevice,
    private readonly pipelines: Pipelines,
    private readonly buffers: Buffers,
  ) {
    const table = new Uint32Array((ARGUMENT_COUNT * ARGUMENT_SPACING) / WORD_BYTES);
    for (let i = 0; i < ARGUMENT_COUNT; i++) table[(i * ARGUMENT_SPACING) / WORD_BYTES] = i;
    this.arguments = device.createBuffer({
      label: "arguments",
      size: table.byteLength,
      usage: Usage.Uniform | Usage.CopyTarget,
    });
    device.queue.writeBuffer(this.arguments, 0, table);
  }

  /** Starts a compute pass. Its label names the stage to profilers. */
  stage(label: string): void {
    this.pass?.end();
    this.encoder ??= this.device.createCommandEncoder();
    this.pass = this.encoder.beginComputePass({ label });
    this.current = undefined;
  }

  /** Runs a kernel with one thread per item. `threads` affects only its speed, unless it is 0. */
  each(name: KernelName, threads: number, argument = 0): void {
    this.groups(name, Math.min(Math.ceil(threads / WORKGROUP_SIZE), MAX_WORKGROUPS), argument);
  }

  /** Runs a kernel in exactly `count` workgroups. */
  groups(name: KernelName, count: number, argument = 0): void {
    if (count <= 0) return;
    const pass = this.pass!;
    const kernel = this.pipelines.get(name);
    if (kernel !== this.current) pass.setPipeline((this.current = kernel).pipeline);
    if (kernel.takesArgument) pass.setBindGroup(0, this.bindGroupFor(kernel), ARGUMENT_OFFSETS[argument]);
    else pass.setBindGroup(0, this.bindGroupFor(kernel));
    pass.dispatchWorkgroups(count);
  }

  /** Ends the stage, and fills `target` from the start of `source`. */
  copy(source: GPUBuffer, target: GPUBuffer): void {
    this.pass?.end();
    this.pass = undefined;
    this.encoder!.copyBufferToBuffer(source, 0, target, 0, target.size);
  }

  submit(): void {
    this.pass?.end();
    if (this.encoder) this.device.queue.submit([this.encoder.finish()]);
    this.pass = this.encoder = undefined;
  }

  destroy(): void {
    this.arguments.destroy();
    // A bind group holds driver memory until it is collected, and a program may keep a destroyed world.
    for (const cache of this.bindGroups) cache.clear();
  }

  private bindGroupFor(kernel: Pipeline): GPUBindGroup {
    if (this.generation !== this.buffers.generation) {
      this.generation = this.buffers.generation;
      for (const cache of this.bindGroups) cache.clear();
    }
    const cache = this.bindGroups[Number(this.flipped)];
    let group = cache.get(kernel);
    if (!group) {
      const entries = kernel.shader.bindings.map(({ name }, binding) => ({
        binding,
        resource: this.resourceFor(name),
      }));
      cache.set(kernel, (group = this.device.createBindGroup({ layout: kernel.layout, entries })));
    }
    return group;
  }

  private resourceFor(name: string): GPUBufferBinding {
    if (name === "argument") return { buffer: this.arguments, size: 4 * WORD_BYTES };
    return { buffer: this.buffers.get((this.flipped ? FLIPPED[name] : undefined) ?? (name as BufferName)) };
  }
}

import { SERIAL } from "../../model/constants.ts";
import { PHASE_COUNT, WORKGROUP_SIZE } from "../../shaders/constants.ts";
import type { Shader } from "../../shaders/shader.ts";
import { BindGroups } from "./bind-groups.ts";
import type { Source } from "./buffer-set.ts";
import type { Buffers } from "./buffer-table.ts";
import { Usage } from "./flags.ts";
import { type KernelName, KERNELS } from "./kernels.ts";
import { WORD_BYTES } from "./layout.ts";
import type { Pipeline, Pipelines } from "./pipelines.ts";
import type { Profiler } from "./profiler.ts";
import { Forecast, type Workload } from "./workload.ts";

/** A kernel's `argument` is an offset into a table of the numbers below this. */
const ARGUMENT_COUNT = PHASE_COUNT * SERIAL;
/** The default minUniformBufferOffsetAlignment, bytes. */
const ARGUMENT_SPACING = 256;
const ARGUMENT_OFFSETS = Array.from({ length: ARGUMENT_COUNT }, (_, i) => [i * ARGUMENT_SPACING]);
/** The default maxComputeWorkgroupsPerDimension. Kernels loop over the items that this leaves out. */
const MAX_WORKGROUPS = 65535;
/** A submission ends after about this many threads: a fifth of a second on a slow GPU. Windows resets one that takes 2 s. */
const MAX_SUBMITTED_THREADS = 1 << 25;

/** A kernel that is not the world's own, with the buffers that it sees. */
export interface BoundKernel {
  readonly shader: Shader;
  readonly bindGroups: BindGroups;
}

/** Records kernels into compute passes. */
export class Dispatcher {
  /** Whether the buffers in `FLIPPED` trade places in the dispatches that follow. */
  flipped = false;
  /** That of the step or query that is being recorded. */
  workload!: Workload;
  readonly forecast = new Forecast();
  /** If it is set, it collects the buffers that dispatches bind. */
  bound: GPUBuffer[] | undefined;
  /** Each submission names these, so that the device drops it if one of them could not be allocated. */
  needed: readonly GPUBuffer[] | undefined;
  /** Present if steps are timed. */
  profiler: Profiler | undefined;
  readonly arguments: GPUBuffer;
  readonly bindGroups: BindGroups;
  private encoder: GPUCommandEncoder | undefined;
  private pass: GPUComputePassEncoder | undefined;
  private current: Pipeline | undefined;
  private label = "";
  private threadCount = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly pipelines: Pipelines,
    buffers: Buffers,
  ) {
    const table = new Uint32Array((ARGUMENT_COUNT * ARGUMENT_SPACING) / WORD_BYTES);
    for (let i = 0; i < ARGUMENT_COUNT; i++) table[(i * ARGUMENT_SPACING) / WORD_BYTES] = i;
    this.arguments = device.createBuffer({
      label: "arguments",
      size: table.byteLength,
      usage: Usage.Uniform | Usage.CopyTarget,
    });
    device.queue.writeBuffer(this.arguments, 0, table);
    this.bindGroups = new BindGroups(device, this.arguments, [buffers]);
  }

  /** Starts a compute pass. Its label names the stage to profilers. */
  stage(label: string): void {
    this.pass?.end();
    this.encoder ??= this.device.createCommandEncoder();
    this.pass = this.encoder.beginComputePass({
      label: (this.label = label),
      timestampWrites: this.profiler?.writesFor(label),
    });
    this.current = undefined;
  }

  /** Ends the stage, and the timing of the step that it is the last of. */
  endStep(): void {
    if (!this.profiler) return;
    this.pass?.end();
    this.pass = undefined;
    this.profiler.endStep((this.encoder ??= this.device.createCommandEncoder()));
  }

  /** Runs a kernel with one thread per item. `threads` affects only its speed, unless it is 0. */
  each(name: KernelName | BoundKernel, threads: number, argument = 0, groupSize = WORKGROUP_SIZE): void {
    this.groups(name, Math.min(Math.ceil(threads / groupSize), MAX_WORKGROUPS), argument);
  }

  /** Runs a kernel in exactly `count` workgroups. */
  groups(name: KernelName | BoundKernel, count: number, argument = 0): void {
    if (count <= 0) return;
    const pass = this.pass!;
    const kernel = this.pipelines.get(typeof name === "string" ? KERNELS[name] : name.shader);
    const { group, buffers } = (typeof name === "string" ? this : name).bindGroups.get(kernel, this.flipped);
    this.bound?.push(...buffers);
    if (kernel !== this.current) pass.setPipeline((this.current = kernel).pipeline);
    if (kernel.takesArgument) pass.setBindGroup(0, group, ARGUMENT_OFFSETS[argument]);
    else pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(count);
    this.charge(count * WORKGROUP_SIZE);
  }

  /** Counts the time of so many threads toward this submission, and starts another if it is long. */
  charge(threads: number): void {
    if ((this.threadCount += threads) < MAX_SUBMITTED_THREADS) return;
    this.submit();
    this.stage(this.label);
  }

  /** Ends the stage, and fills `target` with some sources, end to end. */
  copy(sources: readonly Source[], target: GPUBuffer): void {
    this.pass?.end();
    this.pass = undefined;
    let end = 0;
    for (const { buffer, offset, bytes } of sources)
      this.encoder!.copyBufferToBuffer(buffer, offset, target, (end += bytes) - bytes, bytes);
  }

  submit(): void {
    this.pass?.end();
    this.needed?.forEach((buffer) => this.encoder?.clearBuffer(buffer, 0, 0));
    if (this.encoder) this.device.queue.submit([this.encoder.finish()]);
    this.pass = this.encoder = undefined;
    this.threadCount = 0;
  }

  destroy(): void {
    this.arguments.destroy();
    this.profiler?.destroy();
    this.bindGroups.clear();
  }
}

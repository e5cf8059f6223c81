import { STAGE_COUNT } from "../../model/constants.ts";
import { type InputBuffer, seedOf, STAGES } from "../../model/kernel.ts";
import type { Model } from "../../model/model.ts";
import { RECORD_ASLEEP, RECORD_AWAKE } from "../../shaders/constants.ts";
import addSums from "../../shaders/kernels/add-sums.wgsl";
import clearCounts from "../../shaders/kernels/clear-counts.wgsl";
import structs from "../../shaders/kernels/program/common.wgsl?structs";
import reportCounts from "../../shaders/kernels/report-counts.wgsl";
import type { Shader } from "../../shaders/shader.ts";
import { BindGroups, type BufferSource, sourceOf } from "../gpu/bind-groups.ts";
import { ownerOf } from "../gpu/buffer-set.ts";
import type { BoundKernel } from "../gpu/dispatcher.ts";
import { Extension } from "../gpu/extension.ts";
import { Usage } from "../gpu/flags.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { layoutOf, structPacker } from "../gpu/layout.ts";
import { refusalOf, submitApart } from "../gpu/program-buffers.ts";
import type { BufferData, KernelRecord } from "./driver.ts";
import { packParams, summedBy } from "./link.ts";

const packRun = structPacker(structs, "scree_Run");
const TALLIES = layoutOf(structs, "scree_Tallies", ["source", "counterCount", "sumCount", "items"]);
export const KERNEL_SHADERS = { clearCounts, reportCounts, addSums };

/** Gives one buffer under another name. */
const renamed = (name: string, source: BufferSource, former: string): BufferSource => ({
  get generation() {
    return source.generation;
  },
  has: (key) => key === name,
  get: () => source.get(former),
});

type Dispatch = (threads: number) => void;

/** A kernel's part in one step. Each function records dispatches. */
export interface KernelRun {
  run(threads: number): void;
  report(): void;
}

/** One kernel on the device: its uniforms, its tallies, and what it reads. */
export class GpuKernel {
  private readonly extension;
  private readonly uniforms: Readonly<Record<"kernelRun" | "kernelParams", GPUBuffer>>;
  private readonly adders: BoundKernel[];
  /** The copy on the device of each typed array that the latest step read. */
  private uploads = new Map<InputBuffer<BufferData>, GPUBuffer>();
  private bound: { readonly inputs: KernelRecord["buffers"]; readonly dispatch: Dispatch } | undefined;
  private readonly dispose = (): void => {
    const { channel } = this.backend;
    channel.disposals.delete(this.dispose);
    channel.pipelines.forget(this.shader);
    for (const buffer of [...Object.values(this.uniforms), ...this.uploads.values()]) buffer.destroy();
  };

  /** `records` are those that the world's kernels share. */
  constructor(
    private readonly backend: GpuBackend,
    private readonly records: BufferSource,
    private readonly kernel: KernelRecord,
    private readonly shader: Shader,
  ) {
    const { channel, attributes } = backend;
    const summed = summedBy(kernel);
    const length = (bodies: number): number => TALLIES.items + kernel.counters.length + summed.length * bodies + 1;
    this.extension = new Extension(channel, { kernelTallies: { per: "bodies", length, kept: true } }, KERNEL_SHADERS);
    const { buffers } = this.extension;
    const header = new Uint32Array(TALLIES.items);
    header[TALLIES.source] = kernel.source;
    header[TALLIES.counterCount] = kernel.counters.length;
    header[TALLIES.sumCount] = summed.length;
    buffers.write("kernelTallies", header);
    this.adders = summed.map((column) => this.bind(addSums, [buffers, attributes.buffersOf(column), channel.buffers]));
    const uniform = (size: number): GPUBuffer =>
      channel.device.createBuffer({ size, usage: Usage.Uniform | Usage.CopyTarget });
    this.uniforms = {
      kernelRun: uniform(structs.scree_Run!.size),
      kernelParams: uniform(packParams(kernel).u32.byteLength),
    };
    channel.disposals.add(this.dispose);
  }

  /** Keeps all that the coming step needs of it, so that a replay has the same. */
  prepare({ tick, stepCount: step, bodies: { slotCount } }: Model, dt: number, allowsSleep: boolean): KernelRun {
    const { kernel, uniforms, adders } = this;
    const { buffers, kernels } = this.extension;
    const { device, dispatcher } = this.backend.channel;
    const { length: counterCount } = kernel.counters;
    const stamp = STAGE_COUNT * tick + STAGES.indexOf(kernel.stage);
    const wanted = RECORD_AWAKE | (kernel.sleeping ? RECORD_ASLEEP : 0);
    const run = packRun({ dt, step, tick, stamp, mask: kernel.mask, seed: seedOf(kernel, step), wanted, allowsSleep });
    const params = packParams(kernel);
    const dispatch = this.withInputs();
    if (adders.length > 0) buffers.grow("bodies", slotCount);
    return {
      run(threads) {
        device.queue.writeBuffer(uniforms.kernelRun, 0, run.u32);
        device.queue.writeBuffer(uniforms.kernelParams, 0, params.u32);
        dispatcher.each(kernels.clearCounts, counterCount);
        dispatch(threads);
        adders.forEach((adder, i) => dispatcher.each(adder, slotCount, i));
      },
      report: () => dispatcher.each(kernels.reportCounts, counterCount),
    };
  }

  destroy(): void {
    this.extension.destroy();
    this.backend.channel.journal.afterAll(this.dispose);
  }

  /** Runs the kernel on the buffers that it has now. A new typed array gets a new buffer, as a replay needs the old. */
  private withInputs(): Dispatch {
    const { kernel, backend } = this;
    const { channel, attributes } = backend;
    if (this.bound?.inputs === kernel.buffers) return this.bound.dispatch;
    const former = this.uploads;
    this.uploads = new Map();
    const inputs = Object.entries(kernel.buffers).map(([key, input]) => {
      const { data } = input;
      const name = `input ${key}`;
      // The world's own buffers are followed when they are replaced.
      if (!ArrayBuffer.isView(data))
        return ownerOf(data) ? renamed(name, ownerOf(data)!, data.label) : sourceOf({ [name]: data });
      this.uploads.set(input, former.get(input) ?? this.upload(data));
      former.delete(input);
      return sourceOf({ [name]: this.uploads.get(input)! });
    });
    channel.journal.afterAll(() => former.forEach((buffer) => buffer.destroy()));
    const sources = [
      ...Object.entries(this.uniforms).map(([name, buffer]) => sourceOf({ [name]: buffer })),
      ...kernel.attributes.map((column, i) =>
        renamed(`attribute ${i}`, attributes.buffersOf(column), "attributeWords"),
      ),
      ...inputs,
      this.extension.buffers,
      this.records,
    ];
    return (this.bound = { inputs: kernel.buffers, dispatch: this.dispatchOf(this.bind(this.shader, sources)) })
      .dispatch;
  }

  /** A kernel that reads a buffer which may be gone has a submission of its own, so that the device drops no more than that. */
  private dispatchOf(bound: BoundKernel): Dispatch {
    const { channel } = this.backend;
    const { dispatcher, errors } = channel;
    const { stage, buffers } = this.kernel;
    const foreign = Object.entries(buffers)
      .filter(([, { data }]) => !ArrayBuffer.isView(data) && ownerOf(data) !== channel.buffers)
      .map(([key]) => `buffers.${key}`);
    if (foreign.length === 0) return (threads) => dispatcher.each(bound, threads);
    let isTold = false;
    const onRefusal = (cause: unknown): void => {
      // It is refused in every step. If another error is waiting, a later step tells of this one.
      if (isTold || errors.refusal) return;
      isTold = true;
      const outcome = "The kernel is left out of each step until setBuffer replaces that buffer.";
      errors.refusal = refusalOf(`A "${stage}" kernel's ${foreign.join(" or ")}`, outcome, cause);
    };
    return (threads) => {
      submitApart(channel, "kernels", () => dispatcher.each(bound, threads), onRefusal);
      dispatcher.stage("kernels");
    };
  }

  private upload(data: ArrayBufferView<ArrayBuffer>): GPUBuffer {
    const { device, errors } = this.backend.channel;
    let buffer!: GPUBuffer;
    errors.guard(() => {
      buffer = device.createBuffer({ size: data.byteLength, usage: Usage.Storage | Usage.CopyTarget });
      device.queue.writeBuffer(buffer, 0, data);
    });
    return buffer;
  }

  private bind(shader: Shader, sources: readonly BufferSource[]): BoundKernel {
    const { device, dispatcher } = this.backend.channel;
    return { shader, bindGroups: new BindGroups(device, dispatcher.arguments, sources) };
  }
}

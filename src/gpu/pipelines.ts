import { SORT_BLOCK } from "../../shaders/constants.ts";
import type { Shader } from "../../shaders/shader.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import { assertLimits } from "./device.ts";
import { COMPUTE_STAGE } from "./flags.ts";

export interface Pipeline {
  readonly shader: Shader;
  readonly layout: GPUBindGroupLayout;
  readonly pipeline: GPUComputePipeline;
  readonly takesArgument: boolean;
}

function describe(device: GPUDevice, shader: Shader) {
  const label = shader.name;
  const entries = shader.bindings.map(({ name, type }, binding) => ({
    binding,
    visibility: COMPUTE_STAGE,
    buffer: { type, hasDynamicOffset: name === "argument" },
  }));
  const layout = device.createBindGroupLayout({ label, entries });
  const descriptor = {
    label,
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ label, code: shader.code }) },
  };
  return {
    descriptor,
    kernel: { shader, layout, takesArgument: entries.some(({ buffer }) => buffer.hasDynamicOffset) },
  };
}

/** The compiled kernels of one device. They hold no state, so its worlds share them. */
export class Pipelines {
  private readonly compiled = new Map<Shader, Pipeline>();
  private readonly compilations = new Map<Shader, Promise<void>>();

  constructor(private readonly device: GPUDevice) {}

  /** If it is not compiled yet, the device does that before it runs the work, and the host does not wait. */
  get(shader: Shader): Pipeline {
    let pipeline = this.compiled.get(shader);
    if (!pipeline) {
      const { descriptor, kernel } = describe(this.device, shader);
      this.compiled.set(shader, (pipeline = { ...kernel, pipeline: this.device.createComputePipeline(descriptor) }));
    }
    return pipeline;
  }

  async compile(shaders: readonly Shader[]): Promise<void> {
    const { compiled, compilations } = this;
    for (const shader of shaders)
      if (!compiled.has(shader) && !compilations.has(shader)) compilations.set(shader, this.compileOne(shader));
    await Promise.all(shaders.flatMap((shader) => compilations.get(shader) ?? []));
  }

  /**
   * One at a time, so that they do not hold up the program's own pipelines. A kernel that fails here harms no one
   * yet. It fails again in the submission that needs it.
   */
  async compileInBackground(shaders: readonly Shader[]): Promise<void> {
    for (const shader of shaders) await this.compile([shader]).catch(() => {});
  }

  /** For a program's own kernel, which the device may outlive. */
  forget(shader: Shader): void {
    this.compiled.delete(shader);
    this.compilations.delete(shader);
  }

  private async compileOne(shader: Shader): Promise<void> {
    const { device, compiled } = this;
    // The compiler's own words come with the module. The pipeline only says that the module is invalid.
    let moduleError: Promise<GPUError | null> | undefined;
    try {
      let description;
      device.pushErrorScope("validation");
      try {
        description = describe(device, shader);
      } finally {
        moduleError = device.popErrorScope().catch(() => null);
      }
      const pipeline = await device.createComputePipelineAsync(description.descriptor);
      if (!compiled.has(shader)) compiled.set(shader, { ...description.kernel, pipeline });
    } catch (error) {
      const cause = (await moduleError) ?? error;
      const message = `The device could not compile the kernel ${shader.name} (${messageOf(cause)}). Use the CPU back end.`;
      throw new ScreeError("device-error", message, { cause });
    }
  }
}

const byDevice = new WeakMap<GPUDevice, Pipelines>();

/** A device's pipelines, once these are compiled. */
export async function pipelinesFor(device: GPUDevice, shaders: readonly Shader[]): Promise<Pipelines> {
  assertLimits(device, { maxComputeInvocationsPerWorkgroup: SORT_BLOCK, maxComputeWorkgroupSizeX: SORT_BLOCK });
  const pipelines = byDevice.get(device) ?? new Pipelines(device);
  byDevice.set(device, pipelines);
  await pipelines.compile(shaders);
  return pipelines;
}

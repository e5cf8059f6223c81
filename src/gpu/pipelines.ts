import type { Shader } from "../../shaders/shader.ts";
import { messageOf, ScreeError } from "../error.ts";
import { COMPUTE_STAGE } from "./flags.ts";
import { CORE_KERNELS } from "./kernels.ts";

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

  async compile(shader: Shader): Promise<void> {
    if (this.compiled.has(shader)) return;
    const { descriptor, kernel } = describe(this.device, shader);
    try {
      this.compiled.set(shader, { ...kernel, pipeline: await this.device.createComputePipelineAsync(descriptor) });
    } catch (cause) {
      const message = `The device could not compile the kernel ${descriptor.label} (${messageOf(cause)}). Use the CPU back end.`;
      throw new ScreeError("device-error", message, { cause });
    }
  }
}

const byDevice = new WeakMap<GPUDevice, Promise<Pipelines>>();

async function compileCore(device: GPUDevice): Promise<Pipelines> {
  const pipelines = new Pipelines(device);
  await Promise.all(Object.values(CORE_KERNELS).map((shader) => pipelines.compile(shader)));
  return pipelines;
}

export function pipelinesFor(device: GPUDevice): Promise<Pipelines> {
  let pipelines = byDevice.get(device);
  if (!pipelines) byDevice.set(device, (pipelines = compileCore(device)));
  return pipelines;
}

import type { Shader } from "../../shaders/shader.ts";
import { messageOf, ScreeError } from "../error.ts";
import { COMPUTE_STAGE } from "./flags.ts";
import { type KernelName, KERNELS } from "./kernels.ts";

export interface Pipeline {
  readonly shader: Shader;
  readonly layout: GPUBindGroupLayout;
  readonly pipeline: GPUComputePipeline;
  readonly takesArgument: boolean;
}

export type Pipelines = Readonly<Record<KernelName, Pipeline>>;

/** Pipelines hold no state, so the worlds on a device share them. */
const compiled = new WeakMap<GPUDevice, Promise<Pipelines>>();

async function compile(device: GPUDevice, shader: Shader): Promise<Pipeline> {
  const label = shader.name;
  const entries = shader.bindings.map(({ name, type }, binding) => ({
    binding,
    visibility: COMPUTE_STAGE,
    buffer: { type, hasDynamicOffset: name === "argument" },
  }));
  const layout = device.createBindGroupLayout({ label, entries });
  try {
    const pipeline = await device.createComputePipelineAsync({
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ label, code: shader.code }) },
    });
    return { shader, layout, pipeline, takesArgument: entries.some(({ buffer }) => buffer.hasDynamicOffset) };
  } catch (cause) {
    const message = `The device could not compile the kernel ${label} (${messageOf(cause)}). Use the CPU back end.`;
    throw new ScreeError("device-error", message, { cause });
  }
}

async function compileAll(device: GPUDevice): Promise<Pipelines> {
  const entries = Object.entries(KERNELS).map(async ([name, shader]) => [name, await compile(device, shader)]);
  return Object.fromEntries(await Promise.all(entries)) as Pipelines;
}

export function pipelinesFor(device: GPUDevice): Promise<Pipelines> {
  let pipelines = compiled.get(device);
  if (!pipelines) compiled.set(device, (pipelines = compileAll(device)));
  return pipelines;
}

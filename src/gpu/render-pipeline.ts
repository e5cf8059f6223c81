import type { Shader } from "../../shaders/shader.ts";

/** For premultiplied colours. */
export const OVER: GPUBlendComponent = { srcFactor: "one", dstFactor: "one-minus-src-alpha" };

/** TEXTURE_BINDING and RENDER_ATTACHMENT. */
export const TEXTURE_USAGE = 0x4 | 0x10;

export type Resource = GPUBuffer | GPUTextureView | GPUSampler;

export function renderPipeline(
  device: GPUDevice,
  { name: label, code }: Shader,
  topology: GPUPrimitiveTopology,
  format: GPUTextureFormat,
  blend: GPUBlendComponent,
): GPURenderPipeline {
  const module = device.createShaderModule({ label, code });
  const fragment = { module, targets: [{ format, blend: { color: blend, alpha: blend } }] };
  return device.createRenderPipeline({ label, layout: "auto", vertex: { module }, fragment, primitive: { topology } });
}

/** Binds each of a shader's variables to the resource of its name. */
export function bindGroupOf(
  device: GPUDevice,
  pipeline: GPUPipelineBase,
  { bindings }: Shader,
  resourceOf: (name: string) => Resource,
): GPUBindGroup {
  const entries = bindings.map(({ name }, binding) => {
    const resource = resourceOf(name);
    return { binding, resource: "size" in resource ? { buffer: resource } : resource };
  });
  return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
}

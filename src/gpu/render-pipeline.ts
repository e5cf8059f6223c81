import type { Shader } from "../../shaders/shader.ts";

/** For premultiplied colours. */
export const OVER: GPUBlendComponent = { srcFactor: "one", dstFactor: "one-minus-src-alpha" };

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

/** Binds each of a shader's variables to the buffer of its name. */
export function bindGroupOf(
  device: GPUDevice,
  pipeline: GPURenderPipeline,
  { bindings }: Shader,
  bufferOf: (name: string) => GPUBuffer,
): GPUBindGroup {
  const entries = bindings.map(({ name }, binding) => ({ binding, resource: { buffer: bufferOf(name) } }));
  return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
}

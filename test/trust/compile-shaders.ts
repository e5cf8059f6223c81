// A program that compiles every shader on the WebGPU of the runtime that runs it, and prints the faults and the count.

import { requestDevice } from "scree2d/node";
import joints from "../../shaders/render/joints.wgsl";
import liquid from "../../shaders/render/liquid.wgsl";
import overlays from "../../shaders/render/overlays.wgsl";
import particles from "../../shaders/render/particles.wgsl";
import shapes from "../../shaders/render/shapes.wgsl";
import { COPY_KERNEL, KERNELS } from "../../src/gpu/kernels.ts";
import { KERNELS as PARTICLE_KERNELS } from "../../src/particles/gpu-kernels.ts";

const shaders = [
  ...Object.values(KERNELS),
  ...Object.values(PARTICLE_KERNELS),
  COPY_KERNEL,
  joints,
  liquid,
  overlays,
  particles,
  shapes,
];
const gpu = globalThis.navigator?.gpu;
const device = await (gpu ? (await gpu.requestAdapter()).requestDevice() : requestDevice());
const faults = [];
for (const { name, code } of shaders) {
  device.pushErrorScope("validation");
  device.createShaderModule({ code });
  const error = await device.popErrorScope();
  if (error) faults.push(`${name}: ${error.message.slice(0, 300)}`);
}
console.log(JSON.stringify({ faults, names: shaders.map(({ name }) => name) }));
device.destroy();

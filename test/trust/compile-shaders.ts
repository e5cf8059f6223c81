// A program that compiles every shader on the WebGPU of the runtime that runs it, and prints the faults and the count.

import { requestDevice } from "scree2d/node";
import { AttributeColumn } from "../../model/attribute.ts";
import { COPY_KERNEL, KERNELS } from "../../src/gpu/kernels.ts";
import { linkKernel } from "../../src/kernels/link.ts";
import { KERNELS as PARTICLE_KERNELS, TIE_KERNELS } from "../../src/particles/gpu-kernels.ts";

const extensions = import.meta.glob(
  [
    "../../shaders/render/{joints,liquid,overlays,particles,shapes,sprites,sprite-boxes}.wgsl",
    "../../shaders/model/edit-{attribute,batch}.wgsl",
    "../../shaders/{forces/blast,particles/find,queries/find-bodies,views/*,solver/loads/add,solver/loads/store}.wgsl",
    "../../shaders/{kernels,copies}/*-*.wgsl",
  ],
  { eager: true, import: "default" },
);
const programs = Object.entries({ body: "beforeStep", "pre-solve": "preSolve", "post-solve": "postSolve" }).map(
  ([name, stage]) => ({
    name: `kernels/program/${name}`,
    code: linkKernel({
      stage,
      attributes: [new AttributeColumn("hp", "i32", [0])],
      params: { pull: 1 },
      buffers: { flow: { type: "vec2f" } },
      counters: ["runs"],
      wgsl: `fn each() { count_runs(i32(params.pull * flow[0].x * random())); ${stage === "postSolve" ? "add_hp(0, 1);" : ""} }`,
    }).code,
  }),
);
const shaders = [
  ...[KERNELS, PARTICLE_KERNELS, TIE_KERNELS, extensions].flatMap(Object.values),
  COPY_KERNEL,
  ...programs,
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

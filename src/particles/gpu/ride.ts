import { type FluidPlan, STRENGTHS } from "../../../cpu-reference/particles/fluid.ts";
import { bucketCountFor } from "../../../cpu-reference/particles/neighbours.ts";
import structs from "../../../shaders/particles/fluid.wgsl?structs";
import { layoutOf, Words } from "../../gpu/layout.ts";
import type { Ride } from "../../gpu/rider.ts";
import type { BoundKernels, FluidBuffers } from "./kernels.ts";

const FLOATS = ["gravityX", "gravityY", "diameter", "mass", "substep", ...STRENGTHS] as const;
const INTEGERS = ["substeps", "category", "mask", "group", "rigidGroupCount", "id", "reports"] as const;
const PLAN = layoutOf(structs, "FluidPlan", [...FLOATS, ...INTEGERS, "count", "bucketMask"]);

/** One step of `count` slots, as a list of passes. */
export function rideOf(plan: FluidPlan, count: number, buffers: FluidBuffers, kernels: BoundKernels): Ride {
  const { substeps, rigidGroupCount, reports } = plan;
  const { f32, u32 } = Words.allocate(PLAN.words);
  for (const name of FLOATS) f32[PLAN[name]] = plan[name];
  for (const name of INTEGERS) u32[PLAN[name]] = plan[name];
  u32[PLAN.count] = count;
  u32[PLAN.bucketMask] = bucketCountFor(count) - 1;
  return {
    upload: () => buffers.write("fluid", u32),
    encode(run, bodyCount) {
      for (let substep = 0; substep < substeps; substep++) {
        run.each(kernels.list, count);
        run.each(kernels.touch, count, substep);
        run.each(kernels.weigh, count, substep);
        run.each(kernels.interact, count);
        for (let pass = 0; pass < 3 && rigidGroupCount > 0; pass++)
          run.each(kernels.rigid, pass < 2 ? count : rigidGroupCount, pass);
        run.each(kernels.unlist, count);
        run.each(kernels.move, count, substep);
        run.each(kernels.kickBodies, bodyCount);
      }
    },
    encodeReports(run) {
      if (reports !== 0) run.each(kernels.report, count);
    },
  };
}

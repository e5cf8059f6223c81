import type { Model } from "../../model/model.ts";
import { bucketCountFor, type FluidPlan } from "../../model/particles/fluid.ts";
import type { Passes } from "../../model/step-plan.ts";
import structs from "../../shaders/particles/fluid.wgsl?structs";
import type { Dispatcher } from "../gpu/dispatcher.ts";
import { structPacker } from "../gpu/layout.ts";
import { encodeRefit } from "../gpu/step.ts";
import type { BoundKernels, FluidBuffers } from "./gpu-kernels.ts";

const packPlan = structPacker(structs, "FluidPlan");

/** One step of `count` slots, as a list of passes. */
export function fluidPasses(
  run: Dispatcher,
  model: Model,
  plan: FluidPlan,
  count: number,
  buffers: FluidBuffers,
  kernels: BoundKernels,
): Passes {
  const [bodyCount, colliderCount] = [model.bodies.slotCount, model.colliders.slotCount];
  const { substeps, rigidGroupCount, reports } = plan;
  const { u32 } = packPlan(Object.assign({ count, bucketMask: bucketCountFor(count) - 1 }, plan));
  return {
    afterSolve() {
      buffers.write("fluid", u32);
      run.stage("particles");
      encodeRefit(run, colliderCount, "sweepLeaves", 1);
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
    report() {
      if (reports === 0) return;
      // A replay may start here, when later steps have written their plans.
      buffers.write("fluid", u32);
      run.each(kernels.report, count);
    },
  };
}

import type { Model } from "../../model/model.ts";
import { bucketCountFor, type FluidPlan, substepsFor } from "../../model/particles/fluid.ts";
import type { Passes } from "../../model/step-plan.ts";
import structs from "../../shaders/particles/fluid.wgsl?structs";
import type { Dispatcher } from "../gpu/dispatcher.ts";
import { structPacker } from "../gpu/layout.ts";
import { encodeRefit } from "../gpu/step.ts";
import type { BoundKernels, FluidBuffers } from "./gpu-kernels.ts";

const packPlan = structPacker(structs, "FluidPlan");
/** A substep that may not be taken is sent with no more threads than this, which loop if it is. */
const SPARE_THREADS = 1 << 18;
/** So a cell is at most a sixty-fourth wider than a diameter. */
const LEAST_CELLS_PER_BLOCK = 64;

function powerOfTwoFrom(least: number): number {
  let power = 1;
  while (power >= least) power /= 2;
  while (power < least) power *= 2;
  return power;
}

/** One step of `count` slots, as a list of passes. It has the substeps of the highest pace, and the device leaves out those that it can. */
export function fluidPasses(
  run: Dispatcher,
  model: Model,
  plan: FluidPlan,
  count: number,
  senses: boolean,
  buffers: FluidBuffers,
  kernels: BoundKernels,
): Passes {
  const [bodyCount, colliderCount] = [model.bodies.slotCount, model.colliders.slotCount];
  const { rigidGroupCount, reports, isPulled, hasBarriers } = plan;
  const [certain, substeps] = [substepsFor(plan.span, 1), substepsFor(plan.span, plan.maxPace)];
  const block = powerOfTwoFrom(LEAST_CELLS_PER_BLOCK * plan.diameter);
  const grid = { bucketMask: bucketCountFor(count) - 1, block, cellsPerBlock: Math.floor(block / plan.diameter) };
  const { u32 } = packPlan(Object.assign({ count }, grid, plan, { substeps }));
  return {
    afterSolve() {
      buffers.write("fluid", u32);
      run.stage("particles");
      encodeRefit(run, colliderCount, "sweepLeaves", 1);
      run.each(kernels.pace, 1, 0);
      for (let substep = 0; substep < substeps; substep++) {
        const threads = substep < certain ? count : Math.min(count, SPARE_THREADS);
        if (isPulled) run.each(kernels.pull, threads, substep);
        run.each(kernels.list, threads, substep);
        run.each(kernels.touch, threads, substep);
        if (senses) run.each(kernels.sense, threads, substep);
        run.each(kernels.weigh, threads, substep);
        run.each(kernels.interact, threads, substep);
        run.each(kernels.press, threads, substep);
        for (let pass = 0; pass < 3 && rigidGroupCount > 0; pass++)
          run.each(kernels.rigid, pass < 2 ? threads : rigidGroupCount, pass);
        if (hasBarriers) run.each(kernels.barriers, threads, substep);
        run.each(kernels.unlist, threads, substep);
        run.each(kernels.move, threads, substep);
        run.each(kernels.kickBodies, bodyCount);
      }
      run.each(kernels.countLoads, count);
      run.each(kernels.pace, 1, 1);
    },
    report() {
      if (reports === 0) return;
      // A replay may start here, when later steps have written their plans.
      buffers.write("fluid", u32);
      run.each(kernels.report, count);
    },
  };
}

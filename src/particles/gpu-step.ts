import type { Model } from "../../model/model.ts";
import { type FluidPlan, type Pushes, substepsFor } from "../../model/particles/fluid.ts";
import type { Passes } from "../../model/step-plan.ts";
import { PAST_PATHS } from "../../shaders/constants.ts";
import structs from "../../shaders/particles/push.wgsl?structs";
import type { Dispatcher } from "../gpu/dispatcher.ts";
import { layoutOf, Words } from "../gpu/layout.ts";
import { encodeSweptRefit } from "../gpu/tree-passes.ts";
import { encodeListing, packPlan } from "./gpu-grid.ts";
import type { BoundKernels, FluidBuffers } from "./gpu-kernels.ts";

const PUSH = layoutOf(structs, "Push", ["slot", "x"]);
const PUSHES = layoutOf(structs, "Pushes", ["count", "items"]);
/** A substep that may not be taken is sent with no more threads than this, which loop if it is. */
const SPARE_THREADS = 1 << 18;

/** What one step of a system does beyond its plan. */
export interface FluidStep {
  /** Of slots. */
  readonly count: number;
  readonly senses: boolean;
  readonly pushes: Pushes;
  readonly encodeTies: (() => void) | undefined;
}

function packPushes({ slots, gains }: Pushes): Uint32Array<ArrayBuffer> {
  const { u32, f32 } = Words.allocate(PUSHES.items + slots.length * PUSH.words);
  u32[PUSHES.count] = slots.length;
  for (let i = 0, at = PUSHES.items; i < slots.length; i++, at += PUSH.words) {
    u32[at + PUSH.slot] = slots[i];
    for (let axis = 0; axis < 2; axis++) f32[at + PUSH.x + axis] = gains[2 * i + axis];
  }
  return u32;
}

/** One step of `count` slots, as a list of passes. It has the substeps of the highest pace, and the device leaves out those that it can. */
export function fluidPasses(
  run: Dispatcher,
  model: Model,
  plan: FluidPlan,
  { count, senses, pushes, encodeTies }: FluidStep,
  buffers: FluidBuffers,
  kernels: BoundKernels,
): Passes {
  const bodyCount = model.bodies.slotCount;
  const { rigidGroupCount, reports, isPulled, hasBarriers } = plan;
  const [certain, substeps] = [substepsFor(plan.span, 1), substepsFor(plan.span, plan.maxPace)];
  const u32 = packPlan(plan, count, substeps, plan.diameter);
  return {
    afterSolve() {
      buffers.write("fluid", u32);
      run.stage("particles");
      encodeTies?.();
      if (pushes.slots.length > 0) buffers.upload("pushes", packPushes(pushes), pushes.slots.length);
      run.each(kernels.push, pushes.slots.length);
      encodeSweptRefit(run, PAST_PATHS);
      run.each(kernels.pace, 1, 0);
      for (let substep = 0; substep < substeps; substep++) {
        const threads = substep < certain ? count : Math.min(count, SPARE_THREADS);
        if (isPulled) run.each(kernels.pull, threads, substep);
        encodeListing(run, kernels, threads, substep);
        run.each(kernels.touch, threads, substep);
        if (senses) run.each(kernels.sense, threads, substep);
        run.each(kernels.weigh, threads, substep);
        run.each(kernels.interact, threads, substep);
        run.each(kernels.press, threads, substep);
        for (let pass = 0; pass < 3 && rigidGroupCount > 0; pass++)
          run.each(kernels.rigid, pass < 2 ? threads : rigidGroupCount, pass);
        if (hasBarriers) run.each(kernels.barriers, threads, substep);
        if (hasBarriers) run.each(kernels.unlist, threads, substep);
        run.each(kernels.move, threads, substep);
        run.each(kernels.kickBodies, Math.min(bodyCount, threads / 4));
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

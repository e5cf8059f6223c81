// The host side of the hashed grid in which the device finds neighbours.

import { CROWD_SAMPLING, MAX_CROWD_SAMPLES } from "../../model/particles/constants.ts";
import { bucketCountFor, type FluidPlan } from "../../model/particles/fluid.ts";
import structs from "../../shaders/particles/fluid.wgsl?structs";
import type { BoundKernel, Dispatcher } from "../gpu/dispatcher.ts";
import { structPacker } from "../gpu/layout.ts";

const pack = structPacker(structs, "FluidPlan");
/** So a cell is at most a sixty-fourth wider than a diameter. */
const LEAST_CELLS_PER_BLOCK = 64;

function powerOfTwoFrom(least: number): number {
  let power = 1;
  while (power >= least) power /= 2;
  while (power < least) power *= 2;
  return power;
}

/** WGSL's `FluidPlan` for `count` slots. Particles are neighbours within `diameter`. */
export function packPlan(plan: FluidPlan, count: number, substeps: number, diameter: number): Uint32Array<ArrayBuffer> {
  const block = powerOfTwoFrom(LEAST_CELLS_PER_BLOCK * diameter);
  const grid = { bucketMask: bucketCountFor(count) - 1, block, cellsPerBlock: Math.floor(block / diameter) };
  return pack(Object.assign({ count }, grid, plan, { substeps, diameter })).u32;
}

/** Puts the particles in their buckets. `threads` is below the number of slots only if both are large. */
export function encodeListing(
  run: Dispatcher,
  kernels: Readonly<Record<"sampleCrowds" | "list", BoundKernel>>,
  threads: number,
  substep: number,
): void {
  const samples = Math.floor(threads / CROWD_SAMPLING);
  if (samples > MAX_CROWD_SAMPLES) run.each(kernels.sampleCrowds, samples, substep);
  run.each(kernels.list, threads, substep);
}

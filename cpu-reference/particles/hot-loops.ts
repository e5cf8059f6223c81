// oxlint-disable-next-line typescript/triple-slash-reference -- A declaration of a module cannot be imported.
/// <reference path="../wasm/code.d.ts" />

import code from "virtual:hot-loops/particles/index";
import type { Fluid } from "../../model/particles/fluid.ts";
import { LinkedArrays } from "../wasm/linked-arrays.ts";
import type { Neighbours } from "./neighbours.ts";
import type { Scratch } from "./scratch.ts";

/** The arrays of a system that lie in its WebAssembly memory. Those from `Starts` on are scratch. */
export const enum FluidArray {
  Particles,
  Starts,
  Buckets,
  Order,
  Points,
  PairSlots,
  PairRows,
  Work,
  TouchCounts,
  Slack,
}

/** The loops of `assembly/particles/`. Each does what its twin of that name does, to the bit. */
export interface FluidLoops {
  sort(slotCount: number, size: number, diameter: number): number;
  findPairs(size: number, room: number, diameter: number): number;
  measurePairs(count: number, diameter: number): void;
  weigh(slotCount: number, stiffness: number, firmness: number, relaxation: number): void;
  interact(count: number, diameter: number, substep: number, damping: number): void;
  accelerate(slotCount: number, fallX: number, fallY: number): void;
  moveFreely(slotCount: number, diameter: number, substep: number): void;
}

/** A memory takes gigabytes of address space, so a system has none until it has so many slots. */
const LEAST_SLOTS = 256;

export interface FluidLinker {
  /** Links the arrays as they are then, and returns the loops if there are any. */
  (): FluidLoops | undefined;
  /** Gives up the memory and the scratch in it. The particles keep their values. */
  release(): void;
}

export function fluidLinker(fluid: Fluid, neighbours: Neighbours, scratch: Scratch): FluidLinker {
  const arrays = new LinkedArrays<FluidLoops>(code);
  arrays.share(FluidArray.Particles, fluid.particles, "rows");
  arrays.share(FluidArray.Starts, neighbours, "starts");
  arrays.share(FluidArray.Buckets, neighbours, "buckets");
  arrays.share(FluidArray.Order, neighbours, "order");
  arrays.share(FluidArray.Points, neighbours, "points");
  arrays.share(FluidArray.PairSlots, neighbours, "slots");
  arrays.share(FluidArray.PairRows, neighbours, "rows");
  arrays.share(FluidArray.Work, scratch, "work");
  arrays.share(FluidArray.TouchCounts, scratch, "touchCounts");
  arrays.share(FluidArray.Slack, scratch, "slack");
  const link = (): FluidLoops | undefined => (fluid.particles.slotCount < LEAST_SLOTS ? undefined : arrays.link());
  return Object.assign(link, { release: () => arrays.release(FluidArray.Starts) });
}

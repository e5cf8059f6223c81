import type { CpuWorldOptions, WorldGpu } from "../api/world.ts";

/** The options of a world go to both. */
export interface ComparisonOptions extends CpuWorldOptions {
  steps: number;
  /** After so many steps the GPU's world is put back to the CPU's, so that chaos cannot grow. Default never. */
  resyncEvery?: number;
  /** In Node, from `requestDevice`. Default any adapter of the browser, a software one included. */
  device?: GPUDevice;
}

/** Each of the three differences is the largest of its kind. They are Infinity for a body that only one world has. */
export interface Difference {
  /** When the positions differed most, from 1, and the `index` of that body. Both are 0 if none ever differed. */
  readonly step: number;
  readonly index: number;
  /** m. */
  readonly position: number;
  /** rad. */
  readonly angle: number;
  /** Of linear velocities, m/s. */
  readonly velocity: number;
}

export interface Comparison {
  readonly adapter: WorldGpu["adapter"];
  /** Over every body, after every step. */
  readonly worst: Difference;
  readonly steps: number;
}

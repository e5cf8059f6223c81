import type { Shader } from "../../shaders/shader.ts";
import * as core from "./kernels-core.ts";
import * as joints from "./kernels-joints.ts";
import * as large from "./kernels-large.ts";
import * as optional from "./kernels-optional.ts";
import * as sleep from "./kernels-sleep.ts";
import * as sweeps from "./kernels-sweeps.ts";

export const KERNELS = { ...core, ...sleep, ...sweeps, ...large, ...joints, ...optional };
export type KernelName = keyof typeof KERNELS;

/** The copy kernel is bound to whichever buffer it is to write. */
export { default as COPY_KERNEL } from "../../shaders/model/copy-buffer.wgsl";

/** Those that are compiled while a world is created. */
export const firstKernelsFor = ({ allowSleep = true, continuous = true }): Shader[] =>
  Object.values({ ...core, ...(allowSleep && sleep), ...(continuous && sweeps) });

/** Those that are compiled once it is. They are few, since Safari and Firefox do that on the frames' time. */
export const LATER_KERNELS: readonly Shader[] = Object.values({ ...large, ...joints });

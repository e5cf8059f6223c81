import * as core from "./kernels-core.ts";
import * as joints from "./kernels-joints.ts";
import * as optional from "./kernels-optional.ts";

/** All but the core are compiled in the background. The joints' come first, since a drag with the mouse needs them. */
export const KERNELS = { ...core, ...joints, ...optional };
export type KernelName = keyof typeof KERNELS;

/** The copy kernel is bound to whichever buffer it is to write. */
export { default as COPY_KERNEL } from "../../shaders/model/copy-buffer.wgsl";

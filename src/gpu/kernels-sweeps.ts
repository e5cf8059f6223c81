// The kernels of a world that has continuous collision, and no one-way collider.

import goOnAnywhere from "../../shaders/continuous/go-on.wgsl";
import stopAtAnyStatics from "../../shaders/continuous/stop/at-statics.wgsl";

const constants = { 0: 0 };

export const stopAtStatics = { ...stopAtAnyStatics, constants };
export { default as clampToImpact } from "../../shaders/continuous/clamp-to-impact.wgsl";
export const goOn = { ...goOnAnywhere, constants };

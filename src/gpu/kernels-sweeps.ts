// The kernels of a world that has continuous collision.

export { default as stopAtStatics } from "../../shaders/continuous/stop/at-statics.wgsl";
export { default as clampToImpact } from "../../shaders/continuous/clamp-to-impact.wgsl";
export { default as goOn } from "../../shaders/continuous/go-on.wgsl";

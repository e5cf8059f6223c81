// The kernels that a world comes to need by growing.

export { default as thaw } from "../../shaders/sleep/thaw.wgsl";
export { default as weighEdges } from "../../shaders/sleep/edges.wgsl";
export { default as markBlocks } from "../../shaders/broad-phase/tree/mark.wgsl";
export { default as listBlocks } from "../../shaders/broad-phase/tree/list-blocks.wgsl";
export { default as findMigrants } from "../../shaders/broad-phase/tree/find-migrants.wgsl";

export type { Camera, Renderer, RendererOptions } from "./api.ts";
export { createRenderer } from "./renderer.ts";

export type { Camera, ParticleStyle, Renderer, RendererOptions } from "./api.ts";
export { createRenderer } from "./renderer.ts";

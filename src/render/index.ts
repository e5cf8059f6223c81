export type { Camera, Overlay, ParticleStyle, Renderer, RendererOptions } from "./api.ts";
export { createRenderer } from "./renderer.ts";

export type {
  Camera,
  ColorBy,
  Context2D,
  Layers,
  Overlay,
  ParticleStyle,
  Renderer,
  RendererOptions,
  SpriteFrame,
  Sprites,
  View,
  YAxis,
} from "./api.ts";
export { createRenderer } from "./renderer.ts";

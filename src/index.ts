export { ScreeError, type ScreeErrorCode } from "./error.ts";
export { box, type BoxOptions, capsule, circle, polygon, type PolygonOptions, segment } from "./shapes/builders.ts";
export type { Shape, ShapeType } from "./shapes/shape.ts";
export type { Vec2 } from "./vec2.ts";
export type { CpuWorld, CpuWorldOptions, World, WorldGpu, WorldOptions, WorldStats } from "./world/api.ts";
export type {
  Body,
  BodyBatch,
  BodyBatchOptions,
  BodyOptions,
  BodyType,
  Filter,
  Fixture,
  FixtureOptions,
} from "./world/body-api.ts";
export { createCpuWorld, createWorld } from "./world/create-world.ts";

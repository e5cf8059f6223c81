export type { BuilderOptions } from "./composites/build.ts";
export type { Composite, Copies, Member, Observation } from "./api/composites.ts";
export { createComposite } from "./composites/composite.ts";
export {
  createMesh,
  createPyramid,
  createSoftBody,
  createStack,
  type MeshOptions,
  type PyramidOptions,
  type StackOptions,
} from "./composites/grids.ts";
export {
  type CarOptions,
  type CradleOptions,
  createCar,
  createChain,
  createCradle,
  type LinkedChainOptions,
} from "./composites/machines.ts";
export { createRagdoll, type RagdollOptions } from "./composites/ragdoll.ts";
export { ScreeError, type ScreeErrorCode } from "./input/error.ts";
export type {
  BodyEvents,
  Contact,
  ContactFilter,
  ContactManifold,
  ContactPoint,
  FixturePair,
  PreSolve,
  PreSolveContact,
  WorldEvents,
} from "./api/events.ts";
export type { Aabb, MassData, Transform } from "./geometry/api.ts";
export type {
  ForceMotor,
  Joint,
  JointOptions,
  JointType,
  Limit,
  Spring,
  TargetedSpring,
  TorqueMotor,
} from "./api/joints.ts";
export { box, type BoxOptions, capsule, circle, segment } from "./shapes/builders.ts";
export { chain, type ChainOptions } from "./shapes/chain.ts";
export { type PathOptions, pathShapes } from "./shapes/path.ts";
export { hull, polygon, type PolygonOptions, regularPolygon, trapezoid } from "./shapes/polygon.ts";
export { type TileOptions, tileShapes } from "./shapes/tiles.ts";
export type { Shape, ShapeType } from "./shapes/shape.ts";
export type { Vec2 } from "./input/vec2.ts";
export type {
  Checkpoint,
  CpuWorld,
  CpuWorldOptions,
  Explosion,
  Fallback,
  Field,
  FieldOptions,
  LoadOptions,
  SaveOptions,
  World,
  WorldGpu,
  WorldOptions,
  WorldStats,
} from "./api/world.ts";
export type {
  Body,
  BodyBatch,
  BodyBatchOptions,
  BodyOptions,
  BodyType,
  CreateBodyOptions,
  Filter,
  Fixture,
  FixtureOptions,
  WakeOption,
} from "./api/bodies.ts";
export { createCpuWorld } from "./world/create-cpu-world.ts";
export { createWorld } from "./world/create-world.ts";
export { loadCpuWorld, loadWorld } from "./load-world.ts";
export type { Attribute, AttributeOptions, AttributeType, AttributeValue } from "./api/attributes.ts";
export type { ContactKernelOptions, Kernel, KernelBody, KernelBuffer, KernelOptions } from "./api/kernels.ts";
export type { BodyRegion, ClosestPoint, FixtureVisitor, Hit, Overlap, QueryOptions, RayHits } from "./api/queries.ts";
export type { UserData } from "./api/user-data.ts";
export type { Character, CharacterHit, CharacterMove, CharacterOptions } from "./character/api.ts";
export { createCharacter, getCharacters } from "./character/character.ts";

import type { Aabb } from "../geometry/api.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Attribute, AttributeOptions, AttributeType } from "./attributes.ts";
import type { Body, BodyBatch, BodyBatchOptions, CreateBodyOptions } from "./bodies.ts";
import type { Composite, Copies } from "./composites.ts";
import type { Contact, ContactFilter, PreSolve, WorldEvents } from "./events.ts";
import type { Joint, JointOptions, JointType } from "./joints.ts";
import type { ContactKernelOptions, Kernel, KernelOptions, KernelParams } from "./kernels.ts";
import type { Queries } from "./queries.ts";

export interface CpuWorldOptions {
  /** m/s². Default (0, -10). */
  gravity?: Vec2;
  /** The length of a step, s. Default 1/60. */
  timeStep?: number;
  /** The one quality knob, 1 to 64. Doubling it makes piles four times as stiff. Default 6. */
  substeps?: number;
  /** Whether bodies that have come to rest are put to sleep. Default true. */
  allowSleep?: boolean;
  /**
   * Whether fast bodies get their contacts before they overlap, and are swept, so that they cannot pass through static
   * or kinematic shapes, nor bullets through any. Default true.
   */
  continuous?: boolean;
  /** Whether `world.contacts` and `body.contacts` are kept. Default false, but true in `createCpuWorld`. */
  trackContacts?: boolean;
  /** Slower impacts than this are no "hit", m/s. Default 1, which shrinks for a small body. */
  hitThreshold?: number;
  /** Slower impacts than this do not bounce, m/s. Default 1, which shrinks for a small body. */
  restitutionThreshold?: number;
  /** m/s. Default 400. */
  maxSpeed?: number;
  /** For a world in pixels. It scales defaults and tolerances, never a value that is given. Default 1. */
  unitsPerMeter?: number;
  /** Whether a force lasts one step. If not, it lasts until `clearForces`. Default true. */
  autoClearForces?: boolean;
  /** A body whose origin moves outside is destroyed, and listed in a "leave" event. */
  bounds?: Aabb;
  /** Whether each step is timed, for `stats.gpuMs` and `stats.stageMs`. Default false. */
  profile?: boolean;
  /** Room to set aside from the start. A hint: storage grows by itself. */
  capacity?: { bodies?: number; contacts?: number };
}

export interface WorldOptions extends CpuWorldOptions {
  /** "auto" (the default) takes `device` or a hardware adapter that works, else the CPU. "gpu" takes any adapter. */
  backend?: "auto" | "gpu" | "cpu";
  /** A device to share, such as the renderer's. Default limits are enough. */
  device?: GPUDevice;
  /** Whether `advance` fetches body state from the GPU. Default true. */
  readBack?: boolean;
}

export interface SaveOptions {
  /** Whether each `userData` is kept, as JSON. Default false. */
  userData?: boolean;
}

/** The snapshot gives the other options. */
export type LoadOptions = Pick<WorldOptions, "backend" | "device" | "readBack" | "profile">;

export interface WorldStats {
  readonly bodies: number;
  readonly awakeBodies: number;
  /** The awake bodies that step `syncedStep` solved. The others were resting in a pile. */
  readonly simulatedBodies: number;
  readonly fixtures: number;
  readonly joints: number;
  /** Pairs of convex pieces that touched or were within 20 mm (less for a small body), in step `syncedStep`. */
  readonly contacts: number;
  /** With `profile`, on a device that has "timestamp-query": the GPU's own time for the latest step to finish, ms. */
  readonly gpuMs?: number;
  /** The same by stage, or on the CPU that engine's time. The stages' names may change. */
  readonly stageMs?: Readonly<Record<string, number>>;
}

/** A GPU world's buffers, for drawing with no read-back. They are replaced when the world grows. */
export interface WorldGpu {
  readonly device: GPUDevice;
  readonly adapter: { readonly name: string; readonly software: boolean };
  /** Laid out like `world.transforms`, always at the latest step, and not interpolated. */
  readonly transforms: GPUBuffer;
  /** Laid out like `world.velocities`. */
  readonly velocities: GPUBuffer;
  /**
   * 8 bytes a body. A u32 has bit 0 set if it lives, bit 1 if it is enabled and bit 2 if it is awake, and in bits 3 and 4
   * it has 1, 2 or 3 for static, kinematic or dynamic. An f32 is the radius that holds its shapes, about its origin.
   */
  readonly info: GPUBuffer;
  /** Four f32 a body: how far its origin moved along x and y in the last step, how far it turned, and 0. */
  readonly moves: GPUBuffer;
  /** One f32 a body: the normal forces of its contacts in the last step, added up, N. */
  readonly loads: GPUBuffer;
}

/** Why `createWorld` took the CPU. */
export interface Fallback {
  /** "device-error" is for a GPU that could not compile or run the kernels, and "wrong-result" for one that computed wrongly. */
  readonly reason:
    | "insecure-context"
    | "no-webgpu"
    | "no-adapter"
    | "software-adapter"
    | "device-error"
    | "wrong-result";
  /** For people. It may be reworded. */
  readonly message: string;
}

export interface FieldOptions {
  position: Vec2;
  /** The acceleration toward `position`, whatever a body's mass, m/s². Negative repels. */
  strength: number;
  /** It reaches the bodies whose centres of mass are this near. Default Infinity. */
  radius?: number;
  /** "linear" (the default) fades to nothing at the radius. "inverse-square" has full strength within 1 m. */
  falloff?: "constant" | "linear" | "inverse-square";
  /** An acceleration anticlockwise around `position`, with the same falloff, m/s². */
  swirl?: number;
  /** It acts on bodies with a fixture in one of these categories. Default all. */
  mask?: number;
}

/** Each option is a property. A change wakes the bodies in reach; a steady field lets them sleep, as gravity does. */
export interface Field extends Required<FieldOptions> {
  readonly destroyed: boolean;
  destroy(): void;
}

export interface Explosion {
  position: Vec2;
  radius: number;
  /** Outward, at each dynamic body's centre of mass. It fades to nothing at the radius, N·s. */
  impulse?: number;
  /** In place of that: at the nearest point of each solid fixture, for each metre of the width that it shows, N·s/m. */
  impulsePerLength?: number;
  /** It reaches these categories. Default all. */
  mask?: number;
}

/** A CPU world as it was at one moment, in memory. */
export interface Checkpoint {
  /** Its `stepCount` then. */
  readonly step: number;
}

/** Each option is a property. Those that are read-only here throw when they are set. */
export interface World extends Queries {
  readonly backend: "gpu" | "cpu";
  readonly device: GPUDevice | undefined;
  readonly unitsPerMeter: number;
  readonly trackContacts: boolean;
  readonly profile: boolean;
  readonly capacity: WorldOptions["capacity"];
  timeStep: number;
  substeps: number;
  /** False wakes every body in the next step. */
  allowSleep: boolean;
  continuous: boolean;
  hitThreshold: number;
  restitutionThreshold: number;
  maxSpeed: number;
  autoClearForces: boolean;
  /** Smaller ones wake every body in the next step. */
  bounds: Aabb | undefined;
  readBack: boolean;
  /** Present on the GPU back end. */
  readonly gpu: WorldGpu | undefined;
  /** Present if the back end was "auto", and is the CPU. */
  readonly fallback: Fallback | undefined;
  gravity: Vec2;
  /** Steps taken or submitted. */
  readonly stepCount: number;
  /** The step that reads describe. On the CPU it is always `stepCount`. */
  readonly syncedStep: number;
  /** Under `advance`: how far from the step before `syncedStep` to that step `transforms` is. Else 1. */
  readonly alpha: number;
  readonly stats: WorldStats;
  /** In creation order. This makes a handle for every body, those of batches too. */
  readonly bodies: Iterable<Body>;
  /** In creation order. */
  readonly joints: Iterable<Joint>;
  /** In creation order. */
  readonly fields: Iterable<Field>;
  /** Those of the pairs that report, as of step `syncedStep`, by their fixtures' ids. It needs `trackContacts`. */
  readonly contacts: readonly Contact[];
  /** Slots in use, dead ones among them. Every `body.index` is below it. */
  readonly slotCount: number;
  /** x, y, cos and sin of each origin, at `body.index * 4`. A dead slot has cos = sin = 0. Fetch it each frame. */
  readonly transforms: Float32Array;
  /** vx, vy, angular velocity and 0, at `body.index * 4`. Fetch it each frame. */
  readonly velocities: Float32Array;

  createBody(options?: CreateBodyOptions): Body;
  /** Makes many bodies of one fixture each, and no object per body. */
  createBodies(options: BodyBatchOptions): BodyBatch;
  /** The live body with this id, if there is one. */
  getBody(id: number): Body | undefined;
  /** The live body with this index, if there is one. */
  bodyAt(index: number): Body | undefined;
  /** `name` is what kernels call it. */
  createAttribute<Name extends string, Type extends AttributeType = "f32">(
    name: Name,
    options?: AttributeOptions<Type>,
  ): Attribute<Type, Name>;
  /** The live attribute with this name, if there is one. */
  getAttribute(name: string): Attribute | undefined;
  /** Code that runs in each step for every awake body that is not static. Kernels run in creation order. */
  createKernel<
    Params extends KernelParams,
    Listed extends Attribute = never,
    Buffer extends string = never,
    Counter extends string = never,
  >(
    options: KernelOptions<Params, Listed, Buffer, Counter>,
  ): Promise<Kernel<Params, Buffer, Counter>>;
  /** Code that runs in each step for every solid contact of an awake body. */
  createContactKernel<
    Stage extends "preSolve" | "postSolve",
    Params extends KernelParams,
    Listed extends Attribute = never,
    Buffer extends string = never,
    Counter extends string = never,
  >(
    options: ContactKernelOptions<Stage, Params, Listed, Buffer, Counter>,
  ): Promise<Kernel<Params, Buffer, Counter>>;
  createJoint<Type extends JointType>(options: JointOptions<Type> & { type: Type }): Joint<Type>;
  /** The live joint with this id, if there is one. */
  getJoint(id: number): Joint | undefined;
  /** Makes `count` of a composite in all, where it stands and as its getters show it. Each gets a space of its own. */
  replicate(composite: Composite, count: number): Copies;
  /** A filter group that it has not given out before: negative, so that its members never collide, if `nonColliding`. */
  nextGroup(nonColliding?: boolean): number;
  /** A filter category that it has not given out before: 2, 4, 8 and so on. */
  nextCategory(): number;

  createField(options: FieldOptions): Field;
  explode(explosion: Explosion): void;
  clearForces(): void;
  /** Makes the point `offset` the origin. Nothing wakes, and nothing else changes. */
  shiftOrigin(offset: Vec2): void;
  /** Destroys every body, joint, field and particle system. Options, handlers, attributes, kernels and the step count stay. */
  clear(): void;
  /** Returns a function that removes the handler. */
  on<Name extends keyof WorldEvents>(name: Name, handler: (event: WorldEvents[Name]) => void): () => void;

  /** Takes one step, of `timeStep` seconds unless `dt` is given. It never waits for the GPU. */
  step(dt?: number): void;
  /** For a frame loop: takes the fixed steps that `seconds` more make due, and collects finished read-backs. */
  advance(seconds: number): void;
  /** Resolves once reads describe every step taken so far. */
  sync(): Promise<void>;
  /** Resolves once these bodies' getters describe every step taken so far. It fetches nothing else, and no event is heard. */
  read(bodies: Iterable<Body>): Promise<void>;
  /** Has `advance` fetch these bodies under `readBack: false`. Returns a function that stops that. */
  track(bodies: Iterable<Body>): () => void;
  /** A snapshot of all that affects the future, as of the call. It also syncs. */
  save(options?: SaveOptions): Promise<Uint8Array>;
  /** Makes the world that of a snapshot, with no event. Handles of what the snapshot holds live on, and others are destroyed. */
  restore(snapshot: Uint8Array): void;
  /** 32 bits from the state that getters show, without ids. Worlds that agree have the same. */
  checksum(): number;
  /** Releases the GPU's memory. A device that the caller gave stays alive. */
  destroy(): void;
  [Symbol.dispose](): void;
}

export interface CpuWorld extends World {
  readonly backend: "cpu";
  readonly gpu: undefined;
  saveSync(options?: SaveOptions): Uint8Array;
  /** Marks this moment, at a cost that passes over static bodies. `reuse` is a mark to write over, and is returned. */
  checkpoint(reuse?: Checkpoint): Checkpoint;
  /** Goes to a mark, with no event. Handles, their handlers, composites, characters and the next ids come back too. */
  rewind(mark: Checkpoint): void;
  /** Runs inside each step, for every solid contact of an awake body. The world can be read there, and not changed. */
  preSolve: PreSolve | undefined;
  /** Runs inside each step, likewise, for fixtures that their filters let meet. If it returns false, they do not. */
  contactFilter: ContactFilter | undefined;
}

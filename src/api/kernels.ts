import type { Vec2 } from "../input/vec2.ts";
import type { Attribute, AttributeType } from "./attributes.ts";

/** Each is an f32 or a vec2f. */
export type KernelParams = Record<string, number | Vec2>;

/**
 * What a kernel may read as an array of its name. A typed array is copied at the call, as f32, i32 or u32 unless a
 * `type` is given. A `GPUBuffer` needs the usage STORAGE, and is read as it stands whenever the device runs the step.
 */
export type KernelBuffer =
  | (ArrayBufferView & ArrayLike<number>)
  | { buffer: GPUBuffer | (ArrayBufferView & ArrayLike<number>); type: AttributeType };

/** What a kernel sees of a body, beside the attributes that it lists. A change of its motion wakes a sleeper. */
export interface KernelBody {
  readonly index: number;
  /** 0 unless the body is dynamic. */
  readonly mass: number;
  /** 0 unless contacts can turn it. */
  readonly inertia: number;
  /** The normal forces of its contacts in the last step, added up, N. */
  readonly load: number;
  /** Of its origin. */
  position: { x: number; y: number };
  angle: number;
  /** Of its centre of mass. */
  velocity: { x: number; y: number };
  angularVelocity: number;
  /** On its centre of mass, for the coming step. */
  force: { x: number; y: number };
  torque: number;
  awake: boolean;
  /** If set, the body leaves the world at once, and is listed in "leave". */
  destroy: boolean;
}

/** A contact of two convex pieces. */
export interface KernelContact {
  /** From A to B. */
  readonly normal: Vec2;
  /** The middle of its points, as the step began. */
  readonly point: Vec2;
  /** How fast the two were closing, m/s. */
  readonly approachSpeed: number;
}

/** What is written lasts for this step. */
export interface PreSolveKernelContact extends KernelContact {
  enabled: boolean;
  friction: number;
  restitution: number;
  surfaceSpeed: number;
}

export interface PostSolveKernelContact extends KernelContact {
  /** All its normal impulse in this step, N·s. */
  readonly impulse: number;
  /** Whether the two did not touch in the step before. */
  readonly began: boolean;
}

/** Each attribute, under its name. */
export type AttributeMembers<Listed extends Attribute> = {
  [Each in Listed as Each["name"]]: Each["type"] extends "vec2f"
    ? { x: number; y: number }
    : Each["type"] extends "vec4f"
      ? { x: number; y: number; z: number; w: number }
      : number;
};

/** What a contact kernel sees of a body. A write to any part of it is an error. */
export type ReadonlyKernelBody<Listed extends Attribute> = {
  readonly [Key in keyof (KernelBody & AttributeMembers<Listed>)]: Readonly<
    (KernelBody & AttributeMembers<Listed>)[Key]
  >;
};

/** What every `js` form is given. Its objects are used again for the next body or contact. */
export interface KernelScope<Params, Buffer extends string, Counter extends string> {
  readonly params: Readonly<Params>;
  /** A vector is its components in turn. */
  readonly buffers: Readonly<Record<Buffer, ArrayLike<number>>>;
  /** Adds a whole number to a counter. */
  readonly count: Readonly<Record<Counter, (amount: number) => void>>;
  /** The step's length, s, and its number. */
  readonly time: { readonly dt: number; readonly step: number };
  /** The next number from 0 up to 1. It follows from the step and the indices, and is the same on both back ends. */
  readonly random: () => number;
}

/** What kernels of both kinds take. A world needs the form for its back end, `wgsl` or `js`. */
export interface CommonKernelOptions<Params, Listed, Buffer extends string, Counter extends string> {
  /** It runs for bodies with a fixture in one of these categories. Default all. */
  mask?: number;
  attributes?: readonly Listed[];
  params?: Params;
  buffers?: Record<Buffer, KernelBuffer>;
  counters?: readonly Counter[];
  /** Defines `fn each()`, and whatever that calls. */
  wgsl?: string;
}

export interface KernelOptions<
  Params extends KernelParams = KernelParams,
  Listed extends Attribute = never,
  Buffer extends string = string,
  Counter extends string = string,
> extends CommonKernelOptions<Params, Listed, Buffer, Counter> {
  /** Default "beforeStep". */
  stage?: "beforeStep" | "afterStep";
  /** Whether it runs for sleeping bodies too. Default false. */
  sleeping?: boolean;
  js?: (scope: KernelScope<Params, Buffer, Counter> & { readonly body: KernelBody & AttributeMembers<Listed> }) => void;
}

export interface ContactKernelOptions<
  Stage extends "preSolve" | "postSolve" = "preSolve" | "postSolve",
  Params extends KernelParams = KernelParams,
  Listed extends Attribute = never,
  Buffer extends string = string,
  Counter extends string = string,
> extends CommonKernelOptions<Params, Listed, Buffer, Counter> {
  /** "preSolve" runs for each contact that is about to be solved, and "postSolve" for each that was, and touches. */
  stage: Stage;
  js?: (
    scope: KernelScope<Params, Buffer, Counter> & {
      /** A is the older. */
      readonly bodyA: ReadonlyKernelBody<Listed>;
      readonly bodyB: ReadonlyKernelBody<Listed>;
      readonly contact: Stage extends "preSolve" ? PreSolveKernelContact : PostSolveKernelContact;
      /** In "postSolve": adds to an integer attribute of the body with this index, once the kernel has run for all. */
      readonly add: Readonly<Record<Listed["name"], (index: number, amount: number) => void>>;
    },
  ) => void;
}

/** A program's own code in each step. Like a handler, it is in no snapshot, and outlives `restore` and `clear`. */
export interface Kernel<
  Params extends KernelParams = KernelParams,
  Buffer extends string = string,
  Counter extends string = string,
> {
  readonly destroyed: boolean;
  enabled: boolean;
  get params(): Readonly<Params>;
  /** Keys that are left out keep their values. */
  set params(params: Partial<Params>);
  /** The total of each, over the steps whose events have been heard. */
  readonly counters: Readonly<Record<Counter, number>>;
  /** For the steps from now on. Its length may change, and its type may not. */
  setBuffer(name: Buffer, buffer: KernelBuffer | GPUBuffer): void;
  /** A second call does nothing. */
  destroy(): void;
}

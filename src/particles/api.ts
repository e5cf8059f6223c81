import type { Body, Filter, Fixture } from "../api/bodies.ts";
import type { Aabb, Transform } from "../geometry/api.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Shape } from "../shapes/shape.ts";

/**
 * They combine. "water" is what a particle with no other does. A "wall" never moves. "spring" keeps
 * the distances to the neighbours that it was created with, and "elastic" its shape among them.
 * Nothing passes between two neighbours that are both a "barrier". "staticPressure" squeezes less, in more substeps.
 * "reactive" ties a particle to its neighbours at the next step, and is then cleared. "repulsive" pushes other groups away.
 */
export type Behavior =
  | "water"
  | "wall"
  | "spring"
  | "elastic"
  | "viscous"
  | "powder"
  | "tensile"
  | "colorMixing"
  | "barrier"
  | "staticPressure"
  | "reactive"
  | "repulsive";

export interface ParticleSystemOptions {
  /** Of each particle, m. At rest they lie 1.5 radii apart. */
  radius: number;
  /** kg/m². Default 1, as for fixtures. */
  density?: number;
  /** How fast particles that meet lose their approach speed, 0 to 1. Default 1. */
  damping?: number;
  /** Default 1. */
  gravityScale?: number;
  /** Each strength is from 0 to 1. Water is softer below its default, and a little stiffer above. Default 0.05. */
  pressureStrength?: number;
  /** Default 0.25. */
  viscousStrength?: number;
  /** Default 1. */
  springStrength?: number;
  /** Default 1. */
  elasticStrength?: number;
  /** Default 0.25. */
  powderStrength?: number;
  /** Default 0.1. */
  tensileStrength?: number;
  /** Default 0.25. */
  repulsiveStrength?: number;
  /** How hard a solid group pushes other particles out. Default 0.5. */
  ejectionStrength?: number;
  /** Default 0.5. */
  colorMixingStrength?: number;
  /** 1 to 32. A particle moves at most a diameter in one. Unset, it follows the radius, gravity and the water's depth. */
  substeps?: number | undefined;
  /** Past this many, the oldest particles make way for new ones. Default Infinity. */
  maxCount?: number;
  /** Paused particles do not move, age or push. Default false. */
  paused?: boolean;
  /** Fields and explosions move them, if their `mask` has the filter's category. Default false. */
  forces?: boolean;
  /** "contact" is heard for sensors too. Default false. */
  sensors?: boolean;
  /** Which fixtures they meet. Particles of different systems never meet. */
  filter?: Partial<Filter>;
  label?: string;
  userData?: unknown;
}

export interface ParticleOptions {
  position: Vec2;
  velocity?: Vec2;
  behaviors?: readonly Behavior[];
  /** 0xRRGGBB. Default a light blue. */
  color?: number;
  /** It is destroyed after this long, s. Default Infinity. */
  lifetime?: number;
  userData?: unknown;
}

export interface ParticleGroupOptions extends Partial<ParticleOptions> {
  /** It is filled with particles. A segment or a chain gets a row of them. */
  shape?: Shape;
  /** Instead of a shape, or beside one: vectors, or x, y pairs. Both are placed by `position` and `angle`. */
  points?: readonly Vec2[] | ArrayLike<number>;
  angle?: number;
  /** About its centre, rad/s. */
  angularVelocity?: number;
  /** It pushes out other particles that get inside it. */
  solid?: boolean;
  /** It keeps its shape exactly. */
  rigid?: boolean;
  label?: string;
}

/** Once it is destroyed, its getters return their last values. */
export interface Particle {
  /** Never reused within its system. */
  readonly id: number;
  /** Its place in `system.gpu`, for life. */
  readonly index: number;
  readonly group: ParticleGroup | undefined;
  readonly destroyed: boolean;
  position: Vec2;
  velocity: Vec2;
  /** Bonds are tied only as a group is created or joined, or by "reactive". */
  behaviors: readonly Behavior[];
  color: number;
  /** What is left of it, s. */
  lifetime: number;
  userData: unknown;
  /** For one step, N. */
  applyForce(force: Vec2): void;
  applyLinearImpulse(impulse: Vec2): void;
  destroy(): void;
}

/** It goes with its last particle. Its sums take time in proportion to the whole system. */
export interface ParticleGroup {
  readonly id: number;
  readonly count: number;
  /** In the order of their indices. This makes a handle for each. */
  readonly particles: readonly Particle[];
  readonly solid: boolean;
  readonly rigid: boolean;
  readonly mass: number;
  /** Of its mass. */
  readonly center: Vec2;
  readonly velocity: Vec2;
  readonly angularVelocity: number;
  readonly destroyed: boolean;
  label: string;
  userData: unknown;
  /** Shared evenly among its particles, for one step, N. */
  applyForce(force: Vec2): void;
  applyLinearImpulse(impulse: Vec2): void;
  /** Takes over the particles of `other`, which is destroyed. Where springy ones touch at the next step, they are tied. */
  join(other: ParticleGroup): void;
  /** Keeps its largest piece, and returns a new group, with its options, for each piece that has come apart from that. */
  split(): ParticleGroup[];
  /** Destroys its particles too. */
  destroy(): void;
}

export interface ParticleHit {
  readonly particle: Particle;
  readonly point: Vec2;
  readonly normal: Vec2;
  readonly fraction: number;
}

export interface ParticleEvents {
  /** A particle's nearest fixture within a diameter is another than in the step before; or with `sensors`, its nearest sensor. */
  contact: { readonly step: number; readonly particle: Particle; readonly fixture: Fixture; readonly body: Body };
  /** By a call, its age, `maxCount` or the world's `bounds`, but not with its whole system. */
  destroy: { readonly step: number; readonly particle: Particle };
}

/** For drawing with no read-back. The buffer is replaced when the system grows. */
export interface ParticleGpu {
  /** 32 bytes at each particle's `index`: x, y, vx and vy as f32, then a u32 that is 0 in a dead slot. */
  readonly particles: GPUBuffer;
  readonly slotCount: number;
}

type Tunable = Required<Omit<ParticleSystemOptions, "radius" | "filter" | "substeps">>;

/** Each option but `radius` can be written too. Reads describe the world's `syncedStep`. */
export interface ParticleSystem extends Tunable {
  readonly id: number;
  readonly radius: number;
  substeps: number | undefined;
  get filter(): Filter;
  set filter(filter: Partial<Filter>);
  readonly count: number;
  /** kg. */
  readonly particleMass: number;
  /** x and y of each live particle, with no gaps. Fetch it each frame. */
  readonly positions: Float32Array;
  /** In the same order. */
  readonly velocities: Float32Array;
  /** 0xRRGGBB, in the same order. */
  readonly colors: Uint32Array;
  /** In creation order. */
  readonly groups: readonly ParticleGroup[];
  /** Present on the GPU back end. */
  readonly gpu: ParticleGpu | undefined;
  readonly destroyed: boolean;

  createParticle(options: ParticleOptions): Particle;
  /** Makes many particles, and no object for each. */
  createGroup(options: ParticleGroupOptions): ParticleGroup;
  /** The particle at place `i` of `positions`. */
  particleAt(i: number): Particle;
  /** The live particle with this id, if there is one. */
  getParticle(id: number): Particle | undefined;
  /** Brings the particles in a box up to the latest step, so that queries and `destroyInShape` there need no `sync`. */
  read(aabb: Aabb): Promise<void>;
  /** Destroys those whose centres are in a shape, and returns their number. */
  destroyInShape(shape: Shape, transform?: Transform): number;
  /** Those whose centres are in a box. */
  queryAabb(aabb: Aabb): Particle[];
  /** The nearest. A particle that holds `from` is missed. */
  castRay(from: Vec2, to: Vec2): ParticleHit | null;
  /** Nearest first. */
  castRayAll(from: Vec2, to: Vec2): ParticleHit[];
  /** Returns a function that removes the handler. With no handler, an event costs nothing. */
  on<Name extends keyof ParticleEvents>(name: Name, handler: (event: ParticleEvents[Name]) => void): () => void;
  destroy(): void;
}

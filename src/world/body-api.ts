import type { Shape } from "../shapes/shape.ts";
import type { Vec2 } from "../vec2.ts";

/** A static body never moves, a kinematic one keeps its velocity, and a dynamic one obeys forces and contacts. */
export type BodyType = "static" | "kinematic" | "dynamic";

export interface BodyOptions {
  /** Default "dynamic". */
  type?: BodyType;
  /** Of the origin, m. */
  position?: Vec2;
  /** rad, from +x toward +y. */
  angle?: number;
  /** Of the centre of mass, m/s. */
  linearVelocity?: Vec2;
  /** rad/s. */
  angularVelocity?: number;
  /** Speed decays as e^(-damping · t), 1/s. */
  linearDamping?: number;
  angularDamping?: number;
  gravityScale?: number;
  /** Contacts do not turn the body. */
  fixedRotation?: boolean;
  label?: string;
  userData?: unknown;
}

/**
 * Two fixtures collide if each one's category shares a bit with the other's mask. If they have the
 * same group, that decides instead: always when it is positive, never when it is negative.
 */
export interface Filter {
  /** 32 bits. Default 1. */
  readonly category: number;
  /** 32 bits. Default all. */
  readonly mask: number;
  /** Default 0, which is no group. */
  readonly group: number;
}

export interface FixtureOptions {
  shape: Shape;
  /** kg/m². Default 1. */
  density?: number;
  /** A contact uses the geometric mean of its two. Default 0.6. */
  friction?: number;
  /** A contact uses the larger of its two. Default 0. */
  restitution?: number;
  filter?: Partial<Filter>;
  userData?: unknown;
}

/** A destroyed body's getters return their last values. Its setters and methods throw. */
export interface Body {
  /** Never reused in its world. */
  readonly id: number;
  /** Its slot in `world.transforms`. A later body may get it once this one is destroyed. */
  readonly index: number;
  readonly destroyed: boolean;
  type: BodyType;
  position: Vec2;
  /** In (-π, π]. */
  angle: number;
  linearVelocity: Vec2;
  angularVelocity: number;
  linearDamping: number;
  angularDamping: number;
  gravityScale: number;
  fixedRotation: boolean;
  label: string;
  userData: unknown;
  /** From its fixtures, or 1 if they have none; 0 unless it is dynamic, kg. */
  readonly mass: number;
  /** About the centre of mass; 0 if contacts cannot turn it, kg·m². */
  readonly inertia: number;
  readonly localCenter: Vec2;
  readonly worldCenter: Vec2;
  readonly speed: number;
  /** In creation order. */
  readonly fixtures: readonly Fixture[];

  createFixture(options: FixtureOptions): Fixture;
  setTransform(position: Vec2, angle: number): void;
  /** Destroys the body and its fixtures. A second call does nothing. */
  destroy(): void;
}

/** A shape and a material on a body. */
export interface Fixture {
  readonly id: number;
  readonly destroyed: boolean;
  readonly body: Body;
  readonly shape: Shape;
  density: number;
  friction: number;
  restitution: number;
  get filter(): Filter;
  /** Keys that are left out keep their values. */
  set filter(filter: Partial<Filter>);
  userData: unknown;

  destroy(): void;
}

/** The options of `createBody` apply to every body of the batch. */
export interface BodyBatchOptions extends Omit<BodyOptions, "position">, Omit<FixtureOptions, "shape"> {
  /** x and y of each body in turn. */
  positions: ArrayLike<number>;
  /** One per body, in place of `angle`. */
  angles?: ArrayLike<number>;
  /** x and y of each body in turn, in place of `linearVelocity`. */
  linearVelocities?: ArrayLike<number>;
  /** One shape for all, or a list that the bodies take from in turn. */
  shape: Shape | readonly Shape[];
  /** Which shape of the list each body takes. */
  shapeIndices?: ArrayLike<number>;
}

export interface BodyBatch {
  /** How many bodies it was made with. */
  readonly count: number;
  /** Each body's `index`. */
  readonly indices: Uint32Array;
  /** The handle of its body number `i`. */
  at(i: number): Body;
  /** Destroys those of its bodies that still live. */
  destroy(): void;
}

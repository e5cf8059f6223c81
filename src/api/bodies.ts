import type { Aabb, MassData } from "../geometry/api.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Shape } from "../shapes/shape.ts";
import type { BodyEvents, Contact } from "./events.ts";
import type { Joint } from "./joints.ts";
import type { UserDataOf } from "./user-data.ts";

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
  /** It is swept against dynamic bodies too, as all are against static and kinematic ones. */
  bullet?: boolean;
  /** Slow motion: the body's own time runs this many times as fast. Its velocities are in its own time. Default 1. */
  timeScale?: number;
  /** If false, neither it nor anything that touches it sleeps. Default true. */
  allowSleep?: boolean;
  /** It may sleep once no point of it has moved faster than this for half a second, m/s. Default 0.05, or less for a small body. */
  sleepThreshold?: number;
  /** False stops the body and puts it to sleep, where sleep is allowed. Default true. */
  awake?: boolean;
  /** A disabled body keeps its state, and does not move, collide, or show in queries. Default true. */
  enabled?: boolean;
  /** Bodies of two different spaces never meet, and space 0 meets all. A whole number. Default 0. */
  space?: number;
  /** In place of the fixtures' mass, kg. The inertia scales with it. */
  mass?: number;
  /** In place of the fixtures' inertia about the centre of mass, kg·m². With 0, contacts do not turn it. */
  inertia?: number;
  label?: string;
  userData?: UserDataOf<"body">;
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
  /** For a contact that is not sliding. It follows `friction` until it is set. */
  staticFriction?: number;
  /** A contact uses the larger of its two. Default 0. */
  restitution?: number;
  /** The most torque against rolling is the larger of a contact's two, times its larger radius and its normal force. Default 0. */
  rollingResistance?: number;
  filter?: Partial<Filter>;
  /** A disabled fixture keeps its mass, and does not collide or show in queries. Default true. */
  enabled?: boolean;
  /** It pushes nothing, and reports what overlaps it. It still has mass, unless its density is 0. */
  sensor?: boolean;
  /** Solid only to what arrives from within 60° of this direction, in the body's frame. */
  oneWay?: Vec2;
  /** A conveyor: the surface runs clockwise around the shape, and so to the right along its top, m/s. */
  surfaceSpeed?: number;
  /** A pair has events if either side reports. Unless it is set: true for a sensor, and on a non-static body outside a batch. */
  reportContacts?: boolean;
  userData?: UserDataOf<"fixture">;
}

export interface WakeOption {
  /** If false, a sleeping body ignores the call. Default true. */
  wake?: boolean;
}

/** A destroyed body's getters, and the methods that only read, go by its last values. The rest throw. */
export interface Body {
  /** Never reused in its world. */
  readonly id: number;
  /** Its slot in `world.transforms`. A later body may get it once this one is destroyed. */
  readonly index: number;
  readonly destroyed: boolean;
  /** The step that its getters describe. After `world.read` or `track` that can be later than the world's. */
  readonly syncedStep: number;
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
  bullet: boolean;
  timeScale: number;
  allowSleep: boolean;
  sleepThreshold: number;
  /** False for a static or disabled body. */
  awake: boolean;
  enabled: boolean;
  space: number;
  label: string;
  userData: UserDataOf<"body">;
  /** Until it is set: its fixtures' mass, or 1 kg if they have none; 0 unless it is dynamic. */
  mass: number;
  /** About the centre of mass. Until it is set, 0 if contacts cannot turn the body. */
  inertia: number;
  readonly localCenter: Vec2;
  readonly worldCenter: Vec2;
  readonly speed: number;
  readonly aabb: Aabb;
  /** In creation order. */
  readonly fixtures: readonly Fixture[];
  /** In creation order. */
  readonly joints: readonly Joint[];
  /** Its part of `world.contacts`. */
  readonly contacts: readonly Contact[];

  /** Hears the events that this body is part of. Returns a function that removes the handler. */
  on<Name extends keyof BodyEvents>(name: Name, handler: (event: BodyEvents[Name]) => void): () => void;
  /** Lets it fall through the one-way fixtures that it touches in the next step. Later ones hold it again. */
  dropThrough(): void;
  createFixture(options: FixtureOptions): Fixture;
  setTransform(position: Vec2, angle: number): void;
  /** A kinematic body gets there in the next step, by velocity, and then stops. With no angle it keeps its spin. */
  moveTo(position: Vec2, angle?: number): void;
  /** Overrides the parts that are given, until `resetMassData`. */
  setMassData(data: Partial<MassData>): void;
  resetMassData(): void;

  /** For the next step, at a point of the world or else at the centre of mass, N. */
  applyForce(force: Vec2, point?: Vec2, options?: WakeOption): void;
  applyForce(force: Vec2, options: WakeOption): void;
  applyTorque(torque: number, options?: WakeOption): void;
  /** At once, at a point of the world or else at the centre of mass, N·s. */
  applyLinearImpulse(impulse: Vec2, point?: Vec2, options?: WakeOption): void;
  applyLinearImpulse(impulse: Vec2, options: WakeOption): void;
  applyAngularImpulse(impulse: number, options?: WakeOption): void;

  toWorldPoint(localPoint: Vec2): Vec2;
  toLocalPoint(worldPoint: Vec2): Vec2;
  toWorldVector(localVector: Vec2): Vec2;
  toLocalVector(worldVector: Vec2): Vec2;
  velocityAt(worldPoint: Vec2): Vec2;

  /** Turns the body about a point of the world, or else about its centre of mass. */
  rotate(angle: number, about?: Vec2): void;
  /** Stretches it along its own axes, likewise. A negative factor mirrors it, and a stretched curve becomes a polygon. */
  scale(x: number, y: number, about?: Vec2): void;
  /** Destroys the body, its fixtures and its joints. A second call does nothing. */
  destroy(): void;
}

/** A shape and a material on a body. */
export interface Fixture {
  readonly id: number;
  readonly destroyed: boolean;
  readonly body: Body;
  /** A contact that goes on through a change has no end and no begin. */
  shape: Shape;
  readonly aabb: Aabb;
  enabled: boolean;
  density: number;
  friction: number;
  staticFriction: number;
  restitution: number;
  rollingResistance: number;
  sensor: boolean;
  oneWay: Vec2 | undefined;
  surfaceSpeed: number;
  get reportContacts(): boolean;
  /** With `undefined` it follows the default again. */
  set reportContacts(value: boolean | undefined);
  get filter(): Filter;
  /** Keys that are left out keep their values. */
  set filter(filter: Partial<Filter>);
  userData: UserDataOf<"fixture">;

  containsPoint(worldPoint: Vec2): boolean;
  destroy(): void;
}

/** The options of a fixture that is made with its body. `enabled` and `userData` are the body's there. */
export type MaterialOptions = Omit<FixtureOptions, "shape" | "enabled" | "userData">;

export interface CreateBodyOptions extends BodyOptions, MaterialOptions {
  /** It gets a fixture for this... */
  shape?: Shape;
  /** ...and one for each of these. */
  shapes?: readonly Shape[];
}

/** The options of `createBody` apply to every body of the batch. */
export interface BodyBatchOptions extends Omit<BodyOptions, "position">, MaterialOptions {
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
  /** How many times its shape's size each body has, about its origin. */
  scales?: ArrayLike<number>;
}

export interface BodyBatch {
  /** How many bodies it was made with. */
  readonly count: number;
  /** Each body's `index`. */
  readonly indices: Uint32Array;
  /** The handle of its body number `i`. */
  at(i: number): Body;
  /** Sets the velocities of those that still live: x and y of each, one angular velocity each, or both. */
  setVelocities(linear: ArrayLike<number> | undefined, angular?: ArrayLike<number>): void;
  /** Likewise x and y of each origin, and one angle each. */
  setTransforms(positions: ArrayLike<number>, angles?: ArrayLike<number>): void;
  /** Likewise x and y of a force on each centre of mass, for the next step, N. */
  applyForces(forces: ArrayLike<number>): void;
  /** Likewise of an impulse, at once, N·s. */
  applyLinearImpulses(impulses: ArrayLike<number>): void;
  /** Destroys those of its bodies that still live. */
  destroy(): void;
}

import type { Vec2 } from "../input/vec2.ts";
import type { Body, Fixture } from "./bodies.ts";
import type { Joint } from "./joints.ts";

/** A is the sensor if just one of the two is, and otherwise the older fixture. */
export interface FixturePair {
  readonly fixtureA: Fixture;
  readonly fixtureB: Fixture;
  readonly bodyA: Body;
  readonly bodyB: Body;
  /** Whether either is a sensor. Such a pair has no points, and a normal of zero. */
  readonly sensor: boolean;
}

export interface ContactPoint {
  /** Midway between the two surfaces, as the step began. */
  readonly point: Vec2;
  /** Negative in overlap, m. */
  readonly separation: number;
  /** Names the two vertices that the point comes from. */
  readonly id: number;
  /** Whether it continues a point of the step before. */
  readonly state: "added" | "kept";
  /** On B, over the whole step, N·s. The tangent is the normal turned anticlockwise. */
  readonly normalImpulse: number;
  readonly tangentImpulse: number;
}

export interface ContactManifold {
  /** From A to B. */
  readonly normal: Vec2;
  /** At most two. */
  readonly points: readonly ContactPoint[];
  /** The ids of the points of the step before that have gone. */
  readonly removedIds: readonly number[];
}

/** Two convex pieces that touch or are within 20 mm (less for a small body), as of one step. */
export interface Contact extends FixturePair, ContactManifold {
  /** Which of each shape's children, or 0 if it has none. */
  readonly childIndexA: number;
  readonly childIndexB: number;
  /** Closer than 5 mm (less for a small body), or pushed apart in that step. */
  readonly touching: boolean;
}

/** A contact that is about to be solved, and so has no impulses yet. What is written lasts for this step. */
export interface PreSolveContact extends Contact {
  enabled: boolean;
  friction: number;
  restitution: number;
  surfaceSpeed: number;
}

/** `oldManifold` is that of the step before, without its impulses. It has no points if the contact is new. */
export type PreSolve = (contact: PreSolveContact, oldManifold: ContactManifold) => void;
export type ContactFilter = (fixtureA: Fixture, fixtureB: Fixture) => boolean;

interface Stamped {
  /** The number of the step that it happened in. */
  readonly step: number;
}

/** The events that one body can be asked for. */
export interface BodyEvents {
  /** Once for two fixtures, however many of their pieces touch. `normal` leads from A to B. */
  beginContact: Stamped & FixturePair & { readonly normal: Vec2; readonly points: readonly Vec2[] };
  /** Exactly once for each begin, whatever ends it. Its fixtures may be destroyed. */
  endContact: Stamped & FixturePair;
  /** Two fixtures met faster than `hitThreshold`. `impulse` is all their normal impulse of that step, N·s. */
  hit: Stamped &
    FixturePair & {
      readonly point: Vec2;
      readonly normal: Vec2;
      readonly approachSpeed: number;
      readonly impulse: number;
    };
  /** In each step that two touching fixtures were solved: the impulses at their points, N·s. */
  postSolve: Stamped &
    FixturePair & { readonly normalImpulses: readonly number[]; readonly tangentImpulses: readonly number[] };
  /** For a body that has a fixture which reports. */
  sleep: Stamped & { readonly body: Body };
  wake: Stamped & { readonly body: Body };
  /** The joint is destroyed already, and holds the reaction that broke it. */
  jointBreak: Stamped & { readonly joint: Joint };
  /** Its motion was no longer a number, or took it past ±2 × 10⁹. It is disabled, at rest where it last was. */
  runaway: Stamped & { readonly body: Body };
  /** A fixture or a joint went with `body`, or a gear with one of its joints. It waits for no step. */
  destroy: Stamped & { readonly body?: Body; readonly fixture?: Fixture; readonly joint?: Joint };
}

export interface WorldEvents extends BodyEvents {
  /** On the host, before step number `step`. The place to apply forces under `advance`. */
  beforeStep: Stamped & { readonly dt: number };
  /** These bodies left `bounds`, or a kernel set their `destroy`. They are destroyed once the handlers have run. */
  leave: Stamped & {
    /** In ascending order, which the other lists follow. */
    readonly ids: readonly number[];
    readonly indices: Uint32Array;
    /** Four numbers for each body as it left, laid out as `world.transforms` and `world.velocities` are. */
    readonly transforms: Float32Array;
    readonly velocities: Float32Array;
  };
  /** The world can no longer step. It is heard as soon as that is known. */
  deviceLost: { readonly message: string };
}

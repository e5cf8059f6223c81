import {
  type BodyBatch,
  type BodyType,
  circle,
  type Limit,
  type Shape,
  type TorqueMotor,
  type Vec2,
  type World,
} from "scree2d";
import type { Camera } from "scree2d/render";
import { seededRandom } from "./random.ts";

/** A body that is made by itself, at an angle of 0. */
export interface Prop {
  readonly type: BodyType;
  readonly shapes: readonly Shape[];
  readonly position?: Vec2;
  readonly linearVelocity?: Vec2;
  readonly angularVelocity?: number;
  readonly density?: number;
  /** Default 0.6. Of the peers, only Box2D 3 and Rapier heed it. */
  readonly friction?: number;
  /** Props of one negative group pass through each other. */
  readonly group?: number;
}

/** A revolute joint between two props, by their places in the list. */
export interface Hinge {
  readonly a: number;
  readonly b: number;
  /** In each prop's frame. */
  readonly anchorA: Vec2;
  readonly anchorB: Vec2;
  readonly limit?: Limit;
  readonly motor?: TorqueMotor;
}

/** Dynamic bodies of density 1 and friction 0.6, at rest. */
export interface Crowd {
  readonly positions: Float64Array;
  readonly shape: readonly Shape[];
  readonly shapeIndices: Uint8Array;
  /** No peer heeds these two. */
  readonly restitution?: number;
  readonly linearDamping?: number;
}

/** Where one body is, and how fast it moves. */
export interface Sample {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly speed: number;
}

/** Plain data, so that tests, demos, the benchmark and its peers all build the same thing. */
export interface Scene {
  readonly name: string;
  readonly props: readonly Prop[];
  readonly hinges?: readonly Hinge[];
  readonly crowd: Crowd;
  /** Default false. */
  readonly allowSleep?: boolean;
  readonly camera: Camera;
  /** Adds what is no plain data, and so is not for peers. */
  extend?(world: World): void;
  /** Figures of quality, from the state of the crowd and of the props. */
  measure(crowd: readonly Sample[], props: readonly Sample[]): Record<string, number>;
}

/** Builds a scene. In a new world, the props get the ids from 1. */
export function populate(world: World, scene: Scene): BodyBatch {
  const { props, hinges = [], crowd } = scene;
  const bodies = props.map(({ shapes, density, friction, group, ...options }) => {
    const body = world.createBody(options);
    for (const shape of shapes) body.createFixture({ shape, density, friction, filter: { group } });
    return body;
  });
  for (const { a, b, anchorA, anchorB, ...drives } of hinges) {
    world.createJoint({
      type: "revolute",
      bodyA: bodies[a],
      bodyB: bodies[b],
      localAnchorA: anchorA,
      localAnchorB: anchorB,
      ...drives,
    });
  }
  const batch = world.createBodies(crowd);
  scene.extend?.(world);
  return batch;
}

/** The state of the bodies with these indices. */
export function sample({ transforms, velocities }: World, indices: ArrayLike<number>): Sample[] {
  return Array.from(indices, (index) => ({
    x: transforms[4 * index],
    y: transforms[4 * index + 1],
    angle: Math.atan2(transforms[4 * index + 3], transforms[4 * index + 2]),
    speed: Math.hypot(velocities[4 * index], velocities[4 * index + 1]),
  }));
}

/** The figures of a scene that was built in a new world. */
export function measureScene(world: World, scene: Scene, crowd: BodyBatch): Record<string, number> {
  return scene.measure(sample(world, crowd.indices), sample(world, [...scene.props.keys()]));
}

/** Every body of a scene as a prop, the crowd last. */
export function bodiesOf({ props, crowd }: Scene): Prop[] {
  const grains = Array.from(crowd.shapeIndices, (shape, i): Prop => ({
    type: "dynamic",
    shapes: [crowd.shape[shape]],
    position: { x: crowd.positions[2 * i], y: crowd.positions[2 * i + 1] },
  }));
  return [...props, ...grains];
}

/** A crowd of one shape. */
export function crowdOf(shape: Shape, points: readonly Vec2[]): Crowd {
  const positions = Float64Array.from(points.flatMap(({ x, y }) => [x, y]));
  return { positions, shape: [shape], shapeIndices: new Uint8Array(points.length) };
}

/** The same scene, with its crowd made in a random order. */
export function shuffled(scene: Scene, seed = 1): Scene {
  const random = seededRandom(seed);
  const [positions, shapeIndices] = [scene.crowd.positions.slice(), scene.crowd.shapeIndices.slice()];
  for (let i = shapeIndices.length - 1; i > 0; i--) {
    const j = Math.floor(random(0, i + 1));
    [shapeIndices[i], shapeIndices[j]] = [shapeIndices[j], shapeIndices[i]];
    for (const k of [0, 1]) [positions[2 * i + k], positions[2 * j + k]] = [positions[2 * j + k], positions[2 * i + k]];
  }
  return { ...scene, crowd: { ...scene.crowd, positions, shapeIndices } };
}

/** For a trial that builds its own world. */
export const EMPTY: Scene = {
  name: "empty",
  props: [],
  crowd: crowdOf(circle(1), []),
  camera: { center: { x: 0, y: 0 }, height: 20 },
  measure: () => ({}),
};

export function rmsSpeed(crowd: readonly Sample[]): number {
  return Math.sqrt(crowd.reduce((sum, { speed }) => sum + speed * speed, 0) / crowd.length);
}

/** The points of a grid, row by row. */
export function grid(columns: number, rows: number, at: (column: number, row: number) => Vec2): Vec2[] {
  return Array.from({ length: columns * rows }, (_, i) => at(i % columns, Math.floor(i / columns)));
}

import { type BodyBatch, type BodyType, circle, type Shape, type Vec2, type World } from "scree2d";
import type { Camera } from "scree2d/render";

/** A body that a scene's crowd rests on or in. */
export interface Prop {
  readonly type: BodyType;
  readonly shapes: readonly Shape[];
  readonly position?: Vec2;
  readonly angularVelocity?: number;
  readonly density?: number;
}

/** Dynamic bodies of density 1 and friction 0.6, at rest. */
export interface Crowd {
  readonly positions: Float64Array;
  readonly shape: readonly Shape[];
  readonly shapeIndices: Uint8Array;
}

/** Where one body of a crowd is, and how fast it moves. */
export interface Sample {
  readonly x: number;
  readonly y: number;
  readonly speed: number;
}

/** Plain data, so that tests, demos, the benchmark and its peers all build the same thing. */
export interface Scene {
  readonly name: string;
  readonly props: readonly Prop[];
  readonly crowd: Crowd;
  readonly camera: Camera;
  /** Figures of quality, from the crowd's state after so many seconds. */
  measure(crowd: readonly Sample[], seconds: number): Record<string, number>;
}

/** Builds a scene. In a new world, the props get the ids from 1. */
export function populate(world: World, { props, crowd }: Scene): BodyBatch {
  for (const { shapes, density, ...options } of props) {
    const body = world.createBody(options);
    for (const shape of shapes) body.createFixture({ shape, density });
  }
  return world.createBodies(crowd);
}

export function sample({ transforms, velocities }: World, batch: BodyBatch): Sample[] {
  return Array.from(batch.indices, (index) => ({
    x: transforms[4 * index],
    y: transforms[4 * index + 1],
    speed: Math.hypot(velocities[4 * index], velocities[4 * index + 1]),
  }));
}

/** A crowd of one shape. */
export function crowdOf(shape: Shape, points: readonly Vec2[]): Crowd {
  const positions = Float64Array.from(points.flatMap(({ x, y }) => [x, y]));
  return { positions, shape: [shape], shapeIndices: new Uint8Array(points.length) };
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

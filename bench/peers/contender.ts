import { createWorld, type Vec2, type World, type WorldOptions } from "scree2d";
import { quietly } from "../../checks/quietly.ts";
import { populate, type Prop, sample, type Sample, type Scene } from "../../scenes/scene.ts";

/** A scene, running in some engine at 60 Hz with that engine's defaults. */
export interface Simulation {
  /** Present if the engine is Scree. */
  readonly world?: World;
  /** How long it took to create the bodies. */
  readonly createMs: number;
  step(): void;
  /** Resolves when the work submitted so far is done. It reads nothing back. */
  finish(): Promise<unknown>;
  /** Resolves when the steps taken so far have really run, with any replay after a full buffer. */
  confirm(): Promise<unknown>;
  /** Resolves when the host sees every body, too. */
  sync(): Promise<unknown>;
  /** The props, and then the crowd. */
  sample(): Promise<Sample[]>;
  /** If the engine keeps its memory where JavaScript cannot see it: what it uses, or NaN if it does not say. */
  ownBytes?(): number;
  /** The fraction of the nearest hit, or 1. */
  castRay?(from: Vec2, to: Vec2): number;
  /** Adds a body of one shape, and gives a function that destroys it. */
  spawn?(prop: Prop): () => void;
  /** For a peer: saves its world, and gives a function that makes a world of that again. */
  save?(): () => void;
  destroy(): void;
}

export interface Contender {
  readonly name: string;
  /** Which of its builds was loaded, if it has several. */
  readonly build?: string;
  /** Box2D 3 and Rapier heed `substeps`, and stiffen their contacts in proportion. A peer heeds nothing else. */
  load(scene: Scene, options?: WorldOptions): Promise<Simulation>;
}

/** The material that every engine is given. */
export const FRICTION = 0.6;

/** A peer's simulation, whose steps are done when they return. */
export function blocking(
  startedAt: number,
  own: Omit<Simulation, "createMs" | "finish" | "confirm" | "sync" | "sample">,
  sampleAll: () => Sample[],
): Promise<Simulation> {
  const done = (): Promise<void> => Promise.resolve();
  return Promise.resolve({
    ...own,
    createMs: performance.now() - startedAt,
    finish: done,
    confirm: done,
    sync: done,
    sample: () => Promise.resolve(sampleAll()),
  });
}

export async function qualityOf(scene: Scene, simulation: Simulation): Promise<Record<string, number>> {
  const samples = await simulation.sample();
  return scene.measure(samples.slice(scene.props.length), samples.slice(0, scene.props.length));
}

/** Scree on a device, or with none on the CPU. */
export function scree(device?: GPUDevice): Contender {
  return {
    name: device ? "gpu" : "cpu",
    async load(scene, options) {
      const world = await createWorld({
        backend: device ? "gpu" : "cpu",
        device,
        allowSleep: scene.allowSleep ?? false,
        ...options,
      });
      const start = performance.now();
      populate(world, scene);
      // Asking for the buffers sends the new bodies up, which is part of the cost.
      const isSoftware = world.gpu?.adapter.software;
      return {
        world,
        createMs: performance.now() - start,
        step: () => world.step(),
        finish() {
          const done = device?.queue.onSubmittedWorkDone() ?? Promise.resolve();
          return isSoftware ? quietly(done) : done;
        },
        confirm: () => quietly(world.read([world.bodyAt(0)].filter((body) => body !== undefined))),
        sync: () => quietly(world.sync()),
        sample: () =>
          world
            .sync()
            .then(() => sample(world, [...Array(scene.props.length + scene.crowd.shapeIndices.length).keys()])),
        castRay: (from, to) => world.castRay(from, to)?.fraction ?? 1,
        spawn({ shapes: [shape], type, position, linearVelocity }) {
          const body = world.createBody({ shape, type, position, linearVelocity });
          return () => body.destroy();
        },
        destroy: () => world.destroy(),
      };
    },
  };
}

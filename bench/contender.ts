import { createWorld, type Vec2, type World, type WorldOptions } from "scree2d";
import { quietly } from "../checks/quietly.ts";
import { populate, sample, type Sample, type Scene } from "../scenes/scene.ts";

/** A scene, running in some engine at 60 Hz with that engine's defaults. */
export interface Simulation {
  /** Present if the engine is Scree. */
  readonly world?: World;
  /** How long it took to create the bodies. */
  readonly createMs: number;
  step(): void;
  /** Resolves when the steps taken so far have really run. */
  finish(): Promise<unknown>;
  /** Resolves when the host sees them, too. */
  sync(): Promise<unknown>;
  sample(): Promise<Sample[]>;
  /** The fraction of the nearest hit, or 1. */
  castRay(from: Vec2, to: Vec2): number;
  destroy(): void;
}

export interface Contender {
  readonly name: string;
  /** Sleep is off unless it is asked for. A peer heeds no other option. */
  load(scene: Scene, options: WorldOptions): Promise<Simulation>;
}

/** Scree on a device, or with none on the CPU. */
export function scree(device?: GPUDevice): Contender {
  return {
    name: device ? "gpu" : "cpu",
    async load(scene, options) {
      const world = await createWorld({ backend: device ? "gpu" : "cpu", device, allowSleep: false, ...options });
      const start = performance.now();
      const batch = populate(world, scene);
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
        sync: () => quietly(world.sync()),
        sample: () => world.sync().then(() => sample(world, batch)),
        castRay: (from, to) => world.castRay(from, to)?.fraction ?? 1,
        destroy: () => world.destroy(),
      };
    },
  };
}

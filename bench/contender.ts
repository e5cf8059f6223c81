import { createWorld } from "scree2d";
import { quietly } from "../checks/quietly.ts";
import { populate, sample, type Sample, type Scene } from "../scenes/scene.ts";

/** A scene, running in some engine at 60 Hz with that engine's defaults and sleep off. */
export interface Simulation {
  step(): void;
  /** Resolves when the steps taken so far have really run. */
  finish(): Promise<unknown>;
  sample(): Promise<Sample[]>;
  destroy(): void;
}

export interface Contender {
  readonly name: string;
  load(scene: Scene): Promise<Simulation>;
}

/** Scree on a device, or with none on the CPU. */
export function scree(device?: GPUDevice): Contender {
  return {
    name: device ? "gpu" : "cpu",
    async load(scene) {
      const world = await createWorld({ backend: device ? "gpu" : "cpu", device, allowSleep: false });
      const batch = populate(world, scene);
      return {
        step: () => world.step(),
        finish() {
          const done = device?.queue.onSubmittedWorkDone() ?? Promise.resolve();
          return world.gpu?.adapter.software ? quietly(done) : done;
        },
        async sample() {
          await world.sync();
          return sample(world, batch);
        },
        destroy: () => world.destroy(),
      };
    },
  };
}

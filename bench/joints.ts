// How well joints hold.

import type { World } from "scree2d";
import { addHeavyChain, addNet, addRagdollRain, widestGap } from "../scenes/linkages.ts";
import { EMPTY } from "../scenes/scene.ts";
import { timeSteps, type Trial } from "./measure.ts";

/** Runs for 10 s, and gives the worst and the last of a measure that is taken every so many steps. */
function holding(name: string, interval: number, build: (world: World) => () => number): Trial {
  return async (contender, _meter, onProgress) => {
    const simulation = await contender.load(EMPTY, {});
    const measure = build(simulation.world!);
    const values = [];
    let stepMs = 0;
    for (let done = 0; done < 600; done += interval) {
      stepMs += ((await timeSteps(simulation, interval)) * interval) / 600;
      values.push(measure());
      onProgress(done / 600);
    }
    simulation.destroy();
    return { stepMs, figures: { [`worst${name}`]: Math.max(...values), [`last${name}`]: values.at(-1)! } };
  };
}

export const net = holding("Gap", 4, (world) => (addNet(world, 60), () => widestGap(world.joints)));
export const heavyChain = holding("Stretch", 1, (world) => addHeavyChain(world, 30, 1, 100).stretch);
export const ragdolls = holding("Gap", 12, (world) => (addRagdollRain(world, 5000), () => widestGap(world.joints)));

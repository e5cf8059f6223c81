// How well joints hold.

import { addHeavyChain } from "../scenes/linkages.ts";
import { EMPTY, type Scene } from "../scenes/scene.ts";
import { qualityOf, type Simulation } from "./peers/contender.ts";
import { type Measurement, timeSteps, type Trial } from "./measure.ts";

/** Runs for 10 s, and gives the worst and the last of a measure that is taken every so many steps. */
async function follow(
  simulation: Simulation,
  interval: number,
  measure: () => number | Promise<number>,
  onProgress: (share: number) => void,
): Promise<Measurement> {
  const values = [];
  let stepMs = 0;
  for (let done = 0; done < 600; done += interval) {
    stepMs += ((await timeSteps(simulation, interval)) * interval) / 600;
    values.push(await measure());
    onProgress(done / 600);
  }
  simulation.destroy();
  return { stepMs, figures: { worst: Math.max(...values), last: values.at(-1)! } };
}

/** The widest gap of a scene's hinges, m. */
export function worstOf(makeScene: () => Scene, interval: number): Trial {
  return async (contender, _meter, onProgress) => {
    const scene = makeScene();
    const simulation = await contender.load(scene);
    return follow(simulation, interval, async () => (await qualityOf(scene, simulation)).jointGap, onProgress);
  };
}

/** The stretch of 30 links of 1 m that swing a ball of 100 times a link's mass. */
export const heavyChain: Trial = async (contender, _meter, onProgress) => {
  const simulation = await contender.load(EMPTY);
  return follow(simulation, 1, addHeavyChain(simulation.world!, 30, 1, 100).stretch, onProgress);
};

// How hard piles are, and what that costs.

import { type Drop, landingOf } from "../scenes/landing.ts";
import type { Scene } from "../scenes/scene.ts";
import { qualityOf } from "./peers/contender.ts";
import { type Measurement, timeSteps, type Trial } from "./measure.ts";

/** The search for a sag gives up beyond this many substeps. */
const MOST_SUBSTEPS = 64;

/** Watches a drop for `seconds`, at every `interval` steps. */
export function landing(makeDrop: () => Drop, seconds: number, interval = 1, substeps?: number): Trial {
  return async (contender, _meter, onProgress) => {
    const drop = makeDrop();
    const simulation = await contender.load(drop, substeps ? { substeps } : {});
    const height = async (): Promise<number> => drop.heightOf((await simulation.sample()).slice(drop.props.length));
    const heights = [await height()];
    const steps = 60 * seconds;
    let stepMs = 0;
    for (let done = 0; done < steps; done += interval) {
      stepMs += ((await timeSteps(simulation, interval)) * interval) / steps;
      heights.push(await height());
      onProgress(done / steps);
    }
    const figures = { ...(await qualityOf(drop, simulation)), ...landingOf(heights, interval / 60) };
    simulation.destroy();
    return { stepMs, figures };
  };
}

/** A step's time with the fewest substeps at which a stack has sagged by at most `mostSag` after 5 s. */
export function sameSag(makeScene: () => Scene, mostSag: number): Trial {
  return async (contender, _meter, onProgress) => {
    async function play(substeps: number): Promise<Measurement> {
      const scene = makeScene();
      const simulation = await contender.load(scene, { substeps });
      await timeSteps(simulation, 180);
      const stepMs = await timeSteps(simulation, 120);
      const { sag } = await qualityOf(scene, simulation);
      simulation.destroy();
      return { stepMs, figures: { substeps, sag } };
    }
    let best: Measurement | undefined;
    for (let tooFew = 0, enough = MOST_SUBSTEPS; enough - tooFew > 1;) {
      onProgress(1 - Math.log2(enough - tooFew) / Math.log2(MOST_SUBSTEPS));
      const substeps = (tooFew + enough) / 2;
      const result = await play(substeps);
      if (result.figures.sag <= mostSag) [enough, best] = [substeps, result];
      else tooFew = substeps;
    }
    return best ?? play(MOST_SUBSTEPS);
  };
}

// What particles cost.

import { EMPTY } from "../scenes/scene.ts";
import { addDam, damOf, measureDam, measureTank, tankOf } from "../scenes/tanks.ts";
import { timeSteps, type Trial } from "./measure.ts";
import { liquidfunDam } from "./peers/liquidfun.ts";
import { median } from "./statistics.ts";

const STEPS_PER_ROUND = 6;

/** A dam break, timed after it has run for `rounds` rounds. On the CPU, liquidfun-wasm takes turns with it. */
export function damBreak(count: number, rounds: number): Trial {
  return async (contender, meter, onProgress) => {
    const dam = damOf(count);
    const simulation = await contender.load(EMPTY, { readBack: false });
    const peer = meter ? undefined : await liquidfunDam(dam);
    try {
      const water = await addDam(simulation.world!, dam);
      const own = [];
      const theirs = [];
      for (let round = -rounds; round < rounds; round++) {
        own.push(await timeSteps(simulation, STEPS_PER_ROUND));
        const start = performance.now();
        for (let i = 0; i < STEPS_PER_ROUND; i++) peer?.step();
        theirs.push((performance.now() - start) / STEPS_PER_ROUND);
        onProgress((round + rounds) / (2 * rounds));
      }
      const stepMs = median(own.slice(rounds));
      const figures: Record<string, number> = {
        ...measureDam(dam, water.positions),
        microsecondsEach: (1000 * stepMs) / count,
      };
      if (meter) figures.bytesEach = meter.liveBytes / count;
      if (peer) figures.liquidfunMs = median(theirs.slice(rounds));
      if (peer) figures.liquidfunFront = measureDam(dam, peer.positions()).front;
      return { stepMs, figures };
    } finally {
      simulation.destroy();
      peer?.destroy();
    }
  };
}

/** A tank 2 m wide, after 20 s, beside liquidfun-wasm's: its depth over that of its volume at rest, and its RMS speed. */
export function stillWater(depth: number): Trial {
  return async (contender, _meter, onProgress) => {
    const tank = tankOf(2, depth);
    const simulation = await contender.load(EMPTY, { readBack: false });
    const peer = await liquidfunDam(tank);
    try {
      const water = await addDam(simulation.world!, tank);
      const times = [];
      for (let second = 0; second < 20; second++) {
        times.push(await timeSteps(simulation, 60));
        for (let i = 0; i < 60; i++) peer.step();
        onProgress(second / 20);
      }
      const theirs = measureTank(tank, peer.positions(), peer.velocities());
      const figures = {
        ...measureTank(tank, water.positions, water.velocities),
        liquidfunDepthShare: theirs.depthShare,
        liquidfunRmsSpeed: theirs.rmsSpeed,
      };
      return { stepMs: median(times), figures };
    } finally {
      simulation.destroy();
      peer.destroy();
    }
  };
}

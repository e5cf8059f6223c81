import type { Scene } from "../scenes/scene.ts";
import { timeSteps, type Trial } from "./measure.ts";
import { median } from "./statistics.ts";

/** What a save and a restore cost once a scene has landed, beside a step. They are timed in turns. */
export function rollback(makeScene: () => Scene): Trial {
  return async (contender) => {
    const simulation = await contender.load(makeScene(), {});
    const world = simulation.world!;
    await timeSteps(simulation, 240);
    const rounds: number[][] = [];
    let bytes = 0;
    for (let round = 0; round < 60; round++) {
      const start = performance.now();
      const snapshot = await world.save();
      const saved = performance.now();
      world.restore(snapshot);
      await simulation.finish();
      rounds.push([saved - start, performance.now() - saved, await timeSteps(simulation, 4)]);
      bytes = snapshot.length;
    }
    simulation.destroy();
    const [saveMs, restoreMs, stepMs] = [0, 1, 2].map((i) => median(rounds.map((times) => times[i])));
    return { stepMs, figures: { saveMs, restoreMs, inSteps: (saveMs + restoreMs) / stepMs, bytes } };
  };
}

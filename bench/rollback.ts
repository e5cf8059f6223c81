import { type Checkpoint, circle, type CpuWorld } from "scree2d";
import type { Prop, Scene } from "../scenes/scene.ts";
import { tileLevel } from "../scenes/tiles.ts";
import type { Simulation } from "./peers/contender.ts";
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

/** How many frames late the inputs are. */
const DELAY = 7;

function timed<T>(times: number[], work: () => T): T {
  const start = performance.now();
  const result = work();
  times.push(performance.now() - start);
  return result;
}

/** Gives a function that marks the world, and returns one that goes back there. */
function markerOf(simulation: Simulation): (frame: number) => () => void {
  const world = simulation.world as CpuWorld | undefined;
  const marks: Checkpoint[] = [];
  return (frame) => {
    if (!world) return simulation.save!();
    const mark = (marks[frame] = world.checkpoint(marks[frame]));
    return () => world.rewind(mark);
  };
}

/** Netcode on 10,000 static tiles, with 20 balls that roll: each frame is marked, and every eighth goes back seven. */
export const tileRollback: Trial = async (contender) => {
  const level = tileLevel(10_000);
  const balls = Array.from({ length: 20 }, (_, i): Prop => {
    return {
      type: "dynamic",
      shapes: [circle(0.4)],
      position: { x: 10 * i - 200, y: 1 },
      linearVelocity: { x: 3, y: 0 },
    };
  });
  const simulation = await contender.load({ ...level, props: [...level.props, ...balls] }, { trackContacts: true });
  const mark = markerOf(simulation);
  const [marking, rewinding, stepping]: number[][] = [[], [], []];
  for (let round = 0; round < (simulation.world ? 1000 : 10); round++) {
    const rewinds = Array.from({ length: DELAY + 1 }, (_, frame) => {
      const rewind = timed(marking, () => mark(frame));
      timed(stepping, () => simulation.step());
      return rewind;
    });
    timed(rewinding, rewinds[1]);
  }
  simulation.destroy();
  const [markMs, rewindMs, stepMs] = [marking, rewinding, stepping].map(median);
  return { stepMs, figures: { markMs, rewindMs, inSteps: (markMs + rewindMs) / stepMs } };
};

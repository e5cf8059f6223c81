// What continuous collision and events cost, and whether anything tunnels.

import { circle } from "scree2d";
import { mixedPile } from "../scenes/piles.ts";
import { EMPTY } from "../scenes/scene.ts";
import { fireShots } from "../scenes/shots.ts";
import { timeSteps, type Trial } from "./measure.ts";
import { median } from "./statistics.ts";

/** 10,000 mixed bodies at up to 300 m/s in a chain loop, for 10 s. */
export const shots: Trial = async (contender, _meter, onProgress) => {
  const simulation = await contender.load(EMPTY, {});
  const fired = fireShots(simulation.world!, 10_000);
  let done = 0;
  const stepMs = await timeSteps(simulation, 600, (steps) => onProgress((done += steps) / 600));
  const escaped = fired.escaped();
  simulation.destroy();
  return { stepMs, figures: { escaped } };
};

/** A resting pile of 10,000 with continuous collision and without, timed in turns. */
export const resting: Trial = async (contender) => {
  const swept = await contender.load(mixedPile(10_000), {});
  const plain = await contender.load(mixedPile(10_000), { continuous: false });
  for (const simulation of [swept, plain]) await timeSteps(simulation, 240);
  const rounds = [];
  for (let round = 0; round < 15; round++) rounds.push([await timeSteps(swept, 8), await timeSteps(plain, 8)]);
  for (const simulation of [swept, plain]) simulation.destroy();
  const addedShare = median(rounds.map(([on, off]) => on / off - 1));
  return { stepMs: median(rounds.map(([on]) => on)), figures: { addedShare } };
};

/** What is read back of a pile of 100,000 with `readBack: false`, when every event of one body in it is heard. */
export const watched: Trial = async (contender, meter) => {
  const simulation = await contender.load(mixedPile(100_000), { readBack: false });
  const world = simulation.world!;
  let events = 0;
  world.createBody({ shape: circle(0.3), position: { x: 0, y: 5 } });
  for (const name of ["beginContact", "endContact", "hit", "postSolve"] as const) world.on(name, () => events++);
  const steps = 60;
  const [bytesBefore, start] = [meter!.readBytes, performance.now()];
  for (let i = 0; i < steps; i++) {
    world.step();
    await simulation.finish();
    world.advance(0);
  }
  const stepMs = (performance.now() - start) / steps;
  simulation.destroy();
  return {
    stepMs,
    figures: { readBytesPerStep: (meter!.readBytes - bytesBefore) / steps, eventsPerStep: events / steps },
  };
};

// Worlds as programs make them: slots out of order, vast levels, and every body read in every frame.

import { circle, loadWorld } from "scree2d";
import { quietly } from "../checks/quietly.ts";
import { drum, mixedPile } from "../scenes/piles.ts";
import { seededRandom } from "../scenes/random.ts";
import { type Scene, shuffled } from "../scenes/scene.ts";
import { tileLevel } from "../scenes/tiles.ts";
import type { Simulation } from "./peers/contender.ts";
import { openSectorMeter } from "./devices.ts";
import { SETTLED_PILE, timeSteps, type Trial } from "./measure.ts";
import { median } from "./statistics.ts";

const MOVERS = 50;
/** The tree may be sorted once in so many steps. */
const COUNTED_STEPS = 8;

/** The median time of each of some jobs, which take turns so that a slow spell of the machine falls on them all. */
async function inTurns(rounds: number, jobs: readonly (() => Promise<number>)[]): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round < rounds; round++) for (const [i, job] of jobs.entries()) times[i].push(await job());
  return times.map(median);
}

/** A pile whose bodies were made in a random order, beside the same made row by row. */
export function shuffledPile(count: number): Trial {
  return async (contender, _meter, onProgress) => {
    const simulations: Simulation[] = [];
    for (const scene of [shuffled(mixedPile(count)), mixedPile(count)]) {
      simulations.push(await contender.load(scene, {}));
      await timeSteps(simulations.at(-1)!, SETTLED_PILE.settle);
      onProgress(simulations.length / 3);
    }
    const [stepMs, orderedMs] = await inTurns(
      5,
      simulations.map((simulation) => () => timeSteps(simulation, 8)),
    );
    for (const simulation of simulations) simulation.destroy();
    return { stepMs, figures: { orderedMs, overOrdered: stepMs / orderedMs } };
  };
}

/** A drum that has turned for a minute, beside one that has turned for five seconds. */
export function stirred(count: number): Trial {
  return async (contender, _meter, onProgress) => {
    const simulations = [await contender.load(drum(count), {}), await contender.load(drum(count), {})];
    let done = 0;
    await timeSteps(simulations[0], 3600, (steps) => onProgress((done += steps) / 3600));
    await timeSteps(simulations[1], 300);
    const [stepMs, freshMs] = await inTurns(
      9,
      simulations.map((simulation) => () => timeSteps(simulation, 16)),
    );
    for (const simulation of simulations) simulation.destroy();
    return { stepMs, figures: { freshMs, overFresh: stepMs / freshMs } };
  };
}

/** Gives a function that plays 60 frames, in each of which a ball replaces the oldest of 50, and a ray is cast. */
function playerOf(simulation: Simulation): () => Promise<number> {
  const random = seededRandom(1);
  const shapes = [circle(0.4)];
  const movers: (() => void)[] = [];
  return async () => {
    const start = performance.now();
    for (let frame = 0; frame < 60; frame++) {
      const position = { x: random(-40, 40), y: random(1, 2) };
      movers.push(simulation.spawn!({ type: "dynamic", shapes, position, linearVelocity: { x: random(-8, 8), y: 0 } }));
      if (movers.length > MOVERS) movers.shift()!();
      simulation.step();
      await simulation.sync();
      simulation.castRay!({ x: random(-40, 40), y: 5 }, { x: random(-40, 40), y: -5 });
    }
    return (performance.now() - start) / 60;
  };
}

/** 200,000 static tiles, beside 2,000. */
export const tiles: Trial = async (contender) => {
  const simulations = [await contender.load(tileLevel(200_000), {}), await contender.load(tileLevel(2000), {})];
  const players = simulations.map(playerOf);
  const rounds = simulations[0].world?.backend === "gpu" ? 1 : 7;
  await inTurns(rounds, players);
  const [stepMs, smallMs] = await inTurns(rounds, players);
  for (const simulation of simulations) simulation.destroy();
  return { stepMs, figures: { smallMs, overSmall: stepMs / smallMs } };
};

/** Once the device is idle: the time to sync, and to pass over `transforms` as a program that draws them would. */
export function fullReadBack(count: number): Trial {
  return async (contender) => {
    const simulation = await contender.load(mixedPile(count), {});
    const world = simulation.world!;
    const stepMs = await timeSteps(simulation, 8);
    let height = 0;
    const frame = async (): Promise<number> => {
      simulation.step();
      await simulation.finish();
      const start = performance.now();
      await world.sync();
      const { transforms } = world;
      height = 0;
      for (let i = 1; i < transforms.length; i += 4) height += transforms[i];
      return performance.now() - start;
    };
    await inTurns(5, [frame]);
    const [readMs] = await inTurns(15, [frame]);
    simulation.destroy();
    return { stepMs, figures: { readMs, meanHeight: height / count } };
  };
}

/** The bytes that each stage moves, for each body and step. The scene settles on the usual device, and goes on from a snapshot. */
export function bytesMoved(makeScene: () => Scene): Trial {
  return async (contender) => {
    const scene = makeScene();
    const simulation = await contender.load(scene, {});
    const stepMs = await timeSteps(simulation, SETTLED_PILE.settle);
    const snapshot = await simulation.world!.save();
    simulation.destroy();
    const meter = await openSectorMeter();
    const world = await loadWorld(snapshot, { backend: "gpu", device: meter.device });
    // Every box moves in the step after a load, and so the tree is sorted once more.
    for (let i = 0; i < 2 + COUNTED_STEPS; i++) {
      world.step();
      await quietly(world.sync());
    }
    const stages = await meter.count(() => {
      for (let i = 0; i < COUNTED_STEPS; i++) world.step();
    });
    world.destroy();
    meter.device.destroy();
    const each = (bytes: number): number => bytes / COUNTED_STEPS / scene.crowd.shapeIndices.length;
    const all = Object.values(stages);
    const figures = {
      bytes: each(all.reduce((sum, { read, written }) => sum + read + written, 0)),
      written: each(all.reduce((sum, { written }) => sum + written, 0)),
      ...Object.fromEntries(Object.entries(stages).map(([stage, { read, written }]) => [stage, each(read + written)])),
    };
    return { stepMs, figures };
  };
}

// What it costs to change a large world, to let it sleep and to ask it things.

import { circle } from "scree2d";
import { CATALOGUE } from "../scenes/catalogue.ts";
import { mixedPile } from "../scenes/piles.ts";
import { seededRandom } from "../scenes/random.ts";
import { EMPTY } from "../scenes/scene.ts";
import { pyramidField } from "../scenes/stacks.ts";
import type { Simulation } from "./peers/contender.ts";
import { type Trial, timeSteps } from "./measure.ts";
import { median } from "./statistics.ts";

const BODIES = 100_000;
const RAY_COUNT = 1000;
const EMITTED_PER_STEP = 100;

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Creates 100,000 boxes in small pyramids, and times them awake, asleep, and asleep beside one body that is not. */
export const sleeping: Trial = async (contender) => {
  const simulation = await contender.load({ ...pyramidField(BODIES), allowSleep: true });
  // They fall asleep after step 30.
  await timeSteps(simulation, 12);
  const stepMs = await timeSteps(simulation, 12);
  await timeSteps(simulation, 24);
  const asleepMs = await timeSteps(simulation, 24);
  const stillMoving = (await simulation.sample()).filter(({ speed }) => speed > 0).length;
  simulation.world?.createBody({ gravityScale: 0, allowSleep: false });
  const times = [];
  while (simulation.world && times.length < 9) times.push(await timeSteps(simulation, 12));
  const oneAwake = simulation.world && { oneAwakeShare: median(times) / stepMs };
  simulation.destroy();
  const { createMs } = simulation;
  return {
    stepMs,
    figures: {
      asleepMs,
      asleepShare: asleepMs / stepMs,
      stillMoving,
      ...oneAwake,
      createMs,
      createSteps: createMs / stepMs,
    },
  };
};

/** 1,000 rays into a pile of 100,000 after each step. The first query of a step also brings the tree up to date. */
export const rays: Trial = async (contender) => {
  const simulation = await contender.load(mixedPile(BODIES), {});
  const random = seededRandom(1);
  const stepMs = await timeSteps(simulation, 24);
  const [refits, casts] = [[], []] as number[][];
  let fractions = 0;
  const cast = (from = { x: random(-140, 140), y: 30 }): number =>
    (fractions += simulation.castRay!(from, { x: from.x + random(-20, 20), y: 0 }));
  const rounds = 15;
  for (let round = 0; round < rounds; round++) {
    simulation.step();
    await simulation.sync();
    refits.push(timed(cast));
    casts.push(timed(() => Array.from({ length: RAY_COUNT }, () => cast())));
  }
  simulation.destroy();
  return {
    stepMs,
    figures: { refitMs: median(refits), raysMs: median(casts), meanFraction: fractions / (rounds * (RAY_COUNT + 1)) },
  };
};

/** A step and then a ray, with one mover among 100,000 sleepers that touch nothing, beside the same among 10,000. */
export const raysAmongSleepers: Trial = async (contender) => {
  const medians = [];
  // The first world warms the compiler up.
  for (const count of [BODIES / 10, BODIES / 10, BODIES]) {
    const simulation = await contender.load({ ...EMPTY, allowSleep: true }, { gravity: { x: 0, y: 0 } });
    const world = simulation.world!;
    const positions = Float32Array.from({ length: 2 * count }, (_, i) => (i % 2 ? Math.floor(i / 600) : (i / 2) % 300));
    world.createBodies({ shape: circle(0.25), positions, awake: false });
    world.createBody({ shape: circle(0.25), position: { x: 0, y: -5 }, linearVelocity: { x: 5, y: 0 } });
    const [steps, casts] = [[], []] as number[][];
    for (let frame = 0; frame < (world.backend === "gpu" ? 30 : 2000); frame++) {
      steps.push(timed(() => world.step()));
      await simulation.sync();
      casts.push(timed(() => world.castRay({ x: 9, y: -9 }, { x: 9, y: 9 })));
    }
    simulation.destroy();
    medians.push({ stepMs: median(steps), rayMs: median(casts) });
  }
  const [, small, { stepMs, rayMs }] = medians;
  return { stepMs, figures: { rayMs, smallStepMs: small.stepMs, smallRayMs: small.rayMs } };
};

/** A frame of a massive demo: a field follows the pointer, and an emitter throws bodies out of bounds. */
async function playFrames(simulation: Simulation, frames: number): Promise<number[]> {
  const world = simulation.world!;
  const field = world.createField({ position: { x: 0, y: 20 }, radius: 5, strength: 20 });
  const positions = Float32Array.from({ length: 2 * EMITTED_PER_STEP }, (_, i) => (i % 2 ? 58 : 0.15 * i - 15));
  const emitted = { positions, shape: circle(0.1), linearVelocity: { x: 0, y: 30 } };
  const hostTimes = [];
  for (let frame = 0; frame < frames; frame++) {
    hostTimes.push(
      timed(() => {
        field.position = { x: 10 * Math.sin(frame / 10), y: 20 };
        world.createBodies(emitted);
        // A step in every frame, which advance would not take on a device that lags, and then the events.
        world.step();
        world.advance(0);
      }),
    );
    await simulation.finish();
  }
  return hostTimes;
}

/** The host's time and the upload for such a frame, with `readBack: false`. */
export function fountain(count: number): Trial {
  return async (contender, meter) => {
    const bounds = { min: { x: -1000, y: -10 }, max: { x: 1000, y: 60 } };
    const simulation = await contender.load(mixedPile(count), { allowSleep: true, bounds, readBack: false });
    const world = simulation.world!;
    let departed = 0;
    await playFrames(simulation, 12);
    world.on("leave", ({ ids }) => (departed += ids.length));
    const [stepsBefore, bytesBefore, start] = [world.stepCount, meter!.uploadedBytes, performance.now()];
    const hostMs = median(await playFrames(simulation, 24));
    const steps = world.stepCount - stepsBefore;
    const stepMs = (performance.now() - start) / steps;
    simulation.destroy();
    const uploadedBytesPerStep = (meter!.uploadedBytes - bytesBefore) / steps;
    return { stepMs, figures: { hostMs, uploadedBytesPerStep, destroyedPerStep: departed / steps } };
  };
}

/** The bytes that a steady step allocates on the host, in each scene of the races. */
export const garbage: Trial = async (contender) => {
  const figures: Record<string, number> = {};
  let stepMs = 0;
  for (const [name, make] of Object.entries(CATALOGUE)) {
    const simulation = await contender.load(make(500));
    stepMs += await timeSteps(simulation, 600);
    const grown = (steps: number): number => {
      const before = process.memoryUsage().heapUsed;
      for (let i = 0; i < steps; i++) simulation.step();
      return process.memoryUsage().heapUsed - before;
    };
    // A collection makes a sample negative, and the median passes over it. Asking allocates too.
    figures[name] = median(Array.from({ length: 15 }, () => (grown(4) - grown(0)) / 4));
    await simulation.sync();
    simulation.destroy();
  }
  return { stepMs: stepMs / Object.keys(CATALOGUE).length, figures };
};

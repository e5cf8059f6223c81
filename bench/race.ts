// Engines side by side on one scene.

import type { Scene } from "../scenes/scene.ts";
import { type Contender, qualityOf, type Simulation } from "./peers/contender.ts";
import type { Measurement } from "./measure.ts";
import type { Meter } from "./meter.ts";
import { median, percentile } from "./statistics.ts";

/** The first second warms the compilers up, and is not timed. */
const UNTIMED_STEPS = 60;
const TIMED_STEPS = 240;
/** The engines take turns of this many steps, so that a slow spell of the machine falls on them all. */
const TURN = 20;

/** What JavaScript holds, after a collection if Node was started with --expose-gc. */
function heldBytes(): number {
  // The second collection finishes sweeping the buffers that the first let go.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The time of each of some steps, from its start until it has really run, ms. */
async function timeEach(simulation: Simulation, steps: number): Promise<number[]> {
  const times = [];
  for (let i = 0; i < steps; i++) {
    const start = performance.now();
    simulation.step();
    await simulation.finish();
    times.push(performance.now() - start);
  }
  return times;
}

/** One measurement for each contender. Its `stepMs` is the median. `meter` watches the device of those on the GPU. */
export async function race(
  scene: Scene,
  contenders: readonly Contender[],
  meter: Meter,
  onProgress: (share: number) => void,
): Promise<Measurement[]> {
  const runners = [];
  for (const contender of contenders) {
    const [before, deviceBefore] = [heldBytes(), meter.liveBytes];
    const simulation = await contender.load(scene);
    await timeEach(simulation, UNTIMED_STEPS);
    const bytes =
      simulation.world?.backend === "gpu"
        ? meter.liveBytes - deviceBefore
        : (simulation.ownBytes?.() ?? heldBytes() - before);
    runners.push({ simulation, bytes, times: [] as number[] });
    onProgress((runners.length / contenders.length) * (UNTIMED_STEPS / (UNTIMED_STEPS + TIMED_STEPS)));
  }
  for (let done = TURN; done <= TIMED_STEPS; done += TURN) {
    for (const { simulation, times } of runners) times.push(...(await timeEach(simulation, TURN)));
    onProgress((UNTIMED_STEPS + done) / (UNTIMED_STEPS + TIMED_STEPS));
  }
  const measurements = [];
  for (const { simulation, bytes, times } of runners) {
    const figures = { p99Ms: percentile(times, 0.99), megabytes: bytes / 1e6, ...(await qualityOf(scene, simulation)) };
    measurements.push({ stepMs: median(times), figures });
    simulation.destroy();
  }
  return measurements;
}

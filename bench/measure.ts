import type { Scene } from "../scenes/scene.ts";
import { type Contender, qualityOf, type Simulation } from "./peers/contender.ts";
import type { Meter } from "./meter.ts";
import { median } from "./statistics.ts";

/** Steps are submitted this many at a time, so a GPU is timed at its throughput and not its latency. */
const BURST = 12;
/** Two tree rebuilds fall in this many steps. */
const PROFILED_STEPS = 16;
const TIMED_SYNCS = 5;
export const SETTLED_PILE = { settle: 180, timed: 48 };

export interface GpuFigures {
  readonly dispatchesPerStep: number;
  readonly uploadedBytesPerStep: number;
  readonly bytesPerBody: number;
  /** What it takes to bring every body to the host, once the device is idle. */
  readonly syncMs: number;
  /** Mean device time per step, by stage. */
  readonly stageMs: Record<string, number>;
}

export interface Measurement {
  /** Mean wall time per finished step. */
  readonly stepMs: number;
  readonly figures: Record<string, number>;
  readonly gpu?: GpuFigures;
}

/** Runs one case in one engine. `meter` watches the engine's device, if it has one. */
export type Trial = (
  contender: Contender,
  meter: Meter | undefined,
  onProgress: (share: number) => void,
) => Promise<Measurement>;

/** Takes some steps, and returns the mean time that each took to finish, ms. */
export async function timeSteps(
  simulation: Simulation,
  steps: number,
  onBurst?: (steps: number) => void,
): Promise<number> {
  const start = performance.now();
  for (let done = 0; done < steps; done += BURST) {
    const burst = Math.min(BURST, steps - done);
    for (let i = 0; i < burst; i++) simulation.step();
    await simulation.finish();
    await simulation.confirm();
    onBurst?.(burst);
  }
  const stepMs = (performance.now() - start) / steps;
  await simulation.sync();
  return stepMs;
}

async function timeSync(simulation: Simulation): Promise<number> {
  const times = [];
  for (let i = 0; i < TIMED_SYNCS; i++) {
    simulation.step();
    await simulation.finish();
    const start = performance.now();
    await simulation.world!.sync();
    times.push(performance.now() - start);
  }
  return median(times);
}

/** Runs a scene for `settle` steps, times `timed` more, and then measures its quality. */
export function stepping(makeScene: () => Scene, { settle, timed }: { settle: number; timed: number }): Trial {
  return async (contender, meter, onProgress) => {
    const scene = makeScene();
    const simulation = await contender.load(scene, {});
    let done = 0;
    const progress = (steps: number): void => onProgress((done += steps) / (settle + timed));
    try {
      await timeSteps(simulation, settle, progress);
      if (meter) meter.dispatches = meter.uploadedBytes = 0;
      const stepMs = await timeSteps(simulation, timed, progress);
      const figures = await qualityOf(scene, simulation);
      if (!meter) return { stepMs, figures };

      const counts = {
        dispatchesPerStep: meter.dispatches / timed,
        uploadedBytesPerStep: meter.uploadedBytes / timed,
        bytesPerBody: meter.liveBytes / (scene.crowd.shapeIndices.length + scene.props.length),
      };
      const totals = await meter.timePasses(() => {
        for (let i = 0; i < PROFILED_STEPS; i++) simulation.step();
      });
      const stageMs = Object.fromEntries(Object.entries(totals).map(([stage, ms]) => [stage, ms / PROFILED_STEPS]));
      return { stepMs, figures, gpu: { ...counts, syncMs: await timeSync(simulation), stageMs } };
    } finally {
      simulation.destroy();
    }
  };
}

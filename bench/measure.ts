import type { Scene } from "../scenes/scene.ts";
import type { Case } from "./cases.ts";
import type { Contender, Simulation } from "./contender.ts";
import type { Meter } from "./meter.ts";

/** Steps are submitted this many at a time, so a GPU is timed at its throughput and not its latency. */
const BURST = 12;
/** Two tree rebuilds fall in this many steps. */
const PROFILED_STEPS = 16;

export interface GpuFigures {
  readonly dispatchesPerStep: number;
  readonly uploadedBytesPerStep: number;
  readonly bytesPerBody: number;
  /** Mean device time per step, by stage. */
  readonly stageMs: Record<string, number>;
}

export interface Measurement {
  /** Mean wall time per finished step. */
  readonly stepMs: number;
  readonly quality: Record<string, number>;
  readonly gpu?: GpuFigures;
}

async function run(simulation: Simulation, steps: number, onProgress: (steps: number) => void): Promise<void> {
  for (let done = 0; done < steps; done += BURST) {
    const burst = Math.min(BURST, steps - done);
    for (let i = 0; i < burst; i++) simulation.step();
    await simulation.finish();
    onProgress(burst);
  }
}

/** Runs one case in one engine. `meter` watches the engine's device, if it has one. */
export async function measure(
  contender: Contender,
  scene: Scene,
  { settle, timed }: Case,
  meter: Meter | undefined,
  onProgress: (share: number) => void,
): Promise<Measurement> {
  const simulation = await contender.load(scene);
  let done = 0;
  const progress = (steps: number): void => onProgress((done += steps) / (settle + timed));
  try {
    await run(simulation, settle, progress);
    // A sample waits for any replay, which must not spill into the timed steps.
    await simulation.sample();
    if (meter) meter.dispatches = meter.uploadedBytes = 0;
    const start = performance.now();
    await run(simulation, timed, progress);
    const stepMs = (performance.now() - start) / timed;
    const quality = scene.measure(await simulation.sample(), (settle + timed) / 60);
    if (!meter) return { stepMs, quality };

    const counts = {
      dispatchesPerStep: meter.dispatches / timed,
      uploadedBytesPerStep: meter.uploadedBytes / timed,
      bytesPerBody: meter.liveBytes / scene.crowd.shapeIndices.length,
    };
    const totals = await meter.timePasses(() => {
      for (let i = 0; i < PROFILED_STEPS; i++) simulation.step();
    });
    const stageMs = Object.fromEntries(Object.entries(totals).map(([stage, ms]) => [stage, ms / PROFILED_STEPS]));
    return { stepMs, quality, gpu: { ...counts, stageMs } };
  } finally {
    simulation.destroy();
  }
}

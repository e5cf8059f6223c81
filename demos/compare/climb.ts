import { ScreeError } from "scree2d";
import { type Contender, qualityOf } from "../../bench/peers/contender.ts";
import { type CurvePoint, FRAME_MS } from "../../bench/curves.ts";
import { timeSteps } from "../../bench/measure.ts";
import { median } from "../../bench/statistics.ts";
import type { Scene } from "../../scenes/scene.ts";
import { breathe } from "../dom.ts";

const FEWEST_BODIES = 250;
const BURST = 6;
const SETTLING_BURSTS = 10;
const BURSTS = SETTLING_BURSTS + 5;
/** An engine that takes longer than this over a step gets no larger world. */
const HOPELESS_MS = 2 * FRAME_MS;

export interface Reading extends CurvePoint {
  readonly quality: Readonly<Record<string, number>>;
  /** The device's time in each stage of one step, if it has timestamps. */
  readonly stageMs?: Readonly<Record<string, number>>;
}

export interface Watcher {
  readonly signal: AbortSignal;
  /** It is at about so many bodies, and this share of the way through all its sizes. */
  onProgress(bodies: number, share: number): void;
}

/** Gives nothing if it was stopped. */
async function read(
  contender: Contender,
  scene: Scene,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Reading | undefined> {
  const simulation = await contender.load(scene, { profile: contender.name === "gpu" });
  try {
    const times = [];
    while (times.length < BURSTS) {
      onProgress(times.length / BURSTS);
      await breathe();
      if (signal.aborted) return undefined;
      times.push(await timeSteps(simulation, BURST));
    }
    return {
      bodies: scene.props.length + scene.crowd.shapeIndices.length,
      stepMs: median(times.slice(SETTLING_BURSTS)),
      quality: await qualityOf(scene, simulation),
      stageMs: simulation.world?.stats.stageMs,
    };
  } finally {
    simulation.destroy();
  }
}

/** Times one engine on worlds that double in size, until it is too slow, out of memory, or stopped. */
export async function* climb(
  contender: Contender,
  sceneOf: (bodies: number) => Scene,
  most: number,
  watcher: Watcher,
): AsyncGenerator<Reading> {
  const sizes = Math.floor(Math.log2(most / FEWEST_BODIES)) + 1;
  try {
    for (let size = 0; size < sizes && !watcher.signal.aborted; size++) {
      const bodies = FEWEST_BODIES * 2 ** size;
      const onProgress = (share: number): void => watcher.onProgress(bodies, (size + share) / sizes);
      const reading = await read(contender, sceneOf(bodies), watcher.signal, onProgress);
      if (reading) yield reading;
      if (!reading || reading.stepMs > HOPELESS_MS) return;
    }
  } catch (error) {
    if (!(error instanceof ScreeError && error.code === "limit-exceeded")) throw error;
  }
}

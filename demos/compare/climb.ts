import { ScreeError } from "scree2d";
import type { Contender } from "../../bench/contender.ts";
import { type CurvePoint, FRAME_MS } from "../../bench/curves.ts";
import { timeSteps } from "../../bench/measure.ts";
import type { Meter } from "../../bench/meter.ts";
import { median } from "../../bench/statistics.ts";
import type { Scene } from "../../scenes/scene.ts";

const FEWEST_BODIES = 250;
const BURST = 6;
const SETTLING_BURSTS = 10;
const TIMED_BURSTS = 5;
/** An engine that takes longer than this over a step gets no larger world. */
const HOPELESS_MS = 2 * FRAME_MS;

export interface Reading extends CurvePoint {
  /** The device's time per step in each stage, if it has timestamps. */
  readonly stageMs?: Record<string, number>;
}

async function read(
  contender: Contender,
  scene: Scene,
  meter: Meter | undefined,
  isWanted: () => boolean,
): Promise<Reading> {
  const simulation = await contender.load(scene);
  try {
    const times = [];
    while (times.length < SETTLING_BURSTS + TIMED_BURSTS && isWanted()) {
      times.push(await timeSteps(simulation, BURST));
      // The page stays alive between bursts.
      await new Promise((resolve) => setTimeout(resolve));
    }
    const stageMs = await meter?.timePasses(() => simulation.step());
    return {
      bodies: scene.props.length + scene.crowd.shapeIndices.length,
      stepMs: median(times.slice(SETTLING_BURSTS)),
      stageMs,
    };
  } finally {
    simulation.destroy();
  }
}

/** Times one engine on worlds that double in size, until it is too slow, out of memory, or no longer wanted. */
export async function* climb(
  contender: Contender,
  sceneOf: (bodies: number) => Scene,
  most: number,
  meter: Meter | undefined,
  isWanted: () => boolean,
): AsyncGenerator<Reading> {
  try {
    for (let bodies = FEWEST_BODIES; bodies <= most; bodies *= 2) {
      const reading = await read(contender, sceneOf(bodies), meter, isWanted);
      if (!isWanted()) return;
      yield reading;
      if (reading.stepMs > HOPELESS_MS) return;
    }
  } catch (error) {
    if (!(error instanceof ScreeError && error.code === "limit-exceeded")) throw error;
  }
}

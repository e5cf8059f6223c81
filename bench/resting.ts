// A settled pile, of which a small part is disturbed. Every engine may sleep.

import { circle } from "scree2d";
import { bed, GRAINS } from "../scenes/piles.ts";
import { seededRandom } from "../scenes/random.ts";
import { timeSteps, type Trial } from "./measure.ts";
import type { Simulation } from "./peers/contender.ts";

const ROWS = 100;
/** The hopper's mouth, m: 16 grains. At 11 it jams within seconds in one run of four. */
const GAP = 3.6;
const [SETTLING_STEPS, TIMED_STEPS] = [420, 480];
/** The pile is disturbed, and the host waits for the steps, at this interval. */
const BURST = 6;

/** A pile of Scree's settles once, and is restored for the other cases and the other back end. By its columns. */
const snapshots = new Map<number, Uint8Array>();

interface Pile {
  readonly simulation: Simulation;
  /** The height of its surface, m. */
  readonly top: number;
  readonly openGate: () => void;
}

/** `disturb` is called before each burst of steps, with the step's number. */
function disturbed(columns: number, disturb: (pile: Pile, step: number) => void): Trial {
  return async (contender, _meter, onProgress) => {
    const scene = bed(columns, ROWS, GAP);
    const simulation = await contender.load(scene);
    const { world } = simulation;
    const openGate = simulation.spawn!(scene.gate);
    const heights = async (): Promise<number[]> =>
      (await simulation.sample()).slice(scene.props.length).map(({ y }) => y);
    const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
    let done = 0;
    const progress = (steps: number): void => onProgress((done += steps) / (SETTLING_STEPS + TIMED_STEPS));

    const snapshot = world && snapshots.get(columns);
    if (snapshot) world.restore(snapshot);
    else await timeSteps(simulation, SETTLING_STEPS - 2 * BURST, progress);
    if (world && !snapshot) snapshots.set(columns, await world.save());
    await timeSteps(simulation, 2 * BURST);

    const pile = { simulation, openGate, top: 2 * meanOf(await heights()) };
    let [totalMs, simulated] = [0, 0];
    for (let step = 0; step < TIMED_STEPS; step += BURST) {
      const start = performance.now();
      disturb(pile, step);
      for (let i = 0; i < BURST; i++) simulation.step();
      await simulation.finish();
      await simulation.confirm();
      totalMs += performance.now() - start;
      // Reading every body back is no part of a step, and is not timed.
      await simulation.sync();
      simulated += world ? (world.stats.simulatedBodies ?? world.stats.awakeBodies) : 0;
      progress(BURST);
    }
    const after = await heights();
    simulation.destroy();
    const left = after.filter((y) => y > 0);
    const share = world && { simulatedShare: (simulated * BURST) / TIMED_STEPS / after.length };
    return {
      stepMs: totalMs / TIMED_STEPS,
      figures: { ...share, meanHeight: meanOf(left), out: after.length - left.length },
    };
  };
}

/** 80 grains a second fall 6 m. */
export function pouring(columns: number): Trial {
  return (...args) => {
    const random = seededRandom(1);
    return disturbed(columns, ({ simulation, top }) => {
      for (let i = 0; i < 8; i++) {
        const shapes = [GRAINS[Math.floor(random(0, GRAINS.length))]];
        const position = { x: 0.32 * i + random(0, 0.03), y: top + 6 };
        simulation.spawn!({ type: "dynamic", shapes, position, linearVelocity: { x: 0, y: -3.5 } });
      }
    })(...args);
  };
}

/** The same on a pile eight times as wide, beside the narrow one. */
export function widePouring(columns: number): Trial {
  return async (...args) => {
    const narrow = await pouring(columns)(...args);
    const { stepMs, figures } = await pouring(8 * columns)(...args);
    return { stepMs, figures: { ...figures, narrowMs: narrow.stepMs, overNarrow: stepMs / narrow.stepMs } };
  };
}

/** A disc 2 m across goes along at 2 m/s. It dives for 2 s, until it is half buried, and is then replaced by one that stays level. */
export function ploughing(columns: number): Trial {
  let remove: () => void;
  return disturbed(columns, ({ simulation, top }, step) => {
    const add = (x: number, y: number, sink: number) =>
      simulation.spawn!({
        type: "kinematic",
        shapes: [circle(1)],
        position: { x, y },
        linearVelocity: { x: 2, y: -sink },
      });
    if (step === 0) remove = add(-8, top + 1.2, 0.6);
    if (step !== 120) return;
    remove();
    add(-4, top, 0);
  });
}

/** The gate under the middle of the pile is taken away. What runs out falls for ever. */
export function hopper(columns: number): Trial {
  return disturbed(columns, ({ openGate }, step) => step === 0 && openGate());
}

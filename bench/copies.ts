import { box } from "scree2d";
import { EMPTY } from "../scenes/scene.ts";
import { createWalker, WALKER_MOTORS } from "../scenes/walker.ts";
import type { Contender, Simulation } from "./peers/contender.ts";
import { timeSteps, type Trial } from "./measure.ts";
import { median } from "./statistics.ts";

/** Between walkers that are spread out, m. None goes so far in the time. */
const GAP = 20;

/** Walkers that each have a gait of their own, on one ground. Spread out, they share one space. */
async function walkersOf(contender: Contender, count: number, gap: number) {
  const simulation = await contender.load(EMPTY, { readBack: false });
  const world = simulation.world!;
  world.createBody({ type: "static", shape: box(2 * GAP * count, 2), position: { x: 0, y: -1 } });
  const start = performance.now();
  const copies = world.replicate(createWalker(world), count);
  const replicateMs = performance.now() - start;
  for (let copy = 0; copy < count && gap > 0; copy++) {
    copies.at(copy).translate({ x: gap * copy, y: 0 });
    for (const body of copies.at(copy).bodies) body.space = 0;
  }
  const speeds = new Float32Array(count * WALKER_MOTORS);
  const step = (): void => {
    for (let i = 0; i < speeds.length; i++) speeds[i] = 4 * Math.sin(0.15 * world.stepCount + i);
    copies.setMotorSpeeds(speeds);
    world.step();
  };
  return { copies, replicateMs, simulation: { ...simulation, step } satisfies Simulation };
}

/** Copies on top of one another, beside the same walkers spread out with no spaces. They are timed in turns. */
export function stackedWalkers(count: number): Trial {
  return async (contender) => {
    const both = [await walkersOf(contender, count, 0), await walkersOf(contender, count, GAP)];
    const times: number[][] = [[], []];
    for (let round = 0; round < 14; round++)
      for (const [i, { simulation }] of both.entries()) times[i].push(await timeSteps(simulation, 16));
    const [stepMs, spreadMs] = times.map((all) => median(all.slice(2)));
    const [{ copies, replicateMs }] = both;
    const start = performance.now();
    await copies.observe();
    const observed = performance.now();
    copies.reset();
    const [observeMs, resetMs] = [observed - start, performance.now() - observed];
    for (const { simulation } of both) simulation.destroy();
    return { stepMs, figures: { spreadMs, overSpread: stepMs / spreadMs, replicateMs, observeMs, resetMs } };
  };
}

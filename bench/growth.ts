// Jobs that must cost about ten times as much at ten times the size.

import { box, circle, polygon, type Vec2, type World } from "scree2d";
import { EMPTY } from "../scenes/scene.ts";
import type { Contender } from "./peers/contender.ts";
import { timeSteps, type Trial } from "./measure.ts";
import { median } from "./statistics.ts";

const ROUNDS = 5;
const TIMED_STEPS = 12;

/** Does a job of some size, and returns the time that it took, ms. */
type Job = (size: number, contender: Contender) => Promise<number> | number;

function timeOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Points of a square grid, 2 m apart. */
function gridOf(count: number): Vec2[] {
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, i) => ({ x: 2 * (i % side), y: 2 * Math.floor(i / side) }));
}

const stepping =
  (build: (world: World, size: number) => void): Job =>
  async (size, contender) => {
    const simulation = await contender.load(EMPTY, {});
    build(simulation.world!, size);
    await timeSteps(simulation, 2);
    const stepMs = await timeSteps(simulation, TIMED_STEPS);
    simulation.destroy();
    return stepMs;
  };

/** Adds fixtures to one body, and then sets two properties of each. */
export const manyFixtures: Job = async (size, contender) => {
  const simulation = await contender.load(EMPTY, {});
  const shapes = gridOf(size).map((center) => box(1, 1, { center }));
  const body = simulation.world!.createBody();
  const time = timeOf(() => {
    for (const shape of shapes) body.createFixture({ shape });
    for (let i = 0; i < size; i++) Object.assign(body.fixtures[i], { density: 2, friction: 0.1 });
  });
  simulation.destroy();
  return time;
};

export const jaggedWall: Job = (size) => {
  const wall = Array.from({ length: size }, (_, y) => ({ x: 10 + (y % 2), y }));
  return timeOf(() => polygon([{ x: 0, y: 0 }, ...wall, { x: 0, y: size }]));
};

export const manyHoles: Job = (size) => {
  const holes = gridOf(size).map((center) => box(1, 1, { center }).vertices);
  const width = 2 * Math.ceil(Math.sqrt(size));
  const { vertices } = box(width + 2, width + 2, { center: { x: width / 2 - 1, y: width / 2 - 1 } });
  return timeOf(() => polygon(vertices, { holes }));
};

/** A step of bodies that each hang in a small field. */
export const smallFields = stepping((world, size) => {
  const places = gridOf(size);
  world.gravity = { x: 0, y: 0 };
  world.createBodies({ shape: circle(0.25), positions: places.flatMap(({ x, y }) => [x + 0.5, y]) });
  for (const position of places) world.createField({ position, radius: 1, strength: 5 });
});

/** A step of bodies that fall from one point, and are filtered apart. */
export const filteredClump = stepping((world, size) => {
  world.createBodies({
    shape: circle(0.5),
    positions: new Float32Array(2 * size),
    filter: { group: -1 },
    linearVelocity: { x: 9, y: 0 },
  });
});

/** Times a job at a tenth of `size` and at `size`, in turns. The small one is done ten times, so that both make as much garbage. */
export function growth(job: Job, size: number): Trial {
  return async (contender) => {
    const rounds: number[][] = [];
    for (let round = 0; round <= ROUNDS; round++) {
      let small = 0;
      for (let i = 0; i < 10; i++) small += (await job(size / 10, contender)) / 10;
      rounds.push([small, await job(size, contender)]);
    }
    // The first round warms the compiler up.
    const [smallMs, largeMs] = [0, 1].map((i) => median(rounds.slice(1).map((times) => times[i])));
    return { stepMs: largeMs, figures: { smallMs, largeMs, growth: largeMs / smallMs } };
  };
}

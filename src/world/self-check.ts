// A driver can compile the kernels and still compute wrongly. This scene shows that before a program depends on it.

import type { World, WorldOptions } from "../api/world.ts";
import { box, circle } from "../shapes/builders.ts";

/** Long steps bring the stacks to sleep in few of them. */
export const SELF_CHECK_OPTIONS = { timeStep: 1 / 20 } satisfies WorldOptions;
const STEPS = 17;
const STACKS = 24;
const HEIGHT = 3;
/** How far a body may be from its place, m. The stacks sag by a few millimetres. */
const TOLERANCE = 0.05;
/** A device that has not answered by then counts as wrong, ms. */
const PATIENCE = 30_000;

/**
 * Runs a new world, and destroys it. Stacks of boxes must stand and sleep, which takes every stage of the step and
 * contacts of several colours, and a ball must fall at g t. Returns what was wrong, if anything.
 */
export async function selfCheck(world: World): Promise<string | undefined> {
  const timer = setTimeout(() => world.destroy(), PATIENCE);
  try {
    const shape = box(1, 1);
    const places = Array.from({ length: STACKS * HEIGHT }, (_, i) => ({
      x: 2 * (i % STACKS),
      y: 0.5 + Math.floor(i / STACKS),
    }));
    const crates = places.map((position) => world.createBody({ shape, position }));
    world.createBody({ type: "static", shape: box(4 * STACKS, 1), position: { x: 0, y: -0.5 } });
    const ball = world.createBody({ shape: circle(0.5), position: { x: -4, y: 20 } });
    for (let i = 0; i < STEPS; i++) world.step();
    await world.sync();

    const speed = 10 * STEPS * SELF_CHECK_OPTIONS.timeStep;
    if (!(Math.abs(ball.linearVelocity.y + speed) < TOLERANCE)) return `a ball fell at ${ball.speed} m/s, not ${speed}`;
    const stand = crates.every(
      ({ position: { x, y } }, i) => Math.abs(x - places[i].x) + Math.abs(y - places[i].y) < TOLERANCE,
    );
    if (!stand) return "stacks of boxes did not stand";
    return crates.some(({ awake }) => awake) ? "stacks of boxes did not sleep" : undefined;
  } finally {
    clearTimeout(timer);
    world.destroy();
  }
}

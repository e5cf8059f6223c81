// A small scene in which each pass of a step has a visible effect, and what must come of it.

import type { Body, CreateBodyOptions } from "../api/bodies.ts";
import type { World, WorldOptions } from "../api/world.ts";
import type { Shape } from "../shapes/shape.ts";
import { box, circle } from "../shapes/builders.ts";

/** Long steps bring the stacks to sleep in few of them. */
export const SCENE_OPTIONS = { timeStep: 1 / 20 } satisfies WorldOptions;
/** The stacks fall asleep two steps before the last, which has then stopped listing them. */
export const STEPS = 18;
const SECONDS = STEPS * SCENE_OPTIONS.timeStep;
/** What gravity adds to a speed in a step, m/s. */
const STEP_GAIN = 10 * SCENE_OPTIONS.timeStep;
const STACKS = 8;
const HEIGHT = 3;
/** How far a body may be from its place, m, or from its speed, m/s. */
const TOLERANCE = 0.05;
/** In the end the stacks sag by 2 mm, or by 10 mm if impulses are not kept between steps, m. */
const MAX_SAG = 0.005;
const CRATE = box(1, 1);
const STATIC = { type: "static" } as const;
const WEIGHTLESS = { gravityScale: 0, friction: 0 };

const isNear = (value: number, expected: number): boolean => Math.abs(value - expected) < TOLERANCE;

function addBody(world: World, shape: Shape, x: number, y: number, options?: CreateBodyOptions): Body {
  return world.createBody({ shape, position: { x, y }, ...options });
}

/** Adds stacks of crates on the ground, which take contacts of several colours. Returns the crates, a row at a time. */
export function addStacks(world: World): Body[] {
  addBody(world, box(4 * STACKS, 1), 0, -0.5, STATIC);
  return Array.from({ length: STACKS * HEIGHT }, (_, i) =>
    addBody(world, CRATE, 2 * (i % STACKS), 0.5 + Math.floor(i / STACKS)),
  );
}

/** Adds crates that slide on tiles which they are sunk into. One faces the side of the next tile, and one has a corner in a seam. */
function addSliders(world: World): Body[] {
  const sliding = { ...WEIGHTLESS, fixedRotation: true, linearVelocity: { x: 4, y: 0 } };
  // One is older than the tiles and one is newer, so that each side of a pair is tried.
  const flat = addBody(world, CRATE, 0, 40.47, sliding);
  for (let x = 0; x < 5; x++) addBody(world, CRATE, x, 39.5, STATIC);
  return [flat, addBody(world, CRATE, 3.5, 40.6, { ...sliding, angle: Math.PI / 4 })];
}

/** Adds the rest of the scene. Returns a function that says what is wrong, if anything, after the first step or after STEPS. */
export function addTrials(world: World, crates: readonly Body[]): () => string | undefined {
  const disc = circle(0.5);
  const places = crates.map(({ position }) => position);
  const ball = addBody(world, disc, -4, 20);
  // The top crates of half the stacks keep their whole islands awake. Some of those are not their islands' roots.
  for (const crate of crates.slice(-STACKS / 2)) crate.allowSleep = false;
  const isKeptAwake = (i: number): boolean => i % STACKS >= STACKS / 2;
  const slept = new Set<Body>();
  world.on("sleep", ({ body }) => slept.add(body));
  const sliders = addSliders(world);

  const sleeper = addBody(world, disc, 2, 30, { ...WEIGHTLESS, awake: false });
  addBody(world, disc, 0, 30, { ...WEIGHTLESS, linearVelocity: { x: 4, y: 0 } });

  const shelf = addBody(world, CRATE, -20, -0.5, STATIC);
  const shelved = [0.5, 1.5].map((y) => addBody(world, CRATE, -20, y));
  world.on("beforeStep", ({ step }) => step === STEPS && shelf.destroy());

  // It meets the wall early in its first step, far beyond where it looks ahead, and slides along it.
  addBody(world, box(40, 0.1), 0, 52, STATIC);
  const shot = addBody(world, circle(0.05), 0, 50, { ...WEIGHTLESS, linearVelocity: { x: 10, y: 200 } });

  const stands = ({ position: { x, y }, speed }: Body, i: number): boolean =>
    isNear(x, places[i].x) && isNear(y, places[i].y) && speed < STEP_GAIN / 2;
  const heights = sliders.map(({ position }) => position.y);
  const slides = ({ position, linearVelocity }: Body, i: number): boolean =>
    isNear(linearVelocity.x, 4) && position.y > heights[i] + TOLERANCE / 10;
  return () => {
    const speed = STEP_GAIN * world.stepCount;
    if (!isNear(ball.linearVelocity.y, -speed)) return `a ball fell at ${ball.speed} m/s, not ${speed}`;
    if (!crates.every(stands)) return "stacks of boxes did not stand";
    if (world.stepCount < STEPS) return sliders.every(slides) ? undefined : "a box did not slide over a seam";

    if (crates.some(({ awake }, i) => awake && !isKeptAwake(i))) return "stacks of boxes did not sleep";
    if (crates.some((crate, i) => slept.has(crate) && isKeptAwake(i))) return "part of an island slept";
    if (crates.some(({ position }, i) => position.y < places[i].y - MAX_SAG)) return "stacks of boxes sank";
    if (!slept.has(crates[0])) return "events were lost";
    // The two share the momentum.
    if (!(sleeper.linearVelocity.x > 1)) return "a sleeper that was struck did not move";
    if (!shelved.every(({ speed: own }) => isNear(own, STEP_GAIN))) return "sleepers did not fall with their shelf";
    if (!(shot.position.y < 52)) return "a fast ball went through a wall";
    return isNear(shot.position.x, 10 * SECONDS) ? undefined : "a fast ball did not slide along a wall";
  };
}

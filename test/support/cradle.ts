import { createCradle } from "scree2d";
import { expect } from "vitest";
import { at, makeWorld, runFor, trace } from "./worlds.ts";

/** Lets one ball of five go. After so many seconds, in a whole period, each end rises as far, and no other ball moves. */
export async function expectCradleClicks(backend, gap, seconds) {
  const world = await makeWorld(backend);
  const balls = createCradle(world, { position: at(0, 0), gap }).bodies.filter(({ type }) => type === "dynamic");
  balls[0].rotate(-0.8, at(balls[0].position.x, 0));
  await runFor(world, seconds);
  const lifts = await trace(world, 260, () => balls.map(({ position }) => (position.y + 4) / (4 - 4 * Math.cos(0.8))));
  const peaks = balls.map((_, i) => Math.max(...lifts.map((row) => row[i])));
  expect(Math.min(peaks[0], peaks[4])).toBeGreaterThan(0.95);
  expect(Math.max(...peaks.slice(1, 4))).toBeLessThan(0.01);
}

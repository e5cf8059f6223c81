import { expect, test } from "vitest";
import { addSticks } from "../../scenes/rigs.ts";
import { BACKENDS, makeWorld, runUntilAsleep } from "../support/worlds.ts";

test.for(BACKENDS)("on the %s, each of a hundred heaps of thin sticks sleeps", async (backend) => {
  const world = await makeWorld(backend, { allowSleep: true });
  const heaps = Array.from({ length: 100 }, (_, i) => addSticks(world, i + 1, 12 * i));
  await runUntilAsleep(world, 30);
  expect(heaps.flatMap((sticks, i) => (sticks.some(({ awake }) => awake) ? [i + 1] : []))).toEqual([]);
});

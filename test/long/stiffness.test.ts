import { describe, expect, test } from "vitest";
import { drum, silo } from "../../scenes/piles.ts";
import { pyramid, tower } from "../../scenes/stacks.ts";
import { BACKENDS, playScene } from "../support/worlds.ts";

describe.each(BACKENDS)("stiffness at full size on the %s", (backend) => {
  test("after 10 s the 100-row pyramid sags at most 0.25 m and moves under 1 cm/s", async () => {
    const { sag, rmsSpeed } = await playScene(backend, pyramid(100), 10);
    expect(sag).toBeLessThanOrEqual(0.25);
    expect(rmsSpeed).toBeLessThan(0.01);
  });

  test.for([
    [100, 0.88],
    [300, 1],
  ])("a silo %i deep packs to at most %f", async ([depth, limit]) => {
    const { packing, escaped } = await playScene(backend, silo(depth), 10);
    expect(packing).toBeLessThanOrEqual(limit);
    expect(escaped).toBe(0);
  });

  test("nothing leaves the drum of 2,000 boxes in two turns", async () => {
    expect((await playScene(backend, drum(2000), 30)).escaped).toBe(0);
  });

  test.for([2, 3, 4, 5])("the 20-box stack stands with the offsets of seed %i", async (seed) => {
    expect((await playScene(backend, tower(20, seed), 30)).lean).toBeLessThan(0.05);
  });
});

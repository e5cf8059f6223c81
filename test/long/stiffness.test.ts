import { describe, expect, test } from "vitest";
import { droppedColumn } from "../../scenes/landing.ts";
import { drum, grainColumn, silo } from "../../scenes/piles.ts";
import { pyramid, tower } from "../../scenes/stacks.ts";
import { BACKENDS, playDrop, playScene } from "../support/worlds.ts";

describe.each(BACKENDS)("stiffness at full size on the %s", (backend) => {
  test("the 100-row pyramid sags at most 0.06 m, and sleeps within 10 s", async () => {
    const { world, sag } = await playScene(backend, pyramid(100), 10, { allowSleep: true });
    expect(sag).toBeLessThanOrEqual(0.06);
    expect(world.stats.awakeBodies).toBe(0);
  });

  test.for([
    [100, 0.84, 1.5, 4.5],
    [300, 0.86, 3, 8],
  ])("a column %i deep packs to %f, rebounds at %f m/s and rests after %f s, at most", async ([depth, ...limits]) => {
    const { packing, rebound, restsAfter, escaped } = await playDrop(backend, droppedColumn(depth), limits[2] + 2);
    [packing, rebound, restsAfter].forEach((figure, i) => expect(figure).toBeLessThanOrEqual(limits[i]));
    expect(escaped).toBe(0);
  });

  test("with twice the substeps, a column 1,000 deep packs to at most 0.86", async () => {
    const { packing, escaped } = await playScene(backend, grainColumn(1000), 16, { substeps: 12 });
    expect(packing).toBeLessThanOrEqual(0.86);
    expect(escaped).toBe(0);
  });

  test.for([
    [100, 0.83],
    [300, 0.86],
  ])("a silo %i deep packs to at most %f", async ([depth, limit]) => {
    const { packing, escaped } = await playScene(backend, silo(depth), 10);
    expect(packing).toBeLessThanOrEqual(limit);
    expect(escaped).toBe(0);
  });

  test("nothing leaves the drum of 2,000 boxes in two turns", async () => {
    expect((await playScene(backend, drum(2000), 30)).escaped).toBe(0);
  });

  test.for([2, 3, 4, 5])("the 20-box stack stands with the offsets of seed %i", async (seed) => {
    expect((await playScene(backend, tower(20, seed), 30)).lean).toBeLessThan(0.01);
  });
});

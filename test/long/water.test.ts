import { box } from "scree2d";
import { describe, expect, test } from "vitest";
import { addDam, measureTank, tankOf } from "../../scenes/tanks.ts";
import { at, draughtOf } from "../support/particles.ts";
import { BACKENDS, expectNear, makeWorld, runFor } from "../support/worlds.ts";

describe.each(BACKENDS)("water on the %s", (backend) => {
  test.each([
    [2, 10],
    [1.2, 30],
  ])("a tank %f m wide and %f deep is still after 20 s, and within 15% of its depth", async (width, depth) => {
    const world = await makeWorld(backend);
    const tank = tankOf(width, depth);
    const water = await addDam(world, tank);
    await runFor(world, 20);
    const { rmsSpeed, depthShare } = measureTank(tank, water.positions, water.velocities);
    expect(rmsSpeed).toBeLessThan(0.2);
    expectNear(depthShare, 1, 0.15);
  });

  test.each([0.2, 0.5, 0.8])(
    "a box of density %f floats at Archimedes' draught in a pool 2 m deep",
    async (density) => {
      const world = await makeWorld(backend);
      const water = await addDam(world, tankOf(5, 2));
      const raft = world.createBody({ shape: box(2, 1), position: at(2.5, 2.6), density });
      await runFor(world, 10);
      expectNear(await draughtOf(world, water, raft, { width: 2, height: 1 }, 5), density, 0.07);
    },
  );
});

// Thousands of particles within a few diameters, of which each sees only some.

import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { at, makeWater, pointsOf } from "../support/particles.ts";
import { BACKENDS, expectNear, NO_GRAVITY } from "../support/worlds.ts";

/** A spiral of even density. */
const discOf = (count, radius) =>
  Array.from({ length: count }, (_, i) => [radius * Math.sqrt(i / count), 2.4 * i]).map(([distance, angle]) =>
    at(distance * Math.cos(angle), distance * Math.sin(angle)),
  );

describe.each(BACKENDS)("a crowd of particles on the %s", (backend) => {
  test("bursts the same to the bit each time, and keeps its momentum", async () => {
    const play = async (stepsPerSync) => {
      const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY }, { substeps: 1 });
      // So weak a kick stays below the speed limit, which would not keep momentum.
      const behaviors = ["powder", "viscous"];
      water.powderStrength = 0.001;
      water.createGroup({ points: discOf(2500, 0.06), position: at(0.03, 0.02), velocity: at(0.5, 0), behaviors });
      water.createGroup({ points: discOf(500, 0.25), velocity: at(-1, 0.6), behaviors });
      for (let step = 0; step < 4; step += stepsPerSync) await stepAll(stepsPerSync, world);
      return [...water.velocities];
    };
    const velocities = await play(1);
    expect(await play(4)).toEqual(velocities);
    const mean = (axis) => pointsOf(velocities).reduce((sum, velocity) => sum + velocity[axis], 0) / 3000;
    expectNear(at(mean("x"), mean("y")), at(0.25, 0.1), 1e-5);
    expect(pointsOf(velocities).filter(({ x, y }) => Math.hypot(x - 0.5, y) < 1e-3).length).toBeLessThan(25);
  });

  test("is held back by a fence", async () => {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY }, { substeps: 2 });
    const fence = Array.from({ length: 60 }, (_, i) => at(0.09, 0.11 * (i - 30)));
    water.createGroup({ points: fence, behaviors: ["wall", "barrier"] });
    const crowd = water.createGroup({ points: discOf(800, 0.03), position: at(0.04, 0.05), velocity: at(5, 0) });
    await stepAll(4, world);
    expect(crowd.particles.filter(({ position }) => position.x > 0.09).length).toBe(0);
  });
});

import { box, loadWorld } from "scree2d";
import { getParticleSystems } from "scree2d/particles";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addDam, measureTank, tankOf } from "../../scenes/tanks.ts";
import { at, draughtOf } from "../support/particles.ts";
import { BACKENDS, expectNear, makeWorld, runFor } from "../support/worlds.ts";

async function fill(backend, width, depth) {
  const world = await makeWorld(backend);
  const tank = tankOf(width, depth);
  const water = await addDam(world, tank);
  return { world, water, measure: () => measureTank(tank, water.positions, water.velocities) };
}

describe.each(BACKENDS)("water on the %s", (backend) => {
  test("a narrow tank 7 m deep comes to rest, and keeps its depth", async () => {
    const { world, measure } = await fill(backend, 0.7, 7);
    await runFor(world, 5);
    expect(measure().rmsSpeed).toBeLessThan(0.2);
    expectNear(measure().depthShare, 1, 0.15);
  });

  test("deep water that is let go hardly sags past its depth at rest, also from a snapshot taken before its first step", async () => {
    const { world, measure } = await fill(backend, 0.7, 7);
    world.restore(await world.save());
    for (let i = 0; i < 15; i++) {
      await stepAll(6, world);
      expect(measure().depthShare).toBeGreaterThan(0.87);
    }
  });

  test("a calm pool stays calm when the step varies", async () => {
    const { world, measure } = await fill(backend, 1, 2);
    await runFor(world, 2);
    for (let round = 0; round < 6; round++) {
      for (let i = 0; i < 20; i++) world.step(round % 2 ? 1 / 120 : 1 / 30);
      await world.sync();
      expect(measure().rmsSpeed).toBeLessThan(0.1);
    }
  });

  test("a light box floats at Archimedes' draught", async () => {
    const { world, water } = await fill(backend, 4, 0.7);
    const raft = world.createBody({ shape: box(2, 0.5), position: at(2, 0.95), density: 0.2 });
    await runFor(world, 3);
    expectNear(await draughtOf(world, water, raft, { width: 2, height: 0.5 }, 4), 0.1, 0.03);
  });

  test.each([0.02, 0.1])(
    "a plank of density %f that is dropped on water comes back at less than half its speed",
    async (density) => {
      const { world } = await fill(backend, 2.5, 0.5);
      await runFor(world, 0.5);
      const plank = world.createBody({
        shape: box(1.5, 0.2),
        position: at(1.25, 0.8),
        linearVelocity: at(0, -4),
        density,
      });
      for (let i = 0; i < 20; i++) {
        await stepAll(1, world);
        expect(plank.linearVelocity.y).toBeLessThan(2);
      }
      expect(plank.position.y).toBeGreaterThan(0.4);
    },
  );

  test("deep water goes on from a snapshot to the bit", async () => {
    const { world, water } = await fill(backend, 0.7, 7);
    await stepAll(30, world);
    const copy = await loadWorld(await world.save(), { backend, device: world.gpu?.device });
    const [copied] = await getParticleSystems(copy);
    await stepAll(10, world, copy);
    expect(copied.positions).toEqual(water.positions);
    copy.destroy();
  });
});

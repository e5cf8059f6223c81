// A step that does not fit leaves a system as it was.

import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { WorldHandle } from "../../src/world/world.ts";
import { at, latticeOf, makeWater } from "../support/particles.ts";
import { BACKENDS, expectNear, NO_GRAVITY } from "../support/worlds.ts";

const addClump = (world, count) =>
  world.createBodies({ positions: new Float32Array(2 * count).fill(50), shape: circle(0.5) });

/** Has two steps refused, with `write` called between them. Then mends the world. */
async function refuseSteps(world, write = () => {}) {
  const clump = addClump(world, 1100);
  // The CPU refuses at the call, and the GPU in the sync.
  const first = stepAll(1, world);
  write();
  for (const { reason } of await Promise.allSettled([first, stepAll(1, world)]))
    expect(reason.code).toBe("limit-exceeded");
  clump.destroy();
  world.restore(await world.save());
}

describe.each(BACKENDS)("after a step that the %s refuses", (backend) => {
  test("the particles go on as if it had never been asked for", async () => {
    const play = async (isRefused) => {
      const { world, water } = await makeWater(backend);
      world.createBody({ type: "static", shape: box(9, 1), position: at(0, -0.5) });
      const block = (x, y, behaviors) =>
        water.createGroup({ shape: box(0.3, 0.3), position: at(x, y), behaviors, solid: true, lifetime: 9 });
      const jelly = block(0, 0.17, ["elastic"]);
      jelly.join(block(-0.3, 0.17, ["elastic", "reactive"]));
      for (let i = 0; i < 5; i++) world.step();
      const drops = block(0.3, 0.17, ["reactive"]);
      jelly.join(block(0, 0.47, ["spring"]));
      jelly.applyForce(at(60 * jelly.mass, 0));
      // Deep new water sets the pace of the step that first moves it.
      water.createGroup({ shape: box(0.6, 3), position: at(3, 1.6) });
      const write = () => jelly.particles[5].destroy();
      await (isRefused ? refuseSteps(world, write) : write());
      const waiting = drops.particles.map(({ behaviors, lifetime }) => [behaviors, lifetime]);
      await stepAll(4, world);
      return { waiting, positions: [...water.positions], lattice: await latticeOf(world) };
    };
    expect(await play(true)).toEqual(await play(false));
  });

  test("what was written since stays", async () => {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY }, { density: 1 / 0.075 ** 2 });
    const [pushed, calmed, doomed] = water.createGroup({
      points: [0, 0, 1, 0, 2, 0],
      behaviors: ["reactive"],
    }).particles;
    for (const particle of [pushed, doomed]) particle.applyForce(at(60, 0));
    let heir;
    await refuseSteps(world, () => {
      pushed.applyForce(at(0, 120));
      calmed.behaviors = [];
      doomed.destroy();
      heir = water.createParticle({ position: at(3, 0), lifetime: 1 });
    });
    expect([pushed, calmed, heir].map(({ behaviors }) => behaviors)).toEqual([["reactive"], ["water"], ["water"]]);
    expectNear(heir.lifetime, 1, 1e-12);
    await stepAll(2, world);
    expectNear(pushed.velocity, at(1, 2), 1e-6);
    expectNear(heir.velocity, at(0, 0), 0);
  });

  test.each([
    ["a paused system keeps its forces", true, () => {}, 1],
    ["forces that were cleared since stay cleared", false, (world) => world.clearForces(), 0],
  ])("%s", async (_, paused, write, speed) => {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY }, { density: 1 / 0.075 ** 2, paused });
    const particle = water.createParticle({ position: at(0, 0) });
    particle.applyForce(at(60, 0));
    await refuseSteps(world, () => write(world));
    water.paused = false;
    await stepAll(1, world);
    expectNear(particle.velocity, at(speed, 0), 1e-6);
  });
});

test("a force acts once in a step that the GPU halts and replays", async () => {
  const { world, water } = await makeWater("gpu", { gravity: NO_GRAVITY }, { density: 1 / 0.075 ** 2 });
  const particle = water.createParticle({ position: at(0, 0) });
  addClump(world, 100);
  particle.applyForce(at(60, 0));
  await stepAll(2, world);
  expect(WorldHandle.registryOf(world, "world").backend.channel.journal.replays).toBeGreaterThan(0);
  expectNear(particle.velocity, at(1, 0), 1e-6);
});

import { box } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { populate } from "../../scenes/scene.ts";
import { pyramid } from "../../scenes/stacks.ts";
import { addCrate, addGround } from "../support/events.ts";
import { BACKENDS, expectNear, makeWorld, runFor } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });
const topSpeedOf = (world) => Math.max(...[...world.bodies].map(({ speed }) => speed));

/** Takes the steps of a pattern over and over, and returns the highest speed after any. */
async function topSpeedThrough(world, pattern, rounds) {
  let top = 0;
  for (let round = 0; round < rounds; round++) {
    for (const dt of pattern) {
      world.step(dt);
      await stepAll(0, world);
      top = Math.max(top, topSpeedOf(world));
    }
  }
  return top;
}

describe.each(BACKENDS)("steps of uneven length on the %s", (backend) => {
  test.each([
    [[1 / 60, 1e-5], 120],
    [[1 / 60, 1e-7, 1e-4, 1e-3], 20],
    [[1 / 30, 1e-5], 20],
    [[1 / 60, 1 / 1000], 20],
  ])("a resting pyramid stays at rest through %j", async (pattern, rounds) => {
    const world = await makeWorld(backend);
    const top = populate(world, pyramid(10)).at(54);
    await runFor(world, 2);
    const { position } = top;
    expect(await topSpeedThrough(world, pattern, rounds)).toBeLessThan(0.2);
    expectNear(top.position, position, 0.01);
  });

  test("a loaded chain hangs still", async () => {
    const world = await makeWorld(backend);
    let bodyA = world.createBody({ type: "static" });
    for (let i = 0; i < 10; i++) {
      const bodyB = world.createBody({ shape: box(0.2, 1), position: at(0, -0.5 - i), density: i === 9 ? 20 : 1 });
      world.createJoint({ type: "revolute", bodyA, bodyB, anchor: at(0, -i) });
      bodyA = bodyB;
    }
    await runFor(world, 2);
    expect(await topSpeedThrough(world, [1 / 60, 1e-5], 40)).toBeLessThan(0.2);
  });

  test("a stack that fell asleep is not thrown when it wakes after a tiny step", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    addGround(world);
    const crates = [0.5, 1.5, 2.5].map((y) => addCrate(world, { position: at(0, y) }));
    await runFor(world, 2);
    expect(world.stats.awakeBodies).toBe(0);
    world.step(1e-5);
    crates[0].awake = true;
    expect(await topSpeedThrough(world, [1 / 60], 3)).toBeLessThan(0.05);
  });
});

import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { BACKENDS, expectNear, makeWorld, runFor } from "../support/worlds.ts";

const addStack = (world, x, count, options = {}) =>
  Array.from({ length: count }, (_, i) =>
    world.createBody({ shape: box(1, 1), position: { x, y: i + 0.5 }, ...options }),
  );
const awakeness = (bodies) => bodies.map(({ awake }) => Number(awake)).join("");

/** A stack of five on a ground of its own, and a stack of two on another, all asleep. */
async function sleepingStacks(backend, groundType = "static") {
  const world = await makeWorld(backend, { allowSleep: undefined });
  const [ground] = [0, 20].map((x) =>
    world.createBody({ type: groundType, shape: box(10, 2), position: { x, y: -1 } }),
  );
  const [stack, other] = [addStack(world, 0, 5), addStack(world, 20, 2)];
  await stepAll(40, world);
  expect([world.stats.awakeBodies, world.stats.contacts]).toEqual([0, 7]);
  return { world, ground, stack, other };
}

describe.each(BACKENDS)("sleep on the %s", (backend) => {
  test("a sleeping stack stays exactly where it is, and wakes without a jolt", async () => {
    const { world, stack } = await sleepingStacks(backend);
    const before = world.transforms.slice();
    await stepAll(21, world);
    expect([world.transforms, stack[4].speed, world.stats.contacts]).toEqual([before, 0, 7]);
    stack[2].awake = true;
    await stepAll(1, world);
    expect(awakeness(stack)).toBe("11111");
    // With its impulses forgotten, the top would drop at a good part of g dt = 0.17 m/s.
    expect(stack[4].speed).toBeLessThan(0.001);
  });

  test("when the lowest box of five is destroyed, the rest wake and end 1 m lower", async () => {
    const { world, stack, other } = await sleepingStacks(backend);
    stack.shift().destroy();
    await stepAll(1, world);
    expect([awakeness(stack), awakeness(other)]).toEqual(["1111", "00"]);
    await runFor(world, 2);
    stack.forEach(({ position }, i) => expectNear(position.y, i + 0.5, 0.01));
    expect(world.stats.awakeBodies).toBe(0);
  });

  test.for([
    ["its ground is destroyed", ({ ground }) => ground.destroy()],
    ["its ground is moved", ({ ground }) => (ground.position = { x: 0, y: -5 })],
    ["its ground is disabled", ({ ground }) => (ground.enabled = false)],
    ["its ground is filtered out", ({ ground }) => (ground.fixtures[0].filter = { mask: 0 })],
    ["its ground turns slippery", ({ ground }) => (ground.fixtures[0].friction = 0)],
    [
      "a static body appears inside it",
      ({ world }) => world.createBody({ type: "static", shape: circle(0.2), position: { x: 0.6, y: 4.5 } }),
    ],
    ["one box is pushed", ({ stack }) => stack[0].applyForce({ x: 1, y: 0 })],
    ["one box is teleported away", ({ stack }) => (stack[4].position = { x: -50, y: 0 })],
    ["one box gets a fixture", ({ stack }) => stack[1].createFixture({ shape: circle(0.1) })],
    [
      "an explosion reaches one box",
      ({ world }) => world.explode({ position: { x: 0, y: 5 }, radius: 1, impulse: 0.01 }),
    ],
    ["a field appears", ({ world }) => world.createField({ position: { x: 0, y: 5 }, radius: 1, strength: 1 })],
  ])("an island wakes, and no other, when %s", async ([, disturb]) => {
    const scene = await sleepingStacks(backend);
    disturb(scene);
    await stepAll(1, scene.world);
    expect([awakeness(scene.stack), awakeness(scene.other)]).toEqual(["11111", "00"]);
  });

  test("nothing wakes for a label, a push that may not wake, mass on the ground or a shift of the origin", async () => {
    const { world, ground, stack } = await sleepingStacks(backend);
    stack[0].label = "base";
    stack[4].applyLinearImpulse({ x: 9, y: 0 }, { wake: false });
    stack[4].applyTorque(9, { wake: false });
    ground.mass = 5;
    ground.fixtures[0].density = 7;
    world.gravity = { x: 0, y: -10 };
    world.shiftOrigin({ x: 100, y: 0 });
    await stepAll(2, world);
    expect([world.stats.awakeBodies, stack[4].speed, world.stats.contacts]).toEqual([0, 0, 7]);
    world.gravity = { x: 0, y: 10 };
    await stepAll(6, world);
    expect(world.stats.awakeBodies).toBe(7);
    // The stack also springs back from its load.
    expect(stack[4].linearVelocity.y).toBeGreaterThanOrEqual(1);
  });

  test("a struck stack takes the blow in the same step, as if it had been awake", async () => {
    const outcomes = [];
    for (const allowSleep of [true, false]) {
      const world = await makeWorld(backend, { allowSleep });
      world.createBody({ type: "static", shape: box(20, 2), position: { x: 0, y: -1 } });
      const stack = addStack(world, 0, 3);
      await stepAll(60, world);
      expect(stack[0].awake).toBe(!allowSleep);
      world.createBody({
        shape: circle(0.3),
        density: 20,
        position: { x: 0.2, y: 3.5 },
        linearVelocity: { x: 1, y: -6 },
      });
      await stepAll(6, world);
      outcomes.push(world.velocities);
    }
    outcomes[0].forEach((value, i) => expectNear(value, outcomes[1][i], 0.005));
  });

  test("a stack sleeps on a still lift, and rides it once it moves, however slowly", async () => {
    const { world, ground, stack, other } = await sleepingStacks(backend, "kinematic");
    const start = stack[4].position.y;
    ground.linearVelocity = { x: 0, y: -0.01 };
    await runFor(world, 2);
    expect([awakeness(stack), awakeness(other)]).toEqual(["11111", "00"]);
    expectNear(stack[4].position.y, start - 0.02, 0.001);
  });

  test("a box keeps its place for 30 s on a lift that goes up and down at 2 m/s", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    const lift = world.createBody({ type: "kinematic", shape: box(4, 1) });
    const rider = world.createBody({ shape: box(1, 1), position: { x: 0, y: 1 } });
    // It turns at 0.9 g.
    world.on(
      "beforeStep",
      ({ step }) => (lift.linearVelocity = { x: 0, y: Math.max(-2, Math.min(2, 6 * Math.sin(step / 40))) }),
    );
    const gaps = [];
    for (let step = 0; step < 1800; step += 10) {
      await stepAll(10, world);
      gaps.push(rider.position.y - lift.position.y);
    }
    expect(Math.max(...gaps) - Math.min(...gaps)).toBeLessThan(0.01);
  });

  test("one body that may not sleep keeps its whole island awake, however long the island is", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    world.createBody({ type: "static", shape: box(1000, 2), position: { x: 0, y: -1 } });
    // Two rows of 200 boxes, 5 mm apart, with a gap between the rows.
    const positions = Array.from({ length: 400 }, (_, i) => [1.005 * i + (i < 200 ? 0 : 1), 0.5]).flat();
    const row = world.createBodies({ positions, shape: box(1, 1) });
    row.at(0).allowSleep = false;
    await stepAll(40, world);
    expect([world.stats.awakeBodies, row.at(199).awake, row.at(200).awake]).toEqual([200, true, false]);
    row.at(0).allowSleep = true;
    row.at(399).awake = true;
    await stepAll(1, world);
    expect(world.stats.awakeBodies).toBe(400);
    await stepAll(40, world);
    expect(world.stats.awakeBodies).toBe(0);
  });

  test("bodies put to sleep by hand hang where they are, until something touches them", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    world.createBody({ type: "static", shape: box(20, 2), position: { x: 0, y: -1 } });
    const stack = addStack(world, 0, 4, { awake: false });
    const hanging = world.createBody({ shape: box(1, 1), position: { x: 5, y: 9 }, linearVelocity: { x: 3, y: 0 } });
    await stepAll(1, world);
    hanging.awake = false;
    world.createBody({ shape: box(1, 1), position: { x: 0, y: 5 } });
    await stepAll(10, world);
    expect([awakeness(stack), hanging.awake, hanging.speed]).toEqual(["0000", false, 0]);
    await stepAll(20, world);
    expect(awakeness(stack)).toBe("1111");
    expectNear(stack[3].position.y, 3.5, 0.02);
    expectNear(hanging.position.x, 5.05, 1e-5);
  });
});

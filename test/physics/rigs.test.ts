import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addCart, addHopper, addLander, addLooseLeg, addSticks } from "../../scenes/rigs.ts";
import {
  at,
  BACKENDS,
  energyOf,
  expectNear,
  makeWorld,
  NO_GRAVITY,
  runFor,
  runUntilAsleep,
  trace,
} from "../support/worlds.ts";

describe.each(BACKENDS)("rigs on the %s", (backend) => {
  test("a lander whose motors press its legs against their limits sleeps in 2 s", async () => {
    const world = await makeWorld(backend, { timeStep: 0.02, allowSleep: true });
    addLander(world);
    await stepAll(100, world);
    expect(world.stats.awakeBodies).toBe(0);
    for (const { angle } of world.joints) expectNear(Math.abs(angle), 0.4, 0.01);
  });

  test("a cart of 1,000 kg on wheels of 1.6 kg is at rest within 2 s, where it fell", async () => {
    const world = await makeWorld(backend, { gravity: at(0, -22) });
    const deck = addCart(world);
    await runFor(world, 2);
    expect(Math.max(...(await trace(world, 30, () => deck.speed)))).toBeLessThan(0.05);
    expectNear(deck.position, at(0, 0.5), 0.02);
  });

  // The long tests have a hundred.
  test("heaps of thin sticks sleep", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    for (let seed = 1; seed <= 4; seed++) addSticks(world, seed, 12 * seed);
    await runUntilAsleep(world, 30);
    expect(world.stats.awakeBodies).toBe(0);
  });

  test("grains of 2 mm, 1 cm and 10 cm flow alike from a hopper, with under 4 contacts each", async () => {
    const flows = [];
    for (const size of [0.1, 0.01, 0.002]) {
      const world = await makeWorld(backend, { timeStep: Math.sqrt(size / 0.1) / 60 });
      const grains = addHopper(world, size);
      expect(Math.max(...(await trace(world, 100, () => world.stats.contacts)))).toBeLessThan(4 * grains.length);
      flows.push(grains.filter(({ position }) => position.y < 0).length);
    }
    const mean = (flows[0] + flows[1] + flows[2]) / 3;
    expect(mean).toBeGreaterThan(100);
    for (const flow of flows) expectNear(flow, mean, 0.12 * mean);
  });

  test("a hinge whose anchors are made apart closes, and nothing moves on", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const bodies = addLooseLeg(world);
    await runFor(world, 1);
    for (const { anchorA, anchorB } of world.joints) expectNear(anchorA, anchorB, 0.001);
    for (const { speed, angularVelocity } of bodies) expect(speed + Math.abs(angularVelocity)).toBeLessThan(0.01);
  });

  test.for([
    { type: "weld" },
    { type: "prismatic", localAxis: at(1, 0), limit: { lower: 0, upper: 0 } },
    { type: "wheel", localAxis: at(1, 0), limit: { lower: 0, upper: 0 } },
    { type: "distance", length: 0.1 },
    { type: "rope", maxLength: 0.1 },
  ])("so does a $type joint", async (options) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const bodyA = world.createBody({ shape: box(2, 0.5), mass: 5 });
    const bodyB = world.createBody({ shape: box(0.27, 1.13), position: at(0.5, -1.375) });
    const joint = world.createJoint({
      bodyA,
      bodyB,
      localAnchorA: at(0, -0.265),
      localAnchorB: at(0, 0.565),
      ...options,
    });
    await runFor(world, 1);
    const { anchorA, anchorB } = joint;
    expect(Math.hypot(anchorA.x - anchorB.x, anchorA.y - anchorB.y)).toBeLessThan(
      (options.length ?? options.maxLength ?? 0) + 0.001,
    );
    expect(energyOf([bodyA, bodyB])).toBeLessThan(1e-3);
  });

  test.for([
    { type: "rope", maxLength: 5, speed: 1.5, end: 5 },
    { type: "distance", limit: { lower: 0, upper: 5 }, speed: 1.5, end: 5 },
    { type: "distance", limit: { lower: 3, upper: 5 }, speed: -1.5, end: 3 },
  ])("a $type winch sleeps at its limit of $end m, and not before", async ({ speed, end, ...options }) => {
    const world = await makeWorld(backend, { allowSleep: true });
    const load = world.createBody({ shape: circle(0.2), position: at(0, -4), mass: 3 });
    const winch = world.createJoint({ bodyB: load, motor: { speed: speed / 100, maxForce: 1000 }, ...options });
    await runFor(world, 1);
    expect(load.awake).toBe(true);
    winch.motor = { speed };
    await runFor(world, 2);
    expect(load.awake).toBe(false);
    expectNear(winch.currentLength, end, 0.005);
    winch.motor = { speed: -speed };
    await runFor(world, 0.5);
    expectNear(winch.currentLength, end - 0.5 * speed, 0.01);
  });
});

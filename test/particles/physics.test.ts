import { box, capsule, chain, circle, polygon, segment } from "scree2d";
import { createParticleSystem } from "scree2d/particles";
import { describe, expect, test } from "vitest";
import { liquidfunDam } from "../../bench/peers/liquidfun.ts";
import { stepAll } from "../../checks/check.ts";
import { addDam, measureDam } from "../../scenes/tanks.ts";
import { at, makeWater, momentumOf, pointsOf } from "../support/particles.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const POOL = { width: 3.1, height: 6, waterWidth: 3, waterHeight: 1.5, radius: 0.05 };

describe.each(BACKENDS)("particles on the %s", (backend) => {
  test("ten that are created one by one all fall freely", async () => {
    const { world, water } = await makeWater(backend, {}, { substeps: 4 });
    for (let i = 0; i < 10; i++) water.createParticle({ position: at(i, 0) });
    expect([water.count, water.positions.length]).toEqual([10, 20]);
    await stepAll(30, world);
    // n steps of semi-implicit Euler fall g h² n (n + 1) / 2.
    pointsOf(water.positions).forEach((point, i) => expectNear(point, at(i, (-10 * 120 * 121) / 2 / 240 ** 2), 1e-4));
    for (const velocity of pointsOf(water.velocities)) expectNear(velocity, at(0, -5), 1e-4);
  });

  test.each([0, 0.7, 2, 4])("a stream at an angle of %f does not sink into a dynamic disc", async (angle) => {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY });
    const disc = world.createBody({ shape: circle(2) });
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    water.createGroup({ shape: box(3, 0.5, { center: at(-4, 0.6) }), angle, velocity: at(4 * cos, 4 * sin) });
    let nearest = Infinity;
    for (let step = 0; step < 50; step++) {
      await stepAll(1, world);
      const { x, y } = disc.position;
      nearest = Math.min(nearest, ...pointsOf(water.positions).map((point) => Math.hypot(point.x - x, point.y - y)));
    }
    expect(nearest).toBeGreaterThan(2);
    expect(nearest).toBeLessThan(2.1);
    expect(disc.speed).toBeGreaterThan(0.1);
  });

  test("a slab that their filter excludes, a sensor and the back of a one-way platform are not there", async () => {
    const fall = async (slab) => {
      const { world, water } = await makeWater(backend, {}, { filter: { mask: ~2 } });
      if (slab) world.createBody({ type: "static", shape: box(5, 0.5), ...slab });
      water.createGroup({ shape: box(0.75, 0.75), position: at(0, 1) });
      await runFor(world, 1);
      expect(water.count).toBe(100);
      return [...water.positions];
    };
    const free = await fall();
    expect(await fall({ filter: { category: 2 } })).toEqual(free);
    expect(await fall({ sensor: true })).toEqual(free);
    expect(Math.max(...pointsOf(await fall({ oneWay: at(0, -1) })).map(({ y }) => y))).toBeLessThan(-2);
    expect(Math.min(...pointsOf(await fall({ shape: box(50, 0.5) })).map(({ y }) => y))).toBeGreaterThan(0.25);
  });

  test("a box of twice the water's density sinks", async () => {
    const world = await makeWorld(backend);
    await addDam(world, { ...POOL, width: 1.6, waterWidth: 1.5 });
    const heavy = world.createBody({ shape: box(0.6, 0.6), position: at(0.8, 2), density: 2 });
    await runFor(world, 4);
    expect(heavy.position.y).toBeLessThan(0.5);
  });

  const star = polygon([at(-1, -1), at(0, -0.4), at(1, -1), at(0.6, 1), at(-1, 0.5)]);
  test.each([
    ["a box", box(1, 2), {}],
    ["a light capsule", capsule(at(0, -1), at(0, 1), 0.2), { density: 0.05 }],
    ["a concave body", star, {}],
  ])("a splash on %s keeps momentum", async (_, shape, material) => {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY });
    const body = world.createBody({ shape, position: at(2, 0.3), ...material });
    water.createGroup({ shape: circle(0.6), velocity: at(4, 0), behaviors: ["viscous"] });
    const before = momentumOf(water, body);
    await runFor(world, 1.5);
    expect(body.linearVelocity.x).toBeGreaterThan(0.3);
    expectNear(momentumOf(water, body), before, 0.001 * before.x);
  });

  test("a dam break's front follows liquidfun-wasm", async () => {
    const dam = { width: 14, height: 6, waterWidth: 1.5, waterHeight: 3, radius: 0.05 };
    const world = await makeWorld(backend);
    const water = await addDam(world, dam);
    const peer = await liquidfunDam(dam);
    expect(water.positions.length).toBe(peer.positions().length);
    for (let round = 0; round < 5; round++) {
      await stepAll(18, world);
      for (let i = 0; i < 18; i++) peer.step();
      const { front } = measureDam(dam, peer.positions());
      expectNear(measureDam(dam, water.positions).front, front, 0.15 * front);
    }
    peer.destroy();
  });

  test("a closed tank of thin walls loses none in 30 s, while a paddle beats the water and a weight drops on it", async () => {
    const world = await makeWorld(backend);
    const water = await addDam(world, { ...POOL, waterHeight: 0.9 });
    world.createBody({ type: "kinematic", shape: box(1.96, 0.1), position: at(1, 1), angularVelocity: 6 });
    world.createBody({ shape: box(0.9, 0.9), position: at(2.6, 5), density: 100 });
    await runFor(world, 30);
    expect(measureDam(POOL, water.positions).escaped).toBe(0);
    expect(water.count).toBe(480);
  });

  test("the fastest particles pass neither a segment nor a one-sided chain", async () => {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY });
    world.createBody({ type: "static", shape: segment(at(2, -50), at(2, 50)) });
    world.createBody({ type: "static", shape: chain([at(-2, -50), at(-2, 50)], { oneSided: true }) });
    for (const side of [-1, 1])
      water.createGroup({ shape: box(1, 1), position: at(side, 0), velocity: at(300 * side, 0) });
    await runFor(world, 1);
    expect(Math.max(...pointsOf(water.positions).map(({ x }) => Math.abs(x)))).toBeLessThan(2);
  });

  test("they wake a sleeping stack, and a kinematic body carries them", async () => {
    const { world, water } = await makeWater(backend, { allowSleep: true });
    world.createBody({ type: "static", shape: box(20, 1), position: at(0, -0.5) });
    const stack = [0.25, 0.75].map((y) => world.createBody({ shape: box(0.5, 0.5), position: at(0, y) }));
    const woken = [];
    world.on("wake", ({ body }) => woken.push(body.id));
    await runFor(world, 2);
    expect(world.stats.awakeBodies).toBe(0);
    water.createParticle({ position: at(0, 1.2) });
    await runFor(world, 0.5);
    expect(woken.toSorted((a, b) => a - b)).toEqual(stack.map(({ id }) => id));

    const lift = world.createBody({
      type: "kinematic",
      shape: box(2, 0.2),
      position: at(5, 1),
      linearVelocity: at(0, 2),
    });
    const rider = water.createParticle({ position: at(5, 1.2) });
    await runFor(world, 2);
    expectNear(rider.position.y - lift.position.y, 0.15, 0.05);
  });

  test("a world in pixels moves them as one in metres does", async () => {
    const levels = [];
    for (const unit of [1, 50]) {
      const world = await makeWorld(backend, { unitsPerMeter: unit });
      world.createBody({ type: "static", shape: box(20 * unit, unit) });
      const water = await createParticleSystem(world, { radius: 0.05 * unit });
      const blob = water.createGroup({ shape: box(0.6 * unit, 0.6 * unit), position: at(0, unit) });
      await runFor(world, 0.4);
      levels.push(blob.center.y / unit, blob.mass);
    }
    expectNear(levels[2], levels[0], 1e-3);
    expectNear(levels[3], levels[1], 1e-9);
  });
});

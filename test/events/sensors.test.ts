import { box, circle, segment } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addCrate, addGround, countOf, namesOf, record } from "../support/events.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const TOUCHES = ["beginContact", "endContact"];

describe.each(BACKENDS)("sensors on the %s", (backend) => {
  test("twenty two-circle bodies fall through one: 40 begins, 40 ends, and no push", async () => {
    const world = await makeWorld(backend);
    const bodies = Array.from({ length: 20 }, (_, i) => {
      const body = world.createBody({ shape: circle(0.2), position: { x: 2 * i - 20, y: 2 + i / 10 } });
      body.createFixture({ shape: circle(0.2, { x: 0.3, y: 0.3 }) });
      return body;
    });
    const zone = world.createBody({ type: "static", shape: box(50, 1), sensor: true });
    const log = record(world, ...TOUCHES);
    await runFor(world, 1.5);
    expect([countOf(log, "beginContact"), countOf(log, "endContact")]).toEqual([40, 40]);
    expect(log.every(({ bodyA, sensor }) => bodyA === zone && sensor)).toBe(true);
    for (const body of bodies) expectNear(body.linearVelocity, { x: 0, y: -15 }, 1e-3);
  });

  test("the begin and the end come in the steps that end inside and outside", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    world.createBody({ type: "static", shape: box(2, 2), sensor: true });
    // It overlaps from x = -1.1 to 1.1, and covers 0.5 m a step.
    world.createBody({ shape: circle(0.1), position: { x: -3.3, y: 0 }, linearVelocity: { x: 30, y: 0 } });
    const log = record(world, ...TOUCHES);
    await stepAll(12, world);
    expect(log.map(({ name, step }) => `${name} ${step}`)).toEqual(["beginContact 5", "endContact 9"]);
  });

  test("a body stays inside while it sleeps, and leaves when the sensor is moved away", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    addGround(world);
    const zone = world.createBody({ type: "static", shape: circle(2), sensor: true });
    const crate = world.createBodies({ positions: [0, 0.5], shape: box(1, 1) }).at(0);
    const log = record(world, ...TOUCHES);
    await runFor(world, 2);
    expect([namesOf(log), crate.awake]).toEqual([["beginContact"], false]);
    zone.position = { x: 2.6, y: 0 };
    await stepAll(2, world);
    expect([namesOf(log), crate.awake]).toEqual([TOUCHES, false]);
  });

  test("fast bodies that cross a thin one within a step are reported, and near misses are not", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    world.createBody({ type: "static", shape: segment({ x: 0, y: 0 }, { x: 0, y: 49.8 }), sensor: true });
    const positions = Array.from({ length: 102 }, (_, i) => (i % 2 ? (i - 1) / 2 : -1 - i / 21));
    world.createBodies({ positions, shape: [circle(0.1), box(0.2, 0.2)], linearVelocity: { x: 300, y: 0 } });
    const log = record(world, ...TOUCHES);
    await stepAll(4, world);
    for (const name of TOUCHES) {
      const ids = log.filter((event) => event.name === name).map(({ bodyB }) => bodyB.id);
      expect(ids.sort((a, b) => a - b)).toEqual(Array.from({ length: 50 }, (_, i) => i + 2));
    }
  });

  test("a fast sensor notices what it flies past or meets head-on, and a body fired from inside one", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const shape = circle(0.1);
    world.createBody({ type: "kinematic", shape, sensor: true, linearVelocity: { x: 240, y: 0 } });
    const post = world.createBody({ type: "static", shape, position: { x: 2, y: 0 } });
    const oncoming = world.createBody({
      shape,
      position: { x: 14, y: 0 },
      linearVelocity: { x: -240, y: 0 },
      filter: { group: -1 },
    });
    const gate = world.createBody({ type: "static", shape: box(1, 1), position: { x: 0, y: 9 }, sensor: true });
    const shot = world.createBody({ shape, position: gate.position, linearVelocity: { x: 0, y: 100 } });
    post.fixtures[0].filter = { group: -1 };
    const log = record(world, ...TOUCHES);
    await stepAll(3, world);
    expect(log.map(({ name, step, bodyB }) => [name, step, bodyB])).toEqual([
      ["beginContact", 1, post],
      ["beginContact", 1, shot],
      ["endContact", 1, post],
      ["endContact", 1, shot],
      ["beginContact", 2, oncoming],
      ["endContact", 2, oncoming],
    ]);
  });

  test("a foot sensor beside a solid fixture feels static ground, and two static bodies never meet", async () => {
    const world = await makeWorld(backend);
    addGround(world).createFixture({ shape: circle(1, { x: 30, y: 0 }), sensor: true });
    world.createBody({ type: "static", shape: circle(1), position: { x: 30, y: 0 } });
    const crate = addCrate(world);
    const foot = crate.createFixture({ shape: circle(0.2, { x: 0, y: -0.5 }), sensor: true, density: 0 });
    const log = record(world, ...TOUCHES);
    await stepAll(20, world);
    expect(log.map(({ fixtureA, sensor }) => [fixtureA === foot, sensor])).toEqual([
      [false, false],
      [true, true],
    ]);
    expectNear(crate.position.y, 0.5, 0.002);
  });

  test("turning the ground into a sensor ends the solid contact, begins another and drops a sleeper", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    const [ground, crate] = [addGround(world), addCrate(world)];
    const log = record(world, ...TOUCHES);
    await stepAll(40, world);
    ground.fixtures[0].sensor = true;
    await runFor(world, 1);
    expect(log.map(({ name, sensor }) => `${name} ${sensor}`)).toEqual([
      "beginContact false",
      "endContact false",
      "beginContact true",
      "endContact true",
    ]);
    expectNear(crate.position.y, 0.5 - 5, 0.05);
  });

  test("queries see them only when asked", async () => {
    const world = await makeWorld(backend);
    const zone = world.createBody({ type: "static", shape: circle(1), sensor: true });
    const [from, to] = [
      { x: -2, y: 0 },
      { x: 2, y: 0 },
    ];
    for (const sensors of [false, true]) {
      expect(world.castRay(from, to, { sensors })?.body).toBe(sensors ? zone : undefined);
      expect(world.queryPoint({ x: 0, y: 0 }, { sensors }).length).toBe(Number(sensors));
      expect((await world.castRays([-2, 0, 2, 0], { sensors })).fractions[0]).toBe(sensors ? 0.25 : 1);
    }
    expect(world.castRay(from, to)).toBe(null);
  });
});

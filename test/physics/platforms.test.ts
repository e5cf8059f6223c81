import { box, chain, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addCrate, addGround, namesOf, record } from "../support/events.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, runFor } from "../support/worlds.ts";

const UP = { x: 0, y: 1 };
/** A one-way platform whose top is at this height. */
const addPlatform = (world, top, options = {}) =>
  world.createBody({ type: "static", shape: box(10, 0.2), position: { x: 0, y: top - 0.1 }, oneWay: UP, ...options });
const jumpTo = (height) => ({ linearVelocity: { x: 0, y: Math.sqrt(20 * height) } });

describe.each(BACKENDS)("one-way fixtures on the %s", (backend) => {
  test("a body whose feet peak 0.3 m below the top falls back, and never touches it", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const log = record(addPlatform(world, 2), "beginContact");
    const crate = addCrate(world, jumpTo(1.7));
    let peak = 0;
    for (let i = 0; i < 40; i++) {
      await stepAll(2, world);
      peak = Math.max(peak, crate.position.y - 0.5);
    }
    expectNear(peak, 1.7, 0.02);
    expectNear(crate.position.y, 0.5, 0.01);
    expect(log).toEqual([]);
  });

  test("one that clears the top lands on it, drops through it on request, and is held by the next", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    addPlatform(world, 0);
    const log = record(addPlatform(world, 2), "beginContact", "endContact");
    const crate = addCrate(world, jumpTo(2.2));
    await runFor(world, 1.6);
    expectNear(crate.position.y, 2.5, 0.01);
    expect(crate.awake).toBe(false);
    crate.dropThrough();
    await runFor(world, 1);
    expectNear(crate.position.y, 0.5, 0.01);
    expect(namesOf(log)).toEqual(["beginContact", "endContact"]);
  });

  test("a fast body is stopped from above, and not held back from below or from the side", async () => {
    const world = await makeWorld(backend, { gravity: { x: 0, y: 0 } });
    addPlatform(world, 0);
    const fire = (x, y, vx, vy) =>
      world.createBody({ shape: circle(0.1), position: { x, y }, linearVelocity: { x: vx, y: vy } });
    const [down, up, across] = [fire(-3, 5, 0, -120), fire(3, -5, 0, 120), fire(-8, -0.15, 120, 0)];
    await stepAll(6, world);
    expectNear(down.position.y, 0.1, 0.01);
    expectNear(up.position.y, 7, 1e-3);
    expectNear(across.position.x, 4, 1e-3);
  });

  test("the direction turns with its body, and a walker crosses the seams of a one-way chain", async () => {
    const world = await makeWorld(backend);
    const line = chain(Array.from({ length: 20 }, (_, i) => ({ x: 0, y: i - 10 })));
    const floor = world.createBody({ type: "static", shape: line, angle: Math.PI / 2, oneWay: { x: 3, y: 0 } });
    const walker = addCrate(world, { friction: 0, fixedRotation: true, linearVelocity: { x: 4, y: 0 } });
    await runFor(world, 1);
    expectNear(walker.position, { x: 4, y: 0.5 }, 0.01);
    expect(floor.fixtures[0].oneWay).toEqual({ x: 3, y: 0 });
    expectScreeError(() => (floor.fixtures[0].oneWay = { x: 0, y: 0 }), "invalid-argument", /direction/);
    floor.fixtures[0].oneWay = { x: -1, y: 0 };
    await runFor(world, 0.5);
    expectNear(walker.position.y, 0.5 - 1.25, 0.02);
  });
});

describe.each(BACKENDS)("conveyors on the %s", (backend) => {
  test("a belt pulls a box along at μ g until it has the belt's speed, and wakes it when it starts", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    const [belt, crate] = [addGround(world), addCrate(world)];
    await stepAll(40, world);
    belt.fixtures[0].surfaceSpeed = 3;
    await runFor(world, 0.25);
    expectNear(crate.linearVelocity.x, 0.6 * 10 * 0.25, 0.02);
    await runFor(world, 0.5);
    expectNear(crate.linearVelocity.x, 3, 1e-3);
  });

  test("a box with a running surface drives itself as a wheel that turns clockwise would", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const tank = addCrate(world, { surfaceSpeed: 2 });
    await runFor(world, 0.75);
    expectNear(tank.linearVelocity.x, 2, 1e-3);
  });
});

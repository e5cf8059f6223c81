import { box, chain, circle, segment } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { fireShots } from "../../scenes/shots.ts";
import { addCrate, addGround, namesOf, record } from "../support/events.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const WEIGHTLESS = { gravity: NO_GRAVITY };
const row = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const shoot = (world, x, y, speed, options = {}) =>
  world.createBody({ shape: circle(0.1), position: { x, y }, linearVelocity: { x: speed, y: 0 }, ...options });

describe.each(BACKENDS)("continuous collision on the %s", (backend) => {
  test.each([true, false])("100 balls at 200 m/s and a wall 0.05 m thick, with continuous %s", async (continuous) => {
    const world = await makeWorld(backend, continuous ? WEIGHTLESS : { ...WEIGHTLESS, continuous });
    world.createBody({ type: "static", shape: box(0.05, 300) });
    const balls = row(100, (i) => shoot(world, -5 - i / 30, i, 200));
    await stepAll(10, world);
    const stopped = balls.filter(({ position }) => Math.abs(position.x + 0.125) < 0.006).length;
    // Unswept, a ball meets the wall only if a step happens to end there.
    expectNear(stopped, continuous ? 100 : 0, continuous ? 0 : 10);
  });

  test("two bullets that meet head-on never change sides, and swap velocities", async () => {
    const world = await makeWorld(backend, WEIGHTLESS);
    const options = { bullet: true, restitution: 1 };
    const pairs = row(40, (i) => [shoot(world, -3 - i / 12, i, 100, options), shoot(world, 3, i, -100, options)]);
    for (let step = 0; step < 6; step++) {
      await stepAll(1, world);
      expect(pairs.every(([left, right]) => left.position.x < right.position.x)).toBe(true);
    }
    for (const [left, right] of pairs)
      expectNear({ x: left.linearVelocity.x, y: right.linearVelocity.x }, { x: -100, y: 100 }, 1e-3);
  });

  test("with one substep at 125 Hz, a box at 30 m/s passes a chain in none of 200 places", async () => {
    const world = await makeWorld(backend, { substeps: 1, timeStep: 1 / 125 });
    const height = (i) => (i % 2) * 0.4;
    world.createBody({ type: "static", shape: chain(row(61, (i) => ({ x: i - 20, y: height(i) }))) });
    const boxes = row(200, (i) =>
      world.createBody({
        shape: box(0.5, 1),
        position: { x: i / 10, y: 3 + i / 300 },
        angle: i % 3 ? 0 : i,
        linearVelocity: { x: 0, y: -30 },
        filter: { group: -1 },
      }),
    );
    await stepAll(100, world);
    expect(Math.min(...boxes.map(({ position }) => position.y))).toBeGreaterThan(0.2);
  });

  test("a swept ball keeps its bounce, reports its hit, and gains no height", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    world.createBody({ shape: circle(0.05), position: { x: 0, y: 5.05 }, restitution: 1 });
    const log = record(world, "hit");
    await runFor(world, 7.5);
    expect(log.length).toBe(4);
    for (const { approachSpeed } of log) expectNear(approachSpeed, 10, 0.02);
  });

  test("bodies that skim tiles and a chain at 60 m/s are not held back", async () => {
    const world = await makeWorld(backend);
    world.createBodies({ type: "static", shape: box(1, 1), positions: row(160, (i) => (i % 2 ? -0.5 : i / 2 - 5)) });
    world.createBody({ type: "static", shape: chain(row(80, (i) => ({ x: i - 5, y: 10 }))) });
    const sliders = [0, 10].flatMap((level) =>
      [box(0.4, 0.4), circle(0.2)].map((shape, i) => shoot(world, -2 * i, level + 0.2, 60, { shape, friction: 0 })),
    );
    await runFor(world, 1);
    sliders.forEach((slider, i) => expectNear(slider.position.x, 60 - 2 * (i % 2), 0.01));
  });

  test("a spinning rod does not turn through a thin post", async () => {
    const world = await makeWorld(backend, WEIGHTLESS);
    const rods = row(20, (i) => {
      world.createBody({ type: "static", shape: circle(0.02), position: { x: 10 * i, y: 1.8 } });
      return world.createBody({
        shape: box(4, 0.05),
        position: { x: 10 * i, y: 0 },
        angle: i / 20,
        angularVelocity: 60,
      });
    });
    const log = record(world, "hit");
    await stepAll(3, world);
    expect(new Set(log.map(({ bodyB }) => bodyB))).toEqual(new Set(rods));
    for (const rod of rods) expect(rod.angularVelocity).toBeLessThan(30);
  });

  test("a slow ball that a heavy press drives at a segment stays on its side", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: segment({ x: -5, y: 0 }, { x: 5, y: 0 }) });
    const ball = world.createBody({ shape: circle(0.1), position: { x: 0, y: 0.1 } });
    world.createBody({
      type: "kinematic",
      shape: box(4, 2),
      position: { x: 0, y: 1.2 },
      linearVelocity: { x: 0, y: -0.5 },
    });
    await runFor(world, 1);
    expect(ball.position.y).toBeGreaterThan(0);
  });

  test("a fast body passes a one-sided chain from behind, and is stopped from the front", async () => {
    const world = await makeWorld(backend, WEIGHTLESS);
    world.createBody({
      type: "static",
      shape: chain(
        [
          { x: 0, y: -5 },
          { x: 0, y: 5 },
        ],
        { oneSided: true },
      ),
    });
    const [behind, front] = [shoot(world, -3.3, 1, 120), shoot(world, 3.3, -1, -120)];
    await stepAll(4, world);
    expectNear(behind.position.x, 4.7, 1e-4);
    expectNear(front.position.x, 0.1, 0.006);
  });

  test("only a bullet is stopped by a thin dynamic plate, and the two share its momentum", async () => {
    const world = await makeWorld(backend, { ...WEIGHTLESS, allowSleep: true });
    const plates = row(2, (i) =>
      world.createBody({ shape: box(0.05, 2), position: { x: 0, y: 5 * i }, mass: 9, awake: false }),
    );
    const [bullet, ball] = row(2, (i) => shoot(world, -5, 5 * i, 200, { mass: 1 }));
    bullet.bullet = true;
    await stepAll(6, world);
    expectNear({ x: bullet.speed, y: plates[0].speed }, { x: 20, y: 20 }, 0.01);
    expect(bullet.position.x).toBeLessThan(plates[0].position.x);
    expect([ball.speed, plates[1].speed]).toEqual([200, 0]);
  });

  test("a bullet catches a fast plate from behind, and a fast kinematic bat strikes one at rest", async () => {
    const world = await makeWorld(backend, WEIGHTLESS);
    const plate = shoot(world, 0, 0, 50, { shape: box(0.05, 2), mass: 1 });
    const chaser = shoot(world, -4, 0, 150, { bullet: true, mass: 1 });
    const bat = shoot(world, -5, 10, 120, { type: "kinematic", shape: box(0.05, 2) });
    const ball = shoot(world, 0, 10, 0, { bullet: true, restitution: 0.5 });
    const log = record(world, "hit");
    await stepAll(6, world);
    expectNear({ x: chaser.speed, y: plate.speed }, { x: 100, y: 100 }, 0.01);
    expectNear(ball.speed, 180, 0.01);
    expect([ball.position.x > bat.position.x, namesOf(log)]).toEqual([true, ["hit", "hit"]]);
  });

  test("a bullet that is carried by what it struck is not carried through a wall", async () => {
    const world = await makeWorld(backend, WEIGHTLESS);
    world.createBody({ type: "static", shape: segment({ x: 0.5, y: -5 }, { x: 0.5, y: 5 }) });
    shoot(world, -1, 0, 200, { type: "kinematic", shape: box(0.05, 2) });
    const ball = shoot(world, 0, 0, 0, { bullet: true });
    await stepAll(3, world);
    expect(ball.position.x).toBeLessThan(0.5);
  });

  test("a resting stack moves the same with and without it", async () => {
    const [swept, plain] = [await makeWorld(backend), await makeWorld(backend, { continuous: false })];
    for (const world of [swept, plain]) {
      addGround(world);
      row(5, (i) => addCrate(world, { position: { x: i / 50, y: i + 0.55 } }));
    }
    await stepAll(30, swept, plain);
    expect(swept.transforms).toEqual(plain.transforms);
  });

  test("none of 400 mixed bodies fired at up to 300 m/s leaves a chain loop", async () => {
    const world = await makeWorld(backend);
    const shots = fireShots(world, 400);
    await runFor(world, 3);
    expect(shots.escaped()).toBe(0);
  });
});

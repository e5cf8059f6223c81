import { box, circle, polygon } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const SUBSTEP = 1 / 780;

describe.each(BACKENDS)("motion on the %s", (backend) => {
  test("a thrown body follows its parabola, scaled by its gravity scale", async () => {
    const world = await makeWorld(backend);
    const scales = [1, 0, -0.5];
    const bodies = scales.map((gravityScale, i) =>
      world.createBody({
        shape: circle(0.5),
        position: { x: 100 * i, y: 0 },
        linearVelocity: { x: 3, y: 4 },
        gravityScale,
      }),
    );
    await runFor(world, 2);
    scales.forEach((scale, i) => {
      expectNear(bodies[i].linearVelocity, { x: 3, y: 4 - 20 * scale }, 1e-3);
      // Semi-implicit Euler falls g t (t + h) / 2.
      expectNear(bodies[i].position, { x: 100 * i + 6, y: 8 - 10 * scale * (2 + SUBSTEP) }, 1e-3);
    });
  });

  test("gravity can be changed", async () => {
    const world = await makeWorld(backend);
    const body = world.createBody();
    await runFor(world, 0.5);
    world.gravity = { x: 2, y: 0 };
    await runFor(world, 0.5);
    expectNear(body.linearVelocity, { x: 1, y: -5 }, 1e-4);
  });

  test("damping makes speeds decay exponentially", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const motion = { linearVelocity: { x: 10, y: 0 }, angularVelocity: 4 };
    const body = world.createBody({ shape: box(1, 1), ...motion, linearDamping: 1, angularDamping: 0.5 });
    await runFor(world, 1);
    expectNear(body.speed, 10 * Math.exp(-1), 0.01);
    expectNear(body.angularVelocity, 4 * Math.exp(-0.5), 0.002);
  });

  test("maxSpeed holds a fall back", async () => {
    const world = await makeWorld(backend, { maxSpeed: 3 });
    const body = world.createBody();
    await runFor(world, 1);
    expectNear(body.linearVelocity, { x: 0, y: -3 }, 1e-5);
  });

  test("a spinning body turns about its centre of mass", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const shape = polygon([
      { x: 99, y: 79 },
      { x: 77, y: 118 },
      { x: 124, y: 118 },
    ]);
    const body = world.createBody({ shape, angularVelocity: 20 });
    await runFor(world, 1);
    expectNear(body.angle, 20 - 6 * Math.PI, 1e-4);
    expectNear(body.worldCenter, { x: 100, y: 105 }, 1e-3);
    const [cos, sin] = [Math.cos(20), Math.sin(20)];
    expectNear(body.position, { x: 100 - (100 * cos - 105 * sin), y: 105 - (100 * sin + 105 * cos) }, 0.01);
  });

  test("a kinematic body keeps its velocity and a static one has none, whatever they meet", async () => {
    const world = await makeWorld(backend);
    const motion = { linearVelocity: { x: 2, y: 0 }, angularVelocity: 1, shape: box(1, 1) };
    const kinematic = world.createBody({ type: "kinematic", ...motion });
    const fixed = world.createBody({ type: "static", position: { x: 1, y: 0 }, ...motion });
    world.createBody({ shape: box(1, 1), density: 1000, position: { x: 0.5, y: 1.1 } });
    await runFor(world, 1);
    expectNear(kinematic.position, { x: 2, y: 0 }, 1e-5);
    expectNear(kinematic.angle, 1, 1e-5);
    expect([fixed.position, fixed.angle, fixed.speed]).toEqual([{ x: 1, y: 0 }, 0, 0]);
  });

  test("a drift of 1 cm/s registers 100 km from the origin", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const body = world.createBody({ position: { x: 1e5, y: -1e5 }, linearVelocity: { x: 0.01, y: 0 } });
    await runFor(world, 1);
    expectNear(body.position, { x: 1e5 + 0.01, y: -1e5 }, 1e-6);
  });

  test("with overlapping bodies, a step of 0 moves nothing and a step of NaN or -1 is an error", async () => {
    const world = await makeWorld(backend);
    const bodies = [0, 0.3].map((x) => world.createBody({ shape: box(1, 1), position: { x, y: 0 } }));
    world.step(0);
    expectScreeError(() => world.step(NaN), "invalid-argument", /dt is NaN/);
    expectScreeError(() => world.step(-1), "invalid-argument", /dt is -1/);
    await stepAll(0, world);
    expect(bodies.map(({ position, speed }) => [position.x, position.y, speed])).toEqual([
      [0, 0, 0],
      [0.3, 0, 0],
    ]);
    expect([world.stepCount, world.syncedStep]).toEqual([1, 1]);
  });
});

import { box, chain, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { seededRandom } from "../../scenes/random.ts";
import { addGround, countOf, namesOf, record } from "../support/events.ts";
import { arc, at, BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor, trace } from "../support/worlds.ts";

describe.each(BACKENDS)("fast bodies on the %s", (backend) => {
  test.for([
    [0.2, 30, 32],
    [0.05, 30, 32],
    [0.2, 60, 64],
  ])("a ball of radius %f at %i m/s runs evenly round a half circle of %i segments", async ([radius, speed, count]) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const lane = [at(-10, -3), ...arc(3, count, -Math.PI / 2, Math.PI / 2), at(-10, 3)];
    world.createBody({ type: "static", shape: chain(lane), friction: 0 });
    const start = at(-0.3, radius - 3);
    const ball = world.createBody({
      shape: circle(radius),
      position: start,
      linearVelocity: at(speed, 0),
      friction: 0,
    });
    // Each corner keeps the cosine of its angle of the speed.
    const kept = Math.cos(Math.PI / count) ** count;
    const steps = Math.ceil((60 * (0.3 + (Math.PI * (3 - radius)) / Math.sqrt(kept))) / speed) + 1;
    const path = [start, ...(await trace(world, steps, () => ball.position))];
    expect(ball.position.x).toBeLessThan(0);
    expectNear(ball.linearVelocity, at(-kept * speed, 0), 0.05 * speed);
    for (let i = 0; i < steps; i++) {
      const stride = Math.hypot(path[i + 1].x - path[i].x, path[i + 1].y - path[i].y);
      expect((60 * stride) / speed).toBeGreaterThan(0.9 * kept);
    }
  });

  test.for([
    [0.5, 50],
    [0.1, 50],
    [0.1, 290],
  ])(
    "a ball of radius %f that crosses a corridor at %i m/s loses no time, and reports each hit",
    async ([radius, speed]) => {
      const world = await makeWorld(backend, { gravity: NO_GRAVITY });
      for (const y of [-1.6, 1.6]) world.createBody({ type: "static", shape: box(60, 1), position: at(0, y) });
      const ball = world.createBody({
        shape: circle(radius),
        linearVelocity: at(10, speed),
        restitution: 1,
        friction: 0,
      });
      const hits = record(ball, "hit");
      await runFor(world, 2);
      expectNear(ball.position.x, 20, 0.02);
      expectNear(Math.abs(ball.linearVelocity.y), speed, 0.001 * speed);
      // Each crossing ends in an impulse of 2 m v. Two hits on one wall in a step are one event.
      const crossings = (2 * speed) / (2.2 - 2 * radius);
      const impulse = hits.reduce((sum, hit) => sum + hit.impulse, 0);
      expectNear(impulse / (2 * ball.mass * speed), crossings, 0.04 * crossings);
    },
  );

  test.for([
    [3, true],
    [5, true],
    [5, false],
  ])("nothing leaves a kinematic hexagon that turns at %i rad/s (bullets: %s)", async ([spin, bullet]) => {
    const world = await makeWorld(backend);
    const shape = chain(arc(3, 6, 0, 2 * Math.PI).slice(1), { loop: true });
    world.createBody({ type: "kinematic", shape, angularVelocity: spin });
    const balls = Array.from({ length: 49 }, (_, i) => {
      const position = at(0.4 * ((i % 7) - 3), 0.4 * (Math.floor(i / 7) - 3));
      return world.createBody({ shape: circle(0.1), position, restitution: 0.5, bullet });
    });
    await runFor(world, 3);
    expect(balls.filter(({ position: { x, y } }) => Math.hypot(x, y) > 3)).toEqual([]);
  });

  test.for([
    [0.4, 20],
    [0.1, 60],
  ])("boxes of %f m that fall over %i m stay on a thin kinematic deck", async ([size, height]) => {
    const world = await makeWorld(backend);
    const random = seededRandom(3);
    world.createBody({ type: "kinematic", shape: box(100, 0.2) });
    const boxes = Array.from({ length: 20 }, (_, i) =>
      world.createBody({
        shape: box(size, size),
        position: at(3 * i - 30, height + random(0, 10)),
        angle: random(0, 2),
      }),
    );
    await runFor(world, 4.5);
    expect(boxes.filter(({ position }) => position.y < 0)).toEqual([]);
  });

  test("a ricochet begins, hits and ends, with the true point and impulse", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    addGround(world);
    const ball = world.createBody({
      shape: circle(0.05),
      position: at(0, 1.05),
      linearVelocity: at(60, -120),
      restitution: 0.5,
      friction: 0,
    });
    const log = record(world, "beginContact", "hit", "postSolve", "endContact");
    await stepAll(1, world);
    expectNear(ball.position, at(1, 0.55), 0.005);
    await stepAll(2, world);
    expect(namesOf(log)).toEqual(["beginContact", "hit", "postSolve", "endContact"]);
    expect(log.map(({ step }) => step - log[0].step)).toEqual([0, 0, 0, 1]);
    expectNear(log[1].point, at(0.5, 0), 0.005);
    expectNear(log[1].normal, at(0, 1), 1e-6);
    expectNear(at(log[1].approachSpeed, log[1].impulse / ball.mass), at(120, 180), 0.01);
  });

  test("a world that is saved just after a ricochet goes on the same, and ends that touch", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const motion = { position: at(0, 1), linearVelocity: at(60, -120), angularVelocity: 5 };
    const ball = world.createBody({ shape: box(0.1, 0.1), ...motion, restitution: 0.5 });
    const log = record(world, "beginContact", "endContact");
    await stepAll(1, world);
    const saved = await world.save();
    await stepAll(5, world);
    const { position } = ball;
    world.restore(saved);
    await stepAll(5, world);
    expect(ball.position).toEqual(position);
    expect(namesOf(log)).toEqual(["beginContact", "endContact", "endContact"]);
  });

  test.for([8, 100])("a ball at %i m/s that bounces in and out of a sensor within a step is noticed", async (speed) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    addGround(world);
    const strip = world.createBody({ type: "static", shape: box(100, 0.01), position: at(0, 0.005), sensor: true });
    for (let i = 0; i < 20; i++) {
      const position = at(i, 0.05 + (speed * (2 + i / 20)) / 60);
      world.createBody({ shape: circle(0.05), position, linearVelocity: at(0, -speed), restitution: 1 });
    }
    const log = record(strip, "beginContact", "endContact");
    await stepAll(8, world);
    expect([countOf(log, "beginContact"), countOf(log, "endContact")]).toEqual([20, 20]);
  });

  test("a bullet that ricochets does not pass through a thin plate", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    addGround(world);
    const plate = world.createBody({ shape: box(0.02, 1), position: at(1.2, 0.7), density: 1000 });
    const motion = { position: at(0, 0.5), linearVelocity: at(120, -120) };
    const bullet = world.createBody({ shape: circle(0.05), ...motion, restitution: 1, friction: 0, bullet: true });
    await stepAll(4, world);
    expect(bullet.position.x).toBeLessThan(plate.position.x);
    expect(plate.linearVelocity.x).toBeGreaterThan(0.05);
  });
});

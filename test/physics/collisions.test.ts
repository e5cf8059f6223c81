import { box, capsule, circle, segment } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addJumble, SHAPE_KINDS } from "../../scenes/jumble.ts";
import { seededRandom } from "../../scenes/random.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const sum = (bodies, of) => bodies.reduce((total, body) => total + of(body), 0);
const momentumOf = (bodies) => ({
  x: sum(bodies, (body) => body.mass * body.linearVelocity.x),
  y: sum(bodies, (body) => body.mass * body.linearVelocity.y),
});
const angularMomentumOf = (bodies) =>
  sum(bodies, ({ mass, inertia, worldCenter: r, linearVelocity: v, angularVelocity }) => {
    return inertia * angularVelocity + mass * (r.x * v.y - r.y * v.x);
  });

describe.each(BACKENDS)("collisions on the %s", (backend) => {
  test("balls that meet head-on part as momentum and the larger restitution say", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const restitutions = [0, 0.5, 1];
    const ball = (x, y, speed, more) =>
      world.createBody({ shape: circle(0.5), position: { x, y }, linearVelocity: { x: speed, y: 0 }, ...more });
    const couples = restitutions.map((e, i) => [
      ball(-2, 5 * i, 4, { restitution: e }),
      ball(2, 5 * i, -2, { density: 3 }),
    ]);
    await runFor(world, 1);
    restitutions.forEach((e, i) => {
      // The centre of mass moves at (4 - 3 · 2) / 4, and they close at 6 m/s.
      expectNear(couples[i][0].linearVelocity, { x: -0.5 - 0.75 * 6 * e, y: 0 }, 1e-4);
      expectNear(couples[i][1].linearVelocity, { x: -0.5 + 0.25 * 6 * e, y: 0 }, 1e-4);
    });
  });

  test("a glancing blow keeps linear and angular momentum", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const bodies = [
      world.createBody({ shape: box(1, 2), position: { x: -2, y: 0.7 }, angle: 0.3, linearVelocity: { x: 3, y: 0 } }),
      world.createBody({ shape: capsule({ x: 0, y: -1 }, { x: 0, y: 0.2 }, 0.3), density: 2, restitution: 0.3 }),
    ];
    const [linear, angular] = [momentumOf(bodies), angularMomentumOf(bodies)];
    await runFor(world, 1.5);
    expect(Math.abs(bodies[1].angularVelocity)).toBeGreaterThan(0.5);
    expectNear(momentumOf(bodies), linear, 1e-4);
    expectNear(angularMomentumOf(bodies), angular, 0.01 * Math.abs(angular));
  });

  test("a crowd with hubs keeps its momentum", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const bodies = addJumble(world, 1, 300);
    for (const body of bodies) Object.assign(body, { type: "dynamic", linearDamping: 0 });
    const before = momentumOf(bodies);
    await runFor(world, 0.5);
    expectNear(momentumOf(bodies), before, 1e-5 * sum(bodies, (body) => body.mass * body.speed));
  });

  test("a dropped ball and a dropped box bounce to e² of their height, with no spin", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: box(20, 2), position: { x: 0, y: -1.5 } });
    const bodies = [circle(0.5), box(1, 1)].map((shape, i) =>
      world.createBody({ shape, position: { x: 3 * i, y: 5 }, restitution: 0.8 }),
    );
    // They land after 1 s, at 10 m/s, and peak 0.8 s later. Each lands within one step's fall of the ground.
    await runFor(world, 1.8);
    for (const body of bodies) {
      expectNear(body.position.y, 0.64 * 5, 10 / 60);
      expectNear(body.angularVelocity, 0, 1e-3);
    }
  });

  test("an impact slower than restitutionThreshold does not bounce", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    world.createBody({ type: "static", shape: box(20, 2), position: { x: 0, y: -1.6 } });
    const [slow, fast] = [0.9, 1.1].map((speed, i) =>
      world.createBody({
        shape: circle(0.5),
        position: { x: 3 * i, y: 0 },
        linearVelocity: { x: 0, y: -speed },
        restitution: 1,
      }),
    );
    await runFor(world, 0.5);
    expectNear(slow.linearVelocity.y, 0, 1e-4);
    expectNear(fast.linearVelocity.y, 1.1, 1e-4);
  });

  test("with restitutionThreshold 0, a grazing ball is mirrored", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, restitutionThreshold: 0 });
    world.createBody({ type: "static", shape: box(20, 2), position: { x: 0, y: -1.6 } });
    const ball = world.createBody({
      shape: circle(0.5),
      linearVelocity: { x: 3, y: -0.2 },
      restitution: 1,
      friction: 0,
    });
    await runFor(world, 1);
    expectNear(ball.linearVelocity, { x: 3, y: 0.2 }, 1e-5);
    expectNear(ball.angularVelocity, 0, 1e-5);
  });

  test("boxes that overlap by 0.6 part, and then drift at under 0.5 m/s", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const [left, right] = [0, 0.4].map((x) => world.createBody({ shape: box(1, 1), position: { x, y: 0 } }));
    await runFor(world, 1.5);
    expect(right.position.x - left.position.x).toBeGreaterThan(0.995);
    expect(left.speed + right.speed).toBeLessThan(0.5);
  });

  test("bodies made at the very same point part", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const couples = [circle(0.5), box(1, 1), capsule({ x: -1, y: 0 }, { x: 1, y: 0 }, 0.5)].map((shape, i) =>
      [0, 1].map(() => world.createBody({ shape, position: { x: 10 * i, y: 0 } })),
    );
    await runFor(world, 1.5);
    for (const [a, b] of couples) {
      expect(Math.hypot(a.position.x - b.position.x, a.position.y - b.position.y)).toBeGreaterThan(0.99);
    }
  });

  test.for([
    ["box", box(1000, 2, { center: { x: 0, y: -1 } })],
    ["segment", segment({ x: -500, y: 0 }, { x: 500, y: 0 })],
  ])("0.1 m grains of every kind come to rest all along a %s 1 km long", async ([, ground]) => {
    const world = await makeWorld(backend);
    const random = seededRandom(1);
    world.createBody({ type: "static", shape: ground });
    const kinds = Object.values(SHAPE_KINDS).filter((make) => make !== SHAPE_KINDS.segment);
    const grains = Array.from({ length: 60 }, (_, i) => {
      const position = { x: 16.5 * i - 490, y: 0.1 };
      return world.createBody({
        shape: kinds[i % kinds.length](random, 0.05),
        position,
        angle: random(0, 6),
        angularDamping: 10,
      });
    });
    await runFor(world, 4);
    for (const { position, angle, speed, fixtures } of grains) {
      const { vertices, radius } = fixtures[0].shape;
      const lowest = Math.min(...vertices.map(({ x, y }) => position.y + x * Math.sin(angle) + y * Math.cos(angle)));
      expectNear(lowest - radius, 0, 1e-4);
      expect(speed).toBeLessThan(1e-3);
    }
  });

  test("a body stands on its several fixtures, which do not collide with each other", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: box(20, 2), position: { x: 0, y: -1 } });
    const table = world.createBody({ position: { x: 0, y: 1.1 }, shape: box(3, 0.2) });
    for (const x of [-1, 1]) table.createFixture({ shape: box(0.2, 1, { center: { x, y: -0.5 } }) });
    await runFor(world, 1);
    expectNear(table.position, { x: 0, y: 1 }, 1e-3);
    expect(world.stats.contacts).toBe(2);
  });

  test("category, mask and group decide what collides", async () => {
    const world = await makeWorld(backend);
    const cases = [
      [{}, {}, true],
      [{ category: 2 }, { mask: ~2 }, false],
      [{ mask: 2 }, { category: 1 }, false],
      [{ category: 1 << 31 }, { mask: 2 ** 31 }, true],
      [{ group: -1 }, { group: -1 }, false],
      [{ group: -1 }, { group: -2 }, true],
      [{ group: 3, mask: 0 }, { group: 3, mask: 0 }, true],
      [{ group: 3, mask: 0 }, { group: 4 }, false],
    ];
    const balls = cases.map(([floor, ball], i) => {
      world.createBody({ type: "static", shape: box(1, 1), position: { x: 3 * i, y: -1 }, filter: floor });
      return world.createBody({ shape: circle(0.5), position: { x: 3 * i, y: 0 }, filter: ball });
    });
    await stepAll(20, world);
    expect(balls.map(({ position }) => position.y > -0.01)).toEqual(cases.map(([, , collides]) => collides));
  });
});

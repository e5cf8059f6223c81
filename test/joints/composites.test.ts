import {
  box,
  chain,
  circle,
  createCar,
  createChain,
  createComposite,
  createCpuWorld,
  createCradle,
  createMesh,
  createPyramid,
  createRagdoll,
  createSoftBody,
  createStack,
} from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addRagdollRain, widestGap } from "../../scenes/linkages.ts";
import { addGround } from "../support/events.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });

describe.each(BACKENDS)("composites on the %s", (backend) => {
  test.each([2, 3, 5])("a cradle struck at %s m/s sends out one ball with 90% of that", async (speed) => {
    const world = await makeWorld(backend);
    const balls = createCradle(world).find("ball");
    balls[0].linearVelocity = at(speed, 0);
    await stepAll(12, world);
    expect(balls[4].speed).toBeGreaterThan(0.9 * speed);
    for (const ball of balls.slice(0, 4)) expect(ball.speed).toBeLessThan(0.15 * speed);
  });

  test("a car drives over chain terrain", async () => {
    const world = await makeWorld(backend);
    world.createBody({
      type: "static",
      shape: chain(Array.from({ length: 80 }, (_, i) => at(i - 5, 0.3 * (Math.cos(i / 2) - 1)))),
    });
    const car = createCar(world, { motor: { speed: -12, maxTorque: 10 } });
    await runFor(world, 5);
    const [chassis] = car.find("chassis");
    // Its wheels turn at 5.4 m/s.
    expectNear(chassis.position.x, 24, 3);
    expect(Math.abs(chassis.angle)).toBeLessThan(0.3);
  });

  test("a stack, a pyramid and a soft body stand, and a cloth hangs", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const stack = createStack(world, { columns: 2, rows: 3, gap: 0.1, position: at(-10, 0) });
    const pyramid = createPyramid(world, { rows: 4, shape: box(2, 0.5, { center: at(1, 1) }) });
    const jelly = createSoftBody(world, { position: at(10, 1) });
    const cloth = createMesh(world, { position: at(20, 5), columns: 3, rows: 4 });
    for (const node of cloth.bodies.slice(-3)) node.type = "static";
    await runFor(world, 2);
    expect([stack, pyramid, jelly, cloth].map(({ bodies, joints }) => `${bodies.length} ${joints.length}`)).toEqual([
      "6 0",
      "10 0",
      "25 72",
      "12 17",
    ]);
    expectNear(stack.aabb.max, at(-8.95, 3), 0.01);
    expectNear(pyramid.aabb.max, at(4, 2), 0.01);
    expectNear(jelly.aabb.max, at(11.24, 2.48), 0.05);
    expectNear(cloth.bodies[1].position, at(20, 5), 0.005);
  });

  test("ragdolls fall into a heap, whole and within their limits, and sleep", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    addRagdollRain(world, 12);
    await runFor(world, 8);
    expect(widestGap(world.joints)).toBeLessThan(0.005);
    for (const { angle, limit } of world.joints)
      expectNear(angle, (limit.lower + limit.upper) / 2, (limit.upper - limit.lower) / 2 + 0.02);
    expect(world.stats.awakeBodies).toBe(0);
  });

  test("translate and rotate act on the true state, and carry ground anchors along", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const group = createComposite(world);
    const [bodyA, bodyB] = [0, 2].map((x) => world.createBody({ shape: circle(0.1), position: at(x, 0) }));
    const flier = world.createBody({
      shape: circle(0.1),
      position: at(5, 0),
      linearVelocity: at(6, 0),
      angularVelocity: 9,
    });
    const pulley = world.createJoint({
      type: "pulley",
      bodyA,
      bodyB,
      groundAnchorA: at(0, 3),
      groundAnchorB: at(2, 3),
    });
    group.add(bodyA, bodyB, flier, pulley);
    for (let i = 0; i < 10; i++) world.step();
    group.translate(at(1, 1));
    group.rotate(Math.PI / 2, at(1, 0));
    await stepAll(0, world);
    expectNear(flier.position, at(0, 6), 1e-4);
    expectNear(flier.angle, 1.5 + Math.PI / 2, 1e-4);
    await stepAll(5, world);
    expectNear(bodyB.position, at(0, 2), 1e-4);
    expectNear(pulley.groundAnchorB, at(-3, 2), 1e-9);
  });

  test("a scaled composite is at rest as it stands", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const group = createComposite(world);
    group.add(
      createRagdoll(world),
      createMesh(world, { position: at(5, 0) }),
      createChain(world, { from: at(-9, 0), to: at(-6, 0) }),
    );
    group.scale(2, 3, at(0, 0));
    const before = [...world.transforms];
    await stepAll(10, world);
    expectNear(group.find("head")[0].aabb.max.y, 5.4, 0.01);
    before.forEach((value, i) => expectNear(world.transforms[i], value, 1e-3));
  });
});

test("composites nest, are searched by label, and are destroyed as one", () => {
  const world = createCpuWorld();
  const [outer, car, other] = [createComposite(world), createCar(world, { label: "taxi" }), world.createBody()];
  outer.add(car, other);
  expect([outer.find("taxi"), outer.find("wheel").length, outer.find("axle"), outer.bodies.length]).toEqual([
    [car],
    2,
    car.joints,
    4,
  ]);
  expectScreeError(() => car.add(outer), "invalid-argument", /does not hold this one/);
  expectScreeError(() => car.add(createCpuWorld().createBody()), "invalid-argument", /of this world/);
  car.find("wheel")[0].destroy();
  expect([car.bodies.length, car.joints.length]).toEqual([2, 1]);
  outer.remove(other);
  outer.destroy();
  outer.destroy();
  expect([car.destroyed, [...world.bodies], world.stats.joints]).toEqual([true, [other], 0]);
  expectScreeError(() => car.translate(at(1, 0)), "destroyed", /composite.translate/);
});

test("a builder that is refused leaves nothing", () => {
  const world = createCpuWorld();
  expectScreeError(() => createStack(world, { row: 3 }), "unknown-option", /"rows"/);
  expectScreeError(
    () => createChain(world, { from: at(0, 0), to: at(1, 0), toBody: {} }),
    "invalid-argument",
    /a body of this world/,
  );
  expect([world.stats.bodies, world.stats.joints]).toEqual([0, 0]);
});

test("groups and categories are given out once each", () => {
  const world = createCpuWorld();
  expect([world.nextGroup(), world.nextGroup(true), createCpuWorld().nextGroup()]).toEqual([1, -2, 1]);
  expect(Array.from({ length: 31 }, () => world.nextCategory())).toEqual(
    Array.from({ length: 31 }, (_, i) => 2 ** (i + 1)),
  );
  expectScreeError(() => world.nextCategory(), "limit-exceeded", /32 categories/);
});

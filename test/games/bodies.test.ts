import { inspect } from "node:util";
import {
  box,
  circle,
  createCar,
  createCpuWorld,
  createCradle,
  createRagdoll,
  createSoftBody,
  createStack,
  loadCpuWorld,
  polygon,
} from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addCrate, addGround, namesOf, record } from "../support/events.ts";
import { at, BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor, trace } from "../support/worlds.ts";

describe.each(BACKENDS)("on the %s", (backend) => {
  test("moveTo gets there in one step of any length from wherever the body truly is, and then stops", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const paddle = world.createBody({
      type: "kinematic",
      shape: box(0.2, 2),
      linearVelocity: at(6, 0),
      timeScale: 0.5,
    });
    const ball = world.createBody({ shape: circle(0.25), position: at(0.85, 0) });
    for (let i = 0; i < 10; i++) world.step();
    paddle.moveTo(at(0.6, 0));
    world.step(1 / 30);
    await world.sync();
    expectNear(ball.linearVelocity, at(0.1 * 30, 0), 0.05);
    paddle.moveTo(at(-1, 2), 3);
    world.restore(await world.save());
    await stepAll(3, world);
    expectNear(paddle.position, at(-1, 2), 1e-6);
    expectNear(paddle.angle, 3, 1e-6);
    expect([paddle.speed, paddle.angularVelocity]).toEqual([0, 0]);
    expectScreeError(() => ball.moveTo(at(0, 0)), "invalid-argument", /kinematic/);
  });

  test("a platform that is moved to a target in each step carries a crate", async () => {
    const world = await makeWorld(backend);
    const deck = addGround(world, { type: "kinematic" });
    const crate = addCrate(world);
    world.on("beforeStep", ({ step }) => deck.moveTo(at((step / 60) ** 2, -0.5 + (step / 60) ** 2)));
    await runFor(world, 1);
    expectNear(crate.position, at(1, 1.5), 0.02);
  });

  test("a fixture that changes shape keeps its contact, and one that is disabled loses it", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    const [ground, crate] = [addGround(world), addCrate(world)];
    const log = record(world, "beginContact", "endContact");
    await runFor(world, 1);
    crate.fixtures[0].shape = polygon([at(-1, -0.5), at(1, -0.5), at(1, 0.5), at(0, 0), at(-1, 0.5)]);
    await stepAll(5, world);
    ground.fixtures[0].shape = box(20, 1);
    await runFor(world, 1);
    expect([namesOf(log), crate.mass, crate.awake]).toEqual([["beginContact"], 1.5, false]);
    ground.fixtures[0].enabled = false;
    expect(world.queryPoint(at(0, -0.5))).toEqual([]);
    expect(loadCpuWorld(await world.save()).getBody(ground.id).fixtures[0].enabled).toBe(false);
    await stepAll(6, world);
    expect(namesOf(log)).toEqual(["beginContact", "endContact"]);
    expectNear(crate.linearVelocity.y, -1, 0.01);
    ground.fixtures[0].enabled = true;
    await runFor(world, 1);
    expectNear(crate.position.y, 0.5, 0.01);
  });

  test("a disabled fixture of a fast body is not swept against walls, movers or sensors", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    for (const [x, options] of [
      [3, { type: "static" }],
      [5, { type: "kinematic" }],
      [7, {}],
      [9, { type: "static", sensor: true }],
    ])
      world.createBody({ shape: box(0.1, 2), position: at(x, 0), ...options });
    const shot = world.createBody({ shape: circle(0.1, at(0, 5)), linearVelocity: at(240, 0), bullet: true });
    shot.createFixture({ shape: circle(0.1), enabled: false });
    const log = record(world, "beginContact");
    await stepAll(3, world);
    expectNear(shot.position, at(12, 0), 1e-4);
    expect(log).toEqual([]);
  });

  test("an explosion pushes each fixture at its nearest point, by the width that it shows", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, allowSleep: true });
    const plank = world.createBody({ shape: box(10, 0.2), position: at(4, 1.1), awake: false });
    const pebble = world.createBody({ shape: circle(0.05), position: at(0, -1.05) });
    const cup = world.createBody({ shape: polygon([at(0, 0), at(1, 1), at(0.5, 0), at(1, -1)]), position: at(2, 0) });
    const pair = world.createBody({ shapes: [circle(0.25, at(-2.25, 0)), circle(0.5, at(-3.5, 0))] });
    pair.createFixture({ shape: circle(1, at(-3, 0)), sensor: true, density: 0 });
    const spared = [{ position: at(0, -4.2) }, { position: at(0, -2), filter: { category: 2 } }].map((options) =>
      world.createBody({ shape: circle(0.1), ...options }),
    );
    world.explode({ position: at(0, 0), radius: 4, impulsePerLength: 2, mask: 1 });
    await world.sync();
    const impulseOf = ({ linearVelocity: { x, y }, mass }) => at(mass * x, mass * y);
    expectNear(impulseOf(plank), at(0, 2 * 10 * 0.75), 1e-4);
    expectNear(plank.inertia * plank.angularVelocity, -4 * 15, 1e-3);
    expectNear(impulseOf(pebble), at(0, -2 * 0.1 * 0.75), 1e-5);
    expectNear(impulseOf(cup), at(2 * 2 * 0.5, 0), 1e-4);
    expectNear(impulseOf(pair), at(-2 * (0.5 * 0.5 + 1 * 0.25), 0), 1e-4);
    expect([plank.awake, ...spared.map(({ speed }) => speed)]).toEqual([true, 0, 0]);
    world.explode({ position: at(0, 0), radius: 4, impulse: 1, mask: 2 });
    await world.sync();
    expectNear(impulseOf(spared[1]), at(0, -0.5), 1e-5);
    expectNear(impulseOf(pebble), at(0, -0.15), 1e-5);
    expectScreeError(
      () => world.explode({ position: at(0, 0), radius: 1, impulse: 1, impulsePerLength: 1 }),
      "invalid-argument",
      /either/,
    );
  });

  test("a body sleeps below its own sleepThreshold", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, allowSleep: true, unitsPerMeter: 10 });
    const bodies = [[0.4], [0.6], [0.6, 0.7], [0.01, 0]].map(([speed, sleepThreshold]) =>
      world.createBody({ linearVelocity: at(speed, 0), sleepThreshold }),
    );
    await runFor(world, 1);
    expect(bodies.map(({ awake }) => awake)).toEqual([false, true, false, true]);
    expect(bodies[0].sleepThreshold).toBe(0.5);
    bodies[1].sleepThreshold = 1;
    await runFor(world, 1);
    expect(bodies[1].awake).toBe(false);
  });

  test("a world's options are properties that take effect", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    addGround(world);
    const crate = addCrate(world);
    const log = record(crate, "sleep", "wake");
    await runFor(world, 1);
    const ball = world.createBody({ position: at(0, 100) });
    Object.assign(world, { timeStep: 0.01, substeps: 9, allowSleep: false, maxSpeed: 5 });
    expectNear((await trace(world, 10, () => ball.speed)).at(-1), 1, 1e-4);
    await stepAll(100, world);
    expectNear(ball.speed, 5, 1e-4);
    expectNear(crate.position.y, 0.5, 1e-3);
    expect(namesOf(log)).toEqual(["sleep", "wake"]);
    world.bounds = { min: at(-1, -1), max: at(1, 1) };
    await stepAll(1, world);
    expect([ball.destroyed, crate.destroyed]).toEqual([true, false]);
    expect(loadCpuWorld(await world.save())).toMatchObject({
      timeStep: 0.01,
      substeps: 9,
      allowSleep: false,
      bounds: world.bounds,
    });
    expectScreeError(() => (world.substeps = 0.5), "invalid-argument", /world.substeps/);
    for (const key of ["unitsPerMeter", "trackContacts", "backend", "capacity", "device"])
      expectScreeError(() => (world[key] = 2), "invalid-argument", /cannot change/);
  });

  describe.each(["rope", "distance"])("a %s with a motor", (type) => {
    async function hang(motor, options) {
      const world = await makeWorld(backend);
      const load = world.createBody({ shape: circle(0.2), position: at(0, -4), mass: 3, ...options });
      const range = type === "rope" ? { maxLength: 5 } : { limit: { lower: 0, upper: 5 } };
      return { world, load, winch: world.createJoint({ type, bodyB: load, motor, ...range }) };
    }

    test("hauls in and pays out at its speed, up to its limit, and through a snapshot", async () => {
      const { world, winch } = await hang({ speed: -1, maxForce: 1000 });
      await runFor(world, 1);
      expectNear(winch.currentLength, 3, 0.01);
      expectNear(winch.motorForce, -30, 0.3);
      winch.motor = { speed: 1.5 };
      expect(winch.motor).toEqual({ speed: 1.5, maxForce: 1000 });
      await runFor(world, 0.5);
      world.restore(await world.save());
      await runFor(world, 0.5);
      expectNear(winch.currentLength, 4.5, 0.01);
      await runFor(world, 1);
      expectNear(winch.currentLength, 5, 0.01);
    });

    test("holds a swinging load, and slips under one that is too heavy", async () => {
      const { world, load, winch } = await hang({ speed: 0, maxForce: 1000 }, { linearVelocity: at(6, 0) });
      await runFor(world, 4);
      expectNear(winch.currentLength, 4, 0.002);
      Object.assign(load, { position: at(0, -4), linearVelocity: at(0, 0) });
      winch.motor = { maxForce: 24 };
      await runFor(world, 0.5);
      expectNear(load.linearVelocity.y, -2 * 0.5, 0.03);
    });

    test("pushes back unless it is a rope, which gives its slack back", async () => {
      const { world, winch } = await hang({ speed: 0, maxForce: 1e5 }, { linearVelocity: at(0, 4) });
      const lengths = await trace(world, 70, () => winch.currentLength);
      expectNear(Math.min(...lengths), type === "rope" ? 4 - 0.8 : 4, 0.02);
      expectNear(lengths.at(-1), 4, 0.01);
    });
  });

  test("a joint with no bodyA holds on to the world, which is in no list", async () => {
    const world = await makeWorld(backend);
    const bobs = [0, 5].map((x) => world.createBody({ shape: circle(0.1), position: at(x + 1, 3) }));
    const hinges = [0, 5].map((x, i) => world.createJoint({ type: "revolute", bodyB: bobs[i], anchor: at(x, 3) }));
    world.shiftOrigin(at(0, 1));
    const copy = loadCpuWorld(await world.save());
    await runFor(world, 0.5);
    hinges.forEach((hinge, i) => expectNear(hinge.anchorB, at(5 * i, 2), 0.005));
    expect(bobs[0].position.y).toBeLessThan(1.2);
    copy.createJoint({ type: "weld", bodyB: copy.getBody(1) });
    for (const one of [world, copy])
      expect([one.stats.bodies, [...one.bodies].length, one.slotCount]).toEqual([2, 2, 3]);
    world.clear();
    expect(world.createJoint({ type: "weld", bodyB: world.createBody() }).bodyA.type).toBe("static");
  });
});

test("a composite takes its anchors on the world along, and finds its parts by label", () => {
  const world = createCpuWorld();
  const car = createCar(world);
  const [chassis, axle] = [car.findBody("chassis"), car.findJoint("axle", "wheel")];
  const rail = world.createJoint({ type: "prismatic", bodyB: chassis, label: "axle" });
  car.add(rail);
  expect([axle === car.joints[0], car.findJoint("axle", "prismatic") === rail, car.findBody("axle")]).toEqual([
    true,
    true,
    undefined,
  ]);
  car.rotate(1, at(3, 3));
  car.translate(at(2, 0));
  expectNear(rail.anchorA, chassis.position, 1e-9);
  expectNear(rail.localAxis, at(Math.cos(1), Math.sin(1)), 1e-9);
  expectNear(rail.referenceAngle, 1, 1e-9);
});

test.each([createCar, createRagdoll, createCradle, createSoftBody, createStack])(
  "%o with y down makes the mirror image, which moves as one",
  (builder) => {
    const [upright, mirrored] = [1, -1].map((sign) => {
      const world = createCpuWorld({ gravity: at(2, -10 * sign) });
      world.createBody({ type: "static", shape: box(50, 1), position: at(0, -0.5 * sign) });
      const own = builder === createStack ? { shape: polygon([at(-1, 0), at(1, 0), at(1, sign), at(-1, sign)]) } : {};
      const made = builder(world, {
        up: at(0, sign),
        position: at(1, builder === createCradle ? 5 * sign : 0.3 * sign),
        ...own,
      });
      for (let i = 0; i < 25; i++) world.step();
      return made.bodies.map(({ position }) => at(position.x, sign * position.y));
    });
    upright.forEach((position, i) => expectNear(mirrored[i], position, 0.01));
  },
);

test("a destroyed body and its fixture still answer what only reads", () => {
  const crate = addCrate(createCpuWorld(), { angle: Math.PI / 2, angularVelocity: 2 });
  const [fixture] = crate.fixtures;
  crate.destroy();
  expectNear(crate.velocityAt(at(1, 0.5)), at(0, 2), 1e-12);
  expectNear(crate.toLocalPoint(crate.toWorldPoint(at(1, 2))), at(1, 2), 1e-12);
  expectNear(crate.toLocalVector(crate.toWorldVector(at(1, 2))), at(1, 2), 1e-12);
  expect(fixture.containsPoint(at(0.4, 0.9))).toBe(true);
});

test("handles print their state, even with user data that leads back to them", () => {
  const world = createCpuWorld();
  const crate = addCrate(world, { label: "crate" });
  crate.userData = { crate };
  const hinge = world.createJoint({ type: "revolute", bodyB: crate });
  expect(inspect(crate, { depth: null })).toMatch(/^Body \{[^]*label: 'crate'[^]*position: \{ x: 0, y: 0.5 \}/);
  expect(inspect(hinge)).toMatch(/^Joint \{[^]*type: 'revolute'[^]*angle: 0/);
  expect(inspect(world)).toMatch(/^World \{[^]*backend: 'cpu'/);
  crate.destroy();
  expect(inspect(crate.fixtures[0])).toMatch(/^Fixture \(destroyed\) \{[^]*friction: 0.6/);
  expect(`${crate}`).toBe("[object Body]");
});

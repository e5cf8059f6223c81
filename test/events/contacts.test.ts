import { box, chain, circle, createCpuWorld, polygon } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addCrate, addGround, countOf, namesOf, record } from "../support/events.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const TOUCHES = ["beginContact", "endContact"];

describe.each(BACKENDS)("contact events on the %s", (backend) => {
  test("a landing begins once, with the older fixture as A and the normal from A to B", async () => {
    const world = await makeWorld(backend);
    const ball = world.createBody({ shape: circle(0.5), position: { x: 3, y: 1.75 } });
    const ground = addGround(world);
    const log = record(world, ...TOUCHES);
    await runFor(world, 1);
    expect(namesOf(log)).toEqual(["beginContact"]);
    const [{ step, bodyA, bodyB, fixtureA, sensor, normal, points }] = log;
    expect([bodyA, bodyB, fixtureA, sensor]).toEqual([ball, ground, ball.fixtures[0], false]);
    // It falls 1.25 m in half a second.
    expectNear(step, 30.5, 1);
    expectNear(normal, { x: 0, y: -1 }, 1e-6);
    expect(points.length).toBe(1);
    expectNear(points[0], { x: 3, y: 0 }, 0.05);
  });

  test("ten balls reach a pocket in one step, and a handler destroys each twice", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    world.createBody({ type: "static", shape: box(30, 1), sensor: true });
    const linearVelocity = { x: 0, y: -3 };
    for (let i = 0; i < 10; i++) world.createBody({ shape: circle(0.2), position: { x: i, y: 1 }, linearVelocity });
    const log = record(world, ...TOUCHES);
    world.on("beginContact", ({ bodyB }) => [bodyB.destroy(), bodyB.destroy()]);
    while (log.length === 0) await stepAll(1, world);
    expect([log.length, world.stats.bodies]).toEqual([10, 1]);
    await stepAll(3, world);
    expect(log.slice(10).map(({ name, bodyB, step }) => [name, bodyB.id, step])).toEqual(
      log.slice(0, 10).map(({ bodyB, step }) => ["endContact", bodyB.id, step + 1]),
    );
  });

  const ENDINGS = {
    "destroying the body": (crate) => crate.destroy(),
    "destroying the ground": (_crate, ground) => ground.destroy(),
    "destroying the fixture": (crate) => crate.fixtures[0].destroy(),
    "a teleport": (crate) => (crate.position = { x: 0, y: 50 }),
    "a short teleport": (crate) => Object.assign(crate, { position: { x: 0, y: 0.55 }, gravityScale: 0 }),
    "moving the ground": (_crate, ground) => (ground.position = { x: 0, y: -50 }),
    "a type change": (crate) => (crate.type = "kinematic"),
    disabling: (crate) => (crate.enabled = false),
    "a filter change": (crate) => (crate.fixtures[0].filter = { mask: 0 }),
    "a new joint": (bodyB, bodyA, world) => world.createJoint({ type: "weld", bodyA, bodyB }),
    "no longer reporting": (crate) => (crate.fixtures[0].reportContacts = false),
    "clearing the world": (_crate, _ground, world) => world.clear(),
  };
  for (const allowSleep of [false, true]) {
    test.each(Object.keys(ENDINGS))(`%s ends a ${allowSleep ? "sleeping" : "resting"} contact once`, async (name) => {
      const world = await makeWorld(backend, { allowSleep });
      const [ground, crate] = [addGround(world), addCrate(world)];
      const log = record(world, ...TOUCHES);
      await stepAll(allowSleep ? 40 : 3, world);
      expect(crate.awake).toBe(!allowSleep);
      ENDINGS[name](crate, ground, world);
      const step = world.stepCount + 1;
      await stepAll(4, world);
      expect(namesOf(log)).toEqual(TOUCHES);
      expect([log[1].step, log[1].bodyA.id, log[1].bodyB.id]).toEqual([step, ground.id, crate.id]);
    });
  }

  test("edits that leave two fixtures touching fire nothing, and neither does shifting the origin", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const crate = addCrate(world);
    const log = record(world, ...TOUCHES);
    const edits = [
      () => (crate.fixtures[0].filter = { category: 2 }),
      () => crate.scale(2, 1),
      () => world.shiftOrigin({ x: 1000, y: 20 }),
      () => Object.assign(Object.assign(crate, { enabled: false }), { enabled: true }),
    ];
    for (const edit of edits) {
      await stepAll(2, world);
      edit();
    }
    await stepAll(2, world);
    expect(namesOf(log)).toEqual(["beginContact"]);
  });

  test("a concave body that slides along a chain is one begin", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: chain(Array.from({ length: 40 }, (_, i) => ({ x: i / 2 - 3, y: 0 }))) });
    const arch = [-1, 0, -0.5, 0, 0, 0.5, 0.5, 0, 1, 0, 0, 1];
    const shape = polygon([0, 1, 2, 3, 4, 5].map((i) => ({ x: arch[2 * i], y: arch[2 * i + 1] })));
    const body = world.createBody({ shape, friction: 0, linearVelocity: { x: 5, y: 0 } });
    const log = record(world, ...TOUCHES);
    await runFor(world, 1);
    expectNear(body.position.x, 5, 0.05);
    expect(namesOf(log)).toEqual(["beginContact"]);
  });

  test.each([0, 0.013, 0.07, 0.151])(
    "a 2 kg ball at 10 m/s is one hit of 30 N·s, from %s m further",
    async (offset) => {
      const world = await makeWorld(backend, { gravity: NO_GRAVITY });
      world.createBody({ type: "static", shape: box(1, 10), position: { x: 2.5, y: 0 } });
      const start = { position: { x: -offset, y: 1 }, linearVelocity: { x: 10, y: 0 } };
      world.createBody({ shape: circle(0.5), mass: 2, restitution: 0.5, ...start });
      const log = record(world, "hit", ...TOUCHES);
      await stepAll(20, world);
      expect(namesOf(log)).toEqual(["beginContact", "hit", "endContact"]);
      expectNear(log[1].approachSpeed, 10, 1e-4);
      expectNear(log[1].impulse, 30, 1e-3);
      expectNear(log[1].normal, { x: -1, y: 0 }, 1e-6);
      expectNear(log[1].point, { x: 2, y: 1 }, 0.09);
    },
  );

  test("a flat landing hits at the middle of its face, and one below hitThreshold does not hit", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, hitThreshold: 2 });
    addGround(world);
    addCrate(world, { position: { x: 4, y: 0.6 }, linearVelocity: { x: 0, y: -2.1 } });
    addCrate(world, { position: { x: 0, y: 0.6 }, linearVelocity: { x: 0, y: -1.9 } });
    const log = record(world, "hit");
    await stepAll(10, world);
    expect(log.length).toBe(1);
    expectNear(log[0].point, { x: 4, y: 0 }, 0.02);
  });

  test("postSolve gives the weight and the friction of a box on a slope", async () => {
    const world = await makeWorld(backend, { gravity: { x: 2, y: -10 } });
    addGround(world);
    addCrate(world);
    await stepAll(30, world);
    const log = record(world, "postSolve");
    await stepAll(3, world);
    expect(log.map(({ step }) => step)).toEqual([31, 32, 33]);
    const { normalImpulses, tangentImpulses } = log[2];
    // The sideways pull acts 0.5 m up, and moves 1 N from one corner to the other.
    const [light, heavy] = normalImpulses.toSorted((a, b) => a - b);
    expectNear({ x: light, y: heavy }, { x: 4 / 60, y: 6 / 60 }, 1e-3);
    // The tangent points to -x.
    expectNear(tangentImpulses[0] + tangentImpulses[1], 2 / 60, 1e-4);
  });

  test("sleep and wake alternate, for reporting bodies alone", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    addGround(world);
    const crate = addCrate(world);
    world.createBodies({ positions: [5, 0.5], shape: box(1, 1) });
    const log = record(world, "sleep", "wake", ...TOUCHES);
    await stepAll(50, world);
    crate.angularVelocity = 0;
    await stepAll(2, world);
    crate.awake = false;
    await stepAll(2, world);
    expect(log.map(({ name, step }) => `${name} ${step}`)).toEqual([
      "beginContact 1",
      "sleep 32",
      "wake 51",
      "sleep 53",
    ]);
    expect(log.slice(1).every(({ body }) => body === crate)).toBe(true);
  });

  test("a handler that is added to a sleeping world hears what touches, and then its end", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    addGround(world);
    const crate = addCrate(world);
    await stepAll(45, world);
    await stepAll(5, world);
    const log = [];
    const listen = () => TOUCHES.map((name) => world.on(name, ({ step }) => log.push(`${name} ${step}`)));
    const offs = listen();
    await stepAll(2, world);
    expect(crate.awake).toBe(false);
    for (const off of offs) off();
    crate.position = { x: 0, y: 30 };
    await stepAll(2, world);
    listen();
    await stepAll(2, world);
    expect(log).toEqual(["beginContact 51", "endContact 55"]);
  });

  test("a batch reports only if it is asked to, or meets what does", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const shape = box(1, 1);
    world.createBodies({ positions: [0, 0.5, 3, 0.5], shape });
    const asked = world.createBodies({ positions: [6, 0.5], shape, reportContacts: true });
    const rider = addCrate(world, { position: { x: 3, y: 1.5 } });
    const log = record(world, "beginContact");
    await stepAll(2, world);
    expect(log.map(({ bodyA, bodyB }) => [bodyA.id, bodyB.id])).toEqual([
      [1, asked.at(0).id],
      [3, rider.id],
    ]);
  });

  test("late events name the bodies of their own step, though their slots have been reused", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const log = record(world, ...TOUCHES);
    for (let i = 0; i < 5; i++) {
      const batch = world.createBodies({ positions: [i, 0.5], shape: box(1, 1), reportContacts: true, label: `${i}` });
      world.step();
      batch.destroy();
    }
    await stepAll(1, world);
    expect(log.map(({ name, step, bodyB }) => `${name} ${bodyB.label} ${step}`)).toEqual(
      [0, 1, 2, 3, 4].flatMap((i) => [`beginContact ${i} ${i + 1}`, `endContact ${i} ${i + 2}`]),
    );
  });

  test("body.on hears one body, up to the end that its destruction brings", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const [crate] = [addCrate(world), addCrate(world, { position: { x: 3, y: 0.5 } })];
    const log = record(crate, "destroy", ...TOUCHES);
    await stepAll(2, world);
    const [fixture] = crate.fixtures;
    crate.destroy();
    expect(log.at(-1)).toEqual({ name: "destroy", step: 2, body: crate, fixture });
    await stepAll(2, world);
    expect(namesOf(log)).toEqual(["beginContact", "destroy", "endContact"]);
    expectScreeError(() => world.getBody(3).on("leave", () => {}), "invalid-argument", /"beginContact"/);
  });

  test("a handler that throws or steps the world loses no event and keeps their order", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    for (let i = 0; i < 3; i++) addCrate(world, { position: { x: 3 * i, y: 0.5 } });
    const off = world.on("beginContact", ({ bodyB }) => {
      off();
      bodyB.destroy();
      world.step();
      throw new Error("mine");
    });
    const log = record(world, ...TOUCHES);
    await expect(stepAll(1, world)).rejects.toThrow("mine");
    await stepAll(0, world);
    expect([countOf(log, "beginContact"), countOf(log, "endContact")]).toEqual([3, 1]);
    expect(log.map(({ step }) => step)).toEqual([1, 1, 1, 2]);
  });
});

describe.each(BACKENDS)("contact lists on the %s", (backend) => {
  test("they hold the manifold and its impulses, awake and asleep", async () => {
    const world = await makeWorld(backend, { trackContacts: true, allowSleep: true });
    const crate = addCrate(world, { position: { x: 7, y: 0.5 } });
    const ground = addGround(world);
    const hovering = addCrate(world, { position: { x: 0, y: 0.512 }, gravityScale: 0 });
    expect(world.contacts).toEqual([]);
    await stepAll(1, world);
    expect(world.contacts.map(({ touching }) => touching)).toEqual([true, false]);
    expect(hovering.contacts[0].points.map(({ state }) => state)).toEqual(["added", "added"]);
    expectNear(hovering.contacts[0].points[0].separation, 0.012, 1e-5);
    for (const steps of [20, 30]) {
      await stepAll(steps, world);
      const [contact, ...others] = crate.contacts;
      expect([contact.bodyA, contact.bodyB, contact.touching, others]).toEqual([crate, ground, true, []]);
      expectNear(contact.normal, { x: 0, y: -1 }, 1e-6);
      expect(contact.points.map(({ point }) => Math.round(10 * point.x)).sort((a, b) => a - b)).toEqual([65, 75]);
      expect(contact.points.map(({ state }) => state)).toEqual(["kept", "kept"]);
      for (const { normalImpulse } of contact.points) expectNear(normalImpulse, 5 / 60, 1e-3);
    }
    expect(crate.awake).toBe(false);
    world.shiftOrigin({ x: 100, y: 0 });
    expectNear(crate.contacts[0].points[0].point.x, -93, 0.51);
    crate.destroy();
    expect([crate.contacts, ground.contacts.filter(({ touching }) => touching)]).toEqual([[], []]);
  });

  test("a box that tips up keeps one point and loses the other", async () => {
    const world = await makeWorld(backend, { trackContacts: true });
    addGround(world);
    const crate = addCrate(world);
    await stepAll(2, world);
    const [left, right] = crate.contacts[0].points.toSorted((a, b) => a.point.x - b.point.x);
    crate.rotate(0.1, { x: -0.5, y: 0 });
    await stepAll(1, world);
    const [{ points, removedIds }] = crate.contacts;
    expect([points.map(({ id, state }) => [id, state]), removedIds]).toEqual([[[left.id, "kept"]], [right.id]]);
  });

  test("they list a sensor's overlaps and each piece of a chain, and grow with the world", async () => {
    const world = await makeWorld(backend, { trackContacts: true });
    const floor = chain(Array.from({ length: 301 }, (_, x) => ({ x, y: 0 })));
    const ground = world.createBody({ type: "static", shape: floor });
    const zone = world.createBody({ type: "static", shape: circle(1), position: { x: 0, y: 1 }, sensor: true });
    const positions = Array.from({ length: 600 }, (_, i) => (i % 2 ? 0.25 : i / 2 + 0.5));
    world.createBodies({ positions, shape: circle(0.25), reportContacts: true });
    await stepAll(2, world);
    expect(ground.contacts.map(({ childIndexA }) => childIndexA)).toEqual([...Array(300).keys()]);
    expect(zone.contacts.map(({ bodyA, bodyB, sensor, points }) => [bodyA, bodyB.id, sensor, points])).toEqual([
      [zone, 3, true, []],
    ]);
  });

  test("without trackContacts they throw", async () => {
    const world = await makeWorld(backend);
    expectScreeError(() => world.contacts, "invalid-argument", /trackContacts/);
    expectScreeError(() => world.createBody().contacts, "invalid-argument", /trackContacts/);
    expect(createCpuWorld().contacts).toEqual([]);
  });
});

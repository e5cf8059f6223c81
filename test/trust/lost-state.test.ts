// Input and orders of calls that could lose state or events with no error.

import { box, chain, circle, createComposite, createStack, loadWorld, pathShapes, polygon } from "scree2d";
import { computeAabb } from "scree2d/geometry";
import { createParticleSystem } from "scree2d/particles";
import { describe, expect, onTestFinished, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addCrate, addGround, namesOf, record } from "../support/events.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });

describe.each(BACKENDS)("on the %s", (backend) => {
  const load = async (world, snapshot) => {
    const copy = await loadWorld(snapshot, { backend, device: world.gpu?.device });
    onTestFinished(() => copy.destroy());
    return copy;
  };

  test("options may come from getters, a prototype or a proxy", async () => {
    const world = await makeWorld(backend);
    const plain = { shape: box(2, 1), position: at(3, 4), density: 5, filter: Object.create({ group: -2 }) };
    class Crate {
      get shape() {
        return plain.shape;
      }
      get position() {
        return plain.position;
      }
      get density() {
        return plain.density;
      }
      get filter() {
        return plain.filter;
      }
      get weightInPounds() {
        return 22;
      }
    }
    for (const options of [new Crate(), Object.create(plain), new Proxy({}, { get: (_, key) => plain[key] })]) {
      const body = world.createBody(options);
      expect([body.position, body.mass, body.fixtures[0].filter.group]).toEqual([at(3, 4), 10, -2]);
    }
    expect(createStack(world, Object.create({ shape: box(1, 1), columns: 2, rows: 3 })).bodies).toHaveLength(6);
    expectScreeError(() => world.createBody(Object.create({ positon: at(1, 1) })), "unknown-option", /"position"/);
    for (const options of [new Map([["angle", 1]]), Promise.resolve({})])
      expectScreeError(() => world.createBody(options), "invalid-argument", /an object of options/);
  });

  test("shapes and handles work inside a proxy, shallow or deep", async () => {
    const shallow = (target) => new Proxy(target, {});
    // As reactive stores do, it leaves frozen objects as they are.
    const deep = (target) =>
      new Proxy(target, {
        get(...args) {
          const value = Reflect.get(...args);
          return typeof value === "object" && !Object.isFrozen(value) ? deep(value) : value;
        },
      });
    for (const wrap of [shallow, deep]) {
      const world = wrap(await makeWorld(backend, { gravity: NO_GRAVITY }));
      const [a, b] = [0, 3].map((x) => world.createBody({ shape: wrap(box(1, 2)), position: at(x, 0) }));
      const joint = world.createJoint({ type: "distance", bodyA: wrap(a), bodyB: wrap(b) });
      const group = createComposite(world);
      wrap(group).add(wrap(a), wrap(joint));
      expect([joint.bodyA === a, wrap(joint).length, group.bodies[0] === a]).toEqual([true, 3, true]);
      expect(world.castRay(at(-5, 0), at(5, 0), { ignore: wrap(a) }).body).toBe(b);
      expect(computeAabb(wrap(circle(1)), wrap(b))).toEqual({ min: at(2, -1), max: at(4, 1) });
      expectScreeError(() => world.createJoint({ type: "weld", bodyA: a, bodyB: wrap(a) }), "invalid-argument", /same/);
      wrap(a.fixtures[0]).density = 3;
      wrap(a).applyLinearImpulse(at(8, 0));
      wrap(world.createField({ position: at(99, 0), radius: 1, strength: 1 })).strength = 2;
      const water = wrap(await createParticleSystem(world, { radius: 0.1 }));
      const [first, second] = [9, 19].map((y) => water.createGroup({ points: [0, y] }));
      wrap(first).join(wrap(second));
      await stepAll(6, world);
      expectNear(wrap(b).linearVelocity, at(1, 0), 1e-3);
      expect(wrap(first).count).toBe(2);
      wrap(a).destroy();
      expect([a.destroyed, joint.destroyed]).toEqual([true, true]);
    }
  });

  test("both tiles of an outline that touches itself are solid", async () => {
    const world = await makeWorld(backend);
    const corners = [at(0, 0), at(1, 0), at(1, 1), at(2, 1), at(2, 2), at(1, 2), at(1, 1), at(0, 1)];
    world.createBody({ type: "static", shape: polygon(corners) });
    const balls = [0.5, 1.5].map((x) => world.createBody({ shape: circle(0.2), position: at(x, 2.5) }));
    await runFor(world, 1);
    balls.forEach((ball, i) => expectNear(ball.position, at(0.5 + i, 1.2 + i), 0.01));
  });

  test.each([
    ["M0 0h10v10h-10v-10.001z", "evenodd", 100],
    ["M0 0h10v10h-10zM12 12h-4v-4h4z", "evenodd", 108],
    ["M0 0h10v10h-10zM8 8h4v4h-4z", "nonzero", 112],
    ["M0 0h10v10h-10zM2 2h6v6h-6z", "nonzero", 100],
  ])("a body of the path %s, filled by %s, weighs %d kg and rests on its side", async (data, fillRule, mass) => {
    const world = await makeWorld(backend);
    addGround(world);
    const body = world.createBody();
    for (const shape of pathShapes(data, { fillRule })) body.createFixture({ shape });
    await runFor(world, 0.5);
    expectNear(body.mass, mass, 1e-9);
    expectNear(body.position, at(0, 0), 0.005);
  });

  test("an impulse that a particle gets while a sync is under way stays", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const water = await createParticleSystem(world, { radius: 0.5, density: 1 });
    const [pushed, stopped] = water.createGroup({ points: [0, 0, 9, 0], velocity: at(0, 1) }).particles;
    world.step();
    const syncing = world.sync();
    for (const particle of [pushed, stopped]) particle.applyLinearImpulse(at(3 * water.particleMass, 0));
    stopped.velocity = at(0, 0);
    await syncing;
    for (let i = 0; i < 2; i++, await stepAll(1, world)) {
      expectNear(pushed.velocity, at(3, 1), 1e-5);
      expectNear(stopped.velocity, at(0, 0), 1e-5);
    }
  });

  test("a save that a restore overtakes knows what had come to touch, and what had parted", async () => {
    const world = await makeWorld(backend);
    record(world, "beginContact");
    addGround(world);
    const leaver = addCrate(world, { position: at(5, 0.5), gravityScale: 0 });
    const [lander, doomed] = [0, 9].map((x) => addCrate(world, { position: at(x, 1) }));
    await stepAll(1, world);
    const older = await world.save();
    leaver.position = at(5, 3);
    for (let i = 0; i < 40; i++) world.step();
    doomed.destroy();
    const saving = world.save();
    world.restore(older);

    const copy = await load(world, await saving);
    const log = record(copy, "beginContact", "endContact");
    copy.getBody(lander.id).position = at(0, 5);
    copy.getBody(leaver.id).position = at(5, 0.5);
    await stepAll(2, copy);
    expect(namesOf(log)).toEqual(["endContact", "endContact", "beginContact"]);
    expect(log.map(({ bodyB }) => bodyB.id)).toEqual([lander.id, doomed.id, leaver.id]);
  });

  test.each([
    ["one negative group", { filter: { group: -1 } }],
    ["a mask", { filter: { category: 2, mask: 1 }, bullet: true }],
    ["being kinematic", { type: "kinematic" }],
  ])("40,000 bodies at one point, kept apart by %s, are no crowd", async (_, options) => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: chain([at(-9, -0.5), at(9, -0.5)]) });
    const clump = world.createBodies({
      positions: new Float32Array(80_000),
      shape: circle(0.5),
      linearVelocity: at(20, 0),
      ...options,
    });
    await stepAll(2, world);
    expect(world.stats.contacts).toBe(options.type ? 0 : 40_000);
    expect(clump.at(0).position).toEqual(clump.at(39_999).position);
  });

  test("a body in such a clump still meets the one that it is not kept from, when filters change too", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const clump = world.createBodies({
      positions: new Float32Array(1200),
      shape: circle(0.5),
      filter: { group: -1 },
      mass: 1e9,
    });
    await stepAll(1, world);
    clump.at(300).fixtures[0].filter = { group: 0 };
    await stepAll(1, world);
    expect(world.stats.contacts).toBe(599);
  });

  test("40,000 at one point whose filters alternate are refused", async () => {
    const world = await makeWorld(backend);
    const shape = circle(0.5);
    for (let i = 0; i < 40_000; i++) world.createBody({ shape, filter: { category: 2 << (i % 2), mask: 1 } });
    await expect(stepAll(1, world)).rejects.toMatchObject({
      code: "limit-exceeded",
      message: expect.stringMatching(/mixed filters/),
    });
  });

  test("sensors that gather over several steps are refused when one would overlap more than 1,024", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const add = (count) =>
      world.createBodies({
        positions: new Float32Array(2 * count),
        shape: circle(0.5),
        sensor: true,
        reportContacts: false,
      });
    for (const count of [400, 400, 225]) {
      add(count);
      await stepAll(1, world);
    }
    add(175);
    await expect(stepAll(1, world)).rejects.toMatchObject({ code: "limit-exceeded" });
    expect(world.stepCount).toBe(3);
  });
});

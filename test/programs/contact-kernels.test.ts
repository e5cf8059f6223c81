import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { at, BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const addGround = (world, options = {}) =>
  world.createBody({ type: "static", shape: box(40, 1), position: at(0, -0.5), ...options });

describe.each(BACKENDS)("on the %s", (backend) => {
  test("preSolve sets friction, restitution and surface speed, for contacts with a body in its mask", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const [skater, ball, parcel, crate] = [
      { shape: box(1, 1), position: at(-15, 0.5), linearVelocity: at(3, 0) },
      { shape: circle(0.5), position: at(-5, 1), linearVelocity: at(0, -10), gravityScale: 0 },
      { shape: box(1, 1), position: at(5, 0.5) },
      { shape: box(1, 1), position: at(15, 0.5), linearVelocity: at(-3, 0), filter: { category: 1 } },
    ].map((options) => world.createBody({ filter: { category: 2 }, ...options }));
    await world.createContactKernel({
      stage: "preSolve",
      mask: 2,
      wgsl: `fn each() {
        if contact.point.x < -10 || contact.point.x > 10 { contact.friction = 0; }
        if contact.approachSpeed > 9.9 && contact.normal.y > 0.99 { contact.restitution = 0.5; }
        if bodyA.mass == 0 && bodyB.index == 3 { contact.surfaceSpeed = 2; }
      }`,
      js({ bodyA, bodyB, contact }) {
        if (Math.abs(contact.point.x) > 10) contact.friction = 0;
        if (contact.approachSpeed > 9.9 && contact.normal.y > 0.99) contact.restitution = 0.5;
        if (bodyA.mass === 0 && bodyB.index === 3) contact.surfaceSpeed = 2;
      },
    });
    await runFor(world, 1);
    [skater, parcel, crate].forEach((body, i) => expectNear(body.linearVelocity.x, [3, 2, 0][i], 0.01));
    expectNear(ball.linearVelocity.y, 5, 0.05);
  });

  test.each([3, 30, 200])("a contact that preSolve switches off is passed through at %d m/s", async (speed) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    world.createBody({ type: "static", shape: box(0.5, 20), filter: { category: 4 } });
    const [ghost, solid] = [-3, 3].map((y) =>
      world.createBody({ shape: circle(0.3), position: at(-1, y), linearVelocity: at(speed, 0) }),
    );
    const isGhost = world.createAttribute("isGhost", { type: "u32" });
    isGhost.set(1, [ghost.index]);
    await world.createContactKernel({
      stage: "preSolve",
      mask: 4,
      attributes: [isGhost],
      wgsl: "fn each() { contact.enabled = bodyB.isGhost == 0; }",
      js: ({ bodyB, contact }) => (contact.enabled = bodyB.isGhost === 0),
    });
    const heard = [];
    for (const name of ["beginContact", "endContact", "postSolve"]) ghost.on(name, () => heard.push(name));
    await runFor(world, 0.8);
    expectNear(ghost.linearVelocity, at(speed, 0), 1e-4);
    expect(ghost.position.x).toBeGreaterThan(-1 + speed * (0.8 - 1 / 60) - 0.01);
    expectNear(solid.position.x, -0.55, 0.01);
    expect(heard).toEqual(["beginContact", "endContact"]);
  });

  test("a kernel sees a fast body's bounce off any fixture of a body in its mask", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const wall = world.createBody({ type: "static", shape: box(0.1, 4), position: at(10, 0) });
    wall.createFixture({ shape: circle(0.1, at(0, 50)), filter: { category: 2 } });
    const ball = world.createBody({
      shape: circle(0.05),
      position: at(0.7, 0),
      linearVelocity: at(100, 0),
      restitution: 1,
    });
    const kernel = await world.createContactKernel({
      stage: "postSolve",
      mask: 2,
      counters: ["seen"],
      wgsl: "fn each() { count_seen(1); }",
      js: ({ count }) => count.seen(1),
    });
    await runFor(world, 0.3);
    expectNear(ball.linearVelocity.x, -100, 0.01);
    expect(kernel.counters.seen).toBe(1);
  });

  test("NaN from preSolve leaves the material as it was", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const crate = world.createBody({ shape: box(1, 1), position: at(0, 0.5), linearVelocity: at(3, 0) });
    await world.createContactKernel({
      stage: "preSolve",
      buffers: { poison: Float32Array.of(NaN) },
      wgsl: "fn each() { contact.friction = poison[0]; contact.restitution = poison[0]; contact.surfaceSpeed = poison[0]; }",
      js: ({ contact }) => Object.assign(contact, { friction: NaN, restitution: NaN, surfaceSpeed: NaN }),
    });
    await runFor(world, 1);
    // v² / 2μg.
    expectNear(crate.position, at(0.75, 0.5), 0.02);
  });

  test.each([5, 150])(
    "postSolve sees a blow at %d m/s once, with its impulse, and adds to both bodies",
    async (speed) => {
      const world = await makeWorld(backend, { gravity: NO_GRAVITY });
      const ball = world.createBody({
        shape: circle(0.2),
        position: at(3, 1),
        linearVelocity: at(0, -speed),
        mass: 2,
        restitution: 0.5,
      });
      addGround(world);
      const hp = world.createAttribute("hp", { type: "i32", initial: 1000 });
      const kernel = await world.createContactKernel({
        stage: "postSolve",
        attributes: [hp],
        counters: ["begins", "approach", "place"],
        wgsl: `fn each() {
        add_hp(bodyA.index, -i32(round(contact.impulse)));
        if contact.began {
          add_hp(bodyB.index, i32(round(contact.normal.y)));
          count_begins(1);
          count_approach(i32(round(contact.approachSpeed)));
          count_place(i32(round(100 * contact.point.x + 10 * contact.point.y)));
        }
      }`,
        js({ bodyA, bodyB, contact, add, count }) {
          add.hp(bodyA.index, -Math.round(contact.impulse));
          if (!contact.began) return;
          add.hp(bodyB.index, Math.round(contact.normal.y));
          count.begins(1);
          count.approach(Math.round(contact.approachSpeed));
          count.place(Math.round(100 * contact.point.x + 10 * contact.point.y));
        },
      });
      await runFor(world, 0.5);
      expectNear(ball.linearVelocity.y, speed / 2, 0.001 * speed);
      expect([...(await hp.read())]).toEqual([1000 - 2 * 1.5 * speed, 999]);
      expect(kernel.counters).toEqual({ begins: 1, approach: speed, place: 300 });
    },
  );

  test("what postSolve adds shows only once it has run for all, and sensors and near misses are no contacts", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    world.createBodies({
      positions: Array.from({ length: 40 }, (_, i) => (i % 2 ? 0.4 : i / 2 - 10)),
      shape: circle(0.4),
    });
    world.createBody({ shape: circle(0.4), position: at(15, 0.415), gravityScale: 0 });
    world.createBody({ shape: circle(0.4), position: at(17, 0), gravityScale: 0, sensor: true });
    const hits = world.createAttribute("hits", { type: "u32" });
    const kernel = await world.createContactKernel({
      stage: "postSolve",
      attributes: [hits],
      counters: ["seen"],
      wgsl: "fn each() { add_hits(bodyA.index, 1); count_seen(i32(bodyA.hits)); }",
      js: ({ bodyA, add, count }) => (add.hits(bodyA.index, 1), count.seen(bodyA.hits)),
    });
    await stepAll(3, world);
    expect([(await hits.read())[0], kernel.counters.seen]).toEqual([60, 20 * (0 + 20 + 40)]);
  });

  test("a contact kernel needs its stage", async () => {
    const world = await makeWorld(backend);
    const forms = { wgsl: "fn each() {}", js() {} };
    await expect(world.createContactKernel(forms)).rejects.toThrow(/stage is undefined/);
    await expect(world.createContactKernel({ ...forms, stage: "preSolve", sleeping: true })).rejects.toThrow(
      /unknown key/,
    );
  });
});

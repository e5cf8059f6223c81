import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { populate } from "../../scenes/scene.ts";
import { tower } from "../../scenes/stacks.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const ORIGIN = { x: 0, y: 0 };

describe.each(BACKENDS)("forces on the %s", (backend) => {
  test.for([60, 120])("1 N·s on 1 kg gives 1 m/s at %i Hz", async (rate) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, timeStep: 1 / rate });
    const body = world.createBody({ shape: box(1, 1) });
    body.applyLinearImpulse({ x: 1, y: 0 });
    expect(body.linearVelocity.x).toBe(1);
    await stepAll(3, world);
    expectNear(body.linearVelocity, { x: 1, y: 0 }, 1e-6);
  });

  test("impulses, forces and torques off the centre turn a body by r × F, and a force lasts one step", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    // 2 kg, with an inertia of 5/6 about a centre at (0, y + 1).
    const [struck, pushed] = [0, 9].map((y) =>
      world.createBody({ shape: box(2, 1, { center: { x: 1, y: 0 } }), position: { x: 0, y }, angle: Math.PI / 2 }),
    );
    struck.applyLinearImpulse({ x: 2, y: 0 }, { x: 0, y: 2 });
    struck.applyAngularImpulse(0.5);
    pushed.applyForce({ x: 120, y: 0 }, { x: 0, y: 11 });
    pushed.applyTorque(30);
    await stepAll(3, world);
    for (const body of [struck, pushed]) {
      expectNear(body.linearVelocity, { x: 1, y: 0 }, 1e-5);
      expectNear(body.angularVelocity, -1.5 / (5 / 6), 1e-5);
    }
  });

  test("without autoClearForces a force lasts until clearForces", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, autoClearForces: false });
    const body = world.createBody();
    body.applyForce({ x: 6, y: 0 });
    for (let i = 0; i < 10; i++) world.step();
    world.clearForces();
    body.applyForce({ x: 0, y: 12 });
    await stepAll(5, world);
    expectNear(body.linearVelocity, { x: 1, y: 1 }, 1e-5);
  });

  test("a force from beforeStep acts in every step of advance", async () => {
    const world = await makeWorld(backend);
    const body = world.createBody();
    const steps = [];
    const off = world.on("beforeStep", ({ step }) => (steps.push(step), body.applyForce({ x: 0, y: 10 })));
    world.advance(3 / 60);
    off();
    await stepAll(1, world);
    expect(steps).toEqual([1, 2, 3]);
    expectNear(body.linearVelocity.y, -10 / 60, 1e-6);
  });

  test("a field accelerates by its strength, swirl, falloff, radius and mask", async () => {
    const cases = [
      [{}, { x: -6, y: 0 }],
      [{ radius: 8 }, { x: -4.5, y: 0 }],
      [
        { radius: 8, falloff: "constant", strength: -6, swirl: 3 },
        { x: 6, y: 3 },
      ],
      [{ falloff: "inverse-square" }, { x: -1.5, y: 0 }],
      [{ radius: 1.9 }, ORIGIN],
      [{ mask: 1 }, ORIGIN],
    ];
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    for (const [options, acceleration] of cases) {
      const body = world.createBody({
        shape: circle(1),
        density: 7,
        position: { x: 1002, y: 5 },
        filter: { category: 2 },
      });
      const field = Object.assign(world.createField({ position: ORIGIN, strength: 6 }), {
        position: { x: 1000, y: 5 },
        ...options,
      });
      world.step();
      field.destroy();
      await stepAll(2, world);
      expectNear(body.linearVelocity, { x: acceleration.x / 60, y: acceleration.y / 60 }, 1e-6);
      expectScreeError(() => (field.strength = 1), "destroyed", /field.strength/);
      body.destroy();
    }
  });

  test("an orbit in an inverse-square field keeps its radius within 2% for a minute", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    world.createField({ position: ORIGIN, strength: 500, falloff: "inverse-square" });
    const moon = world.createBody({ shape: circle(0.1), position: { x: 5, y: 0 }, linearVelocity: { x: 0, y: 10 } });
    for (let i = 0; i < 60; i++) {
      await runFor(world, 1);
      expectNear(Math.hypot(moon.position.x, moon.position.y), 5, 0.1);
    }
  });

  test("a steady field lets a body sleep, and wakes it by going", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    const body = world.createBody();
    const field = world.createField({ position: { x: 0, y: 5 }, strength: 10 });
    await stepAll(45, world);
    expect(body.awake).toBe(false);
    field.destroy();
    await stepAll(6, world);
    expectNear(body.linearVelocity.y, -1, 1e-5);
  });

  test("an explosion fades with distance, and acts in order with other writes", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const bodies = [
      { x: 1, y: 0 },
      { x: 0, y: -3 },
      { x: 5, y: 0 },
      { x: -1, y: 0 },
    ].map((position) => world.createBody({ position, mass: 2 }));
    bodies[0].linearVelocity = { x: 0, y: 1 };
    world.explode({ position: ORIGIN, radius: 4, impulse: 8 });
    bodies[3].linearVelocity = ORIGIN;
    await stepAll(0, world);
    [{ x: 3, y: 1 }, { x: 0, y: -1 }, ORIGIN, ORIGIN].forEach((velocity, i) =>
      expectNear(bodies[i].linearVelocity, velocity, 1e-6),
    );
  });

  test("timeScale is slow motion: the same path in twice the time", async () => {
    const world = await makeWorld(backend);
    const [normal, slow] = [1, 0.5].map((timeScale, i) =>
      world.createBody({
        position: { x: 100 * i, y: 0 },
        linearVelocity: { x: 2, y: 5 },
        angularVelocity: 1,
        linearDamping: 0.3,
        timeScale,
      }),
    );
    await runFor(world, 0.5);
    const { position, linearVelocity, angle } = normal;
    await runFor(world, 0.5);
    expectNear(slow.position, { x: position.x + 100, y: position.y }, 0.005);
    expectNear(slow.linearVelocity, linearVelocity, 0.005);
    expectNear(slow.angle, angle, 1e-5);
  });

  test("static friction holds a box that sliding friction cannot stop", async () => {
    const world = await makeWorld(backend, { gravity: { x: 4, y: -10 } });
    const material = { friction: 0.2, staticFriction: 0.6 };
    world.createBody({ type: "static", shape: box(100, 1), position: { x: 0, y: -1 }, ...material });
    const [resting, sliding] = [0, 1].map((speed) =>
      world.createBody({
        shape: box(1, 1),
        position: { x: 5 * speed, y: 0 },
        linearVelocity: { x: speed, y: 0 },
        ...material,
      }),
    );
    await runFor(world, 1);
    expectNear(resting.position.x, 0, 0.001);
    expectNear(sliding.linearVelocity.x, 1 + 4 - 2, 0.01);
  });

  test("far from the origin a stack stands and a drifter drifts, across a shift of the origin", async () => {
    const x = backend === "cpu" ? 1e6 : 1e4;
    const world = await makeWorld(backend);
    const stack = populate(world, tower(10, 1));
    const drifter = world.createBody({ position: { x: 0, y: 50 }, linearVelocity: { x: 0.01, y: 0 }, gravityScale: 0 });
    world.shiftOrigin({ x: -x, y: 0 });
    expect(drifter.position.x).toBe(x);
    await runFor(world, 10);
    expectNear(drifter.position.x - x, 0.1, 1e-4);
    world.shiftOrigin({ x, y: 0 });
    await stepAll(1, world);
    expectNear(stack.at(9).position, { x: 0, y: 9.5 }, 0.02);
    expect([world.stats.contacts, stack.at(9).speed < 0.001]).toEqual([10, true]);
  });

  test("a scene in pixels with y down moves as it does in metres", async () => {
    const outcomes = [];
    for (const [unit, down] of [
      [1, -1],
      [50, 1],
    ]) {
      const at = (x, y) => ({ x: unit * x, y: -down * unit * y });
      const world = await makeWorld(backend, { allowSleep: true, unitsPerMeter: unit, gravity: at(0, -10) });
      world.createBody({ type: "static", shape: box(40 * unit, unit), position: at(0, -0.5) });
      const bodies = [
        { shape: circle(0.5 * unit), position: at(-5, 2), restitution: 0.5, linearVelocity: at(0.5, 0) },
        { shape: circle(0.5 * unit), position: at(5, 0.1) },
        { shape: circle(0.5 * unit), position: at(9, 0.5), linearVelocity: at(0.02, 0) },
      ].map((options) => world.createBody(options));
      const track = [];
      for (let i = 0; i < 6; i++) {
        await stepAll(20, world);
        track.push(
          ...bodies.flatMap(({ position, angle, mass, awake }) => [
            position.x / unit,
            (-down * position.y) / unit,
            -down * angle,
            mass,
            Number(awake),
          ]),
        );
      }
      outcomes.push(track);
    }
    outcomes[0].forEach((value, i) => expectNear(outcomes[1][i], value, 1e-4));
  });
});

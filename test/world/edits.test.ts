import { box, chain, circle, createCpuWorld } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const BOUNDS = { min: { x: -10, y: -10 }, max: { x: 10, y: 10 } };

test("points, vectors and velocities convert between a body's frame and the world's", () => {
  const pose = { position: { x: 1, y: 2 }, angle: Math.PI / 2, linearVelocity: { x: 1, y: 0 }, angularVelocity: 2 };
  const body = createCpuWorld().createBody({ ...pose, shape: box(4, 2, { center: { x: 1, y: 0 } }) });
  expectNear(body.toWorldPoint({ x: 3, y: 0 }), { x: 1, y: 5 }, 1e-12);
  expectNear(body.toLocalPoint({ x: 1, y: 5 }), { x: 3, y: 0 }, 1e-12);
  expectNear(body.toWorldVector({ x: 3, y: 0 }), { x: 0, y: 3 }, 1e-12);
  expectNear(body.toLocalVector({ x: 0, y: 3 }), { x: 3, y: 0 }, 1e-12);
  expectNear(body.velocityAt({ x: 1, y: 5 }), { x: 1 - 4, y: 0 }, 1e-12);
  expectNear(body.aabb.min, { x: 0, y: 1 }, 1e-12);
  expectNear(body.aabb.max, { x: 2, y: 5 }, 1e-12);
  expect([4.9, 5.1].map((y) => body.fixtures[0].containsPoint({ x: 1, y }))).toEqual([true, false]);
});

test("mass data overrides the fixtures until it is reset", () => {
  const body = createCpuWorld().createBody({ shape: box(1, 1), mass: 6 });
  expectNear(body.inertia, 1, 1e-12);
  body.setMassData({ mass: 3, center: { x: 1, y: 0 }, inertia: 2 });
  body.createFixture({ shape: box(1, 1) });
  expect([body.mass, body.localCenter, body.inertia]).toEqual([3, { x: 1, y: 0 }, 2]);
  body.resetMassData();
  expect([body.mass, body.localCenter]).toEqual([2, { x: 0, y: 0 }]);
  expectScreeError(() => (body.mass = 0), "invalid-argument", /body.mass is 0/);
});

test("scaling keeps the fixture, stretches a circle to an ellipse, and mirrors a chain's solid side", () => {
  const world = createCpuWorld();
  const body = world.createBody({ shape: circle(1), position: { x: 2, y: 0 } });
  const [fixture] = body.fixtures;
  body.scale(2, 2, { x: 0, y: 0 });
  expect([body.fixtures, fixture.shape.radius, body.position]).toEqual([[fixture], 2, { x: 4, y: 0 }]);
  body.scale(3, 1);
  expectNear(body.mass, 12 * Math.PI, 1e-4);
  const floor = world.createBody({
    type: "static",
    position: { x: 50, y: 0 },
    shape: chain(
      [
        { x: 1, y: 0 },
        { x: -1, y: 0 },
      ],
      { oneSided: true },
    ),
  });
  floor.scale(-2, 1);
  expect(world.castRay({ x: 51.5, y: 1 }, { x: 51.5, y: -1 }).body).toBe(floor);
  expectScreeError(() => body.scale(0, 1), "invalid-argument", /other than 0/);
  expectScreeError(() => body.scale(1e-9, 1), "invalid-argument", /new size/);
  expectNear(body.mass, 12 * Math.PI, 1e-4);
});

describe.each(BACKENDS)("edits on the %s", (backend) => {
  test("rotate and scale act on the true pose, about a point fixed to the body at the call", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const body = world.createBody({ shape: box(1, 1), linearVelocity: { x: 60, y: 0 } });
    for (let i = 0; i < 10; i++) world.step();
    body.rotate(Math.PI / 2, body.toWorldPoint({ x: 1, y: 0 }));
    body.scale(3, 1, body.toWorldPoint({ x: -0.5, y: 0 }));
    await stepAll(0, world);
    expectNear(body.position, { x: 11, y: 0 }, 1e-5);
    expectNear(body.angle, Math.PI / 2, 1e-6);
    expectNear(body.aabb.max, { x: 11.5, y: 1.5 }, 1e-5);
  });

  test("a disabled body keeps its state, and is passed through until it is enabled", async () => {
    const world = await makeWorld(backend);
    const ghost = world.createBody({ shape: box(4, 1), linearVelocity: { x: 1, y: 0 }, enabled: false });
    const ball = world.createBody({ shape: circle(0.2), position: { x: 0, y: 1 } });
    await runFor(world, 1);
    expect([ghost.position, ghost.awake, ball.position.y < -3, world.queryPoint({ x: 0, y: 0 })]).toEqual([
      { x: 0, y: 0 },
      false,
      true,
      [],
    ]);
    ghost.enabled = true;
    await stepAll(6, world);
    expectNear(ghost.linearVelocity, { x: 1, y: -1 }, 1e-5);
  });

  test("a broken-off fixture flies on as it moved", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const body = world.createBody({ shape: box(1, 1, { center: { x: -1, y: 0 } }) });
    const fixture = body.createFixture({ shape: box(1, 1, { center: { x: 1, y: 0 } }) });
    body.angularVelocity = 2;
    await stepAll(5, world);
    const linearVelocity = body.velocityAt(body.toWorldPoint(fixture.shape.centroid));
    const piece = world.createBody({
      position: body.position,
      angle: body.angle,
      linearVelocity,
      shape: fixture.shape,
    });
    fixture.destroy();
    await stepAll(5, world);
    expectNear(piece.speed, 2, 1e-5);
    expectNear(body.linearVelocity, { x: -linearVelocity.x, y: -linearVelocity.y }, 1e-5);
  });

  test("a batch's velocities are set in bulk", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const batch = world.createBodies({ positions: [0, 0, 5, 0, 10, 0], shape: circle(1) });
    batch.at(1).destroy();
    batch.setVelocities([1, 2, 3, 4, 5, 6]);
    batch.setVelocities(undefined, [7, 8, 9]);
    await stepAll(1, world);
    expect([...world.velocities]).toEqual([1, 2, 7, 0, 0, 0, 0, 0, 5, 6, 9, 0]);
    expectScreeError(() => batch.setVelocities([1, 2]), "invalid-argument", /6 numbers/);
  });

  test("under advance, transforms lie between the last two steps, and a teleport is not smeared", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const body = world.createBody({
      shape: circle(1, { x: 2, y: 0 }),
      linearVelocity: { x: 60, y: 0 },
      angularVelocity: 30,
    });
    world.advance(2.25 / 60);
    await stepAll(0, world);
    expectNear(world.alpha, 0.25, 1e-9);
    const [cos, sin] = [Math.cos(0.625), Math.sin(0.625)];
    [2 + 1.25 - 2 * cos, -2 * sin, cos, sin].forEach((value, i) => expectNear(world.transforms[i], value, 1e-5));
    expectNear(body.worldCenter.x, 4, 1e-5);
    body.setTransform({ x: 9, y: 9 }, 0);
    expect([...world.transforms]).toEqual([9, 9, 1, 0]);
    world.step();
    expect(world.alpha).toBe(1);
  });

  test("bodies that leave the bounds are listed once, step by step, however many leave between syncs", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, bounds: BOUNDS });
    const events = [];
    world.on("leave", ({ step, ids }) =>
      events.push([step, ids, ids.every((id) => world.getBody(id).position.x > 10)]),
    );
    const wall = world.createBody({ type: "static", shape: box(1, 1), position: { x: 50, y: 0 } });
    const expected = [];
    for (const count of [3, 100, 700, 1]) {
      const batch = world.createBodies({
        positions: Array.from({ length: count }, () => [8.5, 0]).flat(),
        shape: circle(0.1),
        linearVelocity: { x: 60, y: 0 },
        filter: { mask: 0 },
      });
      expected.push([world.stepCount + 2, Array.from({ length: count }, (_, i) => batch.at(i).id), true]);
      world.step();
    }
    await stepAll(2, world);
    expect(events).toEqual(expected);
    expect([...world.bodies]).toEqual([wall]);
  });

  test("a body that has left touches nothing, and a late write does not bring it back", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, bounds: BOUNDS });
    const leaver = world.createBody({ shape: box(6, 6), position: { x: 9.5, y: 0 }, linearVelocity: { x: 60, y: 0 } });
    world.step();
    if (!leaver.destroyed) leaver.position = { x: 8, y: 0 };
    const ball = world.createBody({ shape: circle(0.5), position: { x: 9, y: 0 } });
    await stepAll(2, world);
    expect([leaver.destroyed, ball.speed]).toEqual([true, 0]);
    expectNear(leaver.position.x, 10.5, 1e-5);
  });

  test("a fountain with bounds runs in flat memory, and its bounds and fields follow a shift", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, bounds: BOUNDS });
    const field = world.createField({ position: { x: 1, y: 0 }, strength: 0 });
    world.shiftOrigin({ x: 100, y: 0 });
    let left = 0;
    world.on("leave", ({ ids }) => (left += ids.length));
    for (let step = 0; step < 100; step++) {
      world.createBodies({ positions: [-100, -1, -100, 1], shape: circle(0.2), linearVelocity: { x: 130, y: 0 } });
      await stepAll(1, world);
    }
    expect([left, world.slotCount, field.position.x]).toEqual([192, 10, -99]);
  });

  test("a handler that throws keeps no event from the others", async () => {
    const world = await makeWorld(backend, { bounds: BOUNDS });
    const body = world.createBody({ position: { x: 20, y: 0 } });
    const heard = [];
    world.on("leave", () => {
      throw new RangeError("from a handler");
    });
    world.on("leave", ({ ids }) => heard.push(...ids));
    await expect(stepAll(1, world)).rejects.toThrow(RangeError);
    expect([heard, body.destroyed]).toEqual([[body.id], true]);
    expectScreeError(() => world.on("left", () => {}), "invalid-argument", /"leave"/);
  });

  test("clear destroys every body and field, and the world goes on", async () => {
    const world = await makeWorld(backend);
    const handles = [
      world.createBody({ shape: box(9, 9) }),
      world.createBody({ shape: box(9, 9) }),
      world.createField({ position: { x: 9, y: 0 }, strength: 9 }),
    ];
    world.step();
    world.clear();
    const body = world.createBody({ shape: circle(1) });
    await stepAll(6, world);
    expect([handles.every(({ destroyed }) => destroyed), body.index, body.id, world.stats.contacts]).toEqual([
      true,
      0,
      3,
      0,
    ]);
    expectNear(body.linearVelocity, { x: 0, y: -1 }, 1e-5);
  });
});

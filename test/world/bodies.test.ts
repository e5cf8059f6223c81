import { box, circle, segment } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { modelOf } from "../../checks/probe.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const SAMPLE = {
  type: "kinematic",
  position: { x: 0.1, y: -1234.567 },
  angle: 0.7,
  linearVelocity: { x: 0.3, y: -0.1 },
  fixedRotation: true,
  angularVelocity: 0.2,
  linearDamping: 0.1,
  angularDamping: 0.2,
  gravityScale: -0.3,
  timeScale: 0.3,
  allowSleep: false,
  enabled: false,
  mass: 2.5,
  inertia: 0.7,
  label: "crate",
  userData: { score: 1 },
};
const read = (handle, like) => Object.fromEntries(Object.keys(like).map((key) => [key, handle[key]]));
const addGround = (world) => world.createBody({ type: "static", shape: box(20, 1), position: { x: 0, y: -1 } });

describe.each(BACKENDS)("bodies on the %s", (backend) => {
  test("every option is a property, and reads back as it was written, also after a sync", async () => {
    const world = await makeWorld(backend);
    const bodies = [world.createBody(SAMPLE), Object.assign(world.createBody(), SAMPLE)];
    for (const body of bodies) expect(read(body, SAMPLE)).toEqual(SAMPLE);
    await stepAll(0, world);
    for (const body of bodies) expect(read(body, SAMPLE)).toEqual(SAMPLE);

    const material = {
      density: 2,
      friction: 0.1,
      staticFriction: 0.4,
      restitution: 0.3,
      filter: { category: 2, mask: 5, group: -1 },
      userData: 7,
    };
    const shape = circle(1);
    expect(read(bodies[0].createFixture({ shape, ...material }), material)).toEqual(material);
    expect(read(Object.assign(bodies[0].createFixture({ shape }), material), material)).toEqual(material);
  });

  test("inputs are copied, outputs are frozen and angles are wrapped", async () => {
    const world = await makeWorld(backend);
    const position = { x: 1, y: 2 };
    const body = world.createBody({ position, angle: 7 });
    position.x = 5;
    expect(body.position.x).toBe(1);
    expectNear(body.angle, 7 - 2 * Math.PI, 1e-15);
    expect(() => (body.position.x = 1)).toThrow(TypeError);
    expect(() => (body.velocity = position)).toThrow(TypeError);
  });

  test("mass follows the fixtures, and a dynamic body with none has 1 kg", async () => {
    const world = await makeWorld(backend);
    const body = world.createBody({ shape: box(1, 1) });
    const heavy = body.createFixture({ shape: box(1, 1, { center: { x: 4, y: 0 } }), density: 3 });
    expect([body.mass, body.localCenter]).toEqual([4, { x: 3, y: 0 }]);
    expectNear(body.inertia, 4 / 6 + 9 + 3, 1e-12);
    heavy.density = 1;
    expect([body.mass, body.localCenter]).toEqual([2, { x: 2, y: 0 }]);
    heavy.destroy();
    expect([body.mass, body.localCenter, body.fixtures.length]).toEqual([1, { x: 0, y: 0 }, 1]);
    expect(world.createBody({ shape: segment({ x: 0, y: 0 }, { x: 1, y: 0 }) }).mass).toBe(1);
    expect(world.createBody({ shape: box(2, 2), fixedRotation: true }).inertia).toBe(0);
    expect(world.createBody({ shape: box(2, 2), type: "static" }).mass).toBe(0);
  });

  test("a setter changes its own field of the true state, however old the last sync is", async () => {
    const world = await makeWorld(backend);
    const body = world.createBody({ angularVelocity: 1 });
    for (let i = 0; i < 30; i++) world.step();
    body.position = { x: 7, y: 7 };
    await stepAll(0, world);
    expect(body.position).toEqual({ x: 7, y: 7 });
    expectNear(body.linearVelocity, { x: 0, y: -5 }, 1e-4);
    expectNear(body.angle, 0.5, 1e-5);
  });

  test("a new fixture moves the centre of mass and leaves the body's true motion as it is", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const body = world.createBody({ shape: box(1, 1), angularVelocity: Math.PI });
    for (let i = 0; i < 30; i++) world.step();
    body.createFixture({ shape: box(1, 1, { center: { x: 2, y: 0 } }) });
    await stepAll(0, world);
    // After a quarter turn the new centre is at (0, 1), where the body moves at ω × r.
    expectNear(body.linearVelocity, { x: -Math.PI, y: 0 }, 1e-4);
    expectNear(body.position, { x: 0, y: 0 }, 1e-6);
  });

  test("a ball that is made static and then dynamic has its mass again, and falls", async () => {
    const world = await makeWorld(backend);
    const ball = world.createBody({ shape: circle(0.5), linearVelocity: { x: 1, y: 0 } });
    ball.type = "static";
    await runFor(world, 1);
    ball.type = "dynamic";
    await runFor(world, 1);
    expectNear(ball.mass, 0.7854, 1e-4);
    expectNear(ball.position, { x: 0, y: -5 }, 0.1);
  });

  test.for([
    ["destroyed", (ground) => ground.destroy()],
    ["stripped of its fixture", (ground) => ground.fixtures[0].destroy()],
    ["moved away", (ground) => ground.setTransform({ x: 50, y: 0 }, 1)],
    ["filtered out", (ground) => (ground.fixtures[0].filter = { mask: 0 })],
    ["disabled", (ground) => (ground.enabled = false)],
    ["made dynamic", (ground) => (ground.type = "dynamic")],
  ])("a resting box falls when its ground is %s", async ([, remove]) => {
    const world = await makeWorld(backend);
    const ground = addGround(world);
    const body = world.createBody({ shape: box(1, 1) });
    await runFor(world, 0.2);
    expectNear(body.speed, 0, 1e-3);
    remove(ground);
    await runFor(world, 0.2);
    expectNear(body.linearVelocity.y, -2, 0.01);
  });

  test("new friction and restitution take effect in a contact that exists", async () => {
    const world = await makeWorld(backend, { gravity: { x: 2, y: -10 } });
    addGround(world);
    const body = world.createBody({ shape: box(1, 1) });
    await runFor(world, 0.2);
    body.fixtures[0].friction = 0;
    await runFor(world, 0.5);
    expectNear(body.linearVelocity.x, 1, 1e-3);
    body.fixtures[0].restitution = 0.5;
    body.linearVelocity = { x: 0, y: -4 };
    await stepAll(1, world);
    // It bounces at once and then falls for the step, less half a substep on each side of the bounce.
    expectNear(body.linearVelocity.y, 2 - 10 / 60 + ((1 + 0.5) * 10) / 780 / 2, 1e-3);
  });

  test("a destroyed handle keeps its last values and refuses writes, while its slot serves another", async () => {
    const world = await makeWorld(backend);
    const body = world.createBody({ ...SAMPLE, shape: circle(1), friction: 0.25 });
    const [fixture] = body.fixtures;
    body.destroy();
    const next = world.createBody({ shape: box(1, 1) });
    body.destroy();
    fixture.destroy();
    await stepAll(1, world);
    expect([next.index, next.id, next.destroyed, next.fixtures.length]).toEqual([body.index, body.id + 1, false, 1]);
    expect(read(body, SAMPLE)).toEqual(SAMPLE);
    expect([body.destroyed, fixture.destroyed, fixture.friction, fixture.body]).toEqual([true, true, 0.25, body]);
    expect(world.getBody(body.id)).toBeUndefined();
    expectScreeError(() => (body.angle = 1), "destroyed", /body.angle: body 1 is destroyed/);
    expectScreeError(() => body.createFixture({ shape: circle(1) }), "destroyed", /createFixture/);
    expectScreeError(() => (fixture.friction = 1), "destroyed", /fixture.friction/);
  });

  test("a body in a reused slot inherits no impulse from the last one there", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const heavy = world.createBody({ shape: box(1, 1), density: 1e6 });
    await runFor(world, 0.2);
    heavy.destroy();
    const light = world.createBody({ shape: box(1, 1), density: 1e-3 });
    await stepAll(1, world);
    expect(light.speed).toBeLessThan(0.02);
  });

  test("a fountain of ever new shapes reuses its slots, and lists its bodies in creation order", async () => {
    const world = await makeWorld(backend);
    const live = [];
    for (let i = 0; i < 200; i++) {
      live.push(world.createBody({ shape: box(1, 1 + i / 1000), position: { x: 3 * (i % 20), y: 0 } }));
      if (live.length > 10) live.splice(i % 7, 1)[0].destroy();
      if (i % 10 === 0) world.step();
    }
    await stepAll(0, world);
    expect([...world.bodies].map(({ id }) => id)).toEqual(live.map(({ id }) => id));
    expect(live.every((body) => world.getBody(body.id) === body)).toBe(true);
    expect([world.slotCount, modelOf(world).vertices.slotCount]).toEqual([11, 44]);
  });
});

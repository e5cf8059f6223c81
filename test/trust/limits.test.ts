import { box, circle, createWorld, loadCpuWorld } from "scree2d";
import { createParticleSystem } from "scree2d/particles";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Meter } from "../../bench/meter.ts";
import { stepAll } from "../../checks/check.ts";
import { addMedley, addMedleyParticles } from "../../scenes/medley.ts";
import { Usage } from "../../src/gpu/flags.ts";
import { addCrate, addGround, namesOf, record } from "../support/events.ts";
import { collectGarbage } from "../support/garbage.ts";
import {
  BACKENDS,
  expectNear,
  expectScreeError,
  makeWorld,
  newDevice,
  NO_GRAVITY,
  runFor,
  testDevice,
} from "../support/worlds.ts";

const at = (x, y) => ({ x, y });
const addClump = (world, count, x = 50) =>
  world.createBodies({ positions: new Float32Array(2 * count).fill(x), shape: circle(0.5) });

async function ownDevice() {
  const device = await newDevice();
  onTestFinished(() => device.destroy());
  return device;
}

/** The step fails at the call on the CPU, and on the GPU in the sync. */
const expectStall = (world, message) =>
  expect(stepAll(3, world)).rejects.toMatchObject({ code: "limit-exceeded", message: expect.stringMatching(message) });

describe.each(BACKENDS)("limits on the %s", (backend) => {
  test("20,000 bodies at one point are a clear error, which leaves the world at its last whole step, to be saved and mended", async () => {
    const world = await makeWorld(backend);
    const ball = world.createBody({ shape: circle(0.5) });
    for (let i = 0; i < 6; i++) world.step();
    const clump = addClump(world, 20_000);
    await expectStall(world, /1024 shapes overlap/);
    expect([world.stepCount, world.syncedStep]).toEqual([6, 6]);
    expectNear(ball.linearVelocity.y, -1, 1e-5);
    expectScreeError(() => world.step(), "limit-exceeded", /Spread/);
    expect(loadCpuWorld(await world.save()).stats.bodies).toBe(20_001);

    clump.destroy();
    world.restore(await world.save());
    await stepAll(6, world);
    expect(world.stepCount).toBe(12);
    expectNear(ball.linearVelocity.y, -2, 1e-5);
  });

  test("a restore that follows a step which cannot be taken is not held up by it", async () => {
    const world = await makeWorld(backend);
    const ball = world.createBody({ shape: circle(0.5) });
    const snapshot = await world.save();
    addClump(world, 1100);
    // It fails at once on the CPU. On the GPU, the restore comes before the host has heard.
    void stepAll(1, world).catch(() => {});
    world.restore(snapshot);
    await stepAll(6, world);
    expectNear(ball.linearVelocity.y, -1, 1e-5);
  });

  test("300 bodies at one point move apart, and 5,000 particles do", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    addClump(world, 300);
    const water = await createParticleSystem(world, { radius: 0.05 });
    water.createGroup({ points: new Float32Array(10_000) });
    await runFor(world, 0.5);
    expect(world.stats.contacts).toBeLessThan((300 * 299) / 2 / 2);
    expect(water.queryAabb({ min: at(-0.5, -0.5), max: at(0.5, 0.5) }).length).toBeLessThan(2500);
    expect(water.positions.every(Number.isFinite)).toBe(true);
  });

  test("a body that leaves the finite range is disabled and reported, and can be put back", async () => {
    const world = await makeWorld(backend);
    const log = record(world, "runaway");
    const rocket = world.createBody({
      type: "kinematic",
      shape: box(1, 1),
      position: at(1e9, 5),
      linearVelocity: at(9e8, 0),
    });
    await runFor(world, 1.5);
    expect(log).toEqual([{ name: "runaway", step: 67, body: rocket }]);
    expect([rocket.enabled, rocket.speed]).toEqual([false, 0]);
    expectNear(rocket.position.x, 1e9 + 66 * 1.5e7, 1e3);
    Object.assign(rocket, { position: at(0, 0), enabled: true, linearVelocity: at(1, 0) });
    await runFor(world, 1);
    expectNear(rocket.position, at(1, 0), 1e-4);
  });

  test.each([
    ["body", (world) => world.createBody({ type: "static", position: { x: -1e9, y: 0 } }), 1],
    ["field", (world) => world.createField({ position: { x: -1, y: 0 }, strength: 1 }), 0],
    ["joint", (world) => world.createJoint({ type: "mouse", body: addCrate(world), target: { x: -1, y: 0 } }), 0],
  ])("a shift that would take a %s out of range is refused, and the world still loads", async (what, add, allowed) => {
    const world = await makeWorld(backend);
    add(world);
    const shift = () => world.shiftOrigin({ x: 1e9, y: 0 });
    for (let i = 0; i < allowed; i++) shift();
    const before = [...world.transforms];
    expectScreeError(shift, "invalid-argument", what);
    expect([...loadCpuWorld(await world.save()).transforms]).toEqual(before);
  });

  test("the most extreme bodies that can be given spoil neither what they touch nor the rest", async () => {
    const world = await makeWorld(backend);
    const ground = addGround(world);
    const log = record(world, "runaway");
    const extremes = [
      { mass: 1e-18, inertia: 1e-18 },
      { mass: 1e18, inertia: 1e-18, gravityScale: 1e9 },
      { mass: 1e18, inertia: 1e18, gravityScale: 1e9, friction: 1e9, timeScale: 1e3 },
      { mass: 1e-18, angularVelocity: 1e9, restitution: 100, surfaceSpeed: 1e9 },
    ];
    const bystander = addCrate(world, { position: at(-90, 0.5) });
    const culprits = extremes.flatMap((options, i) => {
      addCrate(world, { position: at(20 * i, 0.5) });
      const [bodyA, bodyB] = [1.5, 2.5].map((y) => addCrate(world, { position: at(20 * i, y), ...options }));
      world.createJoint({ type: "weld", bodyA, bodyB, anchor: at(1e6, 0) });
      world.createJoint({ type: "distance", bodyA: ground, bodyB, length: 1e9, spring: { hertz: 1e6 } });
      bodyA.applyForce(at(1e9, -1e9), at(1e9, 0));
      return [bodyA.id, bodyB.id];
    });
    await runFor(world, 0.5);
    expect([...world.transforms, ...world.velocities].every(Number.isFinite)).toBe(true);
    expectNear(bystander.position, at(-90, 0.5), 0.001);
    expect(log.map(({ body }) => body.id).filter((id) => !culprits.includes(id))).toEqual([]);
  });
});

test("more pairs than the device's limits hold are an error that names the limit", async () => {
  const world = await makeWorld("gpu");
  for (const [i, count] of [1000, 1000, 1000, 1000, 500].entries()) addClump(world, count, 10 * i);
  await expectStall(world, /2122750 pairs.*maxStorageBufferBindingSize/);
  expect(loadCpuWorld(await world.save()).stats.bodies).toBe(4500);
});

test("when the device says that it is out of memory, the world stays at its last whole step and can be saved", async () => {
  const device = await ownDevice();
  const world = await createWorld({ device });
  const ball = world.createBody({ shape: circle(0.5) });
  for (let i = 0; i < 6; i++) world.step();
  // No driver runs out of memory on request, so the device's verdict on one allocation is replaced.
  const popErrorScope = device.popErrorScope.bind(device);
  vi.spyOn(device, "popErrorScope").mockImplementationOnce(() =>
    popErrorScope().then(() => new Error("out of memory")),
  );
  world.createBodies({ positions: Array.from({ length: 400 }, (_, i) => i + 5), shape: circle(0.5) });
  await expect(world.sync()).rejects.toMatchObject({
    code: "limit-exceeded",
    message: expect.stringMatching(/no memory for \d+ bodies/),
  });
  expectNear(ball.linearVelocity.y, -1, 1e-5);
  const copy = loadCpuWorld(await world.save());
  await stepAll(6, copy);
  expect([copy.stepCount, copy.stats.bodies, copy.getBody(201).position.x]).toEqual([12, 201, 403]);
  expectNear(copy.getBody(ball.id).linearVelocity.y, -2, 1e-5);
  world.destroy();
});

test("no step runs after one that lacked memory for a buffer, though it does not use that buffer itself", async () => {
  const device = await ownDevice();
  const world = await createWorld({ device });
  const ball = world.createBody({ shape: circle(0.5) });
  await stepAll(6, world);
  // As when there is no memory: the buffer is invalid, and the scope around it hears why. Only a step that sorts binds it.
  const [createBuffer, popErrorScope] = [device.createBuffer.bind(device), device.popErrorScope.bind(device)];
  const spy = vi.spyOn(device, "createBuffer").mockImplementation((descriptor) => {
    if (descriptor.label !== "sortItems") return createBuffer(descriptor);
    spy.mockRestore();
    device.pushErrorScope("validation");
    const invalid = createBuffer({ ...descriptor, usage: descriptor.usage | Usage.MapRead });
    void popErrorScope();
    vi.spyOn(device, "popErrorScope").mockImplementationOnce(() =>
      popErrorScope().then(() => new Error("out of memory")),
    );
    return invalid;
  });
  world.createBodies({ positions: Array.from({ length: 400 }, (_, i) => i + 5), shape: circle(0.5) });
  await expectStall(world, /no memory for \d+ colliders/);
  expect(world.stepCount).toBe(6);
  world.restore(await world.save());
  await stepAll(6, world);
  expectNear(ball.linearVelocity.y, -2, 1e-5);
  world.destroy();
});

test("a lost device is told of once, rejects all that waits for it, and leaves the last state to go on from", async () => {
  const device = await ownDevice();
  const [world, idle] = [await createWorld({ device }), await createWorld({ device })];
  const logs = [world, idle].map((one) => record(one, "deviceLost"));
  const body = world.createBody({ shape: box(1, 1) });
  await stepAll(6, world);
  const snapshot = await world.save();
  world.step();
  const waits = [world.sync(), world.save(), world.castRays([0, 0, 1, 1])];
  device.destroy();
  expect((await Promise.allSettled(waits)).map(({ reason }) => reason.code)).toEqual(Array(3).fill("device-lost"));
  await device.lost;
  expect(logs.map(namesOf)).toEqual([["deviceLost"], ["deviceLost"]]);
  expectScreeError(() => world.step(), "device-lost", /loadWorld/);
  expectScreeError(() => world.restore(snapshot), "device-lost", /loadWorld/);
  expectNear(body.linearVelocity.y, -1, 1e-5);
  expect(loadCpuWorld(snapshot).getBody(body.id).position).toEqual(body.position);
  await expect(createWorld({ device }).then((late) => stepAll(1, late))).rejects.toMatchObject({ code: "device-lost" });
});

test("200 worlds that come and go on one device leave no buffer behind", async () => {
  const meter = new Meter(await ownDevice());
  for (let i = 0; i < 200; i++) {
    if (i % 20 === 0) await collectGarbage();
    const world = await createWorld({ device: meter.device });
    addMedley(world);
    if (i % 4 === 0) await addMedleyParticles(world);
    world.step();
    if (i % 10 === 0) world.restore(await world.save());
    const syncing = i % 3 === 0 && world.sync().catch(({ code }) => code);
    world.destroy();
    expect(await syncing).toBe(i % 3 === 0 && "destroyed");
  }
  await meter.device.queue.onSubmittedWorkDone();
  expect(meter.liveBytes).toBe(0);
});

test("worlds that take turns on one device move as one does alone", async () => {
  await testDevice();
  const [alone, ...shared] = [await makeWorld("gpu"), await makeWorld("gpu"), await makeWorld("gpu")];
  for (const world of [alone, ...shared]) addMedley(world);
  await stepAll(30, alone);
  for (let i = 0; i < 30; i++) for (const world of shared) world.step();
  await Promise.all(shared.map((world) => world.sync()));
  for (const world of shared) expect(world.transforms).toEqual(alone.transforms);
});

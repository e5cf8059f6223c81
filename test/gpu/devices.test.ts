// Faults of other browsers and drivers, each injected around a real device.

import { box, circle, createWorld, loadCpuWorld } from "scree2d";
import { expect, onTestFinished, test, vi } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { KERNELS, LATER_KERNELS } from "../../src/gpu/kernels.ts";
import { expectFallback, offer, offerWithout } from "../support/faults.ts";
import { dawn, expectNear, expectScreeError, keep, newDevice } from "../support/worlds.ts";

async function ownDevice(device) {
  const own = device ?? (await newDevice());
  onTestFinished(() => own.destroy());
  return own;
}

/** Changes the source of one kernel on its way to the device's compiler. */
function tamper(device, kernel, change) {
  const create = device.createShaderModule.bind(device);
  device.createShaderModule = ({ label, code }) => create({ label, code: label === kernel.name ? change(code) : code });
}

const spoil = (code) => `${code} fn unsupported() { noSuchBuiltIn(); }`;
/** Every thread finds that it has no item. */
const idle = (code) => code.replace(/(status\.haltedAt\s*==\s*)0/, "$11");

test("auto takes a GPU that passes its check, and has no fallback then", async () => {
  offer(await ownDevice());
  const world = await createWorld();
  expect([world.backend, world.fallback, world.stepCount, world.slotCount]).toEqual(["gpu", undefined, 0, 0]);
  world.destroy();
  expect((await createWorld({ backend: "cpu" })).fallback).toBeUndefined();
});

test("auto says why there is no GPU to try", async () => {
  await expectFallback("no-webgpu", /scree2d\/node/);
  vi.stubGlobal("isSecureContext", false);
  await expectFallback("insecure-context", /https/);
  await expect(createWorld({ backend: "gpu" })).rejects.toThrow(/secure context/);
  offer(undefined);
  await expectFallback("no-adapter", /adapter/);
  offer(await ownDevice(), { description: "SwiftShader" });
  await expectFallback("software-adapter", /SwiftShader/);
});

test("a kernel that does not compile at start-up gives a CPU world under auto, and else an error", async () => {
  const device = await ownDevice();
  tamper(device, KERNELS.joinIslands, spoil);
  const message = /could not compile the kernel sleep\/islands\/join .*noSuchBuiltIn/s;
  await expect(createWorld({ device })).rejects.toMatchObject({
    code: "device-error",
    message: expect.stringMatching(message),
  });
  offer(device);
  await expectFallback("device-error", message);
  expect((await device.lost).reason).toBe("destroyed");
});

test.for([
  ["loadBodies", /ball fell/],
  ["collide", /did not stand/],
  ["sleepIslands", /did not sleep/],
])("a GPU on which the kernel %s does nothing gives a CPU world", async ([kernel, message]) => {
  const device = await ownDevice();
  tamper(device, KERNELS[kernel], idle);
  offer(device);
  await expectFallback("wrong-result", message);
});

test("angles are right on a device whose atan2 is off by π where x is 0", async () => {
  const device = await ownDevice();
  const create = device.createShaderModule.bind(device);
  const faulty = "fn faultyAtan2(y: f32, x: f32) -> f32 { return atan2(y, x) + select(0.0, 3.1415927, x == 0.0); }";
  device.createShaderModule = ({ label, code }) =>
    create({ label, code: code.includes("atan2(") ? code.replaceAll("atan2(", "faultyAtan2(") + faulty : code });
  const world = await createWorld({ device });
  // These have the multiples of π/4 among them.
  const angles = Array.from({ length: 1599 }, (_, i) => ((i - 799) * Math.PI) / 800);
  for (const angle of angles) world.createBody({ angle });
  const seen = world.createAttribute("seen", { type: "vec2f" });
  await world.createKernel({
    attributes: [seen],
    wgsl: "fn each() { body.seen.x = body.angle; body.angle = -1.5707964; }",
  });
  await world.createKernel({ stage: "afterStep", attributes: [seen], wgsl: "fn each() { body.seen.y = body.angle; }" });
  world.step();
  // An f32 near π has a last place of 2.4e-7.
  (await seen.read()).forEach((angle, i) => expectNear(angle, i % 2 ? -Math.PI / 2 : angles[i / 2], 5e-7));
  world.destroy();
});

test.for(["solveColor", "solveFirstColor", "integrate"])(
  "a GPU on which %s does nothing, though only large worlds run it, gives a CPU world",
  async (name) => {
    await offerWithout(KERNELS[name]);
    await expectFallback("wrong-result", /large world/);
  },
);

test("a kernel that does not compile later is an error once it is needed, and reads stay at the last good step", async () => {
  const device = await ownDevice();
  tamper(device, KERNELS.prepareJoints, spoil);
  const world = await createWorld({ device });
  const body = world.createBody({ shape: circle(0.5) });
  await stepAll(6, world);
  const snapshot = await world.save();
  world.createJoint({ type: "mouse", body, target: body.position });
  await expect(stepAll(3, world)).rejects.toMatchObject({
    code: "device-error",
    message: expect.stringMatching(/noSuchBuiltIn/),
  });
  expect(world.syncedStep).toBe(6);
  for (const action of [() => world.step(), () => world.advance(1)])
    expectScreeError(action, "device-error", /snapshot/);
  expect(loadCpuWorld(snapshot).getBody(body.id).position).toEqual(body.position);
  world.destroy();
});

test("an invalid submission is an error in a frame loop that never syncs", async () => {
  const world = await createWorld({ device: await ownDevice() });
  world.createBody();
  await stepAll(1, world);
  world.gpu.transforms.destroy();
  await vi.waitFor(() => expectScreeError(() => world.advance(1 / 60), "device-error", /transforms/), {
    timeout: 60_000,
  });
  expect(world.syncedStep).toBe(1);
  world.destroy();
});

/** Gives the names of the kernels that a device has been asked for, in the background and in line. */
function watchCompiler(device) {
  const spies = ["createComputePipelineAsync", "createComputePipeline"].map((name) => vi.spyOn(device, name));
  const [background, blocking] = spies.map((spy) => () => spy.mock.calls.map(([{ label }]) => label));
  const finish = async () => {
    await vi.waitUntil(() => background().includes(LATER_KERNELS.at(-1).name), { timeout: 120_000 });
    await Promise.all(spies[0].mock.results.map(({ value }) => value));
  };
  return { background, blocking, finish };
}

test("once a world has had time, a drag compiles nothing in line", async () => {
  const device = await ownDevice();
  const compiler = watchCompiler(device);
  const world = await createWorld({ device });
  const positions = Float32Array.from({ length: 10_000 }, (_, i) => (i % 2 ? 0.5 : i));
  world.createBody({ type: "static", shape: box(20_000, 1), position: { x: 0, y: -0.5 } });
  world.createBodies({ shape: box(1, 1), positions });
  await compiler.finish();
  await stepAll(9, world);
  const [body] = world.queryPoint({ x: 0, y: 0.5 }).map((fixture) => fixture.body);
  world.createJoint({ type: "mouse", body, target: body.position }).target = { x: 0, y: 3 };
  await stepAll(9, world);
  expect(body.position.y).toBeGreaterThan(0.6);
  expect(compiler.blocking()).toEqual([]);
  world.destroy();
});

test("a world compiles no kernel of a feature until it uses that", async () => {
  const device = await ownDevice();
  const compiler = watchCompiler(device);
  const world = await createWorld({ device, allowSleep: false, continuous: false });
  const ball = world.createBody({ shape: circle(0.5) });
  await stepAll(9, world);
  await compiler.finish();
  const unused = [KERNELS.goOn, KERNELS.joinIslands, KERNELS.resolveStrikes, KERNELS.reportContacts, KERNELS.castRays];
  const compiled = () => unused.filter(({ name }) => [...compiler.background(), ...compiler.blocking()].includes(name));
  expect(compiled()).toEqual([]);
  ball.createFixture({ shape: circle(0.6), restitution: 0.5 });
  await stepAll(1, world);
  expect(compiled()).toEqual([KERNELS.resolveStrikes]);
  world.destroy();
});

test("where a map finishes only at the next submission, as in Firefox, no read waits for the timer, and maps start together", async () => {
  const device = await ownDevice();
  const held = [];
  /** Rounds of maps: one starts with a map while no other is pending. */
  let [pending, rounds] = [0, 0];
  const createBuffer = device.createBuffer.bind(device);
  const submit = device.queue.submit.bind(device.queue);
  device.createBuffer = (descriptor) => {
    const buffer = createBuffer(descriptor);
    const mapAsync = buffer.mapAsync.bind(buffer);
    // Here the timer never fires, so a read that relied on it would hang.
    buffer.mapAsync = async (...args) => {
      if (pending++ === 0) rounds++;
      await mapAsync(...args);
      await new Promise((release) => held.push(release));
      pending--;
    };
    return buffer;
  };
  const submissions = vi.spyOn(device.queue, "submit").mockImplementation((commands) => {
    submit(commands);
    for (const release of held.splice(0)) release();
  });
  const world = await createWorld({ device });
  world.createBody({ type: "static", shape: box(2, 2) });
  world.step();
  await world.sync();
  await vi.waitUntil(() => pending === 0);
  for (const read of [() => world.sync(), () => world.save(), () => world.castRays([0, 5, 0, 0])]) {
    rounds = 0;
    await read();
    expect(rounds).toBe(1);
  }
  expect([...(await world.castRays([0, 2, 0, 0])).fractions]).toEqual([0.5]);
  submissions.mockClear();
  await new Promise((done) => setTimeout(done, 30));
  expect(submissions).not.toHaveBeenCalled();
  world.destroy();
});

test("a device in compatibility mode is refused with what to ask for, and works with that", async () => {
  const request = async (descriptor) =>
    ownDevice(keep(await keep(await dawn.requestAdapter({ featureLevel: "compatibility" })).requestDevice(descriptor)));
  await expect(createWorld({ device: await request() })).rejects.toMatchObject({
    code: "device-error",
    message: expect.stringMatching(
      /maxComputeInvocationsPerWorkgroup is 128.*requiredFeatures: \["core-features-and-limits"\]/,
    ),
  });
  const world = await createWorld({ device: await request({ requiredFeatures: ["core-features-and-limits"] }) });
  const body = world.createBody({ shape: circle(1) });
  await stepAll(6, world);
  expectNear(body.linearVelocity.y, -1, 1e-5);
  world.destroy();
});

test("a step whose joints must be solved in series is split into submissions, and holds", async () => {
  const device = await ownDevice();
  const world = await createWorld({ device, gravity: { x: 0, y: 0 } });
  const bodyA = world.createBody({ mass: 5000 });
  for (let i = 0; i < 5000; i++)
    world.createJoint({ type: "distance", bodyA, bodyB: world.createBody({ position: { x: 1, y: 0 } }) });
  await stepAll(1, world);
  bodyA.linearVelocity = { x: 2, y: 0 };
  await stepAll(0, world);
  const submissions = vi.spyOn(device.queue, "submit");
  world.step();
  // The step's own, and the poll's.
  expect(submissions.mock.calls.length).toBeGreaterThan(2);
  await stepAll(9, world);
  expectNear(bodyA.linearVelocity.x, 1, 0.05);
  world.destroy();
});

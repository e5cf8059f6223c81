import { setTimeout as pause } from "node:timers/promises";
import { box, circle, createWorld } from "scree2d";
import { requestDevice } from "scree2d/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { Meter } from "../../bench/meter.ts";
import { stepAll } from "../../checks/check.ts";
import { gpuBackendOf, readWorldBuffer } from "../../checks/probe.ts";
import { mixedPile } from "../../scenes/piles.ts";
import { populate } from "../../scenes/scene.ts";
import { pyramid } from "../../scenes/stacks.ts";
import { KERNELS } from "../../src/gpu/kernels.ts";
import { expectNear, expectScreeError, keep, makeWorld, newDevice, testDevice } from "../support/worlds.ts";

const PATIENTLY = { timeout: 120_000, interval: 5 };

/** `count` discs at one point, which makes every two of them a pair. */
const addClump = (world, count) => world.createBodies({ positions: new Float32Array(2 * count), shape: circle(0.5) });

async function ownDevice() {
  const device = await newDevice();
  onTestFinished(() => device.destroy());
  return device;
}

test("every kernel fits the default limits, and kernels agree on each buffer's stride", () => {
  const strides = new Map();
  for (const { name: kernel, bindings } of Object.values(KERNELS)) {
    expect(bindings.filter(({ type }) => type !== "uniform").length, kernel).toBeLessThanOrEqual(8);
    for (const { name, stride } of bindings) {
      expect(stride, `${name} in ${kernel}`).toBe(strides.get(name) ?? stride);
      strides.set(name, stride);
    }
  }
});

test("a device from scree2d/node runs a world, and outlives it", async () => {
  const device = keep(await requestDevice());
  onTestFinished(() => device.destroy());
  for (let i = 0; i < 2; i++) {
    const world = await createWorld({ device });
    const body = world.createBody();
    await stepAll(6, world);
    expect([world.backend, world.gpu.device === device, world.gpu.adapter.name.length > 0]).toEqual([
      "gpu",
      true,
      true,
    ]);
    expectNear(body.linearVelocity.y, -1, 1e-5);
    world.destroy();
  }
});

test("reads describe the last sync, while the GPU's buffers are at the latest step", async () => {
  const world = await makeWorld("gpu");
  const body = world.createBody({ position: { x: 1, y: 0 }, angularVelocity: 2 });
  expect([...(await readWorldBuffer(world, "transforms")).f32.subarray(0, 4)]).toEqual([1, 0, 1, 0]);
  for (let i = 0; i < 6; i++) world.step();
  const [transforms, velocities] = [
    await readWorldBuffer(world, "transforms"),
    await readWorldBuffer(world, "velocities"),
  ];
  expect([world.stepCount, world.syncedStep, body.speed]).toEqual([6, 0, 0]);
  await world.sync();
  expect(transforms.f32.subarray(0, 4)).toEqual(world.transforms);
  expect(velocities.f32.subarray(0, 4)).toEqual(world.velocities);
  expect([world.gpu.transforms.label, world.gpu.velocities.label]).toEqual(["transforms", "velocities"]);
});

test("a read-back skips what was written since it began", async () => {
  const world = await makeWorld("gpu");
  const [moved, doomed] = [world.createBody(), world.createBody()];
  for (let i = 0; i < 6; i++) world.step();
  const syncing = world.sync();
  moved.position = { x: 5, y: 5 };
  doomed.destroy();
  const newcomer = world.createBody({ position: { x: 8, y: 8 } });
  await syncing;
  expect([moved.position, newcomer.position, newcomer.speed]).toEqual([{ x: 5, y: 5 }, { x: 8, y: 8 }, 0]);
  expectNear(moved.linearVelocity.y, -1, 1e-5);
});

test("overlapping syncs end at the latest step", async () => {
  const world = await makeWorld("gpu");
  await Promise.all([1, 2, 3].map(() => (world.step(), world.sync())));
  expect(world.syncedStep).toBe(3);
});

test("advance collects a read-back only when it is called, and none with readBack off", async () => {
  const [reading, drawing] = [await makeWorld("gpu"), await makeWorld("gpu", { readBack: false })];
  const body = reading.createBody();
  for (const world of [drawing, reading]) world.advance(0.1);
  await (await testDevice()).queue.onSubmittedWorkDone();
  await pause(50);
  expect(reading.syncedStep).toBe(0);
  await vi.waitUntil(() => (drawing.advance(0), reading.advance(0), reading.syncedStep === 6), PATIENTLY);
  expectNear(body.linearVelocity.y, -1, 1e-5);
  expect([drawing.stepCount, drawing.syncedStep]).toEqual([6, 0]);
});

test("advance submits nothing while the device lags behind", async () => {
  const world = await makeWorld("gpu");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  world.advance(1 / 60);
  // Time passes, and the step has not been heard of.
  vi.advanceTimersByTime(1000);
  vi.useRealTimers();
  world.advance(1 / 60);
  expect(world.stepCount).toBe(1);
  await vi.waitUntil(() => (world.advance(1 / 60), world.stepCount === 2), PATIENTLY);
});

test("an overflow is mended without a sync, and loses no contact", async () => {
  const world = await makeWorld("gpu");
  addClump(world, 200);
  world.step();
  const { journal } = gpuBackendOf(world).channel;
  await vi.waitUntil(() => journal.isConfirmed, PATIENTLY);
  expect(journal.replays).toBeGreaterThan(0);
  await world.sync();
  expect(world.stats.contacts).toBe((200 * 199) / 2);
});

test("buffers grow ahead of a world that crowds steadily, so that no step has to be replayed", async () => {
  const [discs, floors] = [1000, 8];
  const world = await makeWorld("gpu", { gravity: { x: 0, y: 0 }, allowSleep: false });
  for (let i = 0; i < floors; i++)
    world.createBody({ type: "static", position: { x: discs / 2, y: -1 }, shape: box(discs + 2, 2) });
  const positions = Float32Array.from({ length: 2 * discs }, (_, i) => (i % 2 ? 0.5 + i / discs : i / 2));
  world.createBodies({ positions, linearVelocities: positions.map((_, i) => -(i % 2)), shape: circle(0.1) });
  for (let i = 0; i < 16; i++) await stepAll(10, world);
  expect(gpuBackendOf(world).channel.buffers.capacities.pairs).toBeGreaterThanOrEqual(discs * floors);
  expect(gpuBackendOf(world).channel.journal.replays).toBe(0);
});

test("a step's upload does not grow with the world, and destroy frees every buffer", async () => {
  const meter = new Meter(await ownDevice());
  const uploads = [];
  for (const count of [10, 3000]) {
    const world = await createWorld({ device: meter.device });
    populate(world, mixedPile(count));
    await stepAll(1, world);
    meter.uploadedBytes = 0;
    await stepAll(8, world);
    uploads.push(meter.uploadedBytes);
    world.destroy();
    expect(meter.liveBytes).toBe(0);
  }
  expect(uploads[1]).toBe(uploads[0]);
});

test("a sleeping world submits no work, and wakes to the same bits as one that never learnt that it slept", async () => {
  const meter = new Meter(await ownDevice());
  const outcomes = [];
  for (const syncs of [true, false]) {
    const world = await createWorld({ device: meter.device });
    const crowd = populate(world, pyramid(4));
    for (let i = 0; i < 42; i++) world.step();
    if (syncs) await stepAll(0, world);
    meter.dispatches = 0;
    for (let i = 0; i < 5; i++) world.step();
    expect(meter.dispatches === 0).toBe(syncs);
    crowd.at(0).applyLinearImpulse({ x: -5, y: 0 });
    await stepAll(3, world);
    outcomes.push(world.velocities);
    world.destroy();
  }
  expect(outcomes[0].some((value) => value < -1)).toBe(true);
  expect(outcomes[0]).toEqual(outcomes[1]);
});

test("more bodies than the device's limits hold are refused at the call", async () => {
  const world = await makeWorld("gpu");
  expectScreeError(() => addClump(world, 2_200_000), "limit-exceeded", /2200000 bodies.*maxStorageBufferBindingSize/);
  expect(world.slotCount).toBe(0);
});

test("destroying a world rejects the sync that is under way", async () => {
  const world = await makeWorld("gpu");
  world.step();
  const syncing = world.sync();
  world.destroy();
  await expect(syncing).rejects.toMatchObject({ code: "destroyed" });
});

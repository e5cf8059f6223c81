import { createWorld, ScreeError } from "scree2d";
import { requestDevice } from "scree2d/node";
import { expect, onTestFinished } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { watchInvariants } from "../../checks/invariants.ts";
import { requestAdapter } from "../../src/gpu/device.ts";
import { landingOf } from "../../scenes/landing.ts";
import { measureScene, populate, sample } from "../../scenes/scene.ts";
import { collectGarbage } from "./garbage.ts";
import { create } from "webgpu";

export const BACKENDS = ["cpu", "gpu"] as const;
export const NO_GRAVITY = { x: 0, y: 0 };

/** Dawn aborts the process if this is collected. */
export const dawn = create([]);
/** Dawn may also abort if an adapter or a device is collected before its last callback has run. */
const kept = [];
export const keep = (object) => (kept.push(object), object);
const deviceErrors = [];
let shared;
let gpuWorldCount = 0;

/** A new device, with WebGPU's default limits unless others are given. */
export async function newDevice(requiredLimits = {}) {
  const adapter = keep(await requestAdapter(dawn));
  // With no adapter, this throws the engine's own error, which names the remedy.
  if (!adapter) return requestDevice();
  const device = keep(await adapter.requestDevice({ requiredLimits }));
  device.addEventListener("uncapturederror", (event) => deviceErrors.push(event.error.message));
  return device;
}

/** The device that tests share. A test that uses it fails on any WebGPU validation error. */
export async function testDevice() {
  const device = await (shared ??= newDevice());
  onTestFinished(async () => {
    await device.queue.onSubmittedWorkDone();
    expect(deviceErrors.splice(0)).toEqual([]);
  });
  return device;
}

/** A world with default options and sleep off, which is destroyed when the test ends. */
export async function makeWorld(backend, options = {}) {
  const device = backend === "gpu" ? await testDevice() : undefined;
  if (device && ++gpuWorldCount % 20 === 0) await collectGarbage();
  const world = await createWorld({ backend, device, allowSleep: false, ...options });
  expect(world.backend).toBe(backend);
  watchInvariants(world);
  onTestFinished(() => world.destroy());
  return world;
}

/** Steps for so many seconds at 60 Hz, syncing every second so that a replay stays short. */
export async function runFor(world, seconds) {
  for (let left = Math.round(seconds * 60); left > 0; left -= 60) await stepAll(Math.min(left, 60), world);
}

/** The same, until all sleeps or the time is up. */
export async function runUntilAsleep(world, seconds) {
  do await runFor(world, 1);
  while (--seconds > 0 && world.stats.awakeBodies > 0);
}

/** Runs a scene of the catalogue, and returns its figures of quality. */
export async function playScene(backend, scene, seconds, options) {
  const world = await makeWorld(backend, options);
  const crowd = populate(world, scene);
  await runFor(world, seconds);
  return { world, ...measureScene(world, scene, crowd) };
}

/** Runs a drop, and returns its figures of quality and those of its landing. */
export async function playDrop(backend, drop, seconds, options) {
  const world = await makeWorld(backend, options);
  const crowd = populate(world, drop);
  const heights = [drop.heightOf(sample(world, crowd.indices))];
  for (let step = 0; step < 60 * seconds; step++) {
    await stepAll(1, world);
    heights.push(drop.heightOf(sample(world, crowd.indices)));
  }
  return { ...measureScene(world, drop, crowd), ...landingOf(heights, 1 / 60) };
}

export function expectNear(actual, expected, tolerance) {
  if (typeof expected === "object") {
    expectNear(actual.x, expected.x, tolerance);
    expectNear(actual.y, expected.y, tolerance);
  } else {
    expect(Math.abs(actual - expected), `${actual} against ${expected}`).toBeLessThanOrEqual(tolerance);
  }
}

export function expectScreeError(action, code, message) {
  expect(action).toThrow(ScreeError);
  expect(action).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
}

/** The kinetic energy of some bodies, and with `gravity` their potential energy above y = 0 too, J. */
export function energyOf(bodies, gravity = 0) {
  return bodies.reduce((sum, { mass, inertia, linearVelocity: { x, y }, angularVelocity, worldCenter }) => {
    return sum + (mass * (x * x + y * y) + inertia * angularVelocity ** 2) / 2 + mass * gravity * worldCenter.y;
  }, 0);
}

export const at = (x, y) => ({ x, y });

/** `count` + 1 points on a circle about the origin, from one angle to another. */
export function arc(radius, count, from, to) {
  return Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count).map((angle) =>
    at(radius * Math.cos(angle), radius * Math.sin(angle)),
  );
}

/** What `read` gives after each of so many steps. */
export async function trace(world, steps, read) {
  const values = [];
  while (values.length < steps) {
    await stepAll(1, world);
    values.push(read());
  }
  return values;
}

// A program's own GPUBuffers, which only a GPU world takes.

import { circle, createCar, loadCpuWorld } from "scree2d";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { gpuBackendOf } from "../../checks/probe.ts";
import { Usage } from "../../src/gpu/flags.ts";
import { at, expectNear, expectScreeError, makeWorld, newDevice } from "../support/worlds.ts";

const refusal = (pattern) => ({
  name: "ScreeError",
  code: "invalid-argument",
  message: expect.stringMatching(pattern),
});
const speedsOf = (world) => Array.from(world.joints, ({ motor }) => motor.speed);

function bufferOf(device, values, usage = Usage.Storage) {
  const buffer = device.createBuffer({ size: 4 * values.length, usage: usage | Usage.CopyTarget });
  device.queue.writeBuffer(buffer, 0, Float32Array.from(values));
  onTestFinished(() => buffer.destroy());
  return buffer;
}

/** Each gives a buffer that the world's device cannot read, and that the host cannot tell from one that it can. */
const SPOILT = {
  destroyed(device, usage) {
    const buffer = bufferOf(device, [9, 9, 9, 9], usage);
    buffer.destroy();
    return buffer;
  },
  async "of another device"(_, usage) {
    const other = await newDevice();
    onTestFinished(() => other.destroy());
    return bufferOf(other, [9, 9, 9, 9], usage);
  },
};

/** Two cars, with four motors in all. */
async function makeCars() {
  const world = await makeWorld("gpu");
  const copies = world.replicate(createCar(world, { motor: { speed: 0.1, maxTorque: 20 } }), 2);
  return { world, copies, device: world.gpu.device };
}

describe.each(Object.entries(SPOILT))("a buffer that is %s", (_, spoil) => {
  test.each([Usage.Storage, Usage.CopySource])(
    "with usage %d loses its setMotorSpeeds call, and no more",
    async (usage) => {
      const { world, copies, device } = await makeCars();
      // What held these speeds is used again for the next buffer's.
      copies.setMotorSpeeds(bufferOf(device, [5, 6, 7, 8], usage));
      await stepAll(1, world);
      copies.setMotorSpeeds([1, 2, 3, 4]);
      copies.setMotorSpeeds(await spoil(device, usage));
      world.step();
      expect(speedsOf(loadCpuWorld(await world.save()))).toEqual([1, 2, 3, 4]);
      await expect(world.sync()).rejects.toMatchObject(refusal(/setMotorSpeeds: speeds.*call is lost/));
      await stepAll(1, world);
      expect([world.syncedStep, speedsOf(world)]).toEqual([3, [1, 2, 3, 4]]);
    },
  );

  test.each(["beforeStep", "preSolve"])(
    "stops its %s kernel, and no other work, until it is replaced",
    async (stage) => {
      const world = await makeWorld("gpu");
      const { device } = world.gpu;
      const ball = world.createBody({ shape: circle(0.5), position: at(5, 0) });
      world.createBody({ shape: circle(0.5), position: at(0, 1) });
      world.createBody({ type: "static", shape: circle(0.5) });
      const create = (options) =>
        world[stage === "preSolve" ? "createContactKernel" : "createKernel"]({ stage, counters: ["sum"], ...options });
      const buffers = { flow: { buffer: bufferOf(device, [1]), type: "f32" } };
      const kernels = [
        await create({ buffers, wgsl: "fn each() { count_sum(i32(flow[0])); }" }),
        await create({ wgsl: "fn each() { count_sum(1); }" }),
      ];
      await stepAll(1, world);
      kernels[0].setBuffer("flow", await spoil(device));
      await expect(stepAll(3, world)).rejects.toMatchObject(refusal(/buffers\.flow.*setBuffer/));
      await stepAll(2, world);
      kernels[0].setBuffer("flow", bufferOf(device, [10]));
      await stepAll(1, world);
      // There are two bodies that move, and one contact.
      const runs = stage === "preSolve" ? 1 : 2;
      expect(kernels.map(({ counters }) => counters.sum)).toEqual([11 * runs, 7 * runs]);
      expectNear(ball.linearVelocity.y, -70 / 60, 1e-5);
    },
  );
});

test("a kernel's buffer that is destroyed before a replay costs no step, and a program that never syncs is told", async () => {
  const world = await makeWorld("gpu");
  const ball = world.createBody({ shape: circle(0.5), position: at(-50, 0) });
  const buffer = bufferOf(world.gpu.device, [0]);
  await world.createKernel({
    buffers: { flow: { buffer, type: "f32" } },
    wgsl: "fn each() { body.torque = flow[0]; }",
  });
  world.createBodies({ positions: Array.from({ length: 80 }, (_, i) => 1e-3 * i), shape: circle(0.4) });
  world.step();
  buffer.destroy();
  let steps = 1;
  await vi.waitFor(() => expect(() => (steps++, world.step())).toThrow(expect.objectContaining(refusal(/destroyed/))), {
    timeout: 60_000,
  });
  await stepAll(0, world);
  expect([world.syncedStep, gpuBackendOf(world).channel.journal.replays > 0]).toEqual([steps, true]);
  expectNear(ball.linearVelocity.y, -steps / 6, 1e-5 * steps);
});

test("a mapped buffer is refused at the call", async () => {
  const { world, copies, device } = await makeCars();
  const buffer = device.createBuffer({ size: 16, usage: Usage.Storage | Usage.CopySource, mappedAtCreation: true });
  expectScreeError(() => copies.setMotorSpeeds(buffer), "invalid-argument", /mapState.*unmap/);
  const options = { buffers: { flow: { buffer, type: "f32" } }, wgsl: "fn each() {}" };
  await expect(world.createKernel(options)).rejects.toMatchObject(refusal(/buffers\.flow.*unmap/));
  buffer.destroy();
  await stepAll(1, world);
});

test("joint.motor shows a buffer's speeds after a read-back, which undoes no later write", async () => {
  const { world, copies, device } = await makeCars();
  const joints = [...world.joints];
  copies.setMotorSpeeds(bufferOf(device, [1, NaN, 3, 4]));
  await world.sync();
  expect(speedsOf(world)).toEqual([1, 0.1, 3, 4]);

  copies.setMotorSpeeds(bufferOf(device, [5, 6, 7, 8]));
  const synced = world.sync();
  joints[0].motor = { speed: 1 };
  joints[1].motor = { maxTorque: 2 };
  copies.reset([1]);
  await synced;
  expect([speedsOf(world), joints[1].motor.maxTorque]).toEqual([[1, 6, 0.1, 0.1], 2]);

  copies.setMotorSpeeds(bufferOf(device, [5, 6, 7, 8]));
  const again = world.sync();
  copies.setMotorSpeeds([1, 6, 0.2, 0.3]);
  await again;
  expect(speedsOf(world)).toEqual([1, 6, 0.2, 0.3]);
});

test("only a read-back that follows a buffer fetches the speeds", async () => {
  const { world, copies, device } = await makeCars();
  await stepAll(1, world);
  const reads = vi.spyOn(gpuBackendOf(world).channel, "read");
  const fetchesJoints = async (speeds) => {
    copies.setMotorSpeeds(speeds);
    reads.mockClear();
    await stepAll(1, world);
    return reads.mock.calls.some(([sources]) => sources.some(({ buffer }) => buffer.label === "joints"));
  };
  const list = [1, 2, 3, 4];
  expect([await fetchesJoints(list), await fetchesJoints(bufferOf(device, list)), await fetchesJoints(list)]).toEqual([
    false,
    true,
    false,
  ]);
});

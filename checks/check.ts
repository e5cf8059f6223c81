import assert from "node:assert/strict";
import { createCpuWorld, createWorld, type World, type WorldOptions } from "scree2d";
import { quietly } from "./quietly.ts";

/** A comparison of the GPU with the CPU engine or with brute force. It throws if they differ. */
export interface Check {
  readonly name: string;
  readonly run: (device: GPUDevice) => Promise<void>;
}

/** Runs `use` on a GPU world, and destroys the world after it. */
export async function withGpuWorld<T>(options: WorldOptions, use: (world: World) => Promise<T>): Promise<T> {
  const world = await createWorld({ backend: "gpu", allowSleep: false, ...options });
  try {
    return await use(world);
  } finally {
    world.destroy();
  }
}

/** Builds the same scene on each back end, and runs `use` on the two. */
export function withTwins(
  device: GPUDevice,
  build: (world: World) => unknown,
  use: (gpu: World, cpu: World) => Promise<void>,
  { allowSleep } = { allowSleep: false },
): Promise<void> {
  // With room to spare, no buffer is replaced between a step and the probe that reads it.
  return withGpuWorld({ device, allowSleep, capacity: { contacts: 60_000 } }, (gpu) => {
    const cpu = createCpuWorld({ allowSleep });
    build(gpu);
    build(cpu);
    return use(gpu, cpu);
  });
}

/** Takes `count` steps in each world, and waits until reads show them. */
export async function stepAll(count: number, ...worlds: World[]): Promise<void> {
  for (const world of worlds) {
    for (let i = 0; i < count; i++) world.step();
    await quietly(world.sync());
  }
}

export function assertClose(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  tolerance: number,
  what: string,
): void {
  assert.equal(actual.length, expected.length, `${what}: length`);
  for (let i = 0; i < expected.length; i++) {
    if (Math.abs(actual[i] - expected[i]) <= tolerance) continue;
    assert.fail(`${what}[${i}] is ${actual[i]}, not within ${tolerance} of ${expected[i]}`);
  }
}

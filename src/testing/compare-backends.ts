import { length, subtract } from "../../model/math/vec2.ts";
import type { Body } from "../api/bodies.ts";
import type { World } from "../api/world.ts";
import { invalid, wholeBetween } from "../input/checks.ts";
import { options } from "../input/options.ts";
import { sharedWorldChecks, hostChecks } from "../stores/option-checks.ts";
import { createWorld } from "../world/create-world.ts";
import type { Comparison, ComparisonOptions, Difference } from "./api.ts";

const stepCount = wholeBetween(1, Number.MAX_SAFE_INTEGER);
const comparisonOptions = options({
  ...sharedWorldChecks,
  device: hostChecks.device,
  steps: stepCount,
  resyncEvery: stepCount,
});

type Gaps = Pick<Difference, "position" | "angle" | "velocity">;

/** A NaN would pass any test of a maximum. */
const sizeOf = (gap: number): number => (Number.isNaN(gap) ? Infinity : Math.abs(gap));

function gapsOf(a: Body | undefined, b: Body | undefined): Gaps {
  if (!a || !b) return { position: Infinity, angle: Infinity, velocity: Infinity };
  // Angles wrap at ±π.
  const turn = sizeOf(a.angle - b.angle);
  return {
    position: sizeOf(length(subtract(a.position, b.position))),
    angle: Math.min(turn, Math.abs(2 * Math.PI - turn)),
    velocity: sizeOf(length(subtract(a.linearVelocity, b.linearVelocity))),
  };
}

/** The worse of what was known and what two worlds show now. */
function worseOf(known: Difference, step: number, gpu: World, cpu: World): Difference {
  const worst = { ...known };
  for (let index = 0; index < Math.max(gpu.slotCount, cpu.slotCount); index++) {
    const [a, b] = [gpu.bodyAt(index), cpu.bodyAt(index)];
    if (!a && !b) continue;
    const { position, angle, velocity } = gapsOf(a, b);
    if (position > worst.position) Object.assign(worst, { step, index, position });
    worst.angle = Math.max(worst.angle, angle);
    worst.velocity = Math.max(worst.velocity, velocity);
  }
  return worst;
}

/** Calls `build` on a world of each back end, steps both, and says how far their bodies came apart. */
export async function compareBackends(
  build: (world: World) => unknown,
  settings: ComparisonOptions,
): Promise<Comparison> {
  if (typeof build !== "function") throw invalid("compareBackends: build", build, "a function that fills a world");
  const { steps: given, resyncEvery, device, ...shared } = comparisonOptions(settings, "compareBackends: options");
  const steps = stepCount(given, "compareBackends: options.steps");
  const worlds: World[] = [];
  try {
    worlds.push(await createWorld({ ...shared, backend: "gpu", device }));
    worlds.push(await createWorld({ ...shared, backend: "cpu" }));
    const [gpu, cpu] = worlds;
    for (const world of worlds) await build(world);
    let worst: Difference = { step: 0, index: 0, position: 0, angle: 0, velocity: 0 };
    for (let step = 1; step <= steps; step++) {
      for (const world of worlds) world.step();
      await gpu.sync();
      worst = worseOf(worst, step, gpu, cpu);
      if (resyncEvery && step % resyncEvery === 0 && step < steps) gpu.restore(await cpu.save());
    }
    return Object.freeze({ adapter: gpu.gpu!.adapter, worst: Object.freeze(worst), steps });
  } finally {
    for (const world of worlds) world.destroy();
  }
}

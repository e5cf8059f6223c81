import assert from "node:assert/strict";
import { box, circle, type World, type WorldOptions } from "scree2d";
import type { Behavior } from "scree2d/particles";
import { addDam, damOf } from "../scenes/tanks.ts";
import { assertClose, type Check, stepAll, withGpuWorld, withTwins } from "./check.ts";

const BEHAVIORS: Behavior[] = [
  "wall",
  "spring",
  "elastic",
  "viscous",
  "powder",
  "tensile",
  "colorMixing",
  "staticPressure",
  "repulsive",
  "reactive",
  "barrier",
];

/** Water, with a blob of each behaviour, a rigid one, two joined ones and some bodies about to fall into it. */
async function addPotion(world: World) {
  const water = await addDam(world, { ...damOf(5600), waterHeight: 0.6 });
  const blob = { shape: circle(0.25), velocity: { x: 0.1, y: -2 }, angularVelocity: 1 };
  BEHAVIORS.forEach((behavior, i) => {
    water.createGroup({ ...blob, position: { x: 0.42 + 0.6 * i, y: 0.95 }, behaviors: [behavior], color: 0xff0000 });
  });
  water.createGroup({ ...blob, position: { x: 7, y: 0.95 }, rigid: true, solid: true });
  const [left, right] = [2, 2.45].map((x) =>
    water.createGroup({ ...blob, position: { x, y: 1.6 }, behaviors: ["elastic", "reactive"], solid: true }),
  );
  left.join(right);
  left.applyForce({ x: 10 * left.mass, y: 0 });
  for (const [i, shape] of [box(0.4, 0.3), circle(0.2)].entries())
    world.createBody({ shape, position: { x: 7.6 + 0.5 * i, y: 0.9 }, linearVelocity: blob.velocity, angle: 0.2 });
  return water;
}

function playPotion(options: WorldOptions, stepsPerSync: number) {
  return withGpuWorld(options, async (world) => {
    const water = await addPotion(world);
    const heard: number[] = [];
    water.on("contact", ({ step, particle, fixture }) => heard.push(step, particle.id, fixture.id));
    for (let step = 0; step < 40; step += stepsPerSync) await stepAll(stepsPerSync, world);
    return { heard, positions: [...water.positions], transforms: [...world.transforms] };
  });
}

export const PARTICLE_CHECKS: Check[] = [
  {
    name: "particles of every behaviour, and the bodies that they push, follow their twins",
    run: (device) =>
      withTwins(
        device,
        () => {},
        async (gpu, cpu) => {
          const [onGpu, onCpu] = [await addPotion(gpu), await addPotion(cpu)];
          await stepAll(5, gpu, cpu);
          assertClose(onGpu.positions, onCpu.positions, 1e-4, "positions");
          assertClose(onGpu.velocities, onCpu.velocities, 0.01, "velocities");
          assertClose(gpu.velocities, cpu.velocities, 1e-3, "the bodies' velocities");
          assert.ok(cpu.velocities[5] > -2, "the box has not met the water");
        },
      ),
  },
  {
    name: "particles move and report the same to the bit, whenever syncs happen",
    async run(device) {
      const often = await playPotion({ device }, 1);
      assert.ok(often.heard.length > 300, `only ${often.heard.length / 3} contacts`);
      assert.deepEqual(await playPotion({ device }, 40), often);
    },
  },
];

import assert from "node:assert/strict";
import { box, createSoftBody, type World, type WorldOptions } from "scree2d";
import { addHub, addJointZoo, addRagdollRain } from "../scenes/linkages.ts";
import { assertClose, type Check, stepAll, withGpuWorld, withTwins } from "./check.ts";
import { keyOf, probePairs } from "./probe.ts";

const reactionsOf = (world: World): number[] =>
  [...world.joints].flatMap(({ reactionForce, reactionTorque }) => [reactionForce.x, reactionForce.y, reactionTorque]);

/** Ragdolls whose joints break as they land, with a sync every so many steps. */
function playBreaks(options: WorldOptions, stepsPerSync: number) {
  return withGpuWorld(options, async (world) => {
    const broken: number[] = [];
    addRagdollRain(world, 30);
    for (const joint of world.joints) joint.breakForce = 20;
    world.on("jointBreak", ({ joint, step }) => broken.push(step, joint.id));
    for (let step = 0; step < 90; step += stepsPerSync) await stepAll(stepsPerSync, world);
    return { broken, transforms: [...world.transforms] };
  });
}

export const JOINT_CHECKS: Check[] = [
  {
    name: "joints of every type follow their twins",
    run: (device) =>
      withTwins(
        device,
        (world) => addJointZoo(world, 12),
        async (gpu, cpu) => {
          await stepAll(10, gpu, cpu);
          assertClose(gpu.transforms, cpu.transforms, 1e-3, "transforms");
          assertClose(gpu.velocities, cpu.velocities, 0.01, "velocities");
          assertClose(reactionsOf(gpu), reactionsOf(cpu), 0.1, "reactions");
        },
      ),
  },
  {
    name: "joints in their own colours and in series follow their twins, and contacts take the same colours around them",
    run: (device) =>
      withTwins(
        device,
        (world) => {
          addHub(world, 100);
          world.createBody({ type: "static", shape: box(20, 1), position: { x: 0, y: 9.5 } });
          createSoftBody(world, { position: { x: 0, y: 10.24 }, columns: 8, rows: 4 });
        },
        async (gpu, cpu) => {
          await stepAll(20, gpu, cpu);
          assertClose(gpu.transforms, cpu.transforms, 1e-4, "transforms");
          const colorsOf = async (world: World) =>
            (await probePairs(world))
              .filter(({ contact }) => contact)
              .map((pair) => `${keyOf(pair)} ${pair.color}`)
              .sort();
          assert.equal((await colorsOf(cpu)).length, 8);
          assert.deepEqual(await colorsOf(gpu), await colorsOf(cpu));
        },
      ),
  },
  {
    name: "joints break in the same steps, with the same motion to the bit, whenever syncs happen",
    async run(device) {
      const often = await playBreaks({ device }, 1);
      assert.ok(often.broken.length > 40, `only ${often.broken.length / 2} broke`);
      assert.deepEqual(await playBreaks({ device }, 90), often);
    },
  },
];

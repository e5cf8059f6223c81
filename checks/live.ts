import assert from "node:assert/strict";
import { box, type World } from "scree2d";
import { GHOST } from "../model/constants.ts";
import { addJumble, COMPOUND_KINDS, SHAPE_KINDS } from "../scenes/jumble.ts";
import { seededRandom } from "../scenes/random.ts";
import { populate } from "../scenes/scene.ts";
import { pyramidField } from "../scenes/stacks.ts";
import { assertClose, type Check, stepAll, withTwins } from "./check.ts";
import { keyOf, probePairs } from "./probe.ts";
import { quietly } from "./quietly.ts";

export const LIVE_CHECKS: Check[] = [
  {
    name: "ghost and wedged contacts on a row of tiles equal their twins",
    run(device) {
      const build = (world: World): void => {
        const random = seededRandom(1);
        const kinds = Object.values({ ...SHAPE_KINDS, ...COMPOUND_KINDS });
        world.createBodies({
          type: "static",
          shape: box(0.5, 1),
          positions: Array.from({ length: 4000 }, (_, i) => (i % 2 ? -0.5 : i / 4)),
        });
        for (let i = 0; i < 490; i++) {
          const body = world.createBody({ shape: kinds[i % kinds.length](random, 0.4), angle: random(0, 6) });
          body.position = { x: 2 * i + random(1, 1.5), y: random(-0.12, 0.01) - body.aabb.min.y };
        }
      };
      return withTwins(device, build, async (gpu, cpu) => {
        await stepAll(1, gpu, cpu);
        const ghostsOf = async (world: World) =>
          (await probePairs(world))
            .filter(({ color }) => color === GHOST)
            .map(keyOf)
            .sort();
        const expected = await ghostsOf(cpu);
        assert.ok(expected.length > 50, `only ${expected.length} ghosts`);
        assert.deepEqual(await ghostsOf(gpu), expected);
        assertClose(gpu.velocities, cpu.velocities, 0.01, "velocities");
      });
    },
  },
  {
    name: "islands sleep and wake as their twins do",
    run: (device) =>
      withTwins(
        device,
        (world) => {
          const crowd = populate(world, pyramidField(3300));
          for (let i = 7; i < crowd.count; i += 4 * 55) crowd.at(i).allowSleep = false;
        },
        async (gpu, cpu) => {
          const awakeness = (world: World): boolean[] => Array.from(world.bodies, ({ awake }) => awake);
          await stepAll(40, gpu, cpu);
          assert.equal(gpu.stats.awakeBodies, 3300 / 4);
          assert.deepEqual(awakeness(gpu), awakeness(cpu));
          for (const world of [gpu, cpu]) for (let id = 100; id < 3300; id += 4 * 55) world.getBody(id)!.destroy();
          await stepAll(1, gpu, cpu);
          assert.equal(gpu.stats.awakeBodies, 3300 / 2 - 15);
          assert.deepEqual([awakeness(gpu), gpu.stats], [awakeness(cpu), cpu.stats]);
        },
        { allowSleep: true },
      ),
  },
  {
    name: "5,000 rays through a jumble equal their twins",
    run: (device) =>
      withTwins(
        device,
        (world) => addJumble(world, 2, 2000),
        async (gpu, cpu) => {
          const random = seededRandom(3);
          const rays = Float32Array.from({ length: 4 * 5000 }, () => random(-40, 40));
          const [actual, expected] = await quietly(Promise.all([gpu.castRays(rays), cpu.castRays(rays)]));
          assert.ok(expected.bodyIndices.filter((index) => index >= 0).length > 3000);
          assert.deepEqual(actual.bodyIndices, expected.bodyIndices);
          assertClose(actual.fractions, expected.fractions, 1e-4, "fractions");
          assertClose(actual.normals, expected.normals, 1e-2, "normals");
        },
      ),
  },
];

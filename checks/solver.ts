import assert from "node:assert/strict";
import { box, chain, circle, type World, type WorldOptions } from "scree2d";
import { addJumble } from "../scenes/jumble.ts";
import { mixedPile } from "../scenes/piles.ts";
import { seededRandom } from "../scenes/random.ts";
import { populate } from "../scenes/scene.ts";
import { loadedPlank, pyramid, pyramidField } from "../scenes/stacks.ts";
import { assertClose, type Check, stepAll, withGpuWorld, withTwins } from "./check.ts";
import { gpuBackendOf, readWorldBuffer } from "./probe.ts";

interface Outcome {
  /** Every bit of every body's pose and velocity. */
  readonly bits: Uint32Array[];
  readonly replays: number;
}

function outcomeOf(options: WorldOptions, play: (world: World) => Promise<void>): Promise<Outcome> {
  return withGpuWorld(options, async (world) => {
    await play(world);
    const { u32: poses } = await readWorldBuffer(world, "poses");
    const { u32: velocities } = await readWorldBuffer(world, "velocities");
    const { buffers, journal } = gpuBackendOf(world).channel;
    const inUse = (words: Uint32Array) => words.slice(0, (words.length / buffers.capacities.bodies) * world.slotCount);
    assert.ok(world.transforms.every(Number.isFinite));
    return { bits: [inUse(poses), inUse(velocities)], replays: journal.replays };
  });
}

/** 5,000 bodies in five waves, into a space with room for a fifth of them, and edits in between. */
async function spawnCrowd(world: World, syncsEachWave: boolean): Promise<void> {
  const random = seededRandom(7);
  world.createBody({ type: "static", shape: box(100, 1), position: { x: 0, y: -4 } });
  for (let wave = 0; wave < 5; wave++) {
    const positions = Float64Array.from({ length: 2000 }, () => random(-3.5, 3.5));
    const batch = world.createBodies({ positions, shape: [circle(0.12), box(0.22, 0.22)], restitution: 0.2 });
    world.step();
    batch.at(1).destroy();
    batch.at(2).linearVelocity = { x: 0, y: 5 };
    batch.at(3).createFixture({ shape: circle(0.1, { x: 0.2, y: 0 }) });
    world.step();
    if (syncsEachWave) await stepAll(0, world);
  }
  await stepAll(2, world);
}

/** A rack that is struck, a box that lands on a turning plank, and a small ball that runs round a bowl. */
function addBreak(world: World): void {
  const ball = { shape: circle(0.25), restitution: 0.9, friction: 0.1 };
  world.createBody({ ...ball, position: { x: -1, y: 0.07 }, linearVelocity: { x: 20, y: 0 } });
  for (let row = 0; row < 4; row++) {
    for (let i = 0; i <= row; i++) world.createBody({ ...ball, position: { x: 0.44 * row, y: 0.508 * (i - row / 2) } });
  }
  world.createBody({ type: "kinematic", shape: box(6, 0.1), position: { x: 20, y: 0 }, angularVelocity: 3 });
  const falling = { position: { x: 22, y: 2 }, linearVelocity: { x: 0, y: -50 } };
  world.createBody({ shape: box(0.2, 0.3), ...falling, restitution: 0.5 });
  const bowl = Array.from({ length: 40 }, (_, i) => ({ x: 3 * Math.cos(i * 0.157), y: 3 * Math.sin(i * 0.157) }));
  world.createBody({ type: "static", shape: chain(bowl, { loop: true }), position: { x: -20, y: 0 } });
  world.createBody({
    shape: circle(0.05),
    position: { x: -20, y: -2 },
    linearVelocity: { x: 50, y: 0 },
    restitution: 0.7,
  });
}

export const SOLVER_CHECKS: Check[] = [
  {
    name: "a step of a jumble equals its twin",
    async run(device) {
      for (const seed of [1, 2, 3]) {
        await withTwins(
          device,
          (world) => addJumble(world, seed, 600),
          async (gpu, cpu) => {
            await stepAll(1, gpu, cpu);
            assertClose(gpu.transforms, cpu.transforms, 1e-4, "transforms");
            assertClose(gpu.velocities, cpu.velocities, 5e-3, "velocities");
          },
        );
      }
    },
  },
  {
    name: "a break, and bounces on turning and curved walls, follow their twins",
    run: (device) =>
      withTwins(device, addBreak, async (gpu, cpu) => {
        for (let step = 0; step < 12; step++) {
          await stepAll(1, gpu, cpu);
          assertClose(gpu.transforms, cpu.transforms, 2e-3, "transforms");
        }
      }),
  },
  {
    name: "a pyramid and a loaded hub follow their twins for two seconds",
    async run(device) {
      // Between flush columns, rounding would decide which corners touch.
      for (const scene of [pyramid(15), loadedPlank(1.05)]) {
        await withTwins(
          device,
          (world) => populate(world, scene),
          async (gpu, cpu) => {
            await stepAll(120, gpu, cpu);
            assertClose(gpu.transforms, cpu.transforms, 1e-3, scene.name);
          },
        );
      }
    },
  },
  {
    name: "two runs are identical to the bit, whenever they sync",
    async run(device) {
      const play = (stepsPerSync: number) => async (world: World) => {
        populate(world, mixedPile(1000));
        addJumble(world, 1, 200, { x: 0, y: 18 });
        for (let step = 0; step < 90; step += stepsPerSync) await stepAll(stepsPerSync, world);
      };
      assert.deepEqual((await outcomeOf({ device }, play(90))).bits, (await outcomeOf({ device }, play(3))).bits);
    },
  },
  {
    name: "an overflow in the step that wakes an island changes no bit",
    async run(device) {
      const play = async (world: World): Promise<void> => {
        const crowd = populate(world, pyramidField(220));
        for (let step = 0; step < 40; step++) world.step();
        const { x, y } = crowd.at(54).position;
        const positions = Float64Array.from({ length: 400 }, (_, i) => (i % 2 ? y + 0.9 : x + i / 4000));
        world.createBodies({ positions, shape: circle(0.5) });
        world.createField({ position: crowd.at(219).position, radius: 1, strength: 30 });
        await stepAll(4, world);
        assert.equal(world.stats.awakeBodies, 200 + 2 * 55);
      };
      const tight = await outcomeOf({ device, allowSleep: true }, play);
      const roomy = await outcomeOf({ device, allowSleep: true, capacity: { contacts: 40_000 } }, play);
      assert.deepEqual([tight.replays > 0, roomy.replays], [true, 0]);
      assert.deepEqual(tight.bits, roomy.bits);
    },
  },
  {
    name: "5,000 bodies spawned into a small space end as they do with large buffers, to the bit",
    async run(device) {
      const roomy = await outcomeOf({ device, capacity: { bodies: 10_000, contacts: 200_000 } }, (world) =>
        spawnCrowd(world, false),
      );
      assert.equal(roomy.replays, 0);
      for (const syncsEachWave of [false, true]) {
        const tight = await outcomeOf({ device }, (world) => spawnCrowd(world, syncsEachWave));
        assert.ok(tight.replays >= 2, `the buffers overflowed only ${tight.replays} times`);
        assert.deepEqual(tight.bits, roomy.bits);
      }
    },
  },
];

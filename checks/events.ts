import assert from "node:assert/strict";
import { box, circle, type World, type WorldOptions } from "scree2d";
import { addJumble } from "../scenes/jumble.ts";
import { mixedPile } from "../scenes/piles.ts";
import { populate } from "../scenes/scene.ts";
import { fireShots } from "../scenes/shots.ts";
import { assertClose, type Check, stepAll, withGpuWorld, withTwins } from "./check.ts";
import { gpuBackendOf } from "./probe.ts";

interface Heard {
  /** The event's name and ids. */
  readonly what: string;
  readonly step: number;
  readonly values: readonly number[];
}

function listen(world: World): Heard[] {
  const log: Heard[] = [];
  for (const name of ["beginContact", "endContact", "hit", "postSolve"] as const) {
    world.on(name, (event) => {
      const values = "impulse" in event ? [event.impulse] : "normalImpulses" in event ? event.normalImpulses : [];
      log.push({ what: `${name} ${event.fixtureA.id} ${event.fixtureB.id}`, step: event.step, values });
    });
  }
  for (const name of ["sleep", "wake"] as const) {
    world.on(name, ({ body, step }) => log.push({ what: `${name} ${body.id}`, step, values: [] }));
  }
  return log;
}

/** Balls and boxes that each fall by themselves through a sensor, bounce, slide and fall asleep. */
function addDrops(world: World): void {
  world.createBody({ type: "static", shape: box(400, 1), position: { x: 100, y: -0.5 } });
  world.createBody({ type: "static", shape: box(400, 0.3), position: { x: 100, y: 1.5 }, sensor: true });
  for (let i = 0; i < 60; i++) {
    const shape = i % 2 ? circle(0.3) : box(0.6, 0.6);
    const linearVelocity = { x: i % 2 ? 0 : i / 30, y: -i };
    world.createBody({ shape, position: { x: 4 * i, y: 2.3 + i / 17 }, linearVelocity, restitution: i % 2 ? 0.03 : 0 });
  }
}

/** The events of a pile that lands and is crowded, with a sync every so many steps. */
function hearPile(options: WorldOptions, stepsPerSync: number): Promise<{ log: Heard[]; replays: number }> {
  return withGpuWorld(options, async (world) => {
    const scene = mixedPile(300);
    const log = listen(world);
    populate(world, scene);
    world.getBody(1)!.fixtures[0].reportContacts = true;
    for (let step = 0; step < 60; step++) {
      const positions = Float64Array.from({ length: 300 }, (_, i) => (i % 2 ? 6 + (i % 7) / 20 : i / 300));
      if (step % 20 === 10) world.createBodies({ positions, shape: circle(0.2), reportContacts: true });
      world.step();
      if ((step + 1) % stepsPerSync === 0) await stepAll(0, world);
    }
    return { log, replays: gpuBackendOf(world).channel.journal.replays };
  });
}

export const EVENT_CHECKS: Check[] = [
  {
    name: "a scene without chaos gives the same events as its twin, within one step",
    run: (device) =>
      withTwins(
        device,
        addDrops,
        async (gpu, cpu) => {
          const logs = [listen(gpu), listen(cpu)];
          await stepAll(200, gpu, cpu);
          const [actual, expected] = logs.map((log) =>
            log.filter(({ what }) => !what.startsWith("postSolve")).sort((a, b) => a.what.localeCompare(b.what)),
          );
          assert.ok(expected.length > 300, `only ${expected.length} events`);
          assert.deepEqual(
            actual.map(({ what }) => what),
            expected.map(({ what }) => what),
          );
          const stepsOf = (log: Heard[]): number[] => log.map(({ step }) => step);
          const valuesOf = (log: Heard[]): number[] => log.flatMap(({ values }) => values);
          assertClose(stepsOf(actual), stepsOf(expected), 1, "steps");
          assertClose(valuesOf(actual), valuesOf(expected), 0.01, "impulses");
        },
        { allowSleep: true },
      ),
  },
  {
    name: "the first step's events of a jumble equal their twins, in order",
    run: (device) =>
      withTwins(
        device,
        (world) => addJumble(world, 1, 600),
        async (gpu, cpu) => {
          const [actual, expected] = [listen(gpu), listen(cpu)];
          await stepAll(1, gpu, cpu);
          assert.ok(expected.length > 500, `only ${expected.length} events`);
          assert.deepEqual(
            actual.map(({ what }) => what),
            expected.map(({ what }) => what),
          );
        },
      ),
  },
  {
    name: "events are the same to the bit whenever syncs happen and however buffers overflow",
    async run(device) {
      const often = await hearPile({ device, capacity: { contacts: 100_000 } }, 1);
      const once = await hearPile({ device }, 60);
      assert.ok(often.log.length > 20_000, `only ${often.log.length} events`);
      assert.ok(once.replays >= 3, `the buffers overflowed only ${once.replays} times`);
      assert.deepEqual(once.log, often.log);
    },
  },
  {
    name: "sweeps stop shots and bullets where their twins do",
    run: (device) =>
      withTwins(
        device,
        (world) => {
          const { batch } = fireShots(world, 49, 400);
          for (let i = 0; i < batch.count; i += 3) batch.at(i).bullet = true;
        },
        async (gpu, cpu) => {
          const free = cpu.transforms.map((value, i) => value + (i % 4 < 2 ? cpu.velocities[i] / 60 : 0));
          await stepAll(1, gpu, cpu);
          const stopped = free.filter((value, i) => i % 4 === 0 && Math.abs(value - cpu.transforms[i]) > 0.1);
          assert.ok(stopped.length > 5, `only ${stopped.length} were stopped`);
          assertClose(gpu.transforms, cpu.transforms, 1e-3, "transforms");
        },
      ),
  },
];

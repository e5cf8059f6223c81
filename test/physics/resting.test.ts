// test/long/resting.test.ts plays the same piles from several seeds, beside piles that may not rest.

import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { assertInvariants } from "../../checks/invariants.ts";
import { gpuBackendOf } from "../../checks/probe.ts";
import { seededRandom } from "../../scenes/random.ts";
import * as piles from "../support/piles.ts";
import { differenceOf } from "../support/snapshots.ts";
import { at, BACKENDS, expectNear } from "../support/worlds.ts";

const { meanOf, openPile, pour, shallowBed } = piles;

function watchedBed(world, seed) {
  shallowBed(world, seed);
  for (const { id, fixtures } of world.bodies) if (id < 400) fixtures[0].reportContacts = true;
}

/** Plays one of the piles, which must have been at rest but for the corner that may not sleep. */
async function fromRest(play, backend, ...rest) {
  const outcome = await play(backend, true, 1, ...rest);
  expect(outcome.shares[0]).toBeLessThan(0.1);
  return outcome;
}

describe.each(BACKENDS)("resting on the %s", (backend) => {
  test("a resting body is awake, gives no event, keeps its contacts and its load, and kernels run for it", async () => {
    const seen = [];
    for (const allowSleep of [false, true]) {
      const { world, grains, named, run } = await openPile(watchedBed, backend, allowSleep);
      const age = world.createAttribute("age");
      await world.createKernel({
        attributes: [age],
        wgsl: "fn each() { body.age += 1; }",
        js: ({ body }) => void (body.age += 1),
      });
      await run(0.7);
      const events = [];
      for (const name of ["sleep", "wake", "endContact"]) world.on(name, () => events.push(name));
      await run(0.3);
      // A grain that touches only the floor is an island, and may sleep.
      const piled = grains.filter(({ position }) => position.y > 0.2);
      expect(piled.every(({ awake }) => awake)).toBe(true);
      expect(new Set(await age.read(piled.map(({ index }) => index)))).toEqual(new Set([60]));
      const weight = 10 * grains.reduce((sum, { mass }) => sum + mass, 0);
      expectNear(piles.supportOf(named("floor")) + piles.supportOf(named("gate")), weight, 0.01 * weight);
      seen.push({ ...world.stats, events, listed: world.contacts.length });
    }
    const [plain, resting] = seen;
    expect([plain.simulatedBodies, resting.events]).toEqual([800, []]);
    expect(resting.simulatedBodies).toBeLessThan(80);
    for (const figure of ["contacts", "listed"]) expectNear(resting[figure], plain[figure], 0.01 * plain[figure]);
  });

  test("a pile that rests falls asleep whole, and wakes whole though little of it is simulated", async () => {
    const { world, grains, run } = await openPile(shallowBed, backend, true);
    // A disc may still be rolling in a gap, which keeps any pile awake.
    for (let i = 0; i < 100 && grains.some(({ speed }) => speed > 0.01); i++) await run(0.1);
    grains.at(-1).allowSleep = true;
    await run(0.8);
    expect(world.stats.awakeBodies).toBe(0);
    grains[0].awake = true;
    await stepAll(1, world);
    expect(world.stats.awakeBodies).toBeGreaterThan(790);
    expect(world.stats.simulatedBodies).toBeLessThan(80);
    world.allowSleep = false;
    await stepAll(1, world);
    expect(world.stats.simulatedBodies).toBe(800);
  });

  test("the floor bears what is poured on a pile", async () => {
    const { load, weight, shares } = await fromRest(piles.heap, backend, shallowBed, 2);
    expect(meanOf(shares)).toBeLessThan(0.6);
    // A tenth of the weight was poured.
    expectNear(load, weight, 0.02 * weight);
  });

  test("the floor of a deep silo bears a load that is poured, or that grows gently", async () => {
    const { load, weight } = await fromRest(piles.heap, backend, piles.silo, 4);
    // A seventh of the weight was poured.
    expectNear(load, weight, 0.02 * weight);
    expectNear((await fromRest(piles.pressed, backend)).load, 1, 0.05);
  });

  test("a sprung tray sinks by Hooke's law, under part of a pile or all of it", async () => {
    const part = await fromRest(piles.tray, backend);
    // The grains beside the tray bear a little of the load.
    expectNear(part.sag, 0.9 * part.hooke, 0.15 * part.hooke);
    expect(part.grainSag).toBeGreaterThan(part.sag);
    const whole = await piles.tray(backend, true, 1, true);
    expectNear(whole.sag, whole.hooke, 0.01 * whole.hooke);
  });

  test("a pile goes round with a drum that turns by 0.01 rad in 2 s", async () => {
    expectNear((await piles.drum(backend, true, 1)).turn, 0.01, 0.0002);
  });

  test("a buried arch falls when its foot is taken away", async () => {
    const { soon, grainFall } = await fromRest(piles.arch, backend);
    // Free fall would be 0.45 m.
    expect(soon).toBeGreaterThan(0.15);
    expect(grainFall).toBeGreaterThan(0.05);
  });

  test("a wall that goes 6 cm in 3 s pushes a pile, and does not sink into it", async () => {
    const { pushed, overlap } = await fromRest(piles.slowWall, backend);
    expectNear(pushed, 0.045, 0.015);
    expect(overlap).toBeLessThan(0.001);
  });

  test.for([false, true])("a struck cluster keeps its momentum; on ice: %s", async (isOnIce) => {
    const { kept, given } = await piles.cluster(backend, true, 1, isOnIce);
    expectNear(kept, 1, 0.001);
    expect(given).toBeGreaterThan(0.7);
  });

  test("a kernel's force and a moving field stir the depths of a pile", async () => {
    expect((await fromRest(piles.lifted, backend)).rise).toBeGreaterThan(1);
    expect((await fromRest(piles.burrowed, backend)).moved).toBeGreaterThan(0.5);
  });

  /** How far the slowest grain at the top of the pile's middle falls in 0.4 s, m. */
  async function leastFall(undermine, allowSleep) {
    const pile = await openPile(shallowBed, backend, allowSleep);
    const roof = pile.grains.filter(({ position: { x, y } }) => Math.abs(x) < 0.8 && y > 1.6);
    const heights = roof.map(({ position }) => position.y);
    await undermine(pile);
    await pile.run(0.4);
    return Math.min(...roof.map(({ position }, i) => heights[i] - position.y));
  }

  const inCave = (grains) => grains.filter(({ position: { x, y } }) => Math.abs(x) < 1.8 && y < 1);
  test.for([
    ["the floor is destroyed", ({ named }) => named("gate").destroy()],
    ["the floor is lowered", ({ named }) => (named("gate").position = at(0, -1))],
    ["the floor is disabled", ({ named }) => (named("gate").enabled = false)],
    ["the floor is filtered out", ({ named }) => (named("gate").fixtures[0].filter = { mask: 0 })],
    ["grains are destroyed", ({ grains }) => inCave(grains).forEach((grain) => grain.destroy())],
    [
      "grains are taken elsewhere",
      ({ grains }) => inCave(grains).forEach((grain, i) => (grain.position = at(50 + i, 0))),
    ],
    [
      "a kernel destroys grains",
      ({ world }) =>
        world.createKernel({
          wgsl: "fn each() { body.destroy = abs(body.position.x) < 1.8 && body.position.y < 1.0; }",
          js: ({ body }) => void (body.destroy = Math.abs(body.position.x) < 1.8 && body.position.y < 1),
        }),
    ],
  ])("nothing is left hanging when %s", async ([, undermine]) => {
    // Free fall would be 0.8 m.
    expect(await leastFall(undermine, true)).toBeGreaterThan(0.4);
  });

  test("a floor that comes loose lets a resting pile down as it does one that may not rest", async () => {
    const loosen = ({ named }) => (named("gate").type = "dynamic");
    // This is no free fall: the slabs beside the gate rub on it. With no resting, twelve seeds give from 0.22 to 0.48 m.
    expectNear(await leastFall(loosen, true), await leastFall(loosen, false), 0.13);
  });

  /** Pours, digs and ploughs for a second. It syncs after every `interval` steps, and does `midway` at the half. */
  async function meddle(interval, midway, prepare) {
    const { world, grains } = await openPile(shallowBed, backend, true);
    const random = seededRandom(1);
    prepare?.(world);
    world.createBody({ type: "kinematic", shape: circle(0.4), position: at(6, 2.3), linearVelocity: at(0.6, -0.5) });
    let fewest = Infinity;
    for (let step = 0; step < 60; step++) {
      if (step % 6 === 0) pour(world, random, 2, at(-8, 3));
      if (step % 20 === 0) grains[40 + step].destroy();
      if (step === 30) await world.sync().then(() => (world.checksum(), midway?.(world)));
      world.step();
      if (step % interval === 0) await world.sync();
      fewest = Math.min(fewest, world.stats.simulatedBodies);
    }
    await world.sync();
    await assertInvariants(world);
    expect(fewest).toBeLessThan(400);
    return world.save();
  }

  test("a run is the same to the bit with any syncs, from a snapshot, and however its passes are dispatched", async () => {
    const stray = async (world) => {
      const snapshot = await world.save();
      const mark = backend === "cpu" && world.checkpoint();
      world.explode({ position: at(0, 1), radius: 3, impulse: 1 });
      await stepAll(9, world);
      if (mark) world.rewind(mark);
      else world.restore(snapshot);
    };
    const reload = async (world) => world.restore(await world.save());
    const spread = (world) => backend === "gpu" && (gpuBackendOf(world).channel.dispatcher.forecast.spreads = true);
    const expected = await meddle(1);
    for (const run of [[60], [7, reload], [3, stray], [1, undefined, spread], [25, reload, spread]])
      expect(differenceOf(await meddle(...run), expected)).toBeUndefined();
  });

  test("a box that lands on a resting pile is borne as softly as by one that does not rest", async () => {
    const depths = [];
    for (const allowSleep of [false, true]) {
      const { world, run } = await openPile(shallowBed, backend, allowSleep);
      const weight = world.createBody({ shape: box(1, 1), position: at(0, 3), linearVelocity: at(0, -10), density: 5 });
      await run(0.6);
      depths.push(weight.position.y);
    }
    expectNear(depths[1], depths[0], 0.1);
  });
});

// The bonds that reactive particles and joins make. A GPU's host has not seen where the particles are.

import { box } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { at, latticeOf, loadWater, makeWater } from "../support/particles.ts";
import { BACKENDS, expectNear, NO_GRAVITY } from "../support/worlds.ts";

const REACH = 0.12;
const STILL = { gravity: NO_GRAVITY };
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const bothWays = (pairs) => pairs.flatMap(([a, b]) => [`${a.id}-${b.id}`, `${b.id}-${a.id}`]).sort();

/** The pairs of some particles that are within reach, each once. */
const pairsAmong = (particles) =>
  particles.flatMap((a, i) =>
    particles.slice(i + 1).flatMap((b) => (distance(a.position, b.position) < REACH ? [[a, b]] : [])),
  );

/** A jelly of 4 × 4 that has gone from the origin to (1, 0) in ten steps, and is 0.225 m wide between centres. */
async function driftJelly(backend, stepsPerSync = Infinity, worldOptions = {}, options = {}) {
  const { world, water } = await makeWater(backend, { ...STILL, ...worldOptions });
  const jelly = water.createGroup({ shape: box(0.3, 0.3), velocity: at(6, 0), behaviors: ["elastic"], ...options });
  const run = async (steps) => {
    for (let i = 1; i <= steps; i++) {
      world.step();
      if (i % stepsPerSync === 0) await world.sync();
    }
  };
  await run(10);
  /** A particle that drifts along, on the jelly's lattice and beside a corner of it: so within reach of two. */
  const addDrop = (more = {}) =>
    water.createParticle({ position: at(1.1875, 0.1125), velocity: at(6, 0), behaviors: ["reactive"], ...more });
  return { world, water, jelly, run, addDrop };
}

describe.each(BACKENDS)("ties on the %s", (backend) => {
  test("a reactive group is tied to a jelly where that is now, and not where it began", async () => {
    const { world, water, jelly } = await driftJelly(backend);
    const groups = [0.3, 1.3].map((x) =>
      water.createGroup({ shape: box(0.3, 0.3), position: at(x, 0), velocity: at(6, 0), behaviors: ["reactive"] }),
    );
    await stepAll(1, world);
    const springy = new Set(jelly.particles);
    const pairs = pairsAmong([...springy, ...groups[1].particles]).filter(([a]) => springy.has(a));
    expect(pairs.length).toBe(42 + 10);
    expect((await latticeOf(world)).bonds).toEqual(bothWays(pairs));
  });

  test("the nearest are tied first where there is no room for all", async () => {
    const { world, water } = await makeWater(backend, STILL);
    // Each distance is a whole number of ranks, and no two are the same.
    const ring = Array.from({ length: 12 }, (_, i) => [(REACH * (70 + 4 * ((5 * i) % 12))) / 128, (i * Math.PI) / 6]);
    const { particles } = water.createGroup({ points: ring.map(([r, a]) => at(r * Math.cos(a), r * Math.sin(a))) });
    const hub = water.createParticle({ position: at(0, 0), behaviors: ["spring", "reactive"] });
    const nearest = particles.toSorted(
      (a, b) => distance(a.position, hub.position) - distance(b.position, hub.position),
    );
    await stepAll(1, world);
    expect((await latticeOf(world)).bonds).toEqual(bothWays(nearest.slice(0, 8).map((other) => [hub, other])));
  });

  test("joins tie groups, and measure depths, where the particles are now", async () => {
    const { world, water, jelly } = await driftJelly(backend, Infinity, {}, { solid: true });
    for (const x of [1.3, -0.3, 0.7]) {
      const block = { shape: box(0.3, 0.3), position: at(x, 0), velocity: at(6, 0), behaviors: ["elastic"] };
      jelly.join(water.createGroup(block));
    }
    await stepAll(1, world);
    const { bonds, depths } = await latticeOf(world);
    expect(bonds).toEqual(bothWays(pairsAmong(jelly.particles)));
    for (const { id, position } of jelly.particles) {
      const halfWidth = position.x > 0.5 ? 0.4125 - Math.abs(position.x - 1.1) : 0.1125 - Math.abs(position.x + 0.2);
      expectNear(depths.get(id), Math.min(halfWidth, 0.1125 - Math.abs(position.y)), 1e-4);
    }
  });

  test.each(["reactive", "joined"])(
    "a jelly that has rotated stays at rest when a %s one is tied to it",
    async (how) => {
      const { world, water } = await makeWater(backend, STILL);
      const block = { shape: box(0.3, 0.3), behaviors: ["elastic"] };
      const jelly = water.createGroup(block);
      for (const particle of jelly.particles) particle.position = at(-particle.position.y, particle.position.x);
      const behaviors = how === "reactive" ? ["elastic", "reactive"] : ["elastic"];
      const other = water.createGroup({ ...block, position: at(0.3, 0), behaviors });
      if (how === "joined") jelly.join(other);
      await stepAll(1, world);
      world.restore(await world.save());
      await stepAll(10, world);
      expect((await latticeOf(world)).bonds.length).toBe(2 * (42 + 42 + 10));
      expect(Math.max(...water.velocities.map(Math.abs))).toBeLessThan(1e-3);
    },
  );

  test("the motion is the same to the bit whenever syncs happen, and across snapshots", async () => {
    const play = async (stepsPerSync, reloads) => {
      const { world, water, jelly, run, addDrop } = await driftJelly(backend, stepsPerSync, {}, { angularVelocity: 1 });
      const reload = async () => reloads && world.restore(await world.save());
      addDrop({ velocity: at(7, 1) });
      jelly.join(water.createGroup({ shape: box(0.3, 0.3), position: at(0.7, 0), behaviors: ["spring"], solid: true }));
      await reload();
      await run(3);
      jelly.particles[14].destroy();
      water.createGroup({ shape: box(0.15, 0.15), position: at(1, 0.22), behaviors: ["elastic", "reactive"] });
      await run(3);
      await reload();
      await run(6);
      await world.sync();
      return { world, positions: [...water.positions], lattice: await latticeOf(world), water };
    };
    const { world, water, ...unbroken } = await play(Infinity, false);
    expect(await play(1, false)).toMatchObject(unbroken);
    expect(await play(Infinity, true)).toMatchObject(unbroken);

    const snapshot = await world.save();
    await stepAll(5, world);
    for (const other of BACKENDS) {
      const copy = await loadWater(other, snapshot);
      await stepAll(5, copy.world);
      copy.water.positions.forEach((value, i) => expectNear(value, water.positions[i], other === backend ? 0 : 1e-4));
    }
  });

  test("a jelly that crosses an axis goes on from a snapshot of any step to the bit", async () => {
    const play = async (reloads) => {
      const { world, water } = await makeWater(backend, STILL, { substeps: 1 });
      water.createGroup({
        shape: box(30, 0.3),
        angle: 0.003,
        velocity: at(0, 1.5),
        angularVelocity: 0.01,
        behaviors: ["elastic"],
      });
      for (let i = 0; i < 4; i++) {
        await stepAll(1, world);
        if (reloads) world.restore(await world.save());
      }
      return [...water.velocities];
    };
    expect(await play(true)).toEqual(await play(false));
  });

  test.each([
    ["the program", {}, (drop) => drop.destroy()],
    ["its lifetime", { lifetime: 2 / 60 }, () => {}],
    ["the bounds", {}, (drop, world) => ((drop.position = at(0, 99)), stepAll(1, world))],
  ])("a particle that %s destroys is untied, though another takes its slot at once", async (_, options, destroy) => {
    const bounds = { min: at(-9, -9), max: at(9, 9) };
    const { world, water, jelly, run, addDrop } = await driftJelly(backend, Infinity, { bounds });
    const own = pairsAmong(jelly.particles);
    const drop = addDrop(options);
    await run(2);
    await destroy(drop, world);
    const pair = water.createGroup({ points: [5, 5, 5.075, 5], behaviors: ["spring"] }).particles;
    expect(pair[0].index).toBe(drop.index);
    expect((await latticeOf(world)).bonds).toEqual(bothWays([...own, pair]));
  });

  test("a particle that makes way under maxCount takes only its own bonds along", async () => {
    const { world, water, jelly, run, addDrop } = await driftJelly(backend);
    const drop = addDrop();
    await run(1);
    water.maxCount = 17;
    // All of the jelly goes but its last row, which the drop is at the end of.
    for (let i = 0; i < 12; i++) water.createParticle({ position: at(i, 5) });
    await stepAll(1, world);
    expect((await latticeOf(world)).bonds).toEqual(bothWays(pairsAmong([...jelly.particles, drop])));
    expect(pairsAmong([...jelly.particles, drop]).length).toBe(4);
  });

  test("a split keeps what a bond holds together, until one of its ends is destroyed", async () => {
    const { world, water } = await makeWater(backend, STILL, { springStrength: 0 });
    const group = water.createGroup({ points: [0, 0, 1, 0, 2, 0] });
    const [first, middle, last] = group.particles;
    middle.behaviors = ["spring", "reactive"];
    [first.position, first.velocity] = [at(0.89, 0), at(-6, 0)];
    [last.position, last.velocity] = [at(1.11, 0), at(6, 0)];
    await stepAll(10, world);
    expect(group.split()).toEqual([]);
    middle.destroy();
    group.join(water.createGroup({ points: [1, 5] }));
    expect(group.split().length).toBe(2);
  });
});

import { box, circle, createCharacter, createCpuWorld, createPyramid } from "scree2d";
import { createParticleSystem } from "scree2d/particles";
import { beforeEach, expect, test, vi } from "vitest";
import { addMedley, MEDLEY_OPTIONS } from "../../scenes/medley.ts";
import { collectGarbage } from "../support/garbage.ts";
import { stateOf } from "../support/medley.ts";
import { freeMemories, loopsOf, refuseMemories, watchMemories } from "../support/memories.ts";
import { at } from "../support/worlds.ts";

/** Of the 124 or so that a page of Chromium has. */
const SHARE = 16;

const addRow = (world, count, y = 0.5) =>
  world.createBodies({ shape: circle(0.5), positions: Array.from({ length: count }, (_, i) => [i, y]).flat() });

/** A world with enough bodies awake to want a memory, after its first step. */
function busyWorld(options) {
  const world = createCpuWorld(options);
  world.createBody({ type: "static", shape: box(200, 1), position: at(0, -0.5) });
  addRow(world, 30);
  world.step();
  return world;
}

async function addWater(world) {
  const water = await createParticleSystem(world, { radius: 0.05 });
  water.createGroup({ shape: box(2, 2), position: at(-5, 1) });
  return water;
}

const liveCount = (made) => made.filter((memory) => memory.deref()).length;

beforeEach(freeMemories);

test("a thousand worlds with a pyramid that are made and destroyed in one loop share a memory, and leave under 30 MB", async () => {
  const made = watchMemories();
  const used = ({ heapUsed, external } = process.memoryUsage()) => heapUsed + external;
  const shape = box(1, 1);
  const before = used();
  for (let i = 0; i < 1000; i++) {
    const world = createCpuWorld();
    createPyramid(world, { rows: 7, shape });
    world.step();
    expect(loopsOf(world)).toBeDefined();
    world.destroy();
  }
  // No turn of the event loop comes between, as in a program's own loop.
  const collections = [collectGarbage(), collectGarbage()];
  const kept = used() - before;
  await Promise.all(collections);
  expect(kept).toBeLessThan(30e6);
  expect(made).toHaveLength(1);
});

test("destroy frees the memories whatever handles are kept, and they keep their last values", async () => {
  const made = watchMemories();
  const world = createCpuWorld({ ...MEDLEY_OPTIONS, profile: true });
  addMedley(world);
  const water = await addWater(world);
  const hero = createCharacter(world, { position: at(0, 30) });
  const kernels = [
    await world.createKernel({ js: ({ body }) => (body.force.x += 1e-3 * body.load) }),
    await world.createContactKernel({ stage: "postSolve", js() {} }),
  ];
  world.on("hit", () => {});
  for (let i = 0; i < 20; i++) world.step();
  hero.move(at(0, -40));
  const kept = [world.checkpoint(), world.castRay(at(0, 50), at(0, -50)), world.velocities, hero, kernels];
  const read = () => ({
    stats: world.stats,
    transforms: [...world.transforms],
    bodies: [...world.bodies].map(({ position, mass, awake, fixtures }) => [position, mass, awake, fixtures[0]?.aabb]),
    joints: [...world.joints].map(({ reactionForce }) => reactionForce),
    particles: [...water.positions],
  });
  const contactsOf = ({ contacts }) => contacts.map(({ fixtureA, points }) => [fixtureA.id, points]);
  const twin = createCpuWorld();
  twin.restore(world.saveSync());
  const last = read();
  expect(liveCount(made)).toBe(2);

  world.destroy();
  // The next world takes a memory over, and writes all over it.
  busyWorld().destroy();
  await freeMemories();
  expect(liveCount(made)).toBe(0);
  expect(read()).toEqual(last);
  expect(contactsOf(world)).toEqual(contactsOf(twin));
  expect(contactsOf(world).length).toBeGreaterThan(0);
  expect(kept).not.toContain(null);
});

test("a particle system frees its memory by itself, and goes on to the bit once a rewind has revived it", async () => {
  const made = watchMemories();
  const world = createCpuWorld();
  const water = await addWater(world);
  const play = () => (world.step(), world.step(), [...water.positions]);
  play();
  const mark = world.checkpoint();
  const expected = play();
  water.destroy();
  await freeMemories();
  expect([made.length, liveCount(made)]).toEqual([1, 0]);
  expect([...water.positions]).toEqual(expected);
  world.rewind(mark);
  expect(play()).toEqual(expected);
  expect(made).toHaveLength(2);
  world.destroy();
});

test("a world that keeps growing takes one memory", () => {
  const made = watchMemories();
  const world = busyWorld();
  const instances = new Set();
  for (let row = 1; row < 8; row++) {
    addRow(world, 30 * 2 ** row, 2 * row);
    world.step();
    instances.add(loopsOf(world));
  }
  expect(instances.size).toBeGreaterThan(3);
  expect(made).toHaveLength(1);
  world.destroy();
});

test("worlds beyond the engine's share run the same bits in TypeScript, and get a memory when one comes free", async () => {
  const made = watchMemories();
  const worlds = Array.from({ length: SHARE + 4 }, () => busyWorld());
  const [first, last] = [worlds[0], worlds.at(-1)];
  expect(made.length).toBeLessThanOrEqual(SHARE);
  expect([first, last].map((world) => loopsOf(world) !== undefined)).toEqual([true, false]);
  worlds[1].destroy();
  for (let i = 0; i < 5; i++) for (const world of [first, last]) world.step();
  expect(loopsOf(last)).toBeDefined();
  expect(await stateOf(last)).toEqual(await stateOf(first));
  for (const world of worlds) world.destroy();
});

test("worlds that are dropped give their share back once they are collected", async () => {
  for (let i = 0; i < SHARE; i++) busyWorld();
  const late = busyWorld();
  expect(loopsOf(late)).toBeUndefined();
  await freeMemories();
  await vi.waitUntil(() => (late.step(), loopsOf(late)));
  late.destroy();
});

test("once a memory has been refused, no world or system asks again", async () => {
  const constructor = refuseMemories();
  for (let i = 0; i < 3; i++) {
    const world = busyWorld();
    await addWater(world);
    world.step();
  }
  expect(constructor).toHaveBeenCalledOnce();
});

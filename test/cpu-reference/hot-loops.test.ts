import { box, circle, createCpuWorld } from "scree2d";
import { beforeAll, expect, test } from "vitest";
import { CATALOGUE } from "../../scenes/catalogue.ts";
import { addJumble } from "../../scenes/jumble.ts";
import { addMedley, MEDLEY_OPTIONS } from "../../scenes/medley.ts";
import { seededRandom } from "../../scenes/random.ts";
import { populate } from "../../scenes/scene.ts";
import { addDam, damOf } from "../../scenes/tanks.ts";
import { createWalker } from "../../scenes/walker.ts";
import { freeMemories, loopsOf, refuseMemories, wasmOf } from "../support/memories.ts";
import { at } from "../support/worlds.ts";

beforeAll(freeMemories);

/** Plays a world with the WebAssembly loops and one without. Their snapshots hold every pair, manifold and impulse. */
async function expectSameBits(options, build, steps, play = (world) => world.step()) {
  const worlds = [createCpuWorld(options), createCpuWorld(options)];
  wasmOf(worlds[1]).isRefused = true;
  const hits = worlds.map((world) => {
    const log = [];
    build(world);
    world.on("hit", ({ approachSpeed, point }) => log.push(approachSpeed, point.x));
    return log;
  });
  for (let step = 1; step <= steps; step++) {
    for (const world of worlds) play(world, step);
    if (step % 10 !== 0) continue;
    const [fast, plain] = await Promise.all(worlds.map((world) => world.save()));
    expect(Buffer.compare(fast, plain), `step ${step}`).toBe(0);
  }
  expect(hits[0]).toEqual(hits[1]);
  expect(worlds.map((world) => loopsOf(world) !== undefined)).toEqual([true, false]);
  for (const world of worlds) world.destroy();
}

test.each(Object.keys(CATALOGUE))("the hot loops give their twins' bits in the scene %s", (name) => {
  const scene = CATALOGUE[name](300);
  return expectSameBits({ allowSleep: scene.allowSleep ?? false }, (world) => populate(world, scene), 200);
});

test("and in the medley, which has every joint, chains, one-way platforms, sensors and bullets", () =>
  expectSameBits(MEDLEY_OPTIONS, addMedley, 300));

test("and for copies in spaces of their own", () =>
  expectSameBits(
    {},
    (world) => {
      world.createBody({ type: "static", shape: box(50, 1), position: at(0, -0.5) });
      world.replicate(createWalker(world), 20);
    },
    100,
  ));

test("and for bodies from 2 mm to 13 cm, whose tolerances differ", () =>
  expectSameBits(
    { timeStep: 1 / 240 },
    (world) => {
      const random = seededRandom(1);
      world.createBody({ type: "static", shape: box(50, 1), position: at(0, -0.5) });
      for (let i = 0; i < 200; i++) {
        const size = 0.002 * 2 ** random(0, 6);
        const shape = i % 2 ? circle(size / 2) : box(size, size / 2);
        world.createBody({ shape, position: at(random(-0.1, 0.1), random(0.1, 1)), angle: i });
      }
    },
    200,
  ));

test.each([1, 2, 3, 4, 5, 6])(
  "and in jumble %i, as bodies come and go, run away, and the step's length varies",
  (seed) =>
    expectSameBits(
      { unitsPerMeter: seed % 3 === 0 ? 2 : 1, maxSpeed: seed % 2 ? 15 : 1e9, trackContacts: true },
      (world) => addJumble(world, seed, 250),
      120,
      (world, step) => {
        const random = seededRandom(1000 * seed + step);
        const bodies = [...world.bodies];
        const pick = () => bodies.splice(Math.floor(random(0, bodies.length)), 1)[0];
        if (step % 3 === 0) pick().destroy();
        if (step % 5 === 0) pick().enabled = step % 10 === 0;
        if (step % 7 === 0)
          world.createBody({ shape: circle(random(0.1, 4)), position: pick().position, rollingResistance: 0.1 });
        if (step % 11 === 0)
          Object.assign(pick(), { linearVelocity: at(40, -30), angularVelocity: 300, timeScale: 0.5 });
        if (step === 50) Object.assign(pick(), { linearVelocity: at(1e9, 1e9), timeScale: 1000 });
        if (step === 70) world.shiftOrigin(at(3, -2));
        world.step(step % 4 === 0 ? random(0.001, 0.04) : 1 / 60);
      },
    ),
);

test("and for particles of each behaviour, with a crowd in one place, as they come and go", async () => {
  const play = async () => {
    const world = createCpuWorld();
    const water = await addDam(world, damOf(1001));
    world.createBody({ shape: box(0.5, 0.3), position: at(2, 1), density: 0.5 });
    const behaviors = ["wall", "elastic", "powder", "tensile", "staticPressure"];
    for (let step = 0; step < 60; step++) {
      const position = at(2 + step / 30, 3);
      if (step % 10 === 0) water.createGroup({ shape: circle(0.3), position, behaviors: behaviors.splice(0, 1) });
      if (step === 25) water.createGroup({ points: Array(1200).fill(0), position, velocity: at(40, 0), lifetime: 0.2 });
      world.step();
    }
    const snapshot = await world.save();
    world.destroy();
    return snapshot;
  };
  const fast = await play();
  await freeMemories();
  const constructor = refuseMemories();
  expect(Buffer.compare(fast, await play())).toBe(0);
  expect(constructor).toHaveBeenCalledOnce();
});

test("a small world takes no WebAssembly memory, and one that outgrows its memory goes on in a larger", () => {
  const world = createCpuWorld();
  const row = (count, y) =>
    world.createBodies({ positions: Array.from({ length: count }, (_, i) => [i, y]).flat(), shape: circle(0.4) });
  const instances = [5, 50, 5000].map((count, y) => (row(count, 2 * y), world.step(), loopsOf(world)));
  expect(instances.map((loops) => loops !== undefined)).toEqual([false, true, true]);
  expect(instances[2]).not.toBe(instances[1]);
  expect(world.bodyAt(0).linearVelocity.y).toBeCloseTo((-10 * 3) / 60, 12);
});

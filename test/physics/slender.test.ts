import { box } from "scree2d";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../scenes/random.ts";
import { at, BACKENDS, makeWorld, runFor } from "../support/worlds.ts";

/** Storeys of posts, with a beam across each bay of 1 m. */
function addTower(world, { bays, floors, post: [width, height], beam }) {
  world.createBody({ type: "static", shape: box(100, 2), position: at(0, -1) });
  const bodies = [];
  for (let floor = 0; floor < floors; floor++) {
    const y = floor * (height + beam);
    for (let i = 0; i <= bays; i++) {
      const x = Math.max(width / 2, Math.min(i, bays - width / 2));
      bodies.push(world.createBody({ shape: box(width, height), position: at(x, y + height / 2) }));
      if (i < bays)
        bodies.push(world.createBody({ shape: box(0.99, beam), position: at(i + 0.5, y + height + beam / 2) }));
    }
  }
  return bodies;
}

describe.each(BACKENDS)("slender bodies on the %s", (backend) => {
  test.each([
    { bays: 5, floors: 20, post: [0.22, 0.8], beam: 0.2, substeps: 6 },
    { bays: 4, floors: 12, post: [0.15, 1.2], beam: 0.12, substeps: 6 },
    { bays: 3, floors: 8, post: [0.22, 0.8], beam: 0.2, substeps: 24 },
  ])(
    "a tower of $floors floors of posts and beams stands and sleeps, with $substeps substeps",
    async ({ substeps, ...tower }) => {
      const world = await makeWorld(backend, { substeps, allowSleep: true });
      const bodies = addTower(world, tower);
      const starts = bodies.map(({ position }) => position);
      await runFor(world, 4);
      const strays = bodies.map(({ position: { x, y } }, i) => Math.hypot(x - starts[i].x, y - starts[i].y));
      expect(Math.max(...strays)).toBeLessThan(0.05);
      expect(world.stats.awakeBodies).toBe(0);
    },
  );

  test("stacks of posts and planks in turn come to rest, whatever their sizes", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: box(200, 2), position: at(0, -1) });
    const random = seededRandom(1);
    const bodies = [];
    for (let x = -80; x < 80; x += 4) {
      const sizes = [at(random(0.3, 0.8), random(0.5, 1.5)), at(random(1, 3), random(0.1, 0.4))];
      for (let i = 0, y = 0, count = random(4, 10); i < count; y += sizes[i++ % 2].y) {
        const { x: width, y: height } = sizes[i % 2];
        bodies.push(
          world.createBody({ shape: box(width, height), position: at(x + random(-0.01, 0.01), y + height / 2) }),
        );
      }
    }
    await runFor(world, 4);
    expect(Math.max(...bodies.map(({ speed }) => speed))).toBeLessThan(0.002);
  });
});

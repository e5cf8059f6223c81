import { box, capsule, chain, circle, polygon } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { seededRandom } from "../../scenes/random.ts";
import { arc, at, BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor, trace } from "../support/worlds.ts";

const UP = at(0, 1);
/** One-way floors from -20 to 20 about an origin, whose top is level with it. */
const LEDGES = {
  tiles: Array.from({ length: 40 }, (_, i) => box(1, 0.2, { center: at(i - 19.5, -0.1) })),
  "deep tiles": Array.from({ length: 40 }, (_, i) => box(1, 1, { center: at(i - 19.5, -0.5) })),
  "a chain": [chain(Array.from({ length: 41 }, (_, i) => at(i - 20, 0)))],
};

/** Twenty runners, 10 m above each other, each with its ledge and at another phase of its seams. */
function addRunners(world, ledge, footHeight, rise) {
  return Array.from({ length: 20 }, (_, i) => {
    const floor = world.createBody({ type: "static", position: at(0, 10 * i) });
    for (const shape of LEDGES[ledge]) floor.createFixture({ shape, oneWay: UP });
    return world.createBody({
      shape: capsule(at(0, 0.3), at(0, 1), 0.3),
      position: at(-10 + i / 20, 10 * i + footHeight),
      linearVelocity: at(8, rise),
      fixedRotation: true,
      friction: 0,
    });
  });
}

describe.each(BACKENDS)("contacts that should not be, on the %s", (backend) => {
  test.for([1, 6])(
    "boxes lie where they fall on three pieces, %i m deep, that share a point of the surface",
    async (depth) => {
      const world = await makeWorld(backend);
      const random = seededRandom(2);
      const pieces = [
        [at(0, 0), at(-4, 0), at(-4, -depth)],
        [at(0, 0), at(-4, -depth), at(4, -depth)],
        [at(0, 0), at(4, -depth), at(4, 0)],
      ];
      const starts = Array.from({ length: 20 }, (_, i) => at(10 * i + random(-0.3, 0.3), random(1.25, 2.25)));
      const boxes = starts.map((position, i) => {
        const ground = world.createBody({ type: "static", position: at(10 * i, 0) });
        for (const points of pieces) ground.createFixture({ shape: polygon(points) });
        return world.createBody({ shape: box(0.5, 0.5), position });
      });
      await runFor(world, 2);
      boxes.forEach(({ position }, i) => expectNear(position, at(starts[i].x, 0.25), 0.02));
    },
  );

  test.for([
    [128, true],
    [128, false],
    [512, true],
  ])("a ball regains its height in a half-pipe of %i segments (one-sided: %s)", async ([count, oneSided]) => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: chain(arc(5, count, 0, -Math.PI), { oneSided }), friction: 0 });
    const ball = world.createBody({ shape: circle(0.25), position: at(-4.745, 0), friction: 0 });
    await runFor(world, 2);
    const peak = Math.max(...(await trace(world, 60, () => ball.position.y)));
    expect(1 + peak / 4.75).toBeGreaterThan(0.93);
    expect(peak).toBeLessThan(0.01);
  });

  test.for([
    { post: "pin", shape: circle(0.005), speed: 3 },
    { post: "pin", shape: circle(0.005), speed: 0.5 },
    { post: "corner", shape: box(0.01 / Math.SQRT2, 0.01 / Math.SQRT2, { angle: Math.PI / 4 }), speed: 3 },
  ])("small balls that pass 5 mm clear of a $post at $speed m/s do not turn", async ({ shape, speed }) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const balls = Array.from({ length: 40 }, (_, i) => {
      world.createBody({ type: "static", shape, position: at(0, i / 4) });
      const position = at((-speed * (10 + i / 40)) / 60, i / 4 + 0.005 + 0.005 + 0.0135);
      return world.createBody({ shape: circle(0.0135), position, linearVelocity: at(speed, 0) });
    });
    await stepAll(20, world);
    for (const { linearVelocity } of balls) expectNear(linearVelocity, at(speed, 0), 0);
  });

  test.for(Object.keys(LEDGES))("a runner drops through one-way %s at full speed", async (ledge) => {
    const world = await makeWorld(backend);
    const runners = addRunners(world, ledge, 0, 0);
    await stepAll(15, world);
    for (const runner of runners) runner.dropThrough();
    await runFor(world, 1);
    for (const { linearVelocity } of runners) expectNear(linearVelocity, at(8, -10), 0.01);
  });

  test.for(Object.keys(LEDGES))(
    "one that jumps at %s from below falls back if it is short, or lands",
    async (ledge) => {
      for (const spare of [-0.15, -0.05, 0.05]) {
        const world = await makeWorld(backend);
        const rise = Math.sqrt(20 * (3 + spare));
        const runners = addRunners(world, ledge, -3, rise);
        await runFor(world, 1.5);
        for (const { linearVelocity } of runners) expectNear(linearVelocity, at(8, spare < 0 ? rise - 15 : 0), 0.01);
      }
    },
  );
});

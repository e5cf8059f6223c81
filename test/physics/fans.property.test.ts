import fc from "fast-check";
import { box, capsule, circle, polygon, regularPolygon } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { seededRandom } from "../../scenes/random.ts";
import { placed } from "../support/geometry.ts";
import { runs } from "../support/properties.ts";
import { at, BACKENDS, expectNear, makeWorld } from "../support/worlds.ts";

const SHAPES = [
  box(0.5, 0.5),
  box(1, 0.2),
  box(0.1, 0.1),
  box(0.4, 0.4, { radius: 0.05 }),
  circle(0.25),
  capsule(at(-0.2, 0), at(0.2, 0), 0.15),
  regularPolygon(3, 0.3),
  regularPolygon(7, 0.3),
  polygon([at(0, -0.5), at(0.1, 0.3), at(-0.1, 0.3)]),
];
const seeds = fc.integer({ min: 1, max: 1e6 });

/**
 * Two to seven triangles that share the origin, and whose top is the line y = 0 from -10 to 10. Unless they `conform`,
 * the edges along which two of them adjoin differ in length.
 */
function fanOf(random, conforms) {
  const size = conforms ? 0.2 * 40 ** random() : random(1, 8);
  const cuts = Array.from({ length: Math.floor(random(1, 7)) }, () => random(0.03, Math.PI - 0.03));
  const spokes = cuts
    .toSorted((a, b) => a - b)
    .map((angle) => {
      const end = (length) => at(length * Math.cos(angle), -length * Math.sin(angle));
      const ends = [end(size * random(0.5, 1.5)), end(size * random(0.5, 1.5))];
      return { angle, before: ends[0], after: ends[conforms ? 0 : 1] };
    });
  const rim = [
    { after: at(10, 0) },
    ...spokes.filter(({ angle }, i) => i === 0 || angle > spokes[i - 1].angle + 0.02),
    { before: at(-10, 0) },
  ];
  return rim.slice(1).map(({ before }, i) => [at(0, 0), rim[i].after, before]);
}

/** Four fans, 20 m above each other: of one body or of a body for each piece, and conforming or not. Returns their levels. */
function addFans(world, random) {
  return [0, 1, 2, 3].map((kind) => {
    const level = 20 * kind;
    const whole = world.createBody({ type: "static", position: at(0, level) });
    for (const points of fanOf(random, kind < 2)) {
      const origin = kind % 2 ? at(random(-3, 3), random(-3, 3)) : at(0, 0);
      const body = kind % 2 ? world.createBody({ type: "static", position: at(origin.x, level + origin.y) }) : whole;
      body.createFixture({ shape: polygon(points.map(({ x, y }) => at(x - origin.x, y - origin.y))) });
    }
    return level;
  });
}

/** The lowest point of a shape that is turned about the origin. */
function footOf(shape, angle) {
  const { x, y } = placed(shape, { position: at(0, 0), angle }).vertices.reduce((a, b) => (a.y < b.y ? a : b));
  return at(x, y - shape.radius);
}

/** Flat, all but flat, or any. */
const angleOf = (random) => [0, random(-0.1, 0.1), random(0, 2 * Math.PI)][Math.floor(random(0, 3))];

describe.each(BACKENDS)("pieces that fan out from a point of a flat surface, on the %s", (backend) => {
  test("a body that is sunk in them is pushed straight up, by no more than the depth that it lies at", async () => {
    const property = fc.asyncProperty(seeds, async (seed) => {
      const random = seededRandom(seed);
      const world = await makeWorld(backend, { trackContacts: true });
      const sunk = addFans(world, random).flatMap((level) =>
        [...SHAPES, ...SHAPES, ...SHAPES].map((shape, i) => {
          const [angle, depth] = [angleOf(random), 0.001 * 20 ** random()];
          const foot = footOf(shape, angle);
          // Half of them have their lowest point all but in the shared vertex.
          const x = i % 2 ? random(-0.3, 0.3) : random(-0.005, 0.005) - foot.x;
          const position = at(x, level - foot.y - depth);
          return { depth, body: world.createBody({ shape, position, angle, filter: { group: -1 } }) };
        }),
      );
      await stepAll(1, world);
      for (const { body, depth } of sunk) {
        const depths = body.contacts.map(({ points }) => -Math.min(...points.map(({ separation }) => separation)));
        // A slanting point may lie deeper, in a piece that is wholly under the surface, than in any that has a face on it.
        expect(Math.max(...depths)).toBeGreaterThan(0);
        expect(Math.max(...depths)).toBeLessThan(depth + 0.001);
        // Faces within 8° of each other count as one.
        for (const { normal } of body.contacts.filter((_, i) => depths[i] > 0))
          expect(Math.abs(normal.x)).toBeLessThan(Math.sin((8 * Math.PI) / 180));
      }
      world.destroy();
    });
    await fc.assert(property, { ...runs(15), endOnFailure: true });
  });

  test("with no friction, a body that falls on them keeps the x of its centre of mass", async () => {
    const property = fc.asyncProperty(seeds, async (seed) => {
      const random = seededRandom(seed);
      const world = await makeWorld(backend);
      const bodies = addFans(world, random).flatMap((level) =>
        SHAPES.map((shape) => {
          const position = at(random(-0.3, 0.3), level + random(1, 2.2));
          return world.createBody({ shape, position, angle: angleOf(random), friction: 0, filter: { group: -1 } });
        }),
      );
      const starts = bodies.map(({ worldCenter }) => worldCenter.x);
      await stepAll(60, world);
      bodies.forEach(({ worldCenter }, i) => expectNear(worldCenter.x, starts[i], 0.02));
      world.destroy();
    });
    await fc.assert(property, { ...runs(4), endOnFailure: true });
  });
});

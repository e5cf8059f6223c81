import fc from "fast-check";
import { box, capsule, circle, createCpuWorld, regularPolygon, segment } from "scree2d";
import { computeDistance, overlaps } from "scree2d/geometry";
import { expect, test } from "vitest";
import { runs } from "../support/properties.ts";
import { at, BACKENDS, expectNear, expectScreeError, makeWorld } from "../support/worlds.ts";

const number = (reach) => fc.integer({ min: -1000, max: 1000 }).map((n) => (reach * n) / 1000 + 1e-4);
const point = fc.record({ x: number(3), y: number(3) });
const SHAPES = [
  box(2, 1),
  circle(0.7),
  capsule(at(-1, 0), at(1, 0), 0.3),
  regularPolygon(5, 1),
  box(1, 2, { radius: 0.2 }),
  segment(at(-1, 0), at(1, 0.5)),
];
const placed = fc.record({
  shape: fc.constantFrom(...SHAPES),
  position: point,
  angle: fc.oneof(fc.constant(0), number(3)),
});

function worldOf(all) {
  const world = createCpuWorld();
  return { world, bodies: all.map((options) => world.createBody(options)) };
}

test("collideShape gives the shortest move that parts each overlap", () => {
  fc.assert(
    fc.property(fc.array(placed, { maxLength: 6 }), placed, (all, { shape, position, angle }) => {
      const { world, bodies } = worldOf(all);
      const meets = (body, { x, y }, distance) =>
        overlaps(body.fixtures[0].shape, body, shape, {
          position: at(position.x + distance * x, position.y + distance * y),
          angle,
        });
      const found = world.collideShape(shape, { position, angle });
      const around = Array.from({ length: 24 }, (_, i) => at(Math.cos(i), Math.sin(i)));
      for (const body of bodies) {
        const overlap = found.find((one) => one.body === body);
        const { normal, depth } = overlap ?? { depth: 0 };
        expect((normal ? [normal] : around).some((direction) => !meets(body, direction, depth + 1e-6))).toBe(true);
        expect(depth <= 1e-6 || around.every((direction) => meets(body, direction, depth - 1e-6))).toBe(true);
      }
    }),
    runs(200),
  );
});

test("closestPoint finds what trying every fixture does", () => {
  const speck = circle(1e-5);
  fc.assert(
    fc.property(
      fc.array(placed, { maxLength: 6 }),
      point,
      fc.constantFrom(0, 0.5, 2, Infinity),
      fc.constantFrom(1, 100),
      (all, { x, y }, limit, far) => {
        const { world, bodies } = worldOf(all);
        const position = at(far * x, y);
        const distanceOf = (body, from) =>
          computeDistance(body.fixtures[0].shape, body, speck, { position: from }).distance;
        const least = Math.min(...bodies.map((body) => distanceOf(body, position)));
        const found = world.closestPoint(position, limit);
        expect(found !== null || least > limit - 2e-5 || least === Infinity).toBe(true);
        if (!found) return;
        expectNear(found.distance, least, 2e-5);
        expect(found.distance).toBeLessThanOrEqual(limit);
        expect(distanceOf(found.body, found.point)).toBe(0);
        expectNear(
          at(found.point.x + found.distance * found.normal.x, found.point.y + found.distance * found.normal.y),
          position,
          1e-9,
        );
      },
    ),
    runs(200),
  );
});

test.each(BACKENDS)("every query on the %s takes a list to ignore, accept and oneWay", async (backend) => {
  const world = await makeWorld(backend);
  const row = Array.from({ length: 12 }, (_, x) =>
    world.createBody({
      type: "static",
      shape: box(0.5, 0.5),
      position: at(x, 0),
      oneWay: x === 8 ? at(1, 0) : undefined,
    }),
  );
  const options = {
    ignore: row.slice(0, 5),
    accept: ({ body }) => body.position.x > 7 && world.castRay(at(0, 9), at(1, 9)) === null,
  };
  const [from, to, all] = [at(-2, 0), at(20, 0), { min: at(-1, -1), max: at(9, 1) }];
  for (const [given, first] of [
    [{ ignore: options.ignore }, 5],
    [options, 8],
    [{ ...options, oneWay: true }, 9],
  ]) {
    const hits = [
      world.castRay(from, to, given),
      world.castRayAll(from, to, given)[0],
      world.castShape(circle(0.1), { position: from }, to, given),
    ];
    expect(hits.map(({ body }) => body.index)).toEqual([first, first, first]);
    expect([...(await world.castRays([-2, 0, 20, 0, 8.5, 0, 7.5, 0], given)).bodyIndices]).toEqual([first, 8]);
    expect(world.collideShape(box(9, 0.5), { position: at(3.3, 0) }, given).some(({ body }) => body === row[8])).toBe(
      first < 9,
    );
  }
  expect(world.queryAabb(all, options).map(({ body }) => body.index)).toEqual([8, 9]);
  expect([...(await world.findBodies({ aabb: all }, options))]).toEqual([8, 9]);
  expect([...(await world.findBodies({ shape: box(12.2, 1) }, { ignore: options.ignore }))]).toEqual([5, 6]);
  expect(world.closestPoint(from, Infinity, options).body).toBe(row[8]);
  expectScreeError(() => world.castRay(from, to, { accept: ({ body }) => body.destroy() }), "locked", /query/);
  row[0].destroy();
});

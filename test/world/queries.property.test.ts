import fc from "fast-check";
import { box, circle, createCpuWorld } from "scree2d";
import * as geometry from "scree2d/geometry";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addJumble, addRandomBody, COMPOUND_KINDS, SHAPE_KINDS } from "../../scenes/jumble.ts";
import { seededRandom } from "../../scenes/random.ts";
import { runs } from "../support/properties.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld } from "../support/worlds.ts";

const ORIGIN = { x: 0, y: 0 };
const KINDS = Object.values({ ...SHAPE_KINDS, concave: COMPOUND_KINDS.concave, frame: COMPOUND_KINDS.frame });
const idsOf = (fixtures) => fixtures.map(({ id }) => id);

/** Asks one of each query, and compares it with trying every fixture by the geometry functions. */
async function compareWithBruteForce(world, random) {
  const point = () => ({ x: random(-6, 6), y: random(-6, 6) });
  const bodies = [...world.bodies];
  const options =
    random() < 0.5 ? {} : { ignore: bodies[0], filter: { mask: random() < 0.5 ? 1 : ~1, category: 1 << 30 } };
  const passes = ({ filter }) =>
    !options.filter || (filter.category & options.filter.mask && filter.mask & options.filter.category);
  const fixtures = bodies
    .filter((body) => body.enabled && body !== options.ignore)
    .flatMap((body) => body.fixtures)
    .filter(passes)
    .sort((a, b) => a.id - b.id);
  const [from, to, probe, pose] = [
    point(),
    point(),
    KINDS[Math.floor(random(0, KINDS.length))](random, 0.7),
    { position: point(), angle: random(0, 6) },
  ];

  expect(idsOf(world.queryPoint(from, options))).toEqual(
    idsOf(fixtures.filter((fixture) => fixture.containsPoint(from))),
  );
  const touching = fixtures.filter(({ shape, body }) => geometry.overlaps(shape, body, probe, pose));
  expect(idsOf(world.queryShape(probe, pose, options))).toEqual(idsOf(touching));
  const area = geometry.computeAabb(probe, pose);
  const meets = ({ min, max }) =>
    min.x <= area.max.x && min.y <= area.max.y && max.x >= area.min.x && max.y >= area.min.y;
  const boxed = fixtures.filter(({ shape, body }) =>
    (shape.children.length ? shape.children : [shape]).some((piece) => meets(geometry.computeAabb(piece, body))),
  );
  expect(idsOf(world.queryAabb(area, options))).toEqual(idsOf(boxed));

  const hits = fixtures
    .map((fixture) => ({ fixture, ...geometry.castRay(fixture.shape, fixture.body, from, to) }))
    .filter(({ point: at }) => at)
    .sort((a, b) => a.fraction - b.fraction);
  const all = world.castRayAll(from, to, options);
  expect(all.map(({ fixture, childIndex }) => [fixture.id, childIndex])).toEqual(
    hits.map(({ fixture, childIndex }) => [fixture.id, childIndex]),
  );
  // A GPU's rotations are of unit length only to f32 precision.
  hits.forEach(
    ({ point: at, normal }, i) => (expectNear(all[i].point, at, 1e-4), expectNear(all[i].normal, normal, 1e-3)),
  );
  expect(world.castRay(from, to, options)?.fixture).toBe(hits[0]?.fixture);
  const { fractions, normals, bodyIndices } = await world.castRays([from.x, from.y, to.x, to.y], options);
  expect(bodyIndices[0]).toBe(hits[0]?.fixture.body.index ?? -1);
  expectNear(fractions[0], hits[0]?.fraction ?? 1, 1e-4);
  expectNear({ x: normals[0], y: normals[1] }, hits[0]?.normal ?? ORIGIN, 1e-2);

  // From outside the crowd, so that the cast starts clear of it.
  const start = { position: { x: -20, y: from.y }, angle: pose.angle };
  const sweep = { from: start, to: { ...start, position: to } };
  const solids = fixtures.filter(({ shape }) => shape.type !== "chain");
  const first = Math.min(
    ...solids.map(({ shape, body }) => geometry.timeOfImpact(shape, { from: body }, probe, sweep)?.fraction ?? 2),
    2,
  );
  const cast = world.castShape(probe, start, geometry.subtract(to, start.position), options);
  expect(
    cast?.fixture.shape.type === "chain" ? cast.fraction <= first : Math.abs((cast?.fraction ?? 2) - first) < 1e-6,
  ).toBe(true);
}

describe.each(BACKENDS)("queries on the %s", (backend) => {
  test("equal brute force, before the first step and after any steps and edits", async () => {
    const property = fc.asyncProperty(fc.nat(), async (seed) => {
      const world = await makeWorld(backend, { allowSleep: true, gravity: ORIGIN });
      const random = seededRandom(seed);
      addJumble(world, seed, 80);
      for (let round = 0; round < 8; round++) {
        await compareWithBruteForce(world, random);
        const pick = () => [...world.bodies][Math.floor(random(0, world.stats.bodies))];
        pick().destroy();
        pick().rotate(random(0, 6), ORIGIN);
        pick().enabled = random() < 0.5;
        for (let i = random() < 0.2 ? 30 : 1; i > 0; i--) addRandomBody(world, random, ORIGIN, 5);
        if (round % 2 === 1) await stepAll(3, world);
        if (round === 4) world.shiftOrigin({ x: 0.5, y: 1 });
      }
      world.destroy();
    });
    await fc.assert(property, runs(5));
  });

  test("a ray misses every kind of shape that it starts in", async () => {
    const world = await makeWorld(backend);
    const wall = world.createBody({ type: "static", shape: box(1, 99), position: { x: 9, y: 0 } });
    for (const make of KINDS.filter((kind) => kind !== SHAPE_KINDS.segment)) {
      const shape = make(seededRandom(1), 1);
      const body = world.createBody({ shape });
      for (const { centroid: from } of shape.children.length ? shape.children : [shape]) {
        expect(world.castRay(from, { x: 20, y: from.y }).body).toBe(wall);
        expect([...(await world.castRays([from.x, from.y, 20, from.y])).bodyIndices]).toEqual([wall.index]);
      }
      body.destroy();
    }
  });

  test("a ray finds nothing in an empty world, and the right body before the first step and after a teleport", async () => {
    const world = await makeWorld(backend);
    const ray = [ORIGIN, { x: 10, y: 0 }];
    const fractions = async () => [
      world.castRay(...ray)?.fraction ?? 1,
      ...(await world.castRays([0, 0, 10, 0])).fractions,
    ];
    expect(world.castRay(...ray)).toBeNull();
    expect(await fractions()).toEqual([1, 1]);
    const body = world.createBody({ shape: box(2, 2), position: { x: 6, y: 0 } });
    expect(await fractions()).toEqual([0.5, 0.5]);
    await stepAll(1, world);
    body.position = { x: 3.5, y: 0 };
    expect(await fractions()).toEqual([0.25, 0.25]);
    expect(world.castRay(ORIGIN, ORIGIN)).toBeNull();
  });

  test("castRays sees the latest step, across an overflow, and several calls may be under way", async () => {
    const world = await makeWorld(backend, { gravity: ORIGIN });
    world.createBodies({ positions: new Float32Array(400).fill(50), shape: circle(0.5) });
    world.createBody({ shape: box(2, 2), position: { x: 2, y: 0 }, linearVelocity: { x: 60, y: 0 } });
    const casts = [1, 2, 3].map(
      () => (world.step(), world.castRays(new Float32Array(4000).map((_, i) => (i % 4 === 2 ? 10 : 0)))),
    );
    (await Promise.all(casts)).forEach(({ fractions }, i) => expectNear(fractions[999], 0.2 + 0.1 * i, 1e-5));
  });
});

test("of fixtures that a ray hits at the same place, the oldest comes first", () => {
  const world = createCpuWorld();
  const random = seededRandom(1);
  for (let y = 0; y < 500; y += 10) {
    const add = () => world.createBody({ type: "static", shape: box(1, random(1, 8)), position: { x: 5, y } });
    const [oldest] = Array.from({ length: 5 }, add);
    expect(world.castRay({ x: random(0, 4), y }, { x: random(6, 9), y: y + 0.2 }).body).toBe(oldest);
  }
});

test("callbacks can stop, clip and change the world", () => {
  const world = createCpuWorld();
  const bodies = [2, 4, 6, 8].map((x) => world.createBody({ shape: box(1, 1), position: { x, y: 0 } }));
  const visited = (answer) => {
    const ids = [];
    world.castRayEach(ORIGIN, { x: 10, y: 0 }, (hit) => (ids.push(hit.body.id), answer(hit)));
    return ids.join("");
  };
  expect([() => 1, () => -1, () => 0, () => 0.6, ({ fraction }) => fraction].map(visited)).toEqual([
    "1234",
    "1234",
    "1",
    "123",
    "1",
  ]);
  expect(visited(() => (bodies[2].destroy(), 1))).toBe("124");
  const seen = [];
  world.queryAabb({ min: ORIGIN, max: { x: 9, y: 1 } }, ({ id }) => seen.push(id) < 2);
  expect(seen).toEqual([1, 2]);
});

test("a shape that rests on the ground can be cast along it, but not into it", () => {
  const world = createCpuWorld();
  const ground = world.createBody({ type: "static", shape: box(20, 2), position: { x: 0, y: -1 } });
  world.createBody({ type: "static", shape: box(2, 2), position: { x: 5, y: 1 } });
  const resting = [box(1, 1), { position: { x: 0, y: 0.499 } }];
  const hit = world.castShape(...resting, { x: 7, y: 0 });
  expectNear(hit.fraction, 0.5, 1e-6);
  expectNear(hit.normal, { x: -1, y: 0 }, 1e-9);
  expect(world.castShape(...resting, { x: 0, y: -1 })).toMatchObject({ body: ground, fraction: 0, normal: { y: 1 } });
});

test("bad queries are refused", async () => {
  const world = createCpuWorld();
  expectScreeError(() => world.castRay(ORIGIN, { x: NaN, y: 0 }), "invalid-argument", /to.x is NaN/);
  expectScreeError(
    () => world.queryAabb({ min: { x: 1, y: 0 }, max: ORIGIN }),
    "invalid-argument",
    /no greater than max/,
  );
  expectScreeError(
    () => world.queryPoint(ORIGIN, { ignore: createCpuWorld().createBody() }),
    "invalid-argument",
    /of this world/,
  );
  await expect(world.castRays([1, 2, 3])).rejects.toMatchObject({ code: "invalid-argument" });
});

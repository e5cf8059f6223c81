import { box, chain, circle } from "scree2d";
import { add, rotate } from "scree2d/geometry";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { seededRandom } from "../../scenes/random.ts";
import { at, BACKENDS, expectNear, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

const TILES = 100;
/** Each tile is a body, whose origin is the tile's middle or the floor's. */
const FLOORS = [
  { name: "level", origin: at(0, 0), angle: 0, size: 1 },
  { name: "offset", origin: at(0.37, -0.11), angle: 0, size: 0.3 },
  { name: "sloping", origin: at(-3, 2), angle: 0.3, size: 0.7 },
  { name: "upright", origin: at(5, 5), angle: Math.PI / 2, size: 1 },
  { name: "far", origin: at(1e5 + 0.1, -3e4), angle: -2, size: 0.3 },
].flatMap((floor) => [floor, { ...floor, name: `${floor.name} shared-origin`, sharesOrigin: true }]);

/** Lays the tiles in a random order, in slots that run against their ids. Returns them from left to right. */
function layFloor(world, { origin, angle, size, sharesOrigin }, random) {
  for (const body of Array.from({ length: TILES }, () => world.createBody({ shape: circle(1) }))) body.destroy();
  const order = Array.from({ length: TILES }, (_, i) => [random(), i]).sort(([a], [b]) => a - b);
  const tiles = [];
  for (const [, i] of order) {
    const center = at((i + 0.5) * size, -size / 2);
    const [position, shape] = sharesOrigin
      ? [origin, box(size, size, { center })]
      : [add(origin, rotate(center, angle)), box(size, size)];
    tiles[i] = world.createBody({ type: "static", position, angle, shape });
  }
  return tiles;
}

describe.each(BACKENDS)("castRays on the %s", (backend) => {
  test.for(FLOORS)("gives each seam of a $name floor to the older tile, as castRay does", async (floor) => {
    const world = await makeWorld(backend);
    const random = seededRandom(1);
    const tiles = layFloor(world, floor, random);
    const place = (x, y) => add(floor.origin, rotate(at(x, y), floor.angle));
    // Down each seam, into it at a slant, and a millimetre to either side of it.
    const aims = tiles.slice(1).flatMap((right, i) => {
      const left = tiles[i];
      const older = left.id < right.id ? left : right;
      const x = (i + 1) * floor.size;
      const aim = (shift, slant, tile) => [place(x + shift - slant, 3), place(x + shift + slant / 3, -1), tile];
      return [aim(0, 0, older), aim(0, random(-9, 9), older), aim(-1e-3, 0, left), aim(1e-3, 0, right)];
    });
    const expected = aims.map(([, , tile]) => tile.index);
    const rays = aims.flatMap(([from, to]) => [from.x, from.y, to.x, to.y]);
    for (let round = 0; round < 2; round++) {
      const { bodyIndices, fractions, normals } = await world.castRays(rays);
      expect([...bodyIndices]).toEqual(expected);
      expect(aims.map(([from, to]) => world.castRay(from, to)?.body.index)).toEqual(expected);
      expect(aims.map(([from, to]) => world.castRayAll(from, to)[0].body.index)).toEqual(expected);
      for (const fraction of fractions) expectNear(fraction, 0.75, 1e-4);
      for (let i = 0; i < aims.length; i += 4)
        expectNear(at(normals[2 * i], normals[2 * i + 1]), rotate(at(0, 1), floor.angle), 1e-5);
      // Another typical size gives the tree another shape.
      const positions = Array.from({ length: 300 }, () => place(random(0, 30), random(-90, -9)));
      world.createBodies({ shape: circle(0.01), positions: positions.flatMap(({ x, y }) => [x, y]) });
      await stepAll(2, world);
    }
  });

  test("gives a tie within a fixture to its earlier piece, whatever slots the pieces have", async () => {
    const world = await makeWorld(backend);
    const teeth = Array.from({ length: 21 }, (_, i) => at(i, i % 2));
    for (let round = 0; round < 2; round++) {
      const body = world.createBody({ type: "static", shape: chain(teeth) });
      const corners = teeth.slice(1, -1);
      const { normals } = await world.castRays(corners.flatMap(({ x }) => [x, 5, x, -5]));
      corners.forEach(({ x, y }, i) => {
        const normal = at(y === 1 ? -Math.SQRT1_2 : Math.SQRT1_2, Math.SQRT1_2);
        expectNear(at(normals[2 * i], normals[2 * i + 1]), normal, 1e-6);
        expect(world.castRay(at(x, 5), at(x, -5)).childIndex).toBe(i);
      });
      // The last slot freed is the first used again.
      body.destroy();
    }
  });

  test("tells a thin new mat from the vast old ground under it", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: box(20_000, 2), position: at(0, -1) });
    const mat = world.createBody({ type: "static", shape: box(1, 1e-4), position: at(9000, 5e-5) });
    expect([...(await world.castRays([9000, 2, 9000, -5000])).bodyIndices]).toEqual([mat.index]);
  });

  test("changes nothing of what a world does next, nor of its snapshots", async () => {
    const play = async (casts) => {
      const world = await makeWorld(backend, { gravity: NO_GRAVITY });
      const random = seededRandom(3);
      const speeds = Array.from({ length: 200 }, (_, i) => (i % 2 ? 30 : 0.5));
      const bodies = speeds.map((speed) =>
        world.createBody({
          shape: circle(0.05),
          position: at(random(-3, 3), random(-3, 3)),
          linearVelocity: at(random(-speed, speed), random(-speed, speed)),
        }),
      );
      for (let step = 0; step < 12; step++) {
        const body = bodies[Math.floor(random(0, bodies.length))];
        if (step % 3 === 0) body.position = at(random(-5, 5), random(-5, 5));
        if (casts) void world.castRays([0, 9, 0, -9]);
        body.linearVelocity = at(random(-60, 60), random(-60, 60));
        if (step % 9 === 0) world.createBody({ shape: circle(0.2), position: at(random(-5, 5), 0) });
        if (step === 3) world.shiftOrigin(at(1, 1));
        if (casts) void world.castRays([0, 9, 0, -9]);
        world.step();
      }
      await world.sync();
      return { transforms: [...world.transforms], snapshot: await world.save() };
    };
    const [plain, watched] = [await play(false), await play(true)];
    expect(watched.transforms).toEqual(plain.transforms);
    expect(Buffer.compare(watched.snapshot, plain.snapshot)).toBe(0);
  });
});

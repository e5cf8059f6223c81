import fc from "fast-check";
import { box, capsule, chain, circle, createCpuWorld, polygon, segment, tileShapes } from "scree2d";
import { computeAabb, containsPoint, sliceShape } from "scree2d/geometry";
import { describe, expect, test } from "vitest";
import { runs } from "../support/properties.ts";
import { at, BACKENDS, expectNear, expectScreeError, makeWorld, runFor } from "../support/worlds.ts";

const areaOf = (shapes) => shapes.reduce((sum, { area }) => sum + area, 0);
const coverOf = (shapes, point) => shapes.filter((shape) => containsPoint(shape, {}, point)).length;
const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];

describe("tileShapes", () => {
  /** Each says what it covers of its tile's picture, in which x and y run from 0 to 1, right and down. */
  const KINDS = [
    () => false,
    () => true,
    (x, y) => y > 1 - x / 2,
    (x, y) => y < 0.25,
    (x, y) => Math.hypot(x - 0.7, y - 0.4) < 0.2,
  ];

  test("covers just what its tiles' pictures do, once, whatever their flips", () => {
    const tile = fc.tuple(fc.constantFrom(0, 1, 1, 1, 2, 3, 3, 4), fc.constantFrom(0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7));
    fc.assert(
      fc.property(fc.array(tile, { minLength: 30, maxLength: 30 }), fc.constantFrom(1, -1), (cells, sign) => {
        const place = (x, y) => at(2 * x - 1, sign * (1 - 2 * y));
        const shapes = [
          false,
          true,
          polygon([place(0, 1), place(1, 1), place(1, 0.5)]),
          box(2, 0.5, { center: place(0.5, 0.125) }),
          circle(0.4, place(0.7, 0.4)),
        ];
        const tiles = cells.map(([kind, flips]) => kind + flips * FLIP_DIAGONAL);
        const made = tileShapes({
          columns: 6,
          rows: 5,
          tileSize: 2,
          tiles,
          shapeOf: (kind) => shapes[kind],
          up: at(0, sign),
        });
        cells.forEach(([kind], i) => {
          for (const [x, y] of [
            [0.13, 0.17],
            [0.92, 0.23],
            [0.21, 0.93],
            [0.88, 0.81],
            [0.66, 0.42],
            [0.41, 0.68],
            [0.33, 0.58],
          ]) {
            const flipped = [tiles[i] & FLIP_X ? 1 - x : x, tiles[i] & FLIP_Y ? 1 - y : y];
            const down = Math.floor(i / 6) + y;
            const point = at(2 * ((i % 6) + x), 2 * (sign > 0 ? 5 - down : down));
            expect(coverOf(made, point)).toBe(
              Number(KINDS[kind](...(tiles[i] & FLIP_DIAGONAL ? flipped.reverse() : flipped))),
            );
          }
        });
      }),
      runs(60),
    );
  });

  test("makes one rectangle of a block of any tiles, and one of a row of planks", () => {
    const tiles = Uint32Array.from({ length: 200 * 100 }, (_, i) => (i < 200 ? 99 : 1 + (i % 7)));
    const shapeOf = (tile) => tile !== 99 || box(3, 0.5);
    const shapes = tileShapes({ columns: 200, rows: 100, tileSize: at(3, 2), tiles, shapeOf });
    expect(shapes.map((shape) => computeAabb(shape))).toEqual([
      { min: at(0, 198.75), max: at(600, 199.25) },
      { min: at(0, 0), max: at(600, 198) },
    ]);
    expect(tileShapes({ columns: 2, rows: 1, tileSize: 1, tiles: [0, -1] })).toEqual([]);
  });

  test("refuses a list of the wrong length, a tile that is no number and a shape that is none", () => {
    const options = { columns: 2, rows: 1, tileSize: 1, tiles: [1, 1] };
    expectScreeError(() => tileShapes({ ...options, tiles: [1] }), "invalid-argument", /list of 2 numbers/);
    expectScreeError(() => tileShapes({ ...options, tiles: [1, "1"] }), "invalid-argument", /tiles\[1\]/);
    expectScreeError(() => tileShapes({ ...options, shapeOf: () => "box" }), "invalid-argument", /shapeOf\(1\)/);
  });

  test.each(BACKENDS)("gives ground that a ball with no friction crosses without loss, on the %s", async (backend) => {
    const world = await makeWorld(backend);
    const tiles = [2, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 1, 1].map((tile, i) => (i >= 8 ? tile || 3 : 0));
    const shapeOf = (tile) => tile === 1 || polygon([at(-1, 1), at(1, 1), at(0, 0)]);
    world.createBody({
      type: "static",
      shapes: tileShapes({ columns: 8, rows: 2, tileSize: 2, tiles, shapeOf }),
      friction: 0,
    });
    const ball = world.createBody({ shape: circle(0.3), position: at(1, 2.3), linearVelocity: at(7, 0) });
    await runFor(world, 2);
    expectNear(ball.position, at(15, 2.3), 0.01);
  });
});

describe("sliceShape", () => {
  const grid = fc.record({ x: fc.integer({ min: -2, max: 14 }), y: fc.integer({ min: -2, max: 14 }) });
  const points = (...xys) => xys.flatMap((x, i) => (i % 2 ? [] : at(x, xys[i + 1])));
  const comb = polygon(points(0, 0, 12, 0, 12, 12, 9, 12, 9, 4, 7, 4, 7, 10, 5, 8, 5, 4, 3, 4, 3, 12, 0, 12));
  const frame = polygon(points(0, 0, 12, 0, 12, 12, 0, 12), {
    holes: [points(2, 2, 5, 2, 5, 5, 2, 5), points(8, 6, 10, 8, 8, 10, 6, 8)],
  });

  test("a line right across leaves pieces that cover the shape once, each on one side", () => {
    fc.assert(
      fc.property(fc.constantFrom(comb, frame, box(8, 6, { center: at(6, 6) })), grid, grid, (shape, a, b) => {
        fc.pre(a.x !== b.x || a.y !== b.y);
        const far = (from, to) => at(from.x + 30 * (from.x - to.x), from.y + 30 * (from.y - to.y));
        const pieces = sliceShape(shape, far(a, b), far(b, a));
        expectNear(areaOf(pieces), shape.area, 1e-9);
        for (const { vertices } of pieces) {
          const sides = vertices.map(({ x, y }) => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));
          expect(Math.min(Math.max(...sides), -Math.min(...sides))).toBeLessThan(1e-9);
        }
        for (let i = 0; i < 40; i++) {
          const point = at(((i * Math.PI) % 12) + 1e-3, ((i * 7 * Math.E) % 12) + 1e-3 * Math.E);
          expect(coverOf(pieces, point)).toBe(coverOf([shape], point));
        }
      }),
      runs(300),
    );
  });

  test("any stroke keeps the area", () => {
    fc.assert(
      fc.property(fc.constantFrom(comb, frame), grid, grid, (shape, a, b) =>
        expectNear(areaOf(sliceShape(shape, a, b)), shape.area, 1e-9),
      ),
      runs(300),
    );
  });

  test("cuts only what the stroke goes right through", () => {
    const areasOf = (...args) =>
      sliceShape(...args)
        .map(({ area }) => area)
        .sort((a, b) => a - b);
    expect(areasOf(comb, at(-1, 11), at(4, 11))).toEqual([3, comb.area - 3]);
    expect(areasOf(comb, at(-1, 11), at(13, 11))).toEqual([3, 3, comb.area - 6]);
    expect(sliceShape(comb, at(-1, 2), at(6, 2))).toEqual([comb]);
    expect(sliceShape(frame, at(-1, 3), at(3, 3))[0]).toBe(frame);
  });

  test("cuts round shapes and lines", () => {
    const [cap] = sliceShape(circle(1), at(-2, 0.5), at(2, 0.5)).sort((a, b) => a.area - b.area);
    expectNear(cap.area, Math.PI / 3 - Math.sqrt(3) / 4, 0.003);
    expectNear(areaOf(sliceShape(capsule(at(-1, 0), at(1, 0), 0.5), at(0, -1), at(0, 1))), 2 + Math.PI / 4, 0.01);
    expect(sliceShape(segment(at(-1, 0), at(3, 0)), at(0, -1), at(0, 1)).map(({ vertices }) => vertices)).toEqual([
      points(-1, 0, 0, 0),
      points(0, 0, 3, 0),
    ]);
    const halves = sliceShape(chain(points(-1, -1, 1, -1, 1, 1, -1, 1), { loop: true }), at(0, -2), at(0, 2));
    expect(halves.map(({ vertices }) => vertices)).toEqual([
      points(0, 1, -1, 1, -1, -1, 0, -1),
      points(0, -1, 1, -1, 1, 1, 0, 1),
    ]);
    expect(createCpuWorld().createBody({ shapes: halves }).fixtures).toHaveLength(2);
  });
});

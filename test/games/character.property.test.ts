import fc from "fast-check";
import { box, capsule, chain, circle, createCharacter, createCpuWorld, polygon, tileShapes } from "scree2d";
import { expect, test } from "vitest";
import { runs } from "../support/properties.ts";
import { at } from "../support/worlds.ts";

/** Heights are in quarter tiles. Each column rises by so much from its left to its right, after a step of so much. */
const GENTLE = { rise: [0, 0, 1, -1, 2, -2, 4, -4], step: [0, 0, 0, 1, -1] };
const WILD = { rise: [...GENTLE.rise, 8, -8, 12], step: [...GENTLE.step, 4, -4, 8, -8] };
const ROWS = 80;

const columnsOf = ({ rise, step }) =>
  fc.array(fc.record({ rise: fc.constantFrom(...rise), step: fc.constantFrom(...step) }), {
    minLength: 12,
    maxLength: 12,
  });

/** The ground's height at the left and right of each column, in tiles, between two walls. */
function profileOf(columns, allowsAll) {
  let [height, wasFlat] = [40, true];
  const spans = [{ rise: 0, step: 0 }, ...columns, { rise: 0, step: 0 }].map(({ rise, step }) => {
    // A step on a slope is in effect a higher one.
    const left = height + (allowsAll || (rise === 0 && wasFlat) ? step / 4 : 0);
    wasFlat = rise === 0;
    return [left, (height = left + rise / 4)];
  });
  return [[ROWS, ROWS], ...spans, [ROWS, ROWS]];
}

/** The part of a column's ground that lies in one row, about the tile's centre. */
function tileOf([left, right], row) {
  if (Math.min(left, right) >= row + 1) return true;
  if (Math.max(left, right) <= row) return false;
  const xs = [0, 1, ...[row, row + 1].map((y) => (y - left) / (right - left)).filter((x) => x > 0 && x < 1)];
  const tops = xs
    .sort((a, b) => a - b)
    .map((x) => at(x, Math.min(1, left + x * (right - left) - row)))
    .filter(({ y }) => y > -1e-9);
  return [at(tops.at(-1).x, 0), at(tops[0].x, 0), ...tops].map(({ x, y }) => at(x - 0.5, y - 0.5));
}

function buildTerrain(world, profile, form, size, sign) {
  const place = ({ x, y }) => at(size * x, sign * size * y);
  if (form === "chain") {
    const points = profile.flatMap(([left, right], x) => [at(x, left), at(x + 1, right)]).map(place);
    return world.createBody({ type: "static", shape: chain(sign > 0 ? points.reverse() : points, { oneSided: true }) });
  }
  const cells = Array.from({ length: ROWS * profile.length }, (_, i) =>
    tileOf(profile[i % profile.length], ROWS - 1 - Math.floor(i / profile.length)),
  );
  const shapeOf = (tile) =>
    typeof cells[tile - 1] === "boolean" ? cells[tile - 1] : polygon(cells[tile - 1].map(place));
  const position = at(0, sign > 0 ? 0 : -ROWS * size);
  const tiles = cells.map((_, i) => i + 1);
  // Squares that fall a hair short of their tiles are not merged.
  const unmerged = (tile) => (cells[tile - 1] === true ? box(size * (1 - 1e-8), size * (1 - 1e-8)) : shapeOf(tile));
  const options = { columns: profile.length, rows: ROWS, tileSize: size, tiles, up: at(0, sign) };
  world.createBody({
    type: "static",
    position,
    shapes: tileShapes({ ...options, shapeOf: form === "merged" ? shapeOf : unmerged }),
  });
}

const HEROES = {
  capsule: (size) => capsule(at(0, -0.5 * size), at(0, 0.5 * size), 0.4 * size),
  slim: (size) => capsule(at(0, -0.7 * size), at(0, 0.7 * size), 0.15 * size),
  box: (size) => box(0.7 * size, 1.6 * size),
  ball: (size) => circle(0.45 * size),
};

const setting = fc.record({
  form: fc.constantFrom("merged", "unmerged", "chain"),
  hero: fc.constantFrom(...Object.keys(HEROES)),
  size: fc.constantFrom(1, 32),
  sign: fc.constantFrom(1, -1),
});

function setUp(profile, { form, hero: name, size, sign }) {
  const world = createCpuWorld({ unitsPerMeter: size });
  buildTerrain(world, profile, form, size, sign);
  const hero = createCharacter(world, {
    position: at(1.5 * size, sign * 41.5 * size),
    shape: HEROES[name](size),
    up: at(0, sign),
    stepHeight: 0.3 * size,
    snapDistance: 0.3 * size,
  });
  let fall = 0;
  /** One frame, at a speed in tiles a second. */
  const play = (speed, jumps = false) => {
    fall = jumps ? -9 : fall + 25 / 60;
    const result = hero.move(at((size * speed) / 60, (-sign * size * fall) / 60));
    if (result.grounded && fall > 0) fall = 0;
    expect(world.queryShape(hero.shape, { position: hero.position }, { ignore: hero.body })).toEqual([]);
    // A chain has no inside, so this tells whether it has been passed.
    expect((sign * hero.position.y) / size).toBeGreaterThan(Math.min(...profile[Math.floor(hero.position.x / size)]));
    return result;
  };
  for (let i = 0; i < 40; i++) play(0);
  return { hero, play };
}

test("over gentle slopes and low steps a character keeps its pace and stays on the ground, there and back", () => {
  const speed = fc.constantFrom(1.3, 4, 8, 15, 33);
  fc.assert(
    fc.property(columnsOf(GENTLE), setting, speed, (columns, given, speed) => {
      const { hero, play } = setUp(profileOf(columns, false), given);
      for (const direction of [1, -1]) {
        for (let frame = 0; frame < Math.floor((13 * 60) / speed); frame++) {
          const { grounded, moved } = play(direction * speed);
          const where = `at ${hero.position.x / given.size}, going ${direction}`;
          expect(grounded, where).toBe(true);
          // It may back off by its skin as it takes a step.
          expect(Math.abs(moved.x / given.size - (direction * speed) / 60), where).toBeLessThan(0.005);
        }
        const { x, y } = hero.position;
        for (let frame = 0; frame < 5; frame++) expect(play(0).grounded).toBe(true);
        expect(Math.hypot(hero.position.x - x, hero.position.y - y) / given.size).toBeLessThan(0.005);
      }
    }),
    runs(25),
  );
});

test("among cliffs and steep slopes a character never ends inside anything, comes to rest, and can always jump", () => {
  const input = fc.record({ speed: fc.constantFrom(0, 0.2, -0.2, 3, 8, -8, 8, 40, -40), jumps: fc.boolean() });
  fc.assert(
    fc.property(
      columnsOf(WILD),
      setting,
      fc.array(input, { minLength: 12, maxLength: 12 }),
      (columns, given, inputs) => {
        const { hero, play } = setUp(profileOf(columns, true), given);
        for (const { speed, jumps } of inputs) {
          for (let frame = 0; frame < 20; frame++) if (play(speed).grounded && jumps) play(speed, true);
          let frames = 0;
          while (!play(0).grounded) expect(++frames, `falling at ${hero.position.x / given.size}`).toBeLessThan(300);
          expect((given.sign * play(0, true).moved.y) / given.size).toBeCloseTo(9 / 60, 2);
        }
      },
    ),
    runs(25),
  );
});

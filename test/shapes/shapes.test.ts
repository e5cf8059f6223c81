import {
  box,
  capsule,
  chain,
  circle,
  createCpuWorld,
  hull,
  polygon,
  regularPolygon,
  segment,
  trapezoid,
} from "scree2d";
import { expect, test } from "vitest";
import { SHAPE_KINDS } from "../../scenes/jumble.ts";
import { seededRandom } from "../../scenes/random.ts";
import { signedDistance } from "../support/geometry.ts";
import { expectNear, expectScreeError } from "../support/worlds.ts";

const points = (...xy) => xy.flatMap((x, i) => (i % 2 ? [] : [{ x, y: xy[i + 1] }]));
const ring = (count, turns = 1) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * turns * i) / count;
    return { x: Math.cos(angle), y: Math.sin(angle) };
  });

test("mass and inertia follow the formulas for a disc and a rectangle", () => {
  const world = createCpuWorld();
  const disc = world.createBody({ shape: circle(2, { x: 1, y: 3 }), density: 3 });
  expectNear(disc.mass, 12 * Math.PI, 1e-12);
  expectNear(disc.inertia, (disc.mass * 4) / 2, 1e-12);
  expectNear(disc.localCenter, { x: 1, y: 3 }, 1e-12);
  const slab = world.createBody({ shape: box(4, 2, { center: { x: -5, y: 1 }, angle: 1 }) });
  expectNear(slab.mass, 8, 1e-12);
  expectNear(slab.inertia, (8 * (16 + 4)) / 12, 1e-12);
  expectNear(slab.localCenter, { x: -5, y: 1 }, 1e-12);
});

test.for(Object.keys(SHAPE_KINDS).filter((kind) => kind !== "segment"))(
  "the area, centroid and inertia of a %s equal a sum over a fine grid",
  (kind) => {
    const shape = SHAPE_KINDS[kind](seededRandom(3), 1);
    const cell = 0.0125;
    let [area, sumX, sumY, moment] = [0, 0, 0, 0];
    for (let x = -1.6; x < 1.6; x += cell) {
      for (let y = -1.6; y < 1.6; y += cell) {
        const covered = cell * cell * Math.max(0, Math.min(1, 0.5 - signedDistance({ x, y }, shape) / cell));
        [area, sumX, sumY, moment] = [
          area + covered,
          sumX + covered * x,
          sumY + covered * y,
          moment + covered * (x * x + y * y),
        ];
      }
    }
    expectNear(shape.area, area, 1e-3);
    expectNear(shape.centroid, { x: sumX / area, y: sumY / area }, 1e-3);
    expectNear(createCpuWorld().createBody({ shape }).inertia, moment - (sumX * sumX + sumY * sumY) / area, 1e-3);
  },
);

test("a rounded box keeps its extents, down to a capsule and a circle", () => {
  expectNear(box(4, 2, { radius: 0.5 }).area, 8 - (4 - Math.PI) * 0.25, 1e-12);
  expect([box(4, 2, { radius: 1 }).type, box(2, 2, { radius: 1 }).type]).toEqual(["capsule", "circle"]);
  expectScreeError(() => box(4, 2, { radius: 1.1 }), "invalid-argument", /radius is 1.1.* 0 to 1/);
});

test("a small square far from its body's origin keeps its area and centroid", () => {
  const shape = polygon(points(-15000, -15000, -14999.28, -15000, -14999.28, -14999.28, -15000, -14999.28));
  expectNear(shape.area, 0.5184, 1e-9);
  expectNear(shape.centroid, { x: -14999.64, y: -14999.64 }, 1e-9);
});

test("a 48-sided polygon loses no vertex", () => {
  expect(polygon(ring(48)).vertices).toHaveLength(48);
  expectNear(polygon(ring(48)).area, 3.1326, 1e-4);
});

test("an outline may wind either way, repeat points and have points along an edge", () => {
  const shape = polygon(points(0, 0, 0, 1, 0, 2, 2, 2, 2, 2, 2, 0, 0, 0));
  expect(shape.vertices).toHaveLength(4);
  expectNear(shape.area, 4, 1e-12);
});

test("shapes copy their input and cannot be changed", () => {
  const a = { x: 0, y: 0 };
  const shape = segment(a, { x: 2, y: 0 });
  a.x = 9;
  expect([shape.type, shape.area, shape.centroid]).toEqual(["segment", 0, { x: 1, y: 0 }]);
  for (const write of [() => (shape.radius = 1), () => (shape.vertices[0].x = 1), () => shape.vertices.pop()]) {
    expect(write).toThrow(TypeError);
  }
});

test("degenerate shapes are refused, with the reason", () => {
  expectScreeError(() => circle(0), "invalid-argument", /circle: radius is 0/);
  expectScreeError(() => box(1, NaN), "invalid-argument", /box: height is NaN/);
  expectScreeError(() => capsule({ x: 0 }, { x: 1, y: 1 }, 1), "invalid-argument", /capsule: a.y is undefined/);
  expectScreeError(() => segment({ x: 1, y: 2 }, { x: 1, y: 2 }), "invalid-shape", /both \(1, 2\)/);
  expectScreeError(() => polygon([]), "invalid-shape", /no area/);
  expectScreeError(() => polygon(points(0, 0, 1, 1, 3, 3, 2, 2)), "invalid-shape", /no area/);
  expectScreeError(() => polygon(points(0, 0, 2, 2, 2, 0, 0, 2)), "invalid-shape", /cross at \(1, 1\)/);
  expectScreeError(() => polygon(ring(5, 2)), "invalid-shape", /cross/);
  expectScreeError(() => polygon(ring(4), { holes: [points(2, 2, 3, 2, 3, 3)] }), "invalid-shape", /hole 0 is not in/);
  expectScreeError(() => polygon(ring(100_001)), "limit-exceeded", /100001 points/);
  expectScreeError(() => hull(points(0, 0, 1, 1, 2, 2)), "invalid-shape", /hull: .*no area/);
  expectScreeError(() => regularPolygon(2, 1), "invalid-argument", /sides is 2/);
  expectScreeError(() => chain(points(0, 0, 1, 0), { loop: true }), "invalid-shape", /2 distinct points. Give 3/);
});

test("hulls, regular polygons and trapezoids have the areas of their formulas", () => {
  expectNear(hull(points(0, 0, 1, 1, 2, 0, 0, 2, 1, 0, 2, 2, 0.5, 1.5)).area, 4, 1e-12);
  expectNear(regularPolygon(6, 2).area, 6 * Math.sqrt(3), 1e-12);
  expectNear(Math.min(...regularPolygon(6, 2).vertices.map(({ y }) => y)), -Math.sqrt(3), 1e-12);
  expectNear(trapezoid(4, 2, 0.5).area, 6, 1e-12);
  expect(trapezoid(4, 2, 1).vertices).toHaveLength(3);
});

test("a chain has a segment per link, and no mass", () => {
  const [open, loop] = [false, true].map((isLoop) => chain(points(0, 0, 1, 0, 1, 0, 2, 0, 2, 2), { loop: isLoop }));
  expect([open.type, open.area, open.children.length, loop.children.length]).toEqual(["chain", 0, 3, 4]);
});

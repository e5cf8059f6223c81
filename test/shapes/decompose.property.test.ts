import fc from "fast-check";
import { box, polygon, regularPolygon } from "scree2d";
import { expect, test } from "vitest";
import { signedDistance } from "../support/geometry.ts";
import { runs } from "../support/properties.ts";
import { expectNear } from "../support/worlds.ts";

/** Area and first moments by the shoelace formula, whichever way the outline winds. */
function momentsOf(ring) {
  const sums = [0, 0, 0];
  ring.forEach((a, i) => {
    const b = ring[(i + 1) % ring.length];
    [1 / 2, (a.x + b.x) / 6, (a.y + b.y) / 6].forEach((weight, k) => (sums[k] += weight * (a.x * b.y - a.y * b.x)));
  });
  return sums.map((sum) => sum * Math.sign(sums[0]));
}

const turnAt = (ring, i) => {
  const [a, b, c] = [ring.at(i - 2), ring.at(i - 1), ring[i]];
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
};

function expectSoundPieces(outline, holes) {
  const shape = polygon(outline, { holes });
  const pieces = shape.children.length > 0 ? shape.children : [shape];
  const [area, x, y] = holes
    .map(momentsOf)
    .reduce((sums, hole) => sums.map((sum, k) => sum - hole[k]), momentsOf(outline));
  expectNear(shape.area, area, 1e-9);
  expectNear(shape.centroid, { x: x / area, y: y / area }, 1e-9);
  const total = (of) => pieces.reduce((sum, piece) => sum + piece.area * of(piece.centroid), 0);
  expectNear(
    total(() => 1),
    area,
    1e-9,
  );
  expectNear({ x: total((at) => at.x), y: total((at) => at.y) }, { x, y }, 1e-8);
  for (const piece of pieces) {
    expect(piece.vertices.every((_, i) => turnAt(piece.vertices, i) > 0)).toBe(true);
    expect(pieces.filter((other) => signedDistance(piece.centroid, other) < -1e-9).length).toBeLessThanOrEqual(1);
  }
  const dents = [shape.vertices, ...shape.holes].flatMap((ring) => ring.filter((_, i) => turnAt(ring, i) < 0)).length;
  expect(pieces.length).toBeLessThanOrEqual(2 * dents + 1);
}

const star = (least, most, center) =>
  fc
    .array(fc.integer({ min: 1000 * least, max: 1000 * most }), { minLength: 6, maxLength: 40, size: "max" })
    .map((radii) =>
      radii.map((radius, i) => {
        const angle = (2 * Math.PI * i) / radii.length;
        return { x: center + (radius / 1000) * Math.cos(angle), y: (radius / 1000) * Math.sin(angle) };
      }),
    );

test("the pieces of a star with holes are few and convex, and keep its area and centroid", () => {
  const property = fc.property(
    star(4, 9, 0),
    star(0.2, 1, -1.5),
    star(0.2, 1, 1.5),
    fc.nat(2),
    fc.boolean(),
    (outline, left, right, holeCount, isReversed) =>
      expectSoundPieces(isReversed ? outline.toReversed() : outline, [left, right].slice(0, holeCount)),
  );
  fc.assert(property, runs(100));
});

test("so do those of a skyline with windows, whose corners line up", () => {
  const property = fc.property(fc.array(fc.integer({ min: 2, max: 5 }), { minLength: 1, maxLength: 15 }), (heights) => {
    const roofs = heights.flatMap((y, x) => [
      { x, y },
      { x: x + 1, y },
    ]);
    const windows = heights.flatMap((y, x) =>
      y % 2 ? [box(0.5, 1, { center: { x: x + 0.5, y: 1.5 } }).vertices] : [],
    );
    expectSoundPieces([{ x: 0, y: 0 }, ...roofs, { x: heights.length, y: 0 }], windows);
  });
  fc.assert(property, runs(100));
});

test("so do those of outlines that touch themselves and their holes", () => {
  const ring = (...list) => Array.from({ length: list.length / 2 }, (_, i) => ({ x: list[2 * i], y: list[2 * i + 1] }));
  const square = ring(0, 0, 4, 0, 4, 4, 0, 4);
  const cases = [
    // Two tiles that meet at a corner; a corner on an edge; and a keyhole, whose slit has no width.
    [ring(0, 0, 1, 0, 1, 1, 2, 1, 2, 2, 1, 2, 1, 1, 0, 1), []],
    [ring(0, 0, 4, 0, 4, 2, 2, 0, 0, 2), []],
    [ring(0, 0, 4, 0, 4, 4, 0, 4, 0, 1, 1, 1, 1, 3, 3, 3, 3, 1, 0, 1), []],
    [square, [ring(0, 2, 2, 1, 2, 3)]],
    [square, [ring(1, 1, 2, 1, 2, 2, 1, 2), ring(2, 2, 3, 2, 3, 3, 2, 3)]],
    [square, [ring(1, 1, 2, 1, 2, 3, 1, 3), ring(2, 2, 3, 2, 3, 4, 2, 4)]],
  ];
  const turns = [
    ({ x, y }) => ({ x, y }),
    ({ x, y }) => ({ x: -y, y: x }),
    ({ x, y }) => ({ x: -x, y }),
    ({ x, y }) => ({ x: x - y, y: x + y }),
  ];
  for (const [outline, holes] of cases)
    for (const turn of turns)
      expectSoundPieces(
        outline.map(turn),
        holes.map((hole) => hole.map(turn)),
      );
});

test("an L is two pieces, and a convex outline of 1,000 corners keeps them all", () => {
  const corners = [
    [0, 0],
    [2, 0],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 2],
  ];
  expect(polygon(corners.map(([x, y]) => ({ x, y }))).children).toHaveLength(2);
  const disc = regularPolygon(1000, 1);
  expect(disc.vertices).toHaveLength(1000);
  expectNear(
    disc.children.reduce((sum, { area }) => sum + area, 0),
    500 * Math.sin(Math.PI / 500),
    1e-9,
  );
});

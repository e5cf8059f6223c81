import fc from "fast-check";
import { box, chain, circle, segment } from "scree2d";
import * as geometry from "scree2d/geometry";
import { expect, test } from "vitest";
import { COMPOUND_KINDS, SHAPE_KINDS } from "../../scenes/jumble.ts";
import { seededRandom } from "../../scenes/random.ts";
import { placedPieces, separation, signedDistance } from "../support/geometry.ts";
import { runs } from "../support/properties.ts";
import { expectNear, expectScreeError } from "../support/worlds.ts";

const KINDS = Object.values({ ...SHAPE_KINDS, concave: COMPOUND_KINDS.concave, frame: COMPOUND_KINDS.frame });
const randoms = fc.nat().map(seededRandom);
const pointOf = (random) => ({ x: random(-2, 2), y: random(-2, 2) });
const poseOf = (random) => ({ position: pointOf(random), angle: random(-4, 4) });
const shapeOf = (random) => KINDS[Math.floor(random(0, KINDS.length))](random, random(0.5, 1.5));
const heightOver = (point, pieces) => Math.min(...pieces.map((piece) => signedDistance(point, piece)));
const gapOf = (piecesA, piecesB) => Math.min(...piecesA.flatMap((a) => piecesB.map((b) => separation(a, b))));
const mix = (a, b, t) => ({ x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) });

test("point tests, boxes and rays agree with the distance to the surface", () => {
  const property = fc.property(randoms, (random) => {
    const [shape, pose, from, to] = [shapeOf(random), poseOf(random), pointOf(random), pointOf(random)];
    const pieces = placedPieces(shape, pose);
    const isInside = heightOver(from, pieces) <= 0;
    expect(geometry.containsPoint(shape, pose, from)).toBe(isInside);
    const tops = pieces.flatMap(({ vertices, radius }) => vertices.map(({ y }) => y + radius));
    expectNear(geometry.computeAabb(shape, pose).max.y, Math.max(...tops), 1e-12);

    // Walks along the ray by its distance from the surface, which can never step through it.
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    let fraction = isInside ? 2 : 0;
    for (let height; fraction <= 1 && (height = heightOver(mix(from, to, fraction), pieces)) > 1e-11;)
      fraction += height / length;
    const hit = geometry.castRay(shape, pose, from, to);
    expectNear(hit?.fraction ?? 2, fraction <= 1 ? fraction : 2, 1e-7);
    if (!hit) return;
    expectNear(heightOver(geometry.add(hit.point, geometry.scale(hit.normal, 1e-6)), pieces), 1e-6, 1e-9);
    expectNear(signedDistance(hit.point, pieces[hit.childIndex]), 0, 1e-9);
  });
  fc.assert(property, runs(400));
});

test("distance, overlap and closest points agree with brute force", () => {
  const property = fc.property(randoms, (random) => {
    const args = [shapeOf(random), poseOf(random), shapeOf(random), poseOf(random)];
    const [a, b] = [placedPieces(args[0], args[1]), placedPieces(args[2], args[3])];
    const gap = gapOf(a, b);
    const { distance, pointA, pointB } = geometry.computeDistance(...args);
    expect(geometry.overlaps(...args)).toBe(gap <= 0);
    expectNear(distance, Math.max(gap, 0), 1e-9);
    expectNear(geometry.length(geometry.subtract(pointA, pointB)), distance, 1e-9);
    expect(Math.max(heightOver(pointA, a), heightOver(pointB, b))).toBeLessThan(1e-9);
  });
  fc.assert(property, runs(300));
});

test("shapes that move and turn are apart until their time of impact, and touch then", () => {
  const property = fc.property(randoms, (random) => {
    const [shapeA, shapeB] = [shapeOf(random), shapeOf(random)];
    const sweepA = { from: { position: { x: -6, y: random(-2, 2) }, angle: 0 }, to: poseOf(random) };
    const sweepB = { from: poseOf(random), to: poseOf(random) };
    const at = ({ from, to }, t) => ({
      position: mix(from.position, to.position, t),
      angle: from.angle + t * (to.angle - from.angle),
    });
    const gapAt = (t) => gapOf(placedPieces(shapeA, at(sweepA, t)), placedPieces(shapeB, at(sweepB, t)));
    fc.pre(gapAt(0) > 0);
    const impact = geometry.timeOfImpact(shapeA, sweepA, shapeB, sweepB);
    for (let i = 0; i < 20; i++) expect(gapAt((i / 20) * (impact?.fraction ?? 1))).toBeGreaterThan(0);
    if (impact) expectNear(gapAt(impact.fraction), 0, 1e-6);
  });
  fc.assert(property, runs(40));
});

test("a fast ball meets a thin wall at the time and place of the formula", () => {
  const sweep = { from: { position: { x: -100, y: 0.5 } }, to: { position: { x: 100, y: 0.5 } } };
  const { fraction, point, normal } = geometry.timeOfImpact(
    circle(0.1),
    sweep,
    segment({ x: 0, y: -1 }, { x: 0, y: 1 }),
    {},
  );
  expectNear(fraction, 99.9 / 200, 1e-8);
  expectNear(point, { x: 0, y: 0.5 }, 1e-6);
  expectNear(normal, { x: 1, y: 0 }, 1e-9);
});

test("no ray slips between the segments of a chain, and a one-sided one is hit only from its right", () => {
  const points = Array.from({ length: 50 }, (_, i) => ({ x: 0.1 * i, y: 0.01 * i * i }));
  for (const { x, y } of points.slice(1, -1)) {
    const [above, below] = [
      { x: x - 0.3, y: y + 3 },
      { x: x + 0.3, y: y - 3 },
    ];
    expectNear(geometry.castRay(chain(points), {}, above, below).fraction, 0.5, 1e-9);
    expectNear(geometry.castRay(chain(points, { oneSided: true }), {}, below, above).fraction, 0.5, 1e-9);
    expect(geometry.castRay(chain(points, { oneSided: true }), {}, above, below)).toBeNull();
  }
});

test("manifolds, mass and vector helpers follow their formulas", () => {
  const [{ normal, points }] = geometry.computeManifolds(box(2, 2), {}, box(1, 1), { position: { x: 1.4, y: 0 } });
  expectNear(normal, { x: 1, y: 0 }, 1e-12);
  points.forEach(({ point, separation: gap }, i) => {
    expectNear(point, { x: 0.95, y: i - 0.5 }, 1e-12);
    expectNear(gap, -0.1, 1e-12);
  });
  expect(geometry.computeManifolds(box(2, 2), {}, box(1, 1), { position: { x: 2, y: 0 } })).toEqual([]);
  expect(geometry.computeMass(box(3, 4), 2)).toEqual({ mass: 24, center: { x: 0, y: 0 }, inertia: expect.closeTo(50) });
  const v = { x: 3, y: 4 };
  expectNear(geometry.rotate(geometry.normalize(v), Math.PI / 2), { x: -0.8, y: 0.6 }, 1e-15);
  expect([geometry.dot(v, v), geometry.cross(v, { x: 0, y: 1 })]).toEqual([25, 3]);
  expectScreeError(() => geometry.overlaps(box(1, 1), { x: 1, y: 0 }, box(1, 1), {}), "unknown-option", /transformA/);
});

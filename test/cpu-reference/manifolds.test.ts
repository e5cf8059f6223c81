import { box, capsule, createCpuWorld, polygon } from "scree2d";
import { expect, test } from "vitest";
import { probePairs } from "../../checks/probe.ts";
import { FEATURE_TOLERANCE, NO_FEATURE, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { SHAPE_KINDS } from "../../scenes/jumble.ts";
import { seededRandom } from "../../scenes/random.ts";
import { gapAlong, placed, separation, signedDistance } from "../support/geometry.ts";
import { expectNear } from "../support/worlds.ts";

const manySided = (random, size) => {
  const points = Array.from({ length: 40 }, (_, i) => ({ x: size * Math.cos(i / 6.4), y: size * Math.sin(i / 6.4) }));
  return polygon(points, { radius: random() < 0.5 ? 0 : 0.05 });
};
const KINDS = { ...SHAPE_KINDS, manySided };

/** The contact between two posed shapes, and the two in the pair's order. */
async function collide(...parts) {
  const world = createCpuWorld();
  const centers = parts.map((part) => world.createBody(part).worldCenter);
  world.step();
  const [pair] = await probePairs(world);
  const [a, b] = (pair ? [pair.colliderA, pair.colliderB] : [0, 1]).map((i) =>
    placed(parts[i].shape, { angle: 0, ...parts[i] }),
  );
  return { a, b, contact: pair?.contact, centerB: centers[pair?.colliderB] };
}

test.for(Object.keys(KINDS))("the manifold of a %s with any shape agrees with brute force", async (kind) => {
  const random = seededRandom(kind.length);
  for (const makeOther of Object.values(KINDS)) {
    for (let i = 0; i < 40; i++) {
      const [first, second] = [KINDS[kind], makeOther].map((make) => ({
        shape: make(random, random(0.4, 1)),
        position: { x: 0, y: 0 },
        angle: random(0, 7),
      }));
      // Walks the second shape in from afar until the two are about to touch, or overlap a little.
      const [heading, wanted] = [random(0, 7), random(-0.04, 0.03)];
      let gap = Infinity;
      for (let distance = 3, moves = 0; gap > wanted + 0.002 && moves < 30; distance -= gap - wanted, moves++) {
        second.position = { x: distance * Math.cos(heading), y: distance * Math.sin(heading) };
        gap = separation(placed(first.shape, first), placed(second.shape, second));
      }

      const { a, b, contact, centerB } = await collide(first, second);
      // Sharp corners that face each other across a gap get no contact until they touch.
      const certainBelow = a.radius + b.radius > 0 ? SPECULATIVE_DISTANCE - 2 * FEATURE_TOLERANCE : -FEATURE_TOLERANCE;
      expect(contact ? gap <= SPECULATIVE_DISTANCE + FEATURE_TOLERANCE : gap >= certainBelow, `gap ${gap}`).toBe(true);
      if (!contact) continue;
      expectNear(gapAlong(contact.normal, a, b), gap, 2 * FEATURE_TOLERANCE);
      expect(Math.min(...contact.separations)).toBeGreaterThan(gap - 2 * FEATURE_TOLERANCE);
      if (gap < 0) expectNear(Math.min(...contact.separations), gap, 0.005);
      contact.separations.forEach((pointGap, point) => {
        const at = { x: centerB.x + contact.anchors[2 * point], y: centerB.y + contact.anchors[2 * point + 1] };
        // The deeper point lies between the surfaces. The other may lie within a rounded edge that slants away.
        const heights = [a, b].map((shape) => signedDistance(at, shape));
        const isDeeper = pointGap === Math.min(...contact.separations);
        expect(Math.max(...(isDeeper ? heights.map(Math.abs) : heights))).toBeLessThan(Math.abs(pointGap) / 2 + 0.005);
      });
    }
  }
});

test("faces that lie flat on each other get a point at each end of what they share", async () => {
  const rod = capsule({ x: -1, y: 0 }, { x: 1, y: 0 }, 0.25);
  for (const [shape, x, span] of [
    [box(2, 0.5), 0.5, 1.5],
    [rod, 0.5, 1.5],
    [rod, 0, 2],
  ]) {
    const { contact } = await collide({ shape, position: { x: 0, y: 0 } }, { shape, position: { x, y: 0.49 } });
    expectNear(Math.abs(contact.anchors[0] - contact.anchors[2]), span, 1e-12);
    for (const gap of contact.separations) expectNear(gap, -0.01, 1e-12);
  }
});

test("capsules that meet end to end get one point, with its normal along them", async () => {
  const shape = capsule({ x: -1, y: 0 }, { x: 1, y: 0 }, 0.25);
  const { contact } = await collide({ shape, position: { x: 0, y: 0 } }, { shape, position: { x: 2.4, y: 0 } });
  expect([Math.abs(contact.normal[0]), contact.features[1]]).toEqual([1, NO_FEATURE]);
  expectNear(contact.separations[0], -0.1, 1e-12);
});

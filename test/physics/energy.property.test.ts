import fc from "fast-check";
import { box, capsule, chain, circle, regularPolygon } from "scree2d";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../scenes/random.ts";
import { runs } from "../support/properties.ts";
import { at, BACKENDS, energyOf, makeWorld, trace } from "../support/worlds.ts";

const SHAPES = [
  circle(0.3),
  box(0.5, 0.5),
  box(0.9, 0.3),
  capsule(at(-0.2, 0), at(0.2, 0), 0.2),
  regularPolygon(3, 0.4),
];
const ROOMS = 12;
const seeds = fc.integer({ min: 1, max: 1e6 });

/** Rooms side by side, each with a few bodies that fly about. Returns each room's energy, step by step, over its first. */
async function energiesOf(backend, seed, materialOf) {
  const random = seededRandom(seed);
  const gravity = seed % 2 === 0 ? 0 : 10;
  const world = await makeWorld(backend, { gravity: at(0, -gravity), restitutionThreshold: 0 });
  const rooms = Array.from({ length: ROOMS }, (_, room) => {
    const walls = chain(regularPolygon(4 + (room % 4), 3).vertices, { loop: true });
    world.createBody({ type: "static", shape: walls, position: at(10 * room, 3), friction: 1 });
    return Array.from({ length: 1 + (room % 3) }, (__, i) =>
      world.createBody({
        shape: SHAPES[Math.floor(random(0, SHAPES.length))],
        position: at(10 * room + 1.1 * (i - 1), 3),
        angle: random(0, 6),
        linearVelocity: at(random(-6, 6), random(-6, 6)),
        angularVelocity: random(-5, 5),
        density: 10 ** random(-0.5, 0.5),
        ...materialOf(random),
      }),
    );
  });
  const energies = () => rooms.map((bodies) => energyOf(bodies, gravity));
  const first = energies();
  return trace(world, 90, () => energies().map((energy, room) => energy / first[room]));
}

describe.each(BACKENDS)("energy on the %s", (backend) => {
  test("with restitution 1 and no friction, it stays within 2%", async () => {
    const property = fc.asyncProperty(seeds, async (seed) => {
      const shares = (await energiesOf(backend, seed, () => ({ restitution: 1, friction: 0 }))).flat();
      expect(Math.min(...shares)).toBeGreaterThan(0.98);
      expect(Math.max(...shares)).toBeLessThan(1.02);
    });
    await fc.assert(property, { ...runs(4), endOnFailure: true });
  });

  test("with any restitution up to 1 and any friction, it never grows", async () => {
    const materialOf = (random) => ({ restitution: Math.min(1, random(0, 1.3)), friction: random(0, 1) ** 2 });
    const property = fc.asyncProperty(seeds, async (seed) => {
      const steps = await energiesOf(backend, seed, materialOf);
      // Overlap that is moved out lifts a body: this allows for about a centimetre.
      steps.forEach((shares, step) =>
        shares.forEach((share, room) => expect(share - (steps[step - 1]?.[room] ?? 1)).toBeLessThan(0.002)),
      );
    });
    await fc.assert(property, { ...runs(4), endOnFailure: true });
  });
});

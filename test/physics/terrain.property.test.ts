import fc from "fast-check";
import { box, capsule, chain, circle, polygon, regularPolygon } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { seededRandom } from "../../scenes/random.ts";
import { placedPieces } from "../support/geometry.ts";
import { runs } from "../support/properties.ts";
import { at, BACKENDS, makeWorld, NO_GRAVITY, trace } from "../support/worlds.ts";

const BALL = circle(0.25);
const SLIDERS = [box(0.5, 0.5), box(1, 0.2), capsule(at(-0.2, 0), at(0.2, 0), 0.15), regularPolygon(3, 0.3)];
const seeds = fc.integer({ min: 1, max: 1e6 });

/** A surface from right to left, with gentle and sharp bends, and the ground under it. */
function terrainOf(random) {
  const surface = [];
  for (let x = 14, y = 0, slope = 0; x > -14;) {
    surface.push(at(x, y));
    const run = random(0.2, 1.5);
    if (random() < 0.7) slope = random(-0.5, 0.5) * (random() < 0.5 ? 0.2 : 1);
    [x, y] = [x - run, y + slope * run];
  }
  return { surface, filled: polygon([...surface, at(surface.at(-1).x, -16), at(14, -16)]) };
}

/** Bodies that fall on a surface, and not on each other. */
function fallersOf(random, surface, shapes) {
  return shapes.map((shape, i) => {
    const x = random(-5, 5);
    const top = Math.max(...surface.filter((point) => Math.abs(point.x - x) < 2).map(({ y }) => y));
    const motion = {
      position: at(x, top + random(0.6, 1.5)),
      angle: random(0, 6),
      linearVelocity: at(random(-3, 3), 0),
    };
    return { shape, ...motion, friction: 0.3 * (i % 2), filter: { group: -1 } };
  });
}

async function stage(backend, shapes, fallers) {
  const world = await makeWorld(backend, { trackContacts: true });
  const ground = world.createBody({ type: "static" });
  for (const shape of shapes) ground.createFixture({ shape });
  return { world, bodies: fallers.map((options) => world.createBody(options)) };
}

/** How far a point lies under a surface, m, at most. */
function depthUnder(surface, { x, y }) {
  const i = surface.findIndex((point) => point.x < x);
  const [left, right] = [surface[i], surface[i - 1]];
  return left.y + ((right.y - left.y) * (x - left.x)) / (right.x - left.x) - y;
}

const cornersOf = (shape, body) => placedPieces(shape, body)[0].vertices;

describe.each(BACKENDS)("terrain on the %s", (backend) => {
  test("a filled polygon, its pieces and a chain of its outline give the same motion", async () => {
    const property = fc.asyncProperty(seeds, async (seed) => {
      const random = seededRandom(seed);
      const { surface, filled } = terrainOf(random);
      const shapes = Array.from({ length: 50 }, (_, i) => (i < 10 ? BALL : SLIDERS[(i >> 1) % 4]));
      const fallers = fallersOf(random, surface, shapes);
      const ends = [];
      for (const ground of [[filled], filled.children, [chain(surface)]]) {
        const { world, bodies } = await stage(backend, ground, fallers);
        await stepAll(60, world);
        ends.push(bodies.map(({ position }) => position));
        world.destroy();
      }
      for (const other of ends.slice(1)) {
        const gaps = other.map(({ x, y }, i) => Math.hypot(x - ends[0][i].x, y - ends[0][i].y));
        expect(Math.max(...gaps.slice(0, 10))).toBeLessThan(0.05);
        // One that tumbles is chaotic: whether a corner lands just before or after a step ends decides where it goes.
        const tumbled = gaps.slice(10).toSorted((a, b) => a - b);
        expect(tumbled[20]).toBeLessThan(0.005);
        expect(tumbled[33]).toBeLessThan(0.05);
      }
    });
    await fc.assert(property, { ...runs(3), endOnFailure: true });
  });

  test("no contact is deeper than its body lies in the ground", async () => {
    const property = fc.asyncProperty(seeds, async (seed) => {
      const random = seededRandom(seed);
      const { surface, filled } = terrainOf(random);
      const shapes = Array.from({ length: 40 }, (_, i) => SLIDERS[i % 4]);
      const { world, bodies } = await stage(backend, [filled], fallersOf(random, surface, shapes));
      // The lift that would free each: for its corners to clear the surface, and its edges the surface's corners.
      const liftsNow = () =>
        bodies.map((body, i) => {
          const corners = cornersOf(shapes[i], body);
          const points = corners.flatMap((from, k) => {
            const to = corners.at(k - 1);
            const over = surface.filter(({ x }) => (x - from.x) * (x - to.x) < 0);
            return [from, ...over.map(({ x }) => at(x, from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x)))];
          });
          return Math.max(...points.map((point) => depthUnder(surface, point))) + 1.12 * shapes[i].radius;
        });
      let lifts = liftsNow();
      await trace(world, 75, () => {
        bodies.forEach(({ contacts }, i) => {
          const depths = contacts.flatMap(({ points }) => points.map(({ separation }) => -separation));
          expect(Math.max(0, ...depths)).toBeLessThan(Math.max(lifts[i], 0) + 0.005);
        });
        lifts = liftsNow();
      });
    });
    await fc.assert(property, { ...runs(3), endOnFailure: true });
  });

  test("shapes that pass over 1 mm clear exchange no impulse", async () => {
    const property = fc.asyncProperty(seeds, async (seed) => {
      const random = seededRandom(seed);
      const world = await makeWorld(backend, { gravity: NO_GRAVITY });
      const pick = () => [circle(0.02), BALL, ...SLIDERS][Math.floor(random(0, 6))];
      const passers = Array.from({ length: 100 }, (_, i) => {
        const [fixed, shape] = [pick(), pick()];
        const post = world.createBody({ type: i % 2 ? "static" : "dynamic", shape: fixed, angle: random(0, 6) });
        const speed = 0.2 * 200 ** random();
        const body = world.createBody({ shape, angle: random(0, 6), linearVelocity: at(speed, 0) });
        const top = cornersOf(fixed, post).reduce((a, b) => (a.y > b.y ? a : b));
        const foot = cornersOf(shape, body).reduce((a, b) => (a.y < b.y ? a : b));
        const clearance = random(0.0011, 0.015) + fixed.radius + shape.radius;
        post.position = at(0, 3 * i);
        body.position = at(top.x - foot.x - (speed * random(8, 12)) / 60, 3 * i + top.y - foot.y + clearance);
        return { body, speed: body.linearVelocity.x };
      });
      await stepAll(20, world);
      for (const { body, speed } of passers) {
        expect(Math.hypot(body.linearVelocity.x - speed, body.linearVelocity.y)).toBeLessThan(1e-5 * speed);
      }
    });
    await fc.assert(property, { ...runs(4), endOnFailure: true });
  });
});

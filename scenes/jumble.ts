import { type Body, box, capsule, chain, circle, polygon, segment, type Shape, type Vec2, type World } from "scree2d";
import { type Random, seededRandom } from "./random.ts";

function convexPoints(random: Random, size: number): Vec2[] {
  const count = Math.floor(random(3, 12));
  const squash = random(0.4, 1);
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (i + random(0, 0.6))) / count;
    return { x: size * Math.cos(angle), y: size * squash * Math.sin(angle) };
  });
}

const pointWithin = (random: Random, reach: number): Vec2 => ({ x: random(-reach, reach), y: random(-reach, reach) });

/** A maker for each kind of convex shape, reaching about `size` from the origin. */
export const SHAPE_KINDS: Readonly<Record<string, (random: Random, size: number) => Shape>> = {
  circle: (random, size) => circle(size * random(0.5, 1), pointWithin(random, size / 4)),
  box: (random, size) => box(size * random(0.6, 2), size * random(0.6, 2), { angle: random(0, 3) }),
  roundedBox: (random, size) => box(size * random(1, 2), size * random(1, 2), { radius: size * random(0.05, 0.4) }),
  polygon: (random, size) => polygon(convexPoints(random, size)),
  roundedPolygon: (random, size) => polygon(convexPoints(random, size), { radius: size * random(0.05, 0.3) }),
  capsule: (random, size) => capsule({ x: -size, y: 0 }, pointWithin(random, size / 2), size * random(0.2, 0.5)),
  segment: (random, size) => segment({ x: -size, y: size * random(-1, 1) }, { x: size, y: size * random(-1, 1) }),
};

function starPoints(random: Random, size: number): Vec2[] {
  return convexPoints(random, size).map(({ x, y }, i) => (i % 2 ? { x: 0.4 * x, y: 0.4 * y } : { x, y }));
}

/** The same for the shapes that have children. */
export const COMPOUND_KINDS: typeof SHAPE_KINDS = {
  concave: (random, size) => polygon(starPoints(random, size)),
  frame: (_random, size) => polygon(box(2 * size, 2 * size).vertices, { holes: [box(size, size).vertices] }),
  chain: (random, size) =>
    chain(starPoints(random, size), {
      oneSided: random() < 0.5,
      previous: pointWithin(random, size),
      next: pointWithin(random, size),
    }),
};

/** Adds one body of a random type, size, material and filter, with one to three fixtures of any kind. */
export function addRandomBody(world: World, random: Random, center: Vec2, reach: number): Body {
  const kinds = Object.values(random() < 0.9 ? SHAPE_KINDS : COMPOUND_KINDS);
  const offset = pointWithin(random, reach);
  const body = world.createBody({
    type: random() < 0.85 ? "dynamic" : random() < 0.5 ? "static" : "kinematic",
    position: { x: center.x + offset.x, y: center.y + offset.y },
    angle: random(-Math.PI, Math.PI),
    linearVelocity: pointWithin(random, 3),
    angularVelocity: random(-2, 2),
    linearDamping: random(0, 0.5),
    angularDamping: random(0, 0.5),
    gravityScale: random(0.5, 1.5),
  });
  const size = random() < 0.98 ? random(0.15, 0.6) : random(2, 5);
  for (let left = random() < 0.8 ? 1 : Math.floor(random(2, 4)); left > 0; left--) {
    const isFiltered = random() < 0.2;
    body.createFixture({
      shape: kinds[Math.floor(random(0, kinds.length))](random, size),
      density: random(0.5, 4),
      friction: random(0, 1),
      restitution: random() < 0.3 ? random(0, 1) : 0,
      filter: isFiltered
        ? {
            category: 1 << Math.floor(random(29, 33)),
            mask: ~(1 << Math.floor(random(29, 33))),
            group: Math.floor(random(-2, 3)),
          }
        : undefined,
    });
  }
  return body;
}

/** Random bodies thrown together so that many overlap: every shape pair, size class and filter rule. */
export function addJumble(world: World, seed: number, count: number, center: Vec2 = { x: 0, y: 0 }): Body[] {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => addRandomBody(world, random, center, 0.55 * Math.sqrt(count)));
}

// Small scenes that are hard on a solver. Each should come to rest.

import { type Body, box, capsule, circle, polygon, type World } from "scree2d";
import { seededRandom } from "./random.ts";

const at = (x: number, y: number) => ({ x, y });

/** A hull of 5 kg on two light legs, which motors press against their limits, on slippery ground. It suits a step of 0.02 s. */
export function addLander(world: World, height = 1.2, angle = 0): Body {
  world.createBody({ type: "static", shape: box(40, 2), position: at(0, -1), friction: 0.1 });
  const outline = [at(-0.47, 0.57), at(-0.57, 0), at(-0.57, -0.33), at(0.57, -0.33), at(0.57, 0), at(0.47, 0.57)];
  const hull = world.createBody({ shape: polygon(outline), position: at(0, height), mass: 5, friction: 0.1 });
  for (const side of [-1, 1]) {
    const localAnchorB = at(0.67 * side, 0.6);
    const leg = world.createBody({
      shape: box(0.13, 0.53),
      position: at(-localAnchorB.x, height - 0.6),
      friction: 0.2,
    });
    leg.rotate(-0.45 * side, hull.position);
    world.createJoint({
      type: "revolute",
      bodyA: hull,
      bodyB: leg,
      localAnchorA: at(0, 0),
      localAnchorB,
      referenceAngle: 0,
      limit: side < 0 ? { lower: 0.4, upper: 0.9 } : { lower: -0.9, upper: -0.4 },
      motor: { speed: 0.3 * side, maxTorque: 40 },
    });
    leg.rotate(angle, hull.position);
  }
  hull.angle = angle;
  return hull;
}

/** A deck of 1,000 kg on two hinged wheels of 1.6 kg, `fall` above the ground. */
export function addCart(world: World, fall = 1.75): Body {
  world.createBody({ type: "static", shape: box(200, 2), position: at(0, -1) });
  const deck = world.createBody({ shape: box(2, 0.5), position: at(0, fall + 0.5), mass: 1000 });
  for (const x of [-0.9, 0.9]) {
    const wheel = world.createBody({ shape: circle(0.1), position: at(x, fall + 0.1), mass: 1.6 });
    world.createJoint({ type: "revolute", bodyA: deck, bodyB: wheel, anchor: wheel.position });
  }
  return deck;
}

/** 120 thin sticks, at any angle, above a bin. */
export function addSticks(world: World, seed: number, x = 0): Body[] {
  const random = seededRandom(seed);
  const bin = world.createBody({ type: "static", shape: box(10, 2, { center: at(0, -1) }), position: at(x, 0) });
  for (const side of [-1, 1]) bin.createFixture({ shape: box(2, 40, { center: at(4 * side, 20) }) });
  return Array.from({ length: 120 }, (_, i) =>
    world.createBody({
      shape: box(random(0.6, 1.2), random(0.03, 0.08)),
      position: at(x + 1.3 * ((i % 4) - 1.5) + random(-0.05, 0.05), 1 + 1.25 * Math.floor(i / 4)),
      angle: random(0, Math.PI),
    }),
  );
}

/** 500 discs of diameter `size` in a hopper whose mouth is ten of them wide, at y = 0. */
export function addHopper(world: World, size: number): readonly Body[] {
  const random = seededRandom(1);
  const point = (x: number, y: number) => at(size * x, size * y);
  const hopper = world.createBody({ type: "static" });
  for (const side of [-1, 1]) {
    hopper.createFixture({
      shape: polygon([point(5 * side, 0), point(15 * side, 0), point(15 * side, 7), point(12 * side, 7)]),
    });
    hopper.createFixture({ shape: box(3 * size, 40 * size, { center: point(13.5 * side, 27) }) });
  }
  return Array.from({ length: 500 }, (_, i) => {
    const position = point(1.1 * ((i % 20) - 9.5) + random(-0.04, 0.04), 8 + 1.05 * Math.floor(i / 20));
    return world.createBody({ shape: circle(size / 2), position });
  });
}

/** A leg on a hull of 5 kg, with the anchors of their hinge 0.74 m apart. */
export function addLooseLeg(world: World): [Body, Body] {
  const hull = world.createBody({ shape: box(2, 0.5), mass: 5 });
  const leg = world.createBody({ shape: box(0.27, 1.13), position: at(0.5, -1.375), angle: 0 });
  const anchors = { localAnchorA: at(0, -0.265), localAnchorB: at(0, 0.565) };
  world.createJoint({ type: "revolute", bodyA: hull, bodyB: leg, ...anchors });
  return [hull, leg];
}

/**
 * A tree of two to five bodies above the ground at `x`, with masses up to 1,000 times each other's. Its hinges and sliders
 * have limits. Their motors press on those from the start, or else are brakes, and so do no work.
 */
export function addRig(world: World, seed: number, x: number): Body[] {
  const random = seededRandom(seed);
  const bodyAt = (position: { x: number; y: number }): Body => {
    const [width, height] = [random(0.3, 1.5), random(0.15, 0.5)];
    const shapes = [box(width, height), capsule(at(-width / 2, 0), at(width / 2, 0), height / 2), circle(height)];
    const options = { position, angle: random(0, 6), mass: 10 ** random(0, 3), filter: { group: -1 } };
    return world.createBody({
      shape: shapes[Math.floor(random(0, 3))],
      friction: random(0.3, 1),
      rollingResistance: 0.1,
      angularDamping: 0.5,
      ...options,
    });
  };
  const bodies = [bodyAt(at(x, random(4.5, 6)))];
  const count = random(1, 5);
  while (bodies.length < count) {
    const bodyA = bodies[Math.floor(random(0, bodies.length))];
    const anchor = bodyA.toWorldPoint(at(random(-0.4, 0.4), random(-0.2, 0.2)));
    const bodyB = bodyAt(at(anchor.x + random(-0.4, 0.4), anchor.y + random(-0.4, 0.4)));
    const [side, range, kind] = [random(-1, 1) < 0 ? -1 : 1, random(0.1, 0.8), random(0, 1)];
    const limit = side > 0 ? { lower: -range, upper: 0 } : { lower: 0, upper: range };
    const strength = random(1, 20) * Math.min(bodyA.mass, bodyB.mass);
    const [both, speed] = [{ bodyA, bodyB, anchor }, random(0, 1) < 0.6 ? side * random(0.1, 2) : 0];
    if (kind < 0.15) world.createJoint({ type: "weld", ...both });
    else if (kind < 0.35) {
      const motor = { speed, maxForce: strength };
      world.createJoint({ type: "prismatic", ...both, axis: at(random(-1, 1), random(0.1, 1)), limit, motor });
    } else {
      world.createJoint({ type: "revolute", ...both, limit, motor: { speed, maxTorque: strength } });
    }
    bodies.push(bodyB);
  }
  return bodies;
}

import { box, capsule, chain, circle, polygon } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { at, BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const SLIDERS = [
  box(0.9, 0.9),
  box(2.5, 0.9),
  box(0.9, 0.9, { radius: 0.1 }),
  circle(0.45),
  capsule({ x: 0, y: -0.25 }, { x: 0, y: 0.25 }, 0.2),
  polygon(
    [
      [-0.45, -0.45],
      [0.45, -0.45],
      [0.45, 0.45],
      [0.2, 0.45],
      [0, 0],
      [-0.2, 0.45],
      [-0.45, 0.45],
    ].map(([x, y]) => ({ x, y })),
  ),
];
const line = grid(61, 1, (i) => ({ x: i - 5, y: 0 }));

/** Each adds a floor from x = -5 to 55 with its top at y = 0, turned by `angle` about the origin. */
const FLOORS = {
  tiles(world, angle) {
    const positions = line.flatMap(({ x }) => [
      x * Math.cos(angle) + 0.5 * Math.sin(angle),
      x * Math.sin(angle) - 0.5 * Math.cos(angle),
    ]);
    world.createBodies({ type: "static", positions, angle, shape: box(1, 1) });
  },
  chain: (world, angle) => world.createBody({ type: "static", angle, shape: chain(line) }),
  "a one-sided chain": (world, angle) =>
    world.createBody({ type: "static", angle, shape: chain(line.toReversed(), { oneSided: true }) }),
  "a concave polygon"(world, angle) {
    // Dents of a hair's breadth make each point of the top a corner, at which pieces meet.
    const top = line.map(({ x }, i) => ({ x, y: -1e-7 * (i % 2) }));
    const shape = polygon([...top, ...line.map(({ x }, i) => ({ x, y: -1 - (i % 2) })).toReversed()]);
    expect(shape.children.length).toBeGreaterThan(25);
    world.createBody({ type: "static", angle, shape });
  },
};

describe.each(BACKENDS)("seams on the %s", (backend) => {
  test.for([
    ["tiles", 0, 9],
    ["tiles", -Math.PI / 2, 3],
    ["chain", 0, 3],
    ["a one-sided chain", 0, 3],
    ["a concave polygon", 0, 3],
  ])("bodies of every kind slide over %s at angle %f with no hop or snag", async ([floor, angle, seconds]) => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const turned = (x, y) => ({ x: cos * x - sin * y, y: sin * x + cos * y });
    const world = await makeWorld(backend, { gravity: turned(0, -10) });
    FLOORS[floor](world, angle);
    const speeds = [5, 0.7];
    const options = { angle, fixedRotation: true, friction: 0, filter: { group: -1 } };
    const bodies = speeds.flatMap((speed) =>
      SLIDERS.map((shape) =>
        world.createBody({ shape, position: turned(0, 0.45), linearVelocity: turned(speed, 0), ...options }),
      ),
    );
    for (let step = 0; step < 60 * seconds; step += 3) {
      await stepAll(3, world);
      bodies.forEach(({ linearVelocity, position }, i) => {
        const speed = speeds[Math.floor(i / SLIDERS.length)];
        expectNear(linearVelocity, turned(speed, 0), 0.01 * speed);
        expectNear(cos * position.y - sin * position.x, 0.45, 0.001);
      });
    }
  });

  test.for(Object.keys(FLOORS))("a spike driven into a seam of %s comes out again", async (floor) => {
    const world = await makeWorld(backend);
    FLOORS[floor](world, 0);
    const spikes = [0.1, 0.3, 0.6].flatMap((width, i) =>
      [0, 0.5, 4.004, 4.504].map((x) => {
        const shape = polygon([
          { x: 0, y: 0 },
          { x: width / 2, y: 1 },
          { x: -width / 2, y: 1 },
        ]);
        return world.createBody({
          shape,
          position: { x: 10 * i + x, y: -0.15 },
          fixedRotation: true,
          filter: { group: -1 },
        });
      }),
    );
    await runFor(world, 1);
    for (const { position } of spikes) expectNear(position.y, 0, 0.005);
  });

  test.for(Object.keys(FLOORS))("a box that lands hard on %s, or is pressed into it, slides on", async (floor) => {
    // Under 500 g it rides 4 mm deep.
    const world = await makeWorld(backend);
    FLOORS[floor](world, 0);
    const options = { shape: box(0.9, 0.9), fixedRotation: true, friction: 0, filter: { group: -1 } };
    const bodies = [0, 0.13, 0.31, 0.47, 0.53].flatMap((x) => [
      world.createBody({ ...options, position: { x, y: 0.48 }, linearVelocity: { x: 5, y: -9 } }),
      world.createBody({ ...options, position: { x, y: 0.45 }, linearVelocity: { x: 5, y: 0 }, gravityScale: 500 }),
    ]);
    await runFor(world, 1);
    for (const { linearVelocity } of bodies) expectNear(linearVelocity.x, 5, 0.05);
  });

  test("boxes lie where they fall on a fan whose middle piece has an edge close under the surface", async () => {
    const world = await makeWorld(backend);
    const ground = world.createBody({ type: "static" });
    for (const rim of [
      [at(-10, 0), at(-10, -4), at(4, -4)],
      [at(4, -4), at(5, -1)],
      [at(5, -1), at(10, 0)],
    ])
      ground.createFixture({ shape: polygon([at(0, 0), ...rim]) });
    const random = seededRandom(1);
    const starts = Array.from({ length: 100 }, () => at(random(-0.2, 0.2), 0.25 + random(1, 2)));
    const boxes = starts.map((position) => world.createBody({ shape: box(0.5, 0.5), position, filter: { group: -1 } }));
    await runFor(world, 2);
    boxes.forEach(({ position }, i) => expectNear(position, at(starts[i].x, 0.25), 0.02));
  });

  test("a plank never jerks back on a chain that is flat, then falls 10°, then 20°", async () => {
    const world = await makeWorld(backend);
    const points = [{ x: -2, y: 0 }];
    for (const degrees of [0, 0, 0, 0, 10, 10, 10, 20, 20, 20, 20, 20, 20]) {
      const { x, y } = points.at(-1);
      points.push({
        x: x + 1.5 * Math.cos((degrees * Math.PI) / 180),
        y: y - 1.5 * Math.sin((degrees * Math.PI) / 180),
      });
    }
    world.createBody({ type: "static", shape: chain(points) });
    const plank = world.createBody({
      shape: box(2, 0.2),
      position: { x: 0, y: 0.1 },
      linearVelocity: { x: 3, y: 0 },
      friction: 0,
    });
    for (let before = 3; plank.position.x < 14; before = plank.linearVelocity.x) {
      await stepAll(1, world);
      expect(plank.linearVelocity.x).toBeGreaterThan(before - 1e-3);
    }
    expectNear(plank.angle, (-20 * Math.PI) / 180, 0.02);
  });

  test("a box slides from a floor up a ramp, and is stopped by a 2 cm step and by a wall", async () => {
    const world = await makeWorld(backend);
    const ends = [
      { x: 8, y: 1 },
      { x: 2, y: 0.02 },
      { x: 2.05, y: 3 },
    ];
    const boxes = ends.map((end, i) => {
      const y = 10 * i;
      world.createBody({
        type: "static",
        position: { x: 0, y },
        shape: chain([{ x: -2, y: 0 }, { x: 2, y: 0 }, end, { x: 9, y: end.y }]),
      });
      return world.createBody({
        shape: box(1, 1),
        position: { x: 0, y: y + 0.5 },
        linearVelocity: { x: 1.1 + 2 * Number(i === 0), y: 0 },
        friction: 0,
        fixedRotation: true,
      });
    });
    await runFor(world, 1.5);
    expect(boxes[0].position.x).toBeGreaterThan(3.4);
    for (const stopped of boxes.slice(1)) expectNear(stopped.position.x, 1.5, 0.03);
  });

  test("a one-sided chain lets a body through from behind, and a loop holds one in", async () => {
    const world = await makeWorld(backend);
    const floor = [
      { x: 2, y: 0 },
      { x: -2, y: 0 },
    ];
    world.createBody({ type: "static", shape: chain(floor, { oneSided: true }) });
    world.createBody({ type: "static", position: { x: 10, y: 0 }, shape: chain(box(4, 4).vertices, { loop: true }) });
    const jumper = world.createBody({
      shape: box(0.5, 0.5),
      position: { x: 0, y: -1 },
      linearVelocity: { x: 0, y: 7 },
    });
    const captive = world.createBody({ shape: circle(0.5), position: { x: 10, y: 0 }, linearVelocity: { x: 7, y: 7 } });
    await runFor(world, 2);
    expectNear(jumper.position.y, 0.25, 0.005);
    expectNear(captive.position.y, -1.5, 0.005);
    expectNear(captive.position.x, 10, 1.505);
  });

  test("nothing catches on the end of a chain that has a ghost vertex there", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const boxes = [undefined, { x: 1, y: 0 }].map((previous, i) => {
      world.createBody({
        type: "static",
        position: { x: 0, y: 5 * i },
        shape: chain(
          [
            { x: 2, y: 0 },
            { x: 9, y: 0 },
          ],
          { previous },
        ),
      });
      return world.createBody({
        shape: box(1, 1),
        position: { x: 1, y: 5 * i + 0.498 },
        linearVelocity: { x: 1, y: 0 },
        fixedRotation: true,
        friction: 0,
      });
    });
    await runFor(world, 1);
    expect(boxes.map(({ linearVelocity }) => linearVelocity.x)).toEqual([expect.closeTo(0), expect.closeTo(1)]);
  });

  test("a ball rests in a concave cup, and in the hole of a frame", async () => {
    const world = await makeWorld(backend);
    const cup = [
      [-2, 0],
      [2, 0],
      [2, 3],
      [1.5, 3],
      [1.5, 0.5],
      [-1.5, 0.5],
      [-1.5, 3],
      [-2, 3],
    ].map(([x, y]) => ({ x, y }));
    world.createBody({ type: "static", shape: box(40, 2), position: { x: 0, y: -1 } });
    world.createBody({ shape: polygon(cup) });
    world.createBody({ shape: polygon(box(4, 4).vertices, { holes: [box(3, 3).vertices] }), position: { x: 8, y: 2 } });
    const balls = [0, 8].map((x) => world.createBody({ shape: circle(0.5), position: { x, y: 2.5 } }));
    await runFor(world, 1.5);
    for (const ball of balls) expectNear(ball.position.y, 1, 0.002);
  });
});

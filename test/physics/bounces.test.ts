import { box, chain, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { grainColumn } from "../../scenes/piles.ts";
import { seededRandom } from "../../scenes/random.ts";
import { measureScene, populate } from "../../scenes/scene.ts";
import { expectCradleClicks } from "../support/cradle.ts";
import { addGround, record } from "../support/events.ts";
import { at, BACKENDS, energyOf, expectNear, makeWorld, NO_GRAVITY, runFor, trace } from "../support/worlds.ts";

const ELASTIC = { restitution: 1, friction: 0 };
const addBall = (world, radius, position, linearVelocity, options = ELASTIC) =>
  world.createBody({ shape: circle(radius), position, linearVelocity, ...options });

describe.each(BACKENDS)("bounces on the %s", (backend) => {
  test.for([0, 0.001, 0.015])(
    "a blow runs through a row of balls %f m apart, and each pair reports it",
    async (gap) => {
      const world = await makeWorld(backend, { gravity: NO_GRAVITY });
      const hits = record(world, "hit");
      const row = [0, 1, 2, 3].map((i) => addBall(world, 0.5, at(i * (1 + gap), 0), at(0, 0)));
      const balls = [addBall(world, 0.5, at(-1.53, 0), at(5, 0)), ...row];
      await stepAll(30, world);
      balls.forEach((ball, i) => expectNear(ball.linearVelocity, at(i === 4 ? 5 : 0, 0), 0.01));
      // The blow loses no time: it has covered 2.5 m, with the gaps.
      expectNear(row[3].position.x, 3 * (1 + gap) + 2.5 - 0.53 - 3 * gap, 0.005);
      expect(hits.length).toBe(4);
      for (const { impulse, approachSpeed } of hits)
        expectNear(at(impulse / row[0].mass, approachSpeed), at(5, 5), 0.01);
    },
  );

  test("a gas of 49 balls keeps its energy for 10 s", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, restitutionThreshold: 0 });
    world.createBody({ type: "static", shape: chain(box(6, 6).vertices, { loop: true }), friction: 0 });
    const random = seededRandom(1);
    const balls = Array.from({ length: 49 }, (_, i) => {
      const angle = random(0, 2 * Math.PI);
      const position = at(0.8 * ((i % 7) - 3), 0.8 * (Math.floor(i / 7) - 3));
      return addBall(world, 0.25, position, at(4 * Math.cos(angle), 4 * Math.sin(angle)));
    });
    const before = energyOf(balls);
    await runFor(world, 10);
    expectNear(energyOf(balls) / before, 1, 0.02);
  });

  test.for([40, 60, 80, 100])("a rack that is broken at %i m/s keeps over 0.7 of the energy", async (speed) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const [radius, options] = [0.286, { restitution: 0.95, friction: 0, bullet: true }];
    const pitch = 2 * radius + 0.001;
    const balls = [addBall(world, radius, at(-5, 0.01), at(speed, 0), options)];
    for (let row = 0; row < 5; row++) {
      for (let i = 0; i <= row; i++)
        balls.push(addBall(world, radius, at(row * pitch * Math.sqrt(0.75), (i - row / 2) * pitch), at(0, 0), options));
    }
    const before = energyOf(balls);
    await stepAll(30, world);
    expect(energyOf(balls) / before).toBeGreaterThan(0.7);
    expect(energyOf(balls) / before).toBeLessThan(1);
  });

  test("friction acts through the whole of a bounce, until the ball rolls", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    addGround(world, { friction: 0.3 });
    const [sliding, gripping] = [10, 3].map((speed, i) =>
      addBall(world, 0.5, at(-8 * i, 1), at(speed, -5), { restitution: 0.8, friction: 0.3 }),
    );
    await stepAll(20, world);
    // The normal impulse is 9 m, and friction's at most 2.7 m. A disc rolls at 2/3 of its speed.
    expectNear(sliding.linearVelocity, at(7.3, 4), 0.01);
    expectNear(sliding.angularVelocity, -10.8, 0.02);
    expectNear(gripping.linearVelocity, at(2, 4), 0.01);
    expectNear(gripping.angularVelocity, -4, 0.02);
  });

  test("a ball that meets two corners at once goes straight back", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    for (const x of [-0.6, 0.6]) world.createBody({ type: "static", shape: box(1, 1), position: at(x, 2) });
    const ball = addBall(world, 0.15, at(0, 0), at(0, 10));
    await stepAll(20, world);
    expectNear(ball.linearVelocity, at(0, -10), 0.01);
  });

  test("elastic balls and boxes come back to their height ten times", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const heights = [0.3, 0.7, 1.1, 1.3];
    const bodies = heights.map((height, i) =>
      world.createBody({ shape: i % 2 ? box(0.5, 0.5) : circle(0.25), position: at(i, height + 0.25), ...ELASTIC }),
    );
    for (let second = 0; second < 11; second++) {
      await runFor(world, 1);
      bodies.forEach((body, i) => expectNear((energyOf([body], 10) / body.mass / 10 - 0.25) / heights[i], 1, 0.02));
    }
  });

  test("a heavy ball bounces off a light crate as off the ground that bears it", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    world.createBody({ shape: box(1, 1), position: at(0, 0.5), mass: 1 });
    const ball = addBall(world, 0.25, at(0, 3.25), at(0, 0), { restitution: 0.8, mass: 20 });
    await stepAll(45, world);
    expectNear(Math.max(...(await trace(world, 40, () => ball.position.y))) - 1.25, 2 * 0.8 ** 2, 0.03);
  });

  test.for([0.3, 0.8])("a column 100 deep with restitution %f is not crushed as it lands", async (restitution) => {
    const world = await makeWorld(backend);
    const scene = grainColumn(100);
    const crowd = populate(world, { ...scene, crowd: { ...scene.crowd, restitution } });
    await runFor(world, 2);
    expect(measureScene(world, scene, crowd).packing).toBeLessThan(0.86);
  });

  test("a kinematic bat adds twice its speed", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    world.createBody({ type: "kinematic", shape: box(0.2, 2), linearVelocity: at(3, 0) });
    const ball = addBall(world, 0.25, at(2, 0), at(-4, 0));
    await stepAll(30, world);
    expectNear(ball.linearVelocity, at(10, 0), 0.01);
  });

  test.for([0, 0.03])("Newton's cradle with gaps of %f m sends out one ball", (gap) =>
    expectCradleClicks(backend, gap, 4),
  );
});

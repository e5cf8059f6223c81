import { box, capsule, circle, polygon, segment } from "scree2d";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { addJumble } from "../../scenes/jumble.ts";
import { seededRandom } from "../../scenes/random.ts";
import { at, BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

/** Balls in a row that rise by 1 m a step. */
async function risingBalls(backend, count, options = {}) {
  const world = await makeWorld(backend, { gravity: NO_GRAVITY, ...options });
  const positions = Array.from({ length: 2 * count }, (_, i) => (i % 2 ? 0 : i / 2));
  const batch = world.createBodies({ positions, shape: circle(0.1), linearVelocity: at(0, 60) });
  return { world, ball: (i) => batch.at(i) };
}

const heightOf = (body) => Math.round(1e3 * body.position.y) / 1e3;

test("read fetches a few hundred bytes of 5,000 bodies, changes those alone, and undoes no later write", async () => {
  const { world, ball } = await risingBalls("gpu", 5000);
  await world.sync();
  world.step();
  await world.read([]);
  const createBuffer = vi.spyOn(world.gpu.device, "createBuffer");
  onTestFinished(() => createBuffer.mockRestore());
  const reading = world.read([4000, 3, 77, 5, 3].map(ball));
  ball(77).position = at(77, -5);
  ball(5).applyLinearImpulse(at(ball(5).mass, 0));
  await reading;
  expect(Math.max(0, ...createBuffer.mock.calls.map(([{ size }]) => size))).toBeLessThan(8000);
  expect([3, 4, 5, 77, 4000].map((i) => heightOf(ball(i)))).toEqual([1, 0, 1, -5, 1]);
  expectNear(ball(5).linearVelocity, at(1, 60), 1e-4);
  expect([world.syncedStep, ball(3).syncedStep, ball(4).syncedStep]).toEqual([0, 1, 0]);
  expect([world.transforms[4 * 3 + 1], world.queryPoint(at(3, 1))]).toEqual([ball(3).position.y, ball(3).fixtures]);
});

test("a sync that began before a read does not take its bodies back", async () => {
  const { world, ball } = await risingBalls("gpu", 3);
  world.advance(1 / 60);
  world.step();
  await world.read([ball(0)]);
  await vi.waitUntil(() => (world.advance(0), world.syncedStep > 0));
  expect([0, 1].map((i) => [heightOf(ball(i)), ball(i).syncedStep])).toEqual([
    [2, 2],
    [1, 1],
  ]);
});

test("under readBack: false, advance keeps tracked bodies current until it is told to stop", async () => {
  const { world, ball } = await risingBalls("gpu", 3, { readBack: false });
  const stop = world.track([ball(0), ball(2)]);
  ball(2).destroy();
  for (let step = 1; step <= 3; step++) {
    world.step();
    await vi.waitUntil(() => (world.advance(0), ball(0).syncedStep === step));
  }
  stop();
  world.advance(1 / 60);
  await world.findBodies({ point: at(0, 0) });
  world.advance(0);
  expect([heightOf(ball(0)), heightOf(ball(1)), world.syncedStep]).toEqual([3, 0, 0]);
});

describe.each(BACKENDS)("on the %s", (backend) => {
  test("findBodies sees the latest step with no sync, and bodyAt gives the handles", async () => {
    const { world, ball } = await risingBalls(backend, 600, { readBack: false });
    world.step();
    ball(9).enabled = false;
    ball(10).destroy();
    const found = [
      world.findBodies({ point: at(7, 1) }),
      world.findBodies({ aabb: { min: at(7.95, 0.5), max: at(1e9, 1) } }),
    ];
    world.step();
    expect([...(await found[0])].map((index) => world.bodyAt(index))).toEqual([ball(7)]);
    expect([...(await found[1])]).toEqual([8, ...Array.from({ length: 589 }, (_, i) => 11 + i)]);
    expect([10, -1, 600].map((index) => world.bodyAt(index))).toEqual([undefined, undefined, undefined]);
  });

  test("findBodies gives the bodies of the fixtures that the other queries give, far from the origin too", async () => {
    const world = await makeWorld(backend);
    const center = at(3e5, -1e5);
    const bodies = addJumble(world, 4, 60, center);
    bodies.forEach(({ fixtures: [fixture] }, i) =>
      Object.assign(fixture, { sensor: i % 5 === 0, filter: { category: 1 << (i % 3) } }),
    );
    const random = seededRandom(1);
    const concave = polygon([at(0, 0), at(2, 0), at(2, 2), at(1, 0.3), at(0, 2)]);
    const shapes = [circle(0.7), box(2, 0.3), capsule(at(-1, 0), at(1, 0), 0.2), segment(at(-2, 0), at(2, 0)), concave];
    let total = 0;
    for (let i = 0; i < 45; i++) {
      const point = at(center.x + random(-4, 4), center.y + random(-3, 3));
      const aabb = { min: point, max: at(point.x + random(0, 2), point.y + random(0, 2)) };
      const [shape, transform] = [shapes[i % 5], { position: point, angle: random(-3, 3) }];
      const options = [undefined, { sensors: true, ignore: bodies[i] }, { filter: { mask: 5 } }, {}][i % 4];
      const [region, fixtures] = [
        [{ point }, world.queryPoint(point, options)],
        [{ aabb }, world.queryAabb(aabb, options)],
        [{ shape, transform }, world.queryShape(shape, transform, options)],
      ][i % 3];
      const expected = [...new Set(fixtures.map(({ body }) => body.index))].sort((a, b) => a - b);
      expect([...(await world.findBodies(region, options))]).toEqual(expected);
      total += expected.length;
    }
    expect(total).toBeGreaterThan(40);
  });

  test("bad regions and lists are refused", async () => {
    const [world, other] = [await makeWorld(backend), await makeWorld("cpu")];
    const point = at(0, 0);
    for (const region of [undefined, {}, { point, shape: circle(1) }, { point, transform: {} }, { point: at(NaN, 0) }])
      await expect(world.findBodies(region)).rejects.toMatchObject({ code: "invalid-argument" });
    await expect(world.read([other.createBody()])).rejects.toMatchObject({ code: "invalid-argument" });
    expectScreeError(() => world.track(undefined), "invalid-argument", /list of bodies/);
    expectScreeError(() => world.bodyAt(0.5), "invalid-argument", /index/);
    expect(await world.findBodies({ point })).toEqual(new Uint32Array(0));
  });
});

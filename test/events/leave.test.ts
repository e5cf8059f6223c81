import { circle } from "scree2d";
import { describe, expect, test, vi } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { at, BACKENDS, expectNear, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

const DT = 1 / 60;
const motionOf = ({ position, angle, linearVelocity: { x, y }, angularVelocity }) => [
  position.x,
  position.y,
  Math.cos(angle),
  Math.sin(angle),
  x,
  y,
  angularVelocity,
  0,
];

function expectMotion(actual, { x, y, angle, vx, vy, spin }) {
  [x, y, Math.cos(angle), Math.sin(angle), vx, vy, spin, 0].forEach((value, i) => expectNear(actual[i], value, 1e-5));
}

/** One entry for each body that leaves, with what the event and the body's getters say of it. */
function listen(world) {
  const heard = [];
  world.on("leave", ({ ids, indices, transforms, velocities }) => {
    expect([indices, transforms, velocities].map((list) => [list.constructor, list.length / ids.length])).toEqual([
      [Uint32Array, 1],
      [Float32Array, 4],
      [Float32Array, 4],
    ]);
    ids.forEach((id, i) => {
      const told = [transforms, velocities].flatMap((list) => [...list.subarray(4 * i, 4 * i + 4)]);
      heard.push({ id, index: indices[i], told, shown: world.getBody(id) && motionOf(world.getBody(id)) });
    });
  });
  return heard;
}

/** Has the events of the steps so far heard, with no read-back of bodies unless `readBack`. */
const hear = (world, readBack, isDone) =>
  readBack ? world.sync() : vi.waitUntil(() => (world.advance(0), isDone()), { interval: 2, timeout: 60_000 });

describe.each([
  ["cpu", true],
  ["gpu", true],
  ["gpu", false],
])("on the %s, with readBack %s", (backend, readBack) => {
  test.each(["beforeStep", "afterStep"])("bodies that a kernel destroys %s leave as it wrote them", async (stage) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, readBack });
    const start = { angle: 0.5, linearVelocity: at(10, -10), angularVelocity: 3 };
    const bodies = [0, 1, 2].map((i) => world.createBody({ ...start, shape: circle(0.1), position: at(9, -4 + i) }));
    const heard = listen(world);
    await world.createKernel({
      stage,
      wgsl: "fn each() { if time.step == 7 && body.index == 1 { body.angle = -2; } }",
      js: ({ body, time }) => time.step === 7 && body.index === 1 && (body.angle = -2),
    });
    await world.createKernel({
      stage,
      buffers: { poison: Float32Array.of(NaN) },
      wgsl: `fn each() {
        body.destroy = time.step == 7;
        if body.destroy && body.index == 1 { body.position.x = 30; body.velocity.y = 4; }
        if body.destroy && body.index == 2 { body.position.x = poison[0]; }
      }`,
      js({ body, time }) {
        body.destroy = time.step === 7;
        if (body.destroy && body.index === 1) [body.position.x, body.velocity.y] = [30, 4];
        if (body.destroy && body.index === 2) body.position.x = NaN;
      },
    });
    // Its stage makes the bodies' records anew before they are reported.
    await world.createContactKernel({ stage: "postSolve", wgsl: "fn each() {}", js() {} });
    for (let i = 0; i < 9; i++) world.step();
    await hear(world, readBack, () => heard.length > 0);

    const time = (stage === "beforeStep" ? 6 : 7) * DT;
    expect(heard.map(({ id, index }) => [id, index])).toEqual(bodies.map(({ id, index }) => [id, index]));
    heard.forEach(({ told, shown }, i) => {
      const flown = { x: 9 + 10 * time, y: i - 4 - 10 * time, angle: 0.5 + 3 * time, vx: 10, vy: -10, spin: 3 };
      const expected = { ...flown, ...(i === 1 && { x: 30, vy: 4, angle: -2 }) };
      for (const motion of [told, shown, motionOf(bodies[i])]) expectMotion(motion, expected);
      expect(bodies[i].destroyed).toBe(true);
    });
  });

  test("bodies that leave the bounds are listed by id, whatever is done before that is heard", async () => {
    const far = 1e8;
    const bounds = { min: at(-10, -2 * far), max: at(10, 2 * far) };
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, readBack, bounds });
    // The newer bodies get the lower indices.
    for (const body of [0, 1, 2].map(() => world.createBody())) body.destroy();
    const bodies = [0, 1, 2].map((i) =>
      world.createBody({ position: at(9.5, far + i + 0.25), linearVelocity: at(60, 0), angularVelocity: i }),
    );
    const heard = listen(world);
    world.step();
    // A GPU world has yet to hear of that step.
    const isLate = backend === "gpu";
    if (isLate) {
      world.shiftOrigin(at(3, far));
      bodies[0].linearVelocity = at(0, 0);
      bodies[1].destroy();
      world.createBody();
    }
    await hear(world, readBack, () => heard.length > 0);

    expect(heard.map(({ id, index }) => [id, index])).toEqual(bodies.map(({ id }, i) => [id, 2 - i]));
    heard.forEach(({ told, shown }, i) => {
      const [x, y] = isLate ? [7.5, i + 0.25] : [10.5, far + i + 0.25];
      const expected = { x, y, angle: i * DT, vx: 60, vy: 0, spin: i };
      expectMotion(told, { ...expected, y: Math.fround(y) });
      if (!isLate || i !== 1) for (const motion of [shown, motionOf(bodies[i])]) expectMotion(motion, expected);
    });
  });
});

test.each(BACKENDS)("on the %s, a body that is moved as it is destroyed pushes nothing there", async (backend) => {
  const world = await makeWorld(backend, { gravity: NO_GRAVITY });
  const [, other] = [0, 5].map((x) => world.createBody({ shape: circle(1), position: at(x, 0) }));
  await world.createKernel({
    wgsl: "fn each() { if body.index == 0 { body.position.x = 4; body.velocity.x = 50; body.destroy = true; } }",
    js: ({ body }) =>
      body.index === 0 && Object.assign(body, { position: at(4, 0), velocity: at(50, 0), destroy: true }),
  });
  await stepAll(3, world);
  expect([other.position, other.speed]).toEqual([at(5, 0), 0]);
});

test.each(BACKENDS)(
  "on the %s, places follow a shift of the origin by an earlier handler of the same step",
  async (backend) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, bounds: { min: at(-10, -10), max: at(10, 10) } });
    for (const y of [0, 2]) world.createBody({ shape: circle(1), position: at(0, y) });
    world.createBody({ position: at(9.5, 5), linearVelocity: at(60, 0) });
    world.on("beginContact", () => world.shiftOrigin(at(3, 4)));
    const heard = listen(world);
    await stepAll(1, world);
    for (const motion of [heard[0].told, heard[0].shown])
      expectMotion(motion, { x: 7.5, y: 1, angle: 0, vx: 60, vy: 0, spin: 0 });
  },
);

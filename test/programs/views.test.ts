import { box, circle } from "scree2d";
import { expect, test } from "vitest";
import { readBuffer } from "../../checks/probe.ts";
import { at, expectNear, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

test("gpu.info has each body's flags and radius, through edits and growth", async () => {
  const world = await makeWorld("gpu", { allowSleep: true, gravity: NO_GRAVITY });
  const kinds = [{ type: "static" }, { type: "kinematic" }, {}, { awake: false }, { enabled: false }, {}];
  const bodies = kinds.map((kind, i) => world.createBody({ ...kind, shape: box(6, 8), position: at(30 * i, 0) }));
  expect(world.gpu.info.size).toBe(world.gpu.transforms.size / 2);
  bodies[0].createFixture({ shape: circle(1, at(0, 9)) });
  world.createBodies({ positions: Array(200).fill(-50), shape: circle(1), enabled: false });
  bodies[5].destroy();
  const { u32: flags, f32: radii } = await readBuffer(world, world.gpu.info);
  const [LIVE, ENABLED, AWAKE] = [1, 2, 4];
  expect([0, 1, 2, 3, 4, 5, 105].map((i) => [flags[2 * i], radii[2 * i + 1]])).toEqual([
    [LIVE | ENABLED | (1 << 3), 10],
    [LIVE | ENABLED | AWAKE | (2 << 3), 5],
    [LIVE | ENABLED | AWAKE | (3 << 3), 5],
    [LIVE | ENABLED | (3 << 3), 5],
    [LIVE | (3 << 3), 5],
    [0, 0],
    [LIVE | (3 << 3), 1],
  ]);
});

test("gpu.moves leads from the last transform but one to the last, in a buffer that the program has kept", async () => {
  const world = await makeWorld("gpu");
  const body = world.createBody({ shape: circle(1, at(2, 0)), linearVelocity: at(6, 0), angularVelocity: 12 });
  const { moves } = world.gpu;
  await runFor(world, 0.1);
  const [position, angle] = [body.position, body.angle];
  await runFor(world, 1 / 60);
  const [x, y, turn] = (await readBuffer(world, moves)).f32;
  expectNear(at(x, y), at(body.position.x - position.x, body.position.y - position.y), 1e-5);
  expectNear(turn, body.angle - angle, 1e-5);
});

test("gpu.loads has the weights that a stack bears: from the first look, asleep, and after a change", async () => {
  const world = await makeWorld("gpu", { allowSleep: true });
  world.createBody({ type: "static", shape: box(10, 1), position: at(0, -0.5) });
  const crates = [0.5, 1.5, 2.5].map((y) => world.createBody({ shape: box(1, 1), position: at(0, y) }));
  const expectLoads = async (expected) => {
    const loads = (await readBuffer(world, world.gpu.loads)).f32;
    expected.forEach((load, i) => expectNear(loads[i], load, 0.3));
  };
  await runFor(world, 0.4);
  await expectLoads([30, 50, 30, 10]);
  await runFor(world, 1);
  expect(crates[0].awake).toBe(false);
  await expectLoads([30, 50, 30, 10]);
  crates[2].destroy();
  await runFor(world, 0.4);
  await expectLoads([20, 30, 10, 0]);
});

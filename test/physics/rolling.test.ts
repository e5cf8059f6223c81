import { box, circle, loadWorld } from "scree2d";
import { describe, expect, onTestFinished, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, runFor, testDevice } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });
const addFloor = (world, options) =>
  world.createBody({ type: "static", shape: box(400, 2), position: at(0, -1), friction: 0.9, ...options });
const addRoller = (world, radius, options) =>
  world.createBody({
    shape: circle(radius),
    position: at(0, radius),
    linearVelocity: at(4, 0),
    angularVelocity: -4 / radius,
    filter: { group: -1 },
    ...options,
  });

describe.each(BACKENDS)("rolling resistance on the %s", (backend) => {
  test("a disc of any size slows at two thirds of c g, with the larger c of the pair, and stays stopped", async () => {
    const world = await makeWorld(backend);
    addFloor(world, { rollingResistance: 0.15 });
    const discs = [0.1, 2].flatMap((radius) =>
      [0, 0.3].map((rollingResistance) => addRoller(world, radius, { rollingResistance })),
    );
    await runFor(world, 1);
    discs.forEach((disc, i) => expectNear(disc.linearVelocity.x, i % 2 ? 2 : 3, 0.01));
    await runFor(world, 4);
    discs.forEach((disc, i) => expectNear(disc.position.x, i % 2 ? 4 : 8, 0.03));
    for (const disc of discs) expectNear(disc.angularVelocity, 0, 1e-4);
  });

  test("a disc stays on a slope whose tangent is below c, and rolls down a steeper one", async () => {
    const slope = Math.atan(0.25);
    const world = await makeWorld(backend, { gravity: at(10 * Math.sin(slope), -10 * Math.cos(slope)) });
    addFloor(world);
    const [held, rolling] = [0.27, 0.1].map((rollingResistance) =>
      addRoller(world, 0.5, { rollingResistance, linearVelocity: at(0, 0), angularVelocity: 0 }),
    );
    await runFor(world, 3);
    expectNear(held.position.x, 0, 0.001);
    expectNear(rolling.speed / 3, (2 / 3) * 10 * (Math.sin(slope) - 0.1 * Math.cos(slope)), 0.005);
  });

  test("it can be set on a fixture that is rolling, and a snapshot goes on to the bit", async () => {
    const world = await makeWorld(backend);
    addFloor(world);
    const disc = addRoller(world, 0.5);
    const [fixture] = disc.fixtures;
    await runFor(world, 0.5);
    expect(fixture.rollingResistance).toBe(0);
    expectScreeError(() => (fixture.rollingResistance = -1), "invalid-argument", /rollingResistance/);
    fixture.rollingResistance = 0.3;
    await runFor(world, 0.5);
    expectNear(disc.speed, 3, 0.01);

    const device = backend === "gpu" ? await testDevice() : undefined;
    const copy = await loadWorld(await world.save(), { backend, device });
    onTestFinished(() => copy.destroy());
    await stepAll(30, world, copy);
    expect(copy.velocities).toEqual(world.velocities);
    expectNear(disc.speed, 2, 0.01);
  });

  test("a column of 300 discs collapses to a heap of over 20°, which sleeps", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    const random = seededRandom(1);
    addFloor(world);
    const discs = grid(12, 25, (column, row) =>
      at(0.525 * (column - 5.75 + (row % 2) / 2 + random(-0.02, 0.02)), 0.51 * (row + 0.5)),
    ).map((position) =>
      world.createBody({ shape: circle(random(0.2, 0.25)), position, friction: 0.9, rollingResistance: 0.2 }),
    );
    await runFor(world, 12);
    expect(world.stats.awakeBodies).toBe(0);
    // A few discs roll far out alone, so the heap's foot is taken to be where nine tenths lie within.
    const reach = discs.map(({ position }) => Math.abs(position.x)).sort((a, b) => a - b)[270];
    const height = Math.max(...discs.map(({ position }) => position.y));
    expect(Math.atan(height / reach)).toBeGreaterThan((20 * Math.PI) / 180);
  });
});

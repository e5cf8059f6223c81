import { box, circle, segment } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addGround, namesOf, record } from "../support/events.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });
const GRAIN = 0.002;
/** The step in which a body of this size falls as many of its lengths as one of 10 cm does at 60 Hz, s. */
const timeStepFor = (size) => Math.sqrt(size / 0.1) / 60;

/** Whether a body at rest has a contact with ground that lies `gap` below its lowest point. */
async function hasContactAcross(world, body, lowest, gap) {
  body.position = at(0, gap - lowest);
  await stepAll(2, world);
  return world.contacts.length > 0;
}

describe.each(BACKENDS)("small bodies on the %s", (backend) => {
  test.for([0.0001, GRAIN, 0.01, 0.1])("discs of %f m have contacts with their nearest neighbours alone", async (d) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, trackContacts: true });
    const side = 12;
    for (let row = 0; row < side; row++)
      for (let i = 0; i < side; i++)
        world.createBody({ shape: circle(d / 2), position: at(d * (i + (row % 2) / 2), (d * row * Math.sqrt(3)) / 2) });
    await stepAll(1, world);
    // A hexagonal packing has side - 1 contacts in each row, and 2 side - 1 between two rows.
    expect(world.contacts.length).toBe(side * (side - 1) + (side - 1) * (2 * side - 1));
  });

  test.for([false, true])("a grain's touch begins and ends at the surface (sensor: %s)", async (sensor) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    addGround(world, { sensor });
    // It comes down by 0.1 mm a step, from 4 mm.
    const grain = world.createBody({ shape: circle(GRAIN / 2), position: at(0, 0.005), linearVelocity: at(0, -0.006) });
    const log = record(world, "beginContact", "endContact");
    await stepAll(37, world);
    expect(log).toEqual([]);
    await stepAll(4, world);
    expect(log.length).toBe(1);
    grain.linearVelocity = at(0, 0.006);
    await stepAll(6, world);
    expect(namesOf(log)).toEqual(["beginContact", "endContact"]);
  });

  test("a grain does not fall asleep as it sinks at ten diameters a second", async () => {
    const world = await makeWorld(backend, { allowSleep: true, gravity: at(0, -0.2) });
    const grain = world.createBody({ shape: circle(GRAIN / 2), linearDamping: 10 });
    await stepAll(120, world);
    expect(grain.awake).toBe(true);
    // The terminal speed is g / damping.
    expectNear(grain.linearVelocity.y, -0.02, 0.002);
  });

  test("a grain rolls on at 1 cm/s, and one at rest sleeps", async () => {
    const world = await makeWorld(backend, { allowSleep: true, timeStep: timeStepFor(GRAIN) });
    addGround(world);
    const [rolling, resting] = [0.01, 0].map((speed, i) =>
      world.createBody({
        shape: circle(GRAIN / 2),
        position: at(-i, GRAIN / 2),
        linearVelocity: at(speed, 0),
        angularVelocity: -speed / (GRAIN / 2),
      }),
    );
    await stepAll(300, world);
    expect([rolling.awake, resting.awake]).toEqual([true, false]);
    expectNear(rolling.position.x, 0.01 * 300 * timeStepFor(GRAIN), 0.1 * GRAIN);
  });

  test("the default sleepThreshold follows the size, and one that is given stays", async () => {
    const world = await makeWorld(backend);
    const [usual, given, written] = [undefined, 0.05, undefined].map((sleepThreshold) =>
      world.createBody({ shape: circle(0.05), sleepThreshold }),
    );
    written.sleepThreshold = 0.05;
    const bodies = [usual, given, written];
    const resize = (radius) => bodies.forEach(({ fixtures }) => (fixtures[0].shape = circle(radius)));
    resize(0.05 / 64);
    world.restore(await world.save());
    expect(bodies.map(({ sleepThreshold }) => sleepThreshold)).toEqual([0.05 / 8, 0.05, 0.05]);
    resize(0.05 / 4);
    expect(bodies.map(({ sleepThreshold }) => sleepThreshold)).toEqual([0.05 / 2, 0.05, 0.05]);
  });

  test.for([0.1, 3, 100])("grains at %f m/s do not pass through a segment", async (speed) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    world.createBody({ type: "static", shape: segment(at(-50, 0), at(50, 0)) });
    const grains = Array.from({ length: 40 }, (_, i) =>
      world.createBody({
        shape: i % 2 ? circle(GRAIN / 2) : box(GRAIN, GRAIN / 2),
        position: at(i - 20, GRAIN + (speed * i) / 600),
        angle: i,
        linearVelocity: at(0, -speed),
      }),
    );
    await stepAll(20, world);
    for (const { position } of grains) expect(position.y).toBeGreaterThan(0);
  });

  test("grains come to rest on 1 km of ground, at its ends as in its middle", async () => {
    const world = await makeWorld(backend, { timeStep: timeStepFor(GRAIN) });
    addGround(world, { shape: box(1000, 1) });
    const grains = [-499, 0, 499].flatMap((x) =>
      [circle(GRAIN / 2), box(GRAIN, GRAIN)].map((shape, i) => ({
        x: x + i / 2,
        body: world.createBody({ shape, position: at(x + i / 2, 3 * GRAIN) }),
      })),
    );
    await stepAll(120, world);
    for (const { x, body } of grains) expectNear(body.position, at(x, GRAIN / 2), 0.02 * GRAIN);
  });

  test("a small box slides over small tiles without snagging", async () => {
    const world = await makeWorld(backend, { timeStep: timeStepFor(GRAIN) });
    for (let i = 0; i < 40; i++) addGround(world, { shape: box(GRAIN, GRAIN), position: at(i * GRAIN, -GRAIN / 2) });
    const options = { position: at(GRAIN, GRAIN / 2), linearVelocity: at(0.2, 0), friction: 0 };
    const slider = world.createBody({ shape: box(GRAIN, GRAIN), ...options });
    await stepAll(120, world);
    expectNear(slider.linearVelocity, at(0.2, 0), 0.002);
  });

  test("a grain bounces and reports a hit at a speed that would be too slow for a large body", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, timeStep: timeStepFor(GRAIN) });
    addGround(world);
    const [grain, ball] = [GRAIN, 0.2].map((size, x) =>
      world.createBody({
        shape: circle(size / 2),
        position: at(x, size / 2 + 0.005),
        linearVelocity: at(0, -0.4),
        restitution: 0.5,
      }),
    );
    const log = record(world, "hit");
    await stepAll(20, world);
    expectNear(grain.linearVelocity.y, 0.2, 0.002);
    expectNear(ball.linearVelocity.y, 0, 0.002);
    expect(namesOf(log)).toEqual(["hit"]);
  });

  test("small pieces of a large body, and small tiles under it, leave it the usual tolerances", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, trackContacts: true });
    const tile = addGround(world, { shape: box(GRAIN, GRAIN), position: at(0, -GRAIN / 2) });
    const body = world.createBody({ shape: circle(GRAIN / 2) });
    body.createFixture({ shape: circle(GRAIN / 2, at(0, 0.1)) });
    for (const type of ["static", "kinematic"]) {
      tile.type = type;
      expect(await hasContactAcross(world, body, -GRAIN / 2, 0.019)).toBe(true);
    }
  });

  test("tolerances follow a change of fixtures, a rewind and a restore", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, trackContacts: true });
    addGround(world);
    const body = world.createBody({ shape: circle(GRAIN / 2) });
    const isFullSize = () => hasContactAcross(world, body, -GRAIN / 2, 0.019);
    expect(await isFullSize()).toBe(false);
    const small = await world.save();
    const mark = backend === "cpu" ? world.checkpoint() : undefined;
    const grow = () => body.createFixture({ shape: box(1, 1, { center: at(0, 1) }) });
    const added = grow();
    expect(await isFullSize()).toBe(true);
    const large = await world.save();
    added.destroy();
    expect(await isFullSize()).toBe(false);
    world.restore(large);
    expect(await isFullSize()).toBe(true);
    world.restore(small);
    expect(await isFullSize()).toBe(false);
    if (!mark) return;
    grow();
    world.rewind(mark);
    expect(await isFullSize()).toBe(false);
  });

  test("sizes count in unitsPerMeter, and with a batch's scale", async () => {
    const world = await makeWorld(backend, { unitsPerMeter: 1000 });
    const batch = world.createBodies({ shape: circle(50), positions: [0, 0, 500, 0], scales: [1, 1 / 64] });
    expect([0, 1].map((i) => batch.at(i).sleepThreshold)).toEqual([50, 50 / 8]);
  });
});

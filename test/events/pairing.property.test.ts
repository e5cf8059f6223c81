import fc from "fast-check";
import { box, chain, circle, polygon } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { seededRandom } from "../../scenes/random.ts";
import { runs } from "../support/properties.ts";
import { BACKENDS, makeWorld } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });
const SHAPES = [circle(0.4), box(0.9, 0.6), polygon([at(-0.6, 0), at(0, 0.2), at(0.6, 0), at(0, 0.8)])];

/** Plays random edits, a third of them from inside handlers, then empties the world. */
async function play(world, seed) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random(0, items.length))];
  const spot = () => at(random(-2, 2), random(0.3, 3));
  const material = () => ({ shape: pick(SHAPES), sensor: random(0, 1) < 0.2 });
  const create = () => world.createBody({ ...material(), position: spot(), bullet: random(0, 1) < 0.2 });
  const edits = [
    create,
    create,
    () => world.createBodies({ ...material(), positions: [random(-2, 2), 1] }),
    (body) => body.destroy(),
    (body) => body.createFixture(material()),
    (body) => pick(body.fixtures)?.destroy(),
    (body) => (body.position = spot()),
    (body) => (body.linearVelocity = at(random(-90, 90), random(-90, 90))),
    (body) => (body.type = pick(["static", "kinematic", "dynamic", "dynamic"])),
    (body) => (body.enabled = !body.enabled),
    (body) => (body.awake = false),
    (body) => body.scale(pick([-1, 1.1]), 1),
    (body) => body.dropThrough(),
    (body) => body.fixtures.forEach((fixture) => (fixture.filter = { group: pick([-1, 0]) })),
    (body) => body.fixtures.forEach((fixture) => (fixture.sensor = !fixture.sensor)),
    (body) => body.fixtures.forEach((fixture) => (fixture.reportContacts = pick([true, false, undefined]))),
    (body) => body.fixtures.forEach((fixture) => (fixture.oneWay = pick([at(0, 1), undefined]))),
    () => world.shiftOrigin(at(0.01, 0)),
  ];
  let isEditing = true;
  const edit = () => isEditing && pick(edits)(pick([...world.bodies].filter(({ id }) => id > 1)) ?? create());

  const open = new Set();
  const faults = [];
  let [begins, lastStep] = [0, 0];
  for (const name of ["beginContact", "endContact"]) {
    world.on(name, ({ step, fixtureA, fixtureB, sensor }) => {
      const key = `${fixtureA.id} ${fixtureB.id} ${sensor}`;
      if (open.has(key) === (name === "beginContact") || step < lastStep) faults.push(`${name} ${key} in step ${step}`);
      if (name === "beginContact") begins += Number(Boolean(open.add(key)));
      else open.delete(key);
      lastStep = step;
      if (random(0, 1) < 0.2) edit();
    });
  }

  world.createBody({
    type: "static",
    shape: chain([at(-3, 0), at(0, 0), at(3, 0), at(3, 4), at(-3, 4)], { loop: true }),
  });
  for (let i = 0; i < 10; i++) create();
  for (let step = 0; step < 40; step++) {
    for (let count = random(-1, 3); count > 0; count--) edit();
    world.step(pick([0, 1 / 60, 1 / 60, 1 / 60]));
    if (random(0, 1) < 0.15) await stepAll(0, world);
  }
  isEditing = false;
  world.clear();
  await stepAll(1, world);
  return { faults, open: [...open], begins };
}

describe.each(BACKENDS)("on the %s", (backend) => {
  test("under random edits, some from inside handlers, every begin has exactly one end", async () => {
    const property = fc.asyncProperty(fc.nat(), async (seed) => {
      const world = await makeWorld(backend, { allowSleep: true, bounds: { min: at(-9, -9), max: at(9, 9) } });
      const { faults, open, begins } = await play(world, seed);
      world.destroy();
      expect({ faults, open }).toEqual({ faults: [], open: [] });
      expect(begins).toBeGreaterThan(5);
    });
    await fc.assert(property, { ...runs(backend === "cpu" ? 200 : 15), endOnFailure: true });
  });
});

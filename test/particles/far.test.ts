import { box, chain, circle, loadWorld } from "scree2d";
import { getParticleSystems } from "scree2d/particles";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { cornersOf } from "../../scenes/tanks.ts";
import { at, makeWater } from "../support/particles.ts";
import { BACKENDS, expectNear, NO_GRAVITY } from "../support/worlds.ts";

const FAR = at(400_000.3, -250_000.7);
const from = (origin, { x, y }) => at(x - origin.x, y - origin.y);

async function pourAt(backend, position) {
  const { world, water } = await makeWater(backend, {}, { forces: true });
  world.createBody({ type: "static", position, shape: chain(cornersOf({ width: 2, height: 3 }), { loop: true }) });
  const pour = (x, y, options) =>
    water.createGroup({ shape: box(0.6, 0.45), position: at(position.x + x, position.y + y), ...options });
  const groups = [pour(0.35, 0.28), pour(1.5, 0.3, { behaviors: ["elastic"] }), pour(1, 2, { rigid: true })];
  world.explode({ position: at(position.x + 0.01, position.y + 0.02), radius: 1, impulse: water.particleMass });
  const places = () => groups.flatMap(({ particles }) => particles.map((each) => from(position, each.position)));
  return { world, water, places };
}

describe.each(BACKENDS)("particles far from the origin, on the %s", (backend) => {
  test("a slow one moves by its speed, and a shift of the origin loses none of its place", async () => {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY });
    const drop = water.createParticle({ position: FAR, velocity: at(0.003, -0.001) });
    await stepAll(60, world);
    expectNear(from(FAR, drop.position), at(0.003, -0.001), 1e-6);
    world.shiftOrigin(FAR);
    await stepAll(60, world);
    expectNear(drop.position, at(0.006, -0.002), 1e-6);
  });

  test("water, jelly and a rigid group move as they do at the origin, and go on from a snapshot to the bit", async () => {
    const [near, far] = [await pourAt(backend, at(0, 0)), await pourAt(backend, FAR)];
    await stepAll(8, near.world, far.world);
    const expected = near.places();
    far.places().forEach((place, i) => expectNear(place, expected[i], 1e-4));

    const copy = await loadWorld(await far.world.save(), { backend, device: far.world.gpu?.device });
    const [copied] = await getParticleSystems(copy);
    await stepAll(10, far.world, copy);
    expect(copied.velocities).toEqual(far.water.velocities);
    copy.destroy();
  });
});

describe.each(BACKENDS)("reading the particles in a box, on the %s", (backend) => {
  test("queries there are current, and the rest is not fetched", async () => {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY, readBack: false });
    const fly = (y, x, speed) => water.createGroup({ shape: box(3, 0.6), position: at(x, y), velocity: at(speed, 0) });
    const [coming, going, elsewhere] = [fly(0, -5, 10), fly(1, 0, 10), fly(30, 0, 10)];
    for (let i = 0; i < 30; i++) world.step(1 / 60);
    const region = { min: at(-2, -2), max: at(2, 2) };
    await water.read(region);
    expect(water.queryAabb(region)).toEqual(coming.particles);
    expectNear(going.center, at(5, 1), 1e-4);
    expectNear(elsewhere.center.x, backend === "gpu" ? 0 : 5, 1e-4);
    expectNear(water.castRay(at(-2, 0.0375), at(2, 0.0375)).point.x, -1.5125, 1e-4);
    expect(water.destroyInShape(circle(1.9))).toBe(320);
    await stepAll(1, world);
    expect(water.groups).toEqual([going, elsewhere]);
  });

  test("a bad box is refused, and a system may be destroyed meanwhile", async () => {
    const { water } = await makeWater(backend);
    water.createGroup({ shape: box(1, 1) });
    await expect(water.read({ min: at(0, 0) })).rejects.toMatchObject({ code: "invalid-argument" });
    const reading = water.read({ min: at(0, 0), max: at(1, 1) });
    water.destroy();
    await expect(reading).resolves.toBeUndefined();
  });
});

import { box, segment } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { at, makeWater } from "../support/particles.ts";
import { BACKENDS, expectNear, NO_GRAVITY } from "../support/worlds.ts";

describe.each(BACKENDS)("particles among fields, explosions and sensors on the %s", (backend) => {
  async function velocityAfter(options, act, behaviors = []) {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY }, options);
    const particle = water.createParticle({ position: at(3, 4), behaviors });
    act(world, water);
    await stepAll(1, world);
    return particle.velocity;
  }

  test("a field gives them its acceleration, if they ask for it and its mask has them", async () => {
    const pull = (mask) => (world) =>
      world.createField({ position: at(0, 0), radius: 10, strength: 60, falloff: "constant", mask });
    expectNear(await velocityAfter({ forces: true }, pull(1)), at(-0.6, -0.8), 1e-4);
    expect(await velocityAfter({}, pull(1))).toEqual(at(0, 0));
    expect(await velocityAfter({ forces: true }, pull(2))).toEqual(at(0, 0));
    expect(await velocityAfter({ forces: true }, pull(1), ["wall"])).toEqual(at(0, 0));
  });

  test("an explosion pushes each as it would a disc of its mass", async () => {
    const blast = { position: at(0, 0), radius: 10 };
    const even = (world, water) => world.explode({ ...blast, impulse: 10 * water.particleMass });
    const byWidth = (world, water) => world.explode({ ...blast, impulsePerLength: 100 * water.particleMass });
    expectNear(await velocityAfter({ forces: true }, even), at(3, 4), 1e-4);
    expectNear(await velocityAfter({ forces: true }, byWidth), at(3.03, 4.04), 1e-4);
    expect(await velocityAfter({}, even)).toEqual(at(0, 0));
    expect(await velocityAfter({ forces: true }, (world) => world.explode({ ...blast, impulse: 1, mask: 2 }))).toEqual(
      at(0, 0),
    );
  });

  test("two explosions add up, and neither reaches what is made after it", async () => {
    const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY }, { forces: true });
    const early = water.createParticle({ position: at(0, 0) });
    for (const position of [at(-1, 0), at(0, -1)])
      world.explode({ position, radius: 2, impulse: 2 * water.particleMass });
    const late = water.createParticle({ position: at(-0.5, 0) });
    await stepAll(1, world);
    expectNear(early.velocity, at(1, 1), 1e-5);
    expect(late.velocity).toEqual(at(0, 0));
  });

  test("each sensor is heard once, along a floor and at top speed, and only if they ask", async () => {
    const heardWith = async (sensors) => {
      const { world, water } = await makeWater(backend, { gravity: NO_GRAVITY }, { sensors });
      const add = (label, shape, sensor) => world.createBody({ type: "static", label, shape, sensor });
      add("floor", segment(at(-1, 0), at(20, 0)), false);
      add("zone", box(2, 2, { center: at(2, 0) }), true);
      for (let i = 0; i < 3; i++) add(`line ${i}`, segment(at(4 + i, -1), at(4 + i, 1)), true);
      water.createParticle({ position: at(0, 0.07), velocity: at(18, 0) });
      const heard = [];
      water.on("contact", ({ body }) => heard.push(body.label));
      await stepAll(25, world);
      return heard;
    };
    expect(await heardWith(false)).toEqual(["floor"]);
    expect(await heardWith(true)).toEqual(["floor", "zone", "line 0", "line 1", "line 2"]);
  });
});

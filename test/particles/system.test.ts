import { box, circle, polygon } from "scree2d";
import { createParticleSystem } from "scree2d/particles";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { at, makeWater, pointsOf } from "../support/particles.ts";
import { BACKENDS, expectNear, expectScreeError, NO_GRAVITY, runFor } from "../support/worlds.ts";

const STILL = { gravity: NO_GRAVITY };
const idsOf = (particles) => particles.map(({ id }) => id);

describe.each(BACKENDS)("a particle system on the %s", (backend) => {
  test("a group fills its shape at the system's density", async () => {
    const { water } = await makeWater(backend, {}, { density: 3, radius: 0.01 });
    const shape = polygon([at(0, 0), at(2, 0), at(2, 1), at(1, 1), at(1, 2), at(0, 2)]);
    const group = water.createGroup({ shape, position: at(5, 0), angle: Math.PI / 2, velocity: at(1, 2) });
    expectNear(group.mass, 9, 0.1);
    expectNear(group.center, at(5 - 5 / 6, 5 / 6), 0.01);
    expectNear(group.velocity, at(1, 2), 1e-9);
  });

  test("impulses and forces act on the true state, and a force lasts one step", async () => {
    const { world, water } = await makeWater(backend, {}, { density: 1 / 0.075 ** 2 });
    const particle = water.createParticle({ position: at(0, 0) });
    const group = water.createGroup({ points: [at(5, 0), at(6, 0)] });
    for (let i = 0; i < 6; i++) world.step();
    particle.applyLinearImpulse(at(1, 0));
    particle.applyForce(at(60, 0));
    group.applyLinearImpulse(at(1, 0));
    group.applyForce(at(0, 120));
    await stepAll(6, world);
    expectNear(particle.velocity, at(2, -2), 1e-5);
    expectNear(group.velocity, at(0.5, -1), 1e-5);
  });

  test("a write outlives a read-back that began before it", async () => {
    const { world, water } = await makeWater(backend);
    const particle = water.createParticle({ position: at(0, 0) });
    world.step();
    const syncing = world.sync();
    particle.position = at(7.1, 8);
    await syncing;
    expect(particle.position).toEqual(at(7.1, 8));
    expectNear(particle.velocity.y, -1 / 6, 1e-6);
  });

  test("handles stay with their particles while others come and go", async () => {
    const { world, water } = await makeWater(backend, STILL);
    const all = [0, 1, 2, 3].map((x) =>
      water.createParticle({ position: at(x, 0), velocity: at(0, x), userData: x, color: x }),
    );
    await runFor(world, 1);
    all[1].destroy();
    expect([...water.colors]).toEqual([0, 2, 3]);
    const late = water.createParticle({ position: at(9, 9), behaviors: ["powder", "viscous"] });
    await runFor(world, 1);
    expect([late.index, late.id, late.userData, late.behaviors]).toEqual([1, 5, undefined, ["viscous", "powder"]]);
    expect([water.particleAt(2), water.getParticle(4), water.getParticle(2)]).toEqual([all[2], all[3], undefined]);
    expectNear(all[3].position, at(3, 6), 1e-3);
    expectNear(all[1].position, at(1, 1), 1e-3);
    expect([all[1].destroyed, all[1].userData, late.position]).toEqual([true, 1, at(9, 9)]);
    expectScreeError(() => (all[1].velocity = at(0, 0)), "destroyed", /particle 2/);
  });

  test("age, maxCount, a shape and the world's bounds destroy particles, each with one event", async () => {
    const { world, water } = await makeWater(
      backend,
      { ...STILL, bounds: { min: at(-20, -20), max: at(20, 20) } },
      { maxCount: 6 },
    );
    const heard = [];
    water.on("destroy", ({ step, particle }) => heard.push([step, particle.id]));
    const row = water.createGroup({ points: [0, 0, 1, 0, 2, 0, 3, 0] });
    const brief = water.createGroup({ points: [0, 5], lifetime: 0.5 });
    water.createParticle({ position: at(19, 0), velocity: at(1.45, 0) });
    water.createParticle({ position: at(0, 9) });
    expect(water.destroyInShape(circle(0.6), { position: at(2.5, 0) })).toBe(2);
    await runFor(world, 1);
    expect(heard).toEqual([
      [0, 1],
      [0, 3],
      [0, 4],
      [30, 5],
      [42, 6],
    ]);
    expect([water.count, row.count, brief.destroyed, water.groups]).toEqual([2, 1, true, [row]]);
    expectScreeError(() => water.createGroup({ shape: box(1, 1) }), "limit-exceeded", /maxCount is 6/);
  });

  test("a contact is told once, in order, even if its particle and fixture are gone by then", async () => {
    const { world, water } = await makeWater(backend, STILL);
    const floors = [0, 5].map((x) => world.createBody({ type: "static", shape: box(4, 1), position: at(x, -0.5) }));
    const drops = [at(5, 0.5), at(0, 0.5), at(1, 1)].map((position) =>
      water.createParticle({ position, velocity: at(0, -2) }),
    );
    const heard = [];
    water.on("contact", ({ particle, body }) => heard.push([particle.id, body.id]));
    for (let i = 0; i < 60; i++) world.step();
    drops[0].destroy();
    floors[1].destroy();
    await world.sync();
    expect(heard).toEqual([
      [1, 2],
      [2, 1],
      [3, 1],
    ]);
  });

  test("thousands of contacts in one step all arrive", async () => {
    const { world, water } = await makeWater(backend);
    world.createBody({ type: "static", shape: box(400, 1), position: at(0, -0.5) });
    water.createGroup({ shape: box(225, 0.05), position: at(0, 0.2) });
    const heard = [];
    water.on("contact", ({ particle }) => heard.push(particle.id));
    await stepAll(12, world);
    expect(heard).toEqual(Array.from({ length: 3000 }, (_, i) => i + 1));
  });

  test("queries agree with brute force", async () => {
    const { world, water } = await makeWater(backend);
    const { particles } = water.createGroup({ shape: circle(0.5), angularVelocity: 3 });
    await stepAll(10, world);
    const inside = particles.filter(({ position: { x, y } }) => x >= 0 && y <= -0.1);
    expect(idsOf(water.queryAabb({ min: at(0, -9), max: at(9, -0.1) }))).toEqual(idsOf(inside));
    const entryOf = ({ position: { x, y } }) => x - Math.sqrt(0.05 ** 2 - y * y);
    const crossed = particles
      .filter(({ position }) => Math.abs(position.y) < 0.05)
      .sort((a, b) => entryOf(a) - entryOf(b));
    expect(crossed.length).toBeGreaterThan(5);
    expect(idsOf(water.castRayAll(at(-2, 0), at(2, 0)).map(({ particle }) => particle))).toEqual(idsOf(crossed));
    expectNear(water.castRay(at(-2, 0), at(2, 0)).point, at(entryOf(crossed[0]), 0), 1e-9);
    expect(water.castRay(at(-2, 5), at(2, 5))).toBeNull();
  });

  test("systems are apart: one can pause, float or go while another runs", async () => {
    const { world, water } = await makeWater(backend);
    const others = [];
    for (const options of [{ paused: true }, { gravityScale: -1 }, {}])
      others.push(await createParticleSystem(world, { radius: 0.05, ...options }));
    const drops = [water, ...others].map((system) => system.createParticle({ position: at(0, 0), lifetime: 2 }));
    for (let i = 0; i < 30; i++) world.step();
    others[2].destroy();
    await runFor(world, 0.5);
    [-10, 0, 10].forEach((speed, i) => expectNear(drops[i].velocity, at(0, speed), 1e-3));
    expect([drops[1].lifetime, drops[3].destroyed]).toEqual([2, true]);
    others[0].paused = false;
    await runFor(world, 0.5);
    expectNear(drops[1].velocity.y, -5, 1e-3);
    world.clear();
    expectScreeError(() => water.createParticle({ position: at(0, 0) }), "destroyed", /system/);
  });

  test("they follow a shift of the origin", async () => {
    const { world, water } = await makeWater(backend, STILL);
    water.createGroup({ points: [10, 0], velocity: at(1, 0) });
    for (let i = 0; i < 30; i++) world.step();
    world.shiftOrigin(at(10, 3));
    await runFor(world, 0.5);
    expectNear(pointsOf(water.positions)[0], at(1, -3), 1e-3);
  });

  test("bad input is refused, and changes nothing", async () => {
    const { world, water } = await makeWater(backend);
    const stranger = (await createParticleSystem(world, { radius: 1 })).createGroup({ points: [0, 0] });
    const group = water.createGroup({ points: [0, 0] });
    await expect(createParticleSystem(world, {})).rejects.toThrow(/options.radius is undefined/);
    expectScreeError(() => water.createParticle({ position: at(NaN, 0) }), "invalid-argument", /position.x/);
    expectScreeError(() => water.createGroup({ shape: box(1, 1), behaviours: [] }), "unknown-option", /"behaviors"/);
    expectScreeError(() => water.createGroup({ shape: box(1, 1), behaviors: ["wet"] }), "invalid-argument", /"water"/);
    expectScreeError(() => water.createGroup({}), "invalid-argument", /shape/);
    expectScreeError(() => water.createGroup({ shape: box(1e5, 1e5) }), "limit-exceeded", /larger radius/);
    expectScreeError(() => group.join(stranger), "invalid-argument", /this system/);
    expectScreeError(() => (water.damping = 2), "invalid-argument", /0 to 1/);
    expect([water.count, water.damping, water.groups.length]).toEqual([1, 1, 1]);
  });
});

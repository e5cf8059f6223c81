import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { drum, silo } from "../../scenes/piles.ts";
import { loadedPlank, pyramid, tower } from "../../scenes/stacks.ts";
import { BACKENDS, expectNear, makeWorld, playScene, runFor } from "../support/worlds.ts";

// The full-size pyramid, silos and drum are in test/long.
describe.each(BACKENDS)("stiffness on the %s", (backend) => {
  test("a 20-box stack with ±1 cm offsets stands for 30 s", async () => {
    const { lean, sag, rmsSpeed } = await playScene(backend, tower(20, 1), 30);
    expect(lean).toBeLessThan(0.01);
    expect(sag).toBeLessThan(0.015);
    expect(rmsSpeed).toBeLessThan(0.01);
  });

  test("a box 100 times heavier sinks at most 4 mm into a light one", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: box(20, 2), position: { x: 0, y: -1 } });
    world.createBody({ shape: box(1, 1), position: { x: 0, y: 0.5 } });
    const heavy = world.createBody({ shape: box(1, 1), position: { x: 0, y: 1.5 }, density: 100 });
    await runFor(world, 5);
    expect(1.5 - heavy.position.y).toBeLessThanOrEqual(0.004);
    expect(heavy.speed).toBeLessThan(0.01);
  });

  test("a 10 kg plank under 200 boxes sinks under 1 mm, and rests", async () => {
    const { world, rmsSpeed } = await playScene(backend, loadedPlank(), 5);
    const plank = world.getBody(2);
    expect(plank.mass).toBeCloseTo(10);
    expect(0.25 - plank.position.y).toBeLessThan(0.001);
    expect(Math.max(plank.speed, rmsSpeed)).toBeLessThan(0.001);
  });

  test("a 30-row pyramid sags no more than its share of the 100-row limit, and rests", async () => {
    const { sag, rmsSpeed } = await playScene(backend, pyramid(30), 4);
    // Sag grows with the square of the height.
    expect(sag).toBeLessThanOrEqual(0.06 * 0.3 ** 2);
    expect(rmsSpeed).toBeLessThan(0.01);
  });

  test("a silo 25 deep packs without overlap", async () => {
    const { packing, escaped } = await playScene(backend, silo(25), 3);
    expect(packing).toBeLessThan(0.82);
    expect(escaped).toBe(0);
  });

  test("a torque turns a pressed wheel as it would a free one", async () => {
    const world = await makeWorld(backend, { autoClearForces: false });
    world.createBody({ type: "static", shape: box(20, 2), position: { x: 0, y: -1 }, friction: 0 });
    const wheel = world.createBody({ shape: circle(0.5), position: { x: 0, y: 0.5 }, gravityScale: 200 });
    await runFor(world, 1);
    wheel.applyTorque(wheel.inertia * 20);
    await runFor(world, 1);
    expectNear(wheel.angularVelocity, 20, 0.4);
  });

  test("nothing leaves a drum of 300 boxes", async () => {
    expect((await playScene(backend, drum(300), 5)).escaped).toBe(0);
  });
});

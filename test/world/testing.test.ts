import { box, circle, loadWorld } from "scree2d";
import { createParticleSystem } from "scree2d/particles";
import { compareBackends } from "scree2d/testing";
import { requestDevice } from "scree2d/node";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { mixedPile } from "../../scenes/piles.ts";
import { populate } from "../../scenes/scene.ts";
import { at, BACKENDS, expectNear, keep, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

const sharedDevice = async () => (await makeWorld("gpu")).device;

describe("compareBackends", () => {
  test("it finds the body and the step of a known difference, and names the adapter", async () => {
    const build = async (world) => {
      await Promise.resolve();
      const [, drifter, spinner] = [0, 5, 10].map((x) => world.createBody({ shape: circle(1), position: at(x, 0) }));
      spinner.angle = 3.1;
      if (world.backend === "cpu") return;
      spinner.angularVelocity = 0.2;
      world.on("beforeStep", ({ step }) => (drifter.linearVelocity = at(0, step <= 4 ? 3 : -1)));
    };
    const device = await sharedDevice();
    const { adapter, worst, steps } = await compareBackends(build, {
      device,
      steps: 10,
      gravity: NO_GRAVITY,
      timeStep: 0.1,
    });
    expect([steps, worst.step, worst.index, adapter]).toEqual([10, 4, 1, (await makeWorld("gpu")).gpu.adapter]);
    expectNear(worst.position, 4 * 0.1 * 3, 1e-5);
    expectNear(worst.angle, 10 * 0.1 * 0.2, 1e-4);
    expectNear(worst.velocity, 3, 1e-5);
  });

  test("a resync takes back what has built up", async () => {
    const build = (world) => {
      world.createBody({ shape: circle(1) });
      if (world.backend === "gpu") world.on("beforeStep", () => (world.bodyAt(0).linearVelocity = at(6, 0)));
    };
    const options = { device: await sharedDevice(), steps: 12, gravity: NO_GRAVITY };
    expectNear((await compareBackends(build, options)).worst.position, 1.2, 1e-5);
    expectNear((await compareBackends(build, { ...options, resyncEvery: 3 })).worst.position, 0.3, 1e-5);
  });

  test("a falling pile agrees within a millimetre from step to step", async () => {
    const options = { device: await sharedDevice(), steps: 90, resyncEvery: 1 };
    const { worst } = await compareBackends((world) => populate(world, mixedPile(200)), options);
    expect(worst.position).toBeGreaterThan(0);
    expect(worst.position).toBeLessThan(1e-3);
  });

  test("a body that only one world has is infinitely far off", async () => {
    const build = (world) => world.backend === "cpu" && world.createBody({ shape: box(1, 1) });
    const { worst } = await compareBackends(build, { device: await sharedDevice(), steps: 2 });
    expect(worst).toEqual({ step: 1, index: 0, position: Infinity, angle: Infinity, velocity: Infinity });
  });

  test("bad input is refused, and an error of the scene's comes out with its world destroyed", async () => {
    const device = await sharedDevice();
    for (const settings of [undefined, { device }, { device, steps: 0 }])
      await expect(compareBackends(() => {}, settings)).rejects.toMatchObject({ code: "invalid-argument" });
    await expect(compareBackends(1, { device, steps: 1 })).rejects.toMatchObject({ code: "invalid-argument" });
    await expect(compareBackends(() => {}, { steps: 1 })).rejects.toThrow(/requestDevice/);
    await expect(compareBackends(() => {}, { device, steps: 1, resync: 1 })).rejects.toMatchObject({
      code: "unknown-option",
    });
    let seen;
    const failing = (world) => {
      seen = world;
      throw new Error("no level");
    };
    await expect(compareBackends(failing, { device, steps: 1 })).rejects.toThrow("no level");
    expect(() => seen.step()).toThrow(/destroyed/);
  });
});

describe.each(BACKENDS)("profile on the %s", (backend) => {
  let device;
  beforeAll(async () => void (device = backend === "gpu" ? keep(await requestDevice()) : undefined));
  afterAll(() => device?.destroy());

  test("it times each stage that the last step had, and changes no bit", async () => {
    const [timed, plain] = [await makeWorld(backend, { device, profile: true }), await makeWorld(backend, { device })];
    for (const world of [timed, plain]) populate(world, mixedPile(300));
    await stepAll(20, timed, plain);
    expect(timed.transforms).toEqual(plain.transforms);
    expect([timed.profile, plain.profile, "stageMs" in plain.stats, "gpuMs" in plain.stats]).toEqual([
      true,
      false,
      false,
      false,
    ]);
    const { gpuMs, stageMs } = timed.stats;
    for (const stage of ["pairs", "manifolds", "coloring", "solve"]) expect(stageMs[stage]).toBeGreaterThan(0);
    expect(gpuMs).toBe(backend === "gpu" ? Object.values(stageMs).reduce((sum, ms) => sum + ms) : undefined);
    expect(stageMs.particles).toBeUndefined();

    (await createParticleSystem(timed, { radius: 0.1 })).createGroup({ shape: box(1, 1), position: at(0, 50) });
    await stepAll(1, timed);
    expect(timed.stats.stageMs.particles).toBeGreaterThan(0);
    expect(() => (timed.profile = false)).toThrow(/cannot change/);

    const loaded = await loadWorld(await plain.save(), { backend, device, profile: true });
    await stepAll(1, loaded);
    expect(loaded.stats.stageMs.solve).toBeGreaterThan(0);
    loaded.destroy();
  });
});

test("a device with no timestamps steps as ever, and gives no times", async () => {
  const world = await makeWorld("gpu", { profile: true });
  const ball = world.createBody({ shape: circle(1) });
  await stepAll(6, world);
  expect([world.device.features.has("timestamp-query"), world.stats.gpuMs]).toEqual([false, undefined]);
  expectNear(ball.linearVelocity.y, -1, 1e-5);
});

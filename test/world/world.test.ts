import * as scree from "scree2d";
import { box, circle, createCpuWorld, createWorld } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, runFor } from "../support/worlds.ts";

test("the package exports these names and no others", () => {
  expect(Object.keys(scree).sort().join(" ")).toBe(
    "ScreeError box capsule chain circle createCar createChain createCharacter createComposite createCpuWorld createCradle createMesh createPyramid createRagdoll createSoftBody createStack createWorld getCharacters hull loadCpuWorld loadWorld pathShapes polygon regularPolygon segment tileShapes trapezoid",
  );
});

test("with no WebGPU, auto gives the CPU and gpu gives an error with the remedy", async () => {
  expect((await createWorld()).backend).toBe("cpu");
  const refusal = { code: "no-adapter", message: expect.stringContaining("scree2d/node") };
  await expect(createWorld({ backend: "gpu" })).rejects.toMatchObject(refusal);
});

test("bad world options are refused", async () => {
  expectScreeError(() => createCpuWorld({ subSteps: 4 }), "unknown-option", /Did you mean "substeps"/);
  expectScreeError(() => createCpuWorld({ substeps: 1.5 }), "invalid-argument", /substeps is 1.5. Give a whole number/);
  expectScreeError(() => createCpuWorld({ gravity: [0, -10] }), "invalid-argument", /gravity is a list of 2/);
  await expect(createWorld({ device: {} })).rejects.toMatchObject({ code: "invalid-argument" });
});

test("reads on the CPU are always current", () => {
  const world = createCpuWorld();
  const body = world.createBody();
  world.step();
  expectNear(body.linearVelocity.y, -10 / 60, 1e-12);
  expect([world.syncedStep, world.gpu]).toEqual([1, undefined]);
});

describe.each(BACKENDS)("a world on the %s", (backend) => {
  test("steps when it is empty, and when it has been emptied", async () => {
    const world = await makeWorld(backend);
    await stepAll(9, world);
    const bodies = [0, 1].map(() => world.createBody({ shape: circle(1) }));
    await stepAll(1, world);
    for (const body of bodies) body.destroy();
    await stepAll(9, world);
    expect([world.syncedStep, world.stats]).toEqual([
      19,
      { bodies: 0, awakeBodies: 0, simulatedBodies: 0, fixtures: 0, joints: 0, contacts: 0 },
    ]);
  });

  test("packs transforms and velocities by index, with zeros in dead slots", async () => {
    const world = await makeWorld(backend);
    const doomed = world.createBody({ position: { x: 9, y: 9 } });
    world.createBody({ position: { x: 1, y: 2 }, angle: 0.5, linearVelocity: { x: 3, y: 4 }, angularVelocity: 5 });
    expect(world.transforms).toEqual(Float32Array.of(9, 9, 1, 0, 1, 2, Math.cos(0.5), Math.sin(0.5)));
    doomed.destroy();
    expect(world.velocities).toEqual(Float32Array.of(0, 0, 0, 0, 3, 4, 5, 0));
    await stepAll(1, world);
    expect([...world.transforms.subarray(0, 4)]).toEqual([0, 0, 0, 0]);
    expectNear(world.transforms[4], 1 + 3 / 60, 1e-6);
  });

  test("counts its bodies, fixtures and contacts", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: box(20, 1) });
    world.createBody({ type: "kinematic" });
    for (const y of [1, 2, 9]) world.createBody({ shape: box(1, 1), position: { x: 0, y } });
    await stepAll(1, world);
    expect(world.stats).toEqual({ bodies: 5, awakeBodies: 4, simulatedBodies: 4, fixtures: 4, joints: 0, contacts: 2 });
  });

  test("advance takes the same steps at any frame rate", async () => {
    const outcomes = [];
    for (const rate of [30, 60, 144, 240]) {
      const world = await makeWorld(backend);
      world.createBody({ type: "static", shape: box(20, 1), angle: 0.2 });
      world.createBody({ shape: box(1, 1), position: { x: 0, y: 3 } });
      for (let frame = 0; frame < 2 * rate; frame++) world.advance(1 / rate);
      await stepAll(0, world);
      outcomes.push([world.stepCount, ...world.velocities, world.getBody(2).position]);
    }
    expect(outcomes[0][0]).toBe(120);
    for (const outcome of outcomes) expect(outcome).toEqual(outcomes[0]);
  });

  test("advance drops the backlog of a long pause", async () => {
    const world = await makeWorld(backend);
    world.advance(60);
    world.advance(1 / 60);
    expect(world.stepCount).toBe(9);
  });

  test("substeps and timeStep set the stiffness: sag falls with the square of the substep rate", async () => {
    const sags = [];
    for (const options of [{ substeps: 3 }, { substeps: 6 }, { substeps: 3, timeStep: 1 / 120 }]) {
      const world = await makeWorld(backend, options);
      world.createBody({ type: "static", shape: box(20, 2), position: { x: 0, y: -2 } });
      world.createBody({ shape: circle(0.5), position: { x: 0, y: -0.5 } });
      const top = world.createBody({ shape: circle(0.5), position: { x: 0, y: 0.5 }, density: 10 });
      await runFor(world, 6);
      sags.push(0.5 - top.position.y);
    }
    expectNear(sags[0] / sags[1], 4, 0.05);
    expectNear(sags[2] / sags[1], 1, 0.02);
  });

  test("bad input names the argument and the remedy, and changes nothing", async () => {
    const world = await makeWorld(backend);
    const body = world.createBody({ position: { x: 1, y: 1 } });
    expectScreeError(() => world.createBody({ velocity: { x: 1, y: 0 } }), "unknown-option", /"linearVelocity"/);
    expectScreeError(() => world.createBody({ shape: circle(1), filter: { mas: 1 } }), "unknown-option", /"mask"/);
    expectScreeError(() => world.createBody({ type: "fixed" }), "invalid-argument", /"fixed". Give one of "static"/);
    expectScreeError(() => world.createBody({ shape: circle(1), density: -1 }), "invalid-argument", /density is -1/);
    expectScreeError(() => world.createBody({ friction: 1 }), "invalid-argument", /a shape for friction/);
    expectScreeError(() => body.createFixture({}), "invalid-argument", /shape is undefined/);
    expectScreeError(() => body.setTransform({ x: 2, y: 2 }, Infinity), "invalid-argument", /angle is Infinity/);
    expectScreeError(() => (body.position = { x: "2", y: 2 }), "invalid-argument", /position.x is "2"/);
    expectScreeError(() => world.advance(-1), "invalid-argument", /seconds is -1/);
    expect([world.stats.bodies, world.stats.fixtures, body.position]).toEqual([1, 0, { x: 1, y: 1 }]);
  });

  test("once destroyed, stays readable and refuses all else", async () => {
    const world = await makeWorld(backend);
    const body = world.createBody({ position: { x: 1, y: 2 } });
    world[Symbol.dispose]();
    world.destroy();
    body.destroy();
    expect([body.destroyed, body.position]).toEqual([true, { x: 1, y: 2 }]);
    for (const action of [() => world.step(), () => world.createBody(), () => (body.angle = 1)]) {
      expectScreeError(action, "destroyed", /is destroyed/);
    }
    await expect(world.sync()).rejects.toMatchObject({ code: "destroyed" });
  });
});

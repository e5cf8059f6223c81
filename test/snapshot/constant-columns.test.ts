// A column whose rows are all alike is saved as one number, so a table can have more rows than its file has bytes.

import { readFileSync } from "node:fs";
import { box, circle, createCpuWorld, loadWorld } from "scree2d";
import { createParticleSystem, getParticleSystems } from "scree2d/particles";
import { describe, expect, onTestFinished, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { at, BACKENDS, expectNear, makeWorld, NO_GRAVITY, testDevice } from "../support/worlds.ts";

const addLoners = (world, count) =>
  world.createBodies({ positions: Array.from({ length: 2 * count }, (_, i) => (i % 2 ? 0 : i)), shape: circle(0.5) });

describe.each(BACKENDS)("on the %s", (backend) => {
  async function load(snapshot) {
    const world = await loadWorld(snapshot, { backend, device: backend === "gpu" ? await testDevice() : undefined });
    onTestFinished(() => world.destroy());
    return world;
  }

  test.each([150, 5000])("%i bodies with an attribute that is the same for all are saved and loaded", async (count) => {
    const world = await makeWorld(backend);
    addLoners(world, count);
    world.createAttribute("hp", { type: "i32", initial: 100 });
    world.createAttribute("tint", { type: "vec4f" });
    const copy = await load(await world.save());
    expect(await copy.getAttribute("hp").read()).toEqual(new Int32Array(count).fill(100));
    expect(await copy.getAttribute("tint").read()).toEqual(new Float32Array(4 * count));
  });

  test("so are bodies whose loads are watched, and all zero", async () => {
    const world = await makeWorld(backend);
    addLoners(world, 300);
    await world.createKernel({ wgsl: "fn each() { body.torque = body.load; }", js() {} });
    await stepAll(1, world);
    expect((await load(await world.save())).stats.bodies).toBe(300);
  });

  test("so is a particle system whose jelly has been destroyed", async () => {
    const world = await makeWorld(backend);
    const water = await createParticleSystem(world, { radius: 0.1 });
    water.createGroup({ shape: box(2.4, 2.4), behaviors: ["elastic"] }).destroy();
    const [loaded] = await getParticleSystems(await load(await world.save()));
    expect(loaded.count).toBe(0);
  });

  // Commit cbf10f4 wrote the file: 300 discs 2 m apart, after ten steps upward at 6 m/s with a kernel; two attributes
  // that no one has set; and a system that has lost a jelly of 256 particles and kept one other.
  test("such a snapshot of format 2 opens, whole", async () => {
    const world = await load(readFileSync(new URL("constant-columns-v2.scree", import.meta.url)));
    expect(await world.getAttribute("hp").read()).toEqual(new Int32Array(300).fill(100));
    expect(await world.getAttribute("tint").read()).toEqual(new Float32Array(1200).fill(0.5));
    const [water] = await getParticleSystems(world);
    expect([world.stepCount, world.stats.bodies, [...water.positions]]).toEqual([10, 300, [5, -20]]);
    await stepAll(10, world);
    [...world.bodies].forEach(({ position }, i) => expectNear(position, at(2 * i, 2), 1e-5));
  });
});

test("a rewind brings back a system whose jelly had been destroyed", async () => {
  const world = createCpuWorld({ gravity: NO_GRAVITY });
  const water = await createParticleSystem(world, { radius: 0.1 });
  water.createGroup({ shape: box(2.4, 2.4), behaviors: ["elastic"] }).destroy();
  const mark = world.checkpoint();
  water.createParticle({ position: at(0, 0) });
  world.rewind(mark);
  expect(water.count).toBe(0);
});

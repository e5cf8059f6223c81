// Kernels of every stage on a crowd that is pulled together, so that the pair list, the constraints and the reports overflow.

import { circle, loadWorld } from "scree2d";
import { expect, test } from "vitest";
import { gpuBackendOf } from "../../checks/probe.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

const COUNT = 150;

async function addKernels(world) {
  const attributes = ["hp", "age"].map((name) => world.getAttribute(name));
  return [
    await world.createKernel({
      attributes,
      params: { shrink: 1 },
      buffers: { bonus: Int32Array.of(0) },
      counters: ["runs"],
      wgsl: "fn each() { body.position *= params.shrink; body.force.x += random() - 0.5; body.age += 1 + bonus[0]; count_runs(1); }",
      js({ body, params, buffers, count, random }) {
        body.position.x *= params.shrink;
        body.position.y *= params.shrink;
        body.force.x += random() - 0.5;
        body.age += 1 + buffers.bonus[0];
        count.runs(1);
      },
    }),
    await world.createContactKernel({
      stage: "preSolve",
      counters: ["runs"],
      wgsl: "fn each() { contact.enabled = random() < 0.8; count_runs(1); }",
      js: ({ contact, count, random }) => ((contact.enabled = random() < 0.8), count.runs(1)),
    }),
    await world.createContactKernel({
      stage: "postSolve",
      attributes,
      counters: ["runs"],
      wgsl: "fn each() { if contact.began { add_hp(bodyB.index, -1); count_runs(1); } }",
      js: ({ contact, bodyB, add, count }) => contact.began && (add.hp(bodyB.index, -1), count.runs(1)),
    }),
    await world.createKernel({
      stage: "afterStep",
      attributes,
      counters: ["runs"],
      wgsl: "fn each() { body.destroy = body.hp <= 0; body.angularVelocity += 0.1 + 1e-3 * body.load; count_runs(1); }",
      js({ body, count }) {
        body.destroy = body.hp <= 0;
        body.angularVelocity += 0.1 + 1e-3 * body.load;
        count.runs(1);
      },
    }),
  ];
}

async function setUp(backend, options?) {
  const world = await makeWorld(backend, { gravity: NO_GRAVITY, ...options });
  const positions = Array.from({ length: COUNT }, (_, i) => [(i % 15) - 7, Math.floor(i / 15) - 4.5]).flat();
  world.createBodies({ positions, shape: circle(0.3), reportContacts: true });
  world.createAttribute("hp", { type: "i32", initial: 25 });
  world.createAttribute("age", { type: "i32" });
  const heard = [];
  world.on("leave", ({ step, ids }) => heard.push([step, ...ids]));
  world.on("beginContact", ({ step, bodyA, bodyB }) => heard.push([step, bodyA.id, bodyB.id]));
  return { world, heard, kernels: await addKernels(world) };
}

function play(world, [first], from, to) {
  for (let step = from; step < to; step++) {
    first.params = { shrink: [3, 6, 9].includes(step) ? 0.5 : 1 };
    first.setBuffer("bonus", Int32Array.of(step));
    world.step();
  }
}

async function stateOf(world) {
  await world.sync();
  const attributes = await Promise.all(["hp", "age"].map((name) => world.getAttribute(name).read()));
  return [world.transforms.slice(), world.velocities.slice(), ...attributes];
}

test("each kernel runs once a step through overflows, with that step's parameters, to the same bits", async () => {
  const [tight, roomy] = [await setUp("gpu"), await setUp("gpu", { capacity: { bodies: 1000, contacts: 20_000 } })];
  gpuBackendOf(roomy.world).channel.buffers.grow("reports", 1 << 14);
  for (const { world, kernels } of [tight, roomy]) play(world, kernels, 0, 16);
  const states = [await stateOf(tight.world), await stateOf(roomy.world)];
  const [replays, none] = [tight, roomy].map(({ world }) => gpuBackendOf(world).channel.journal.replays);
  expect([replays > 2, none]).toEqual([true, 0]);
  expect(states[0]).toEqual(states[1]);
  expect(tight.heard).toEqual(roomy.heard);
  expect(tight.kernels.map(({ counters }) => counters)).toEqual(roomy.kernels.map(({ counters }) => counters));
  // The oldest body is never B, and so lives through all 16 steps.
  expect([states[0][3][0], tight.world.stats.bodies < COUNT]).toEqual([16 + (15 * 16) / 2, true]);
});

test.each(BACKENDS)(
  "on the %s a run goes on from a snapshot to the bit, with its attributes, loads and deaths",
  async (backend) => {
    const { world, kernels } = await setUp(backend);
    play(world, kernels, 0, 11);
    const snapshot = await world.save();
    expect(world.stats.bodies).toBeLessThan(COUNT);
    const copy = await loadWorld(snapshot, { backend, device: world.gpu?.device });
    expect(copy.stats.bodies).toBe(world.stats.bodies);
    play(world, kernels, 11, 20);
    const unbroken = await stateOf(world);
    play(copy, await addKernels(copy), 11, 20);
    world.restore(snapshot);
    play(world, kernels, 11, 20);
    expect([await stateOf(copy), await stateOf(world)]).toEqual([unbroken, unbroken]);
    copy.destroy();
  },
);

test("the wgsl and js forms agree", async () => {
  const runs = [await setUp("cpu"), await setUp("gpu")];
  for (const { world, kernels } of runs) play(world, kernels, 0, 6);
  const [onCpu, onGpu] = [await stateOf(runs[0].world), await stateOf(runs[1].world)];
  onCpu[0].forEach((value, i) => expectNear(onGpu[0][i], value, 2e-3));
  expect(onGpu.slice(2)).toEqual(onCpu.slice(2));
  expect(runs[1].kernels.map(({ counters }) => counters)).toEqual(runs[0].kernels.map(({ counters }) => counters));
  expect(runs[0].kernels[2].counters.runs).toBeGreaterThan(COUNT);
});

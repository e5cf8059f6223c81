import { box, circle, createCar, createComposite, createStack, loadWorld } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { gpuBackendOf, readBuffer } from "../../checks/probe.ts";
import { createWalker } from "../../scenes/walker.ts";
import { Usage } from "../../src/gpu/flags.ts";
import { at, BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const addGround = (world) => world.createBody({ type: "static", shape: box(200, 1), position: at(0, -0.5) });
const gaitAt = (step, length, period = length) =>
  Float32Array.from({ length }, (_, i) => 4 * Math.sin(0.15 * step + 1.3 * (i % period)));
const partOf = (observation, copy, count) =>
  Object.values(observation).map((list) =>
    list.slice((copy * list.length) / count, ((copy + 1) * list.length) / count),
  );

/** A car that drives into a bouncy stack, and a walker beside them: impulses, colours, turns and sleep all count. */
function createYard(world) {
  const yard = createComposite(world, { label: "yard" });
  yard.add(
    createWalker(world, at(-6, 0)),
    createCar(world, { position: at(0, 1), motor: { speed: -12, maxTorque: 20 }, label: "car" }),
    createStack(world, { position: at(3, 0.25), columns: 3, rows: 3, shape: box(0.5, 0.5), restitution: 0.3 }),
  );
  return yard;
}

function drive(world, copies, steps, period?) {
  for (let step = 0; step < steps; step++) {
    copies.setMotorSpeeds(gaitAt(step, 6 * copies.count, period).map((speed, i) => (i % 6 < 4 ? speed : speed - 12)));
    world.step();
  }
  return copies.observe();
}

describe.each(BACKENDS)("on the %s", (backend) => {
  test("bodies of two spaces never meet, space 0 meets all, and a change of space counts at once", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    // The tree has the first and the last in one bucket.
    const lower = [1, 2, 1 + 2 ** 14].map((space) =>
      world.createBody({ shape: box(1, 1), position: at(0, 0.5), space }),
    );
    const [rider, loner] = [2, 7].map((space) => world.createBody({ shape: box(1, 1), position: at(0, 1.6), space }));
    const shared = world.createBody({ shape: box(1, 1), position: at(0, 2.7) });
    const shot = { shape: circle(0.1), position: at(-20, 0.5), linearVelocity: at(300, 0), gravityScale: 0 };
    const bullet = world.createBody({ ...shot, bullet: true, space: 9 });
    world.createBody({ type: "static", shape: box(1, 9), position: at(9, 0), space: 1 });
    await runFor(world, 1);
    [...lower, loner, rider, shared].forEach(({ position }, i) =>
      expectNear(position, at(0, Math.max(0.5, i - 2.5)), 0.01),
    );
    expectNear(bullet.linearVelocity, at(300, 0), 1e-3);
    rider.space = 8;
    await runFor(world, 1);
    expectNear(rider.position.y, 0.5, 0.01);
    expectNear(shared.position.y, 1.5, 0.01);
    expectScreeError(() => (rider.space = -1), "invalid-argument", /space/);
  });

  test("a copy has the composite's nest, bodies, fixtures, joints and attributes, and shares what is outside", async () => {
    const world = await makeWorld(backend);
    const ground = addGround(world);
    world.createBody({ space: 2 });
    const yard = createYard(world);
    const [back] = yard.find("back");
    Object.assign(back, { userData: { own: 1 }, mass: 3 });
    back.createFixture({ shape: circle(0.2), sensor: true, filter: { category: 4 } }).userData = "eye";
    yard.add(world.createJoint({ type: "rope", bodyA: ground, bodyB: back, maxLength: 30, label: "leash" }));
    const hp = world.createAttribute("hp");
    hp.set(7, [back.index]);
    const copies = world.replicate(yard, 3);
    const describe = (member) =>
      member.members?.map(describe) ?? [
        member.label,
        member.userData,
        member.position ?? member.anchorB,
        member.mass ?? member.motor,
      ];
    expect([copies.count, copies.at(0), copies.at(2)]).toEqual([3, yard, copies.at(2)]);
    expect(describe(copies.at(2))).toEqual(describe(yard));
    expect([0, 1, 2].map((i) => new Set(copies.at(i).bodies.map(({ space }) => space)))).toEqual(
      [1, 3, 4].map((n) => new Set([n])),
    );
    const [[twin], [leash]] = ["back", "leash"].map((label) => copies.at(2).find(label));
    expect([leash.bodyA.id, leash.bodyB.id, ...(await hp.read([twin.index]))]).toEqual([ground.id, twin.id, 7]);
    expect(twin.fixtures[1]).toMatchObject({ sensor: true, userData: "eye", filter: { category: 4 } });
    copies.destroy();
    expect([copies.destroyed, yard.destroyed, world.stats.bodies, world.stats.joints]).toEqual([true, true, 2, 0]);
    expectScreeError(() => copies.reset(), "destroyed", /copies/);
  });

  test("copies with the same inputs move alike, and an episode after a reset repeats, to the bit", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    addGround(world);
    const copies = world.replicate(createYard(world), 3);
    const start = await copies.observe();
    const first = await drive(world, copies, 70, 6);
    expect([1, 2].map((copy) => partOf(first, copy, 3))).toEqual([0, 0].map((copy) => partOf(first, copy, 3)));
    expect(Math.abs(first.joints[4 * 4])).toBeGreaterThan(2 * Math.PI);

    // What a program may do in an episode.
    const [back, thigh] = copies.at(1).bodies;
    Object.assign(back, { gravityScale: 0, mass: 9, type: "kinematic", space: 0 });
    back.fixtures[0].friction = 0;
    back.applyForce(at(5, 5));
    thigh.createFixture({ shape: circle(0.3) });
    copies.at(1).joints[1].limit = undefined;
    copies.at(0).bodies[7].destroy();
    copies.at(2).find("car")[0].destroy();
    world.shiftOrigin(at(0, 8));
    world.step();
    world.shiftOrigin(at(0, -8));
    copies.reset();
    expect(await copies.observe()).toEqual(start);
    expect([back.destroyed, copies.at(2).find("car")[0].joints.length]).toEqual([false, 2]);
    expect(await drive(world, copies, 70, 6)).toEqual(first);
  });

  test("a reset of one copy leaves the others as they would have been", async () => {
    const runs = [];
    for (const chosen of [[], [1]]) {
      const world = await makeWorld(backend);
      addGround(world);
      const copies = world.replicate(createYard(world), 3);
      const first = await drive(world, copies, 20);
      copies.reset(chosen);
      runs.push({ first, second: await drive(world, copies, 20) });
    }
    const expected = [runs[0].second, runs[0].first, runs[0].second];
    expected.forEach((run, copy) => expect(partOf(runs[1].second, copy, 3)).toEqual(partOf(run, copy, 3)));
  });

  test("a reset undoes a break and a leave that have yet to be heard of, and loses neither event", async () => {
    const world = await makeWorld(backend, { bounds: { min: at(-5, -1), max: at(5, 5) } });
    const pendulum = createComposite(world);
    const [bodyA, bodyB] = ["static", "dynamic"].map((type) => world.createBody({ type, shape: circle(0.5) }));
    pendulum.add(bodyB, world.createJoint({ type: "revolute", bodyA, bodyB, breakForce: 1 }));
    const [copies, heard] = [world.replicate(pendulum, 2), []];
    world.on("jointBreak", () => heard.push("break"));
    world.on("leave", ({ ids }) => heard.push(ids.length));
    for (let step = 0; step < 40; step++) world.step();
    copies.reset();
    await world.sync();
    expect([heard, world.stats.bodies, world.stats.joints]).toEqual([["break", "break", 2], 3, 2]);
    expect(copies.at(1).bodies[0].position).toEqual(at(0, 0));
    // From a handler, it is in time to keep the handles.
    const { bodies } = copies.at(1);
    world.on("leave", () => copies.reset([1]));
    await stepAll(30, world);
    expect([bodies[0].destroyed, pendulum.bodies.length]).toEqual([false, 0]);
  });

  test("observe gives each joint's coordinate, rate and loads, and a new speed wakes its copy alone", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    const [bodyA, rig] = [world.createBody({ type: "static" }), createComposite(world)];
    const drives = [
      { type: "revolute", motor: { speed: 0, maxTorque: 99 } },
      { type: "prismatic", axis: at(0, 1), motor: { speed: 0, maxForce: 99 } },
      { type: "distance", anchorA: at(4, 3) },
    ];
    drives.forEach((drive, i) => {
      const bodyB = world.createBody({ shape: circle(0.5), position: at(2 * i, 0), mass: 2 });
      rig.add(bodyB, world.createJoint({ bodyA, bodyB, ...drive }));
    });
    const copies = world.replicate(rig, 2);
    await runFor(world, 1);
    copies.setMotorSpeeds([0, 0, 9, 0.5]);
    await runFor(world, 1);
    const { transforms, velocities, joints } = await copies.observe();
    // Spinning up costs it Iω² / 2τ.
    const turn = 9 - (0.25 * 9 ** 2) / (2 * 99);
    const resting = [0, 0, 0, 20, 0, 0, 20, 20, 3, 0, 0, 20];
    [...resting, ...resting.with(0, turn).with(1, 9).with(4, 0.5).with(5, 0.5)].forEach((value, i) =>
      expectNear(joints[i], value, 0.03),
    );
    const [, slider] = copies.at(1).bodies;
    expect([transforms, velocities].map((list) => list.slice(16, 20))).toEqual(
      [world.transforms, world.velocities].map((list) => list.slice(4 * slider.index, 4 * slider.index + 4)),
    );
    expect([rig.bodies[0].awake, copies.at(1).joints[0].motor]).toEqual([false, { speed: 9, maxTorque: 99 }]);
    slider.destroy();
    expect(Object.values(await copies.observe()).map((list) => list.slice(16, 20))).toEqual(
      Array(3).fill(new Float32Array(4)),
    );
  });

  test("copies go on from a snapshot to the bit", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const copies = world.replicate(createYard(world), 2);
    await drive(world, copies, 15);
    const twin = await loadWorld(await world.save(), { backend, device: world.gpu?.device });
    await stepAll(30, world, twin);
    expect(twin.transforms).toEqual(world.transforms);
    twin.destroy();
  });

  test("bad input is refused, and changes nothing", async () => {
    const [world, other] = [await makeWorld(backend), await makeWorld("cpu")];
    const walker = createWalker(world);
    const faults = [
      [walker, 0],
      [walker, 1.5],
      [walker.bodies[0], 2],
      [undefined, 2],
      [createComposite(world), 2],
      [createWalker(other), 2],
    ];
    for (const [composite, count] of faults)
      expectScreeError(() => world.replicate(composite, count), "invalid-argument", /replicate/);
    expectScreeError(() => world.replicate(walker, 2 ** 23), "limit-exceeded", /replicate/);
    expect([world.stats.bodies, walker.bodies[0].space]).toEqual([5, 0]);
    const copies = world.replicate(walker, 2);
    for (const speeds of [new Float32Array(4), [1, 1, 1, 1, 1, 1, 1, NaN], undefined])
      expectScreeError(() => copies.setMotorSpeeds(speeds), "invalid-argument", /speeds/);
    expectScreeError(() => copies.reset([0, 2]), "invalid-argument", /copies\[1\]/);
    expectScreeError(() => copies.at(2), "invalid-argument", /copy/);
    expect(walker.joints[0].motor.speed).toBe(0);
  });
});

test.each([Usage.Storage, Usage.CopySource])(
  "speeds from a GPUBuffer of usage %d count as they were at the call, through overflows, edits and a save",
  async (usage) => {
    const runs = [];
    for (const capacity of [undefined, { contacts: 5000 }]) {
      const world = await makeWorld("gpu", { gravity: NO_GRAVITY, capacity });
      const { device } = world.gpu;
      const copies = world.replicate(createWalker(world), 2);
      const heap = world.createBodies({ positions: Array.from({ length: 80 }, (_, i) => 10 + i), shape: circle(0.4) });
      const buffer = device.createBuffer({ size: 64, usage: usage | Usage.CopyTarget });
      const { transforms } = copies.gpu;
      for (let step = 0; step < 8; step++) {
        if (step === 2) heap.setTransforms(Array.from({ length: 80 }, (_, i) => 10 + 1e-3 * i));
        device.queue.writeBuffer(buffer, 0, gaitAt(step, 8));
        copies.setMotorSpeeds(capacity ? gaitAt(step, 8) : buffer);
        copies.at(0).joints[0].breakForce = 1e6;
        world.step();
      }
      const twin = await loadWorld(await world.save(), { backend: "cpu" });
      const shown = (await readBuffer(world, transforms)).f32.slice(0, 40);
      const observation = await copies.observe();
      expect(shown).toEqual(observation.transforms);
      expect(gpuBackendOf(world).channel.journal.replays > 0).toBe(!capacity);
      runs.push([observation, Array.from(twin.joints, ({ motor }) => motor.speed)]);
      const short = device.createBuffer({ size: 28, usage });
      expectScreeError(() => copies.setMotorSpeeds(short), "invalid-argument", /32 bytes/);
      for (const made of [buffer, short]) made.destroy();
    }
    expect(runs[0]).toEqual(runs[1]);
  },
);

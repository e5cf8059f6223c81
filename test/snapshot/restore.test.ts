import { readFileSync } from "node:fs";
import { box, circle, createCpuWorld, loadCpuWorld, loadWorld } from "scree2d";
import { createParticleSystem, getParticleSystems } from "scree2d/particles";
import { describe, expect, onTestFinished, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addJointZoo } from "../../scenes/linkages.ts";
import { addCrate, addGround, namesOf, record } from "../support/events.ts";
import { listen, makeMedley, stateOf } from "../support/medley.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, runFor, testDevice } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });

async function load(snapshot, backend) {
  const world = await loadWorld(snapshot, { backend, device: backend === "gpu" ? await testDevice() : undefined });
  onTestFinished(() => world.destroy());
  return world;
}

describe.each(BACKENDS)("snapshots on the %s", (backend) => {
  test("a run restored in mid-collision is the unbroken one to the bit for 600 steps, in place and in a new world", async () => {
    const { world, water } = await makeMedley(backend);
    const log = listen(world, water);
    await stepAll(45, world);
    // Edits that no step has acted on yet: one ends contacts, and one wakes an island.
    world.contacts.find(({ touching, bodyB }) => touching && bodyB.joints.length === 0 && bodyB.awake).bodyB.destroy();
    [...world.bodies].find((body) => body.type === "dynamic" && !body.awake).applyForce(at(30, 0));
    water.particleAt(3).applyForce(at(0, 1));
    expect(world.stats.awakeBodies).toBeLessThan(world.stats.bodies - 5);
    const snapshot = await world.save();
    const saved = await stateOf(world);

    const play = async (own, ownLog) => {
      ownLog.length = 0;
      await runFor(own, 10);
      return { state: await stateOf(own), log: [...ownLog] };
    };
    const unbroken = await play(world, log);
    for (const name of [
      "beginContact",
      "endContact",
      "hit",
      "sleep",
      "wake",
      "jointBreak",
      "leave",
      "contact",
      "destroy",
    ])
      expect(
        unbroken.log.some((line) => line.startsWith(name)),
        name,
      ).toBe(true);

    world.restore(snapshot);
    expect(await stateOf(world)).toEqual(saved);
    expect(await play(world, log)).toEqual(unbroken);
    const copy = await load(snapshot, backend);
    expect(await play(copy, listen(copy, (await getParticleSystems(copy))[0]))).toEqual(unbroken);
  });

  test("a world that is rolled back after every step, with joints of every type, moves as one that is not", async () => {
    const [plain, rolled] = [await makeWorld(backend), await makeWorld(backend)];
    for (const world of [plain, rolled]) addJointZoo(world, 2);
    for (let i = 0; i < 20; i++) {
      const saving = rolled.save();
      rolled.step();
      rolled.createBody({ shape: box(30, 30) });
      rolled.step();
      rolled.restore(await saving);
      await stepAll(1, plain, rolled);
    }
    expect([rolled.stepCount, rolled.transforms, rolled.velocities]).toEqual([20, plain.transforms, plain.velocities]);
  });

  test("a snapshot moves a world to the other back end, where it goes on alike", async () => {
    const { world, water } = await makeMedley(backend);
    const log = listen(world, water);
    await stepAll(45, world);
    const other = await load(await world.save(), backend === "cpu" ? "gpu" : "cpu");
    const [otherWater] = await getParticleSystems(other);
    const otherLog = listen(other, otherWater);
    log.length = 0;
    await stepAll(2, world, other);
    world.transforms.forEach((value, i) => expectNear(other.transforms[i], value, 1e-4));
    water.positions.forEach((value, i) => expectNear(otherWater.positions[i], value, 1e-4));
    const pairsOf = (lines) => lines.map((line) => line.split(',"sensor"')[0]);
    expect([other.stats, pairsOf(otherLog)]).toEqual([world.stats, pairsOf(log)]);
  });

  test("handles of what the snapshot holds live on, others are destroyed, and no id is given twice", async () => {
    const world = await makeWorld(backend);
    const ground = addGround(world, { userData: "ground" });
    const [stays, goes] = [
      addCrate(world, { label: "stays" }),
      addCrate(world, { position: at(3, 0.5), label: "goes", userData: 7 }),
    ];
    const hinge = world.createJoint({
      type: "revolute",
      bodyA: ground,
      bodyB: stays,
      limit: { lower: 0, upper: Infinity },
    });
    const field = world.createField({ position: at(0, 9), strength: 1 });
    const [{ shape }] = stays.fixtures;
    const snapshot = await world.save();
    goes.destroy();
    const late = addCrate(world);
    const [extra, lateField] = [
      stays.createFixture({ shape: circle(1) }),
      world.createField({ position: at(0, 0), strength: 2 }),
    ];
    const rope = world.createJoint({ type: "rope", bodyA: ground, bodyB: late });
    Object.assign(stays, { label: "renamed", userData: "kept", position: at(9, 9) });
    hinge.limit = undefined;
    field.strength = 5;
    world.gravity = at(1, 1);
    const log = record(world, "destroy", "endContact");

    world.restore(snapshot);
    expect(
      [ground, stays, hinge, field, goes, late, extra, rope, lateField]
        .map(({ destroyed }) => Number(destroyed))
        .join(""),
    ).toBe("000011111");
    expect([stays.label, stays.userData, stays.position, stays.mass, stays.joints]).toEqual([
      "stays",
      "kept",
      at(0, 0.5),
      1,
      [hinge],
    ]);
    expect([hinge.limit.upper, field.strength, [...world.fields], world.gravity]).toEqual([
      Infinity,
      1,
      [field],
      at(0, -10),
    ]);
    expect(stays.fixtures[0].shape).toBe(shape);
    const back = world.getBody(goes.id);
    expect([back === goes, back.index, back.label, back.userData]).toEqual([false, goes.index, "goes", undefined]);
    expect([addCrate(world).id, log]).toEqual([late.id + 1, []]);
    expect(world.castRay(at(3, 5), at(3, 0)).body).toBe(back);
    expect([...(await world.castRays([3, 5, 3, 0])).bodyIndices]).toEqual([back.index]);
  });

  test("events that were not yet heard are dropped, and pairing resumes from the snapshot", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const crate = addCrate(world);
    const log = record(world, "beginContact", "endContact");
    world.step();
    const saving = world.save();
    crate.position = at(0, 9);
    world.step();
    const snapshot = await saving;
    crate.position = at(0, 0.5);
    world.step();
    world.restore(snapshot);
    log.length = 0;
    await stepAll(3, world);
    expect(log).toEqual([]);
    crate.destroy();
    await stepAll(1, world);
    expect([namesOf(log), log[0].bodyB, log[0].step]).toEqual([["endContact"], crate, 5]);
  });

  test("user data is kept on request, as JSON", async () => {
    const world = await makeWorld(backend);
    const [bodyA, bodyB] = [addGround(world), addCrate(world, { userData: { hits: [1, 2] } })];
    bodyB.fixtures[0].userData = "lid";
    world.createJoint({ type: "weld", bodyA, bodyB, userData: 0 });
    const water = await createParticleSystem(world, { radius: 0.1, userData: "sea" });
    water.createGroup({ points: [5, 5], userData: "wave" }).particles[0].userData = null;
    const dataOf = async (copy) => {
      const [system] = await getParticleSystems(copy);
      return [
        copy.getBody(2),
        copy.getBody(2).fixtures[0],
        copy.getJoint(1),
        system,
        system.groups[0],
        system.particleAt(0),
      ].map(({ userData }) => userData);
    };
    expect(await dataOf(await load(await world.save({ userData: true }), "cpu"))).toEqual([
      { hits: [1, 2] },
      "lid",
      0,
      "sea",
      "wave",
      null,
    ]);
    expect(await dataOf(await load(await world.save(), "cpu"))).toEqual(Array(6).fill(undefined));
    bodyA.userData = { big: 1n };
    await expect(world.save({ userData: true })).rejects.toMatchObject({ code: "invalid-argument" });
  });

  test("a restore in a handler ends that step's events, and an empty world can be saved and restored to", async () => {
    const world = await makeWorld(backend);
    const empty = await world.save();
    addGround(world);
    for (const x of [0, 2]) addCrate(world, { position: at(x, 0.5) });
    let heard = 0;
    world.on("beginContact", () => (heard++, world.restore(empty)));
    await stepAll(1, world);
    await stepAll(2, world);
    expect([heard, world.stats.bodies, world.slotCount, world.stepCount]).toEqual([1, 0, 0, 2]);
    const [crate] = [addCrate(world), addGround(world)];
    await stepAll(1, world);
    expect([heard, crate.destroyed]).toEqual([2, true]);
  });

  test.each([1, 2])("a snapshot of format %i opens, whole", async (version) => {
    const snapshot = readFileSync(new URL(`medley-v${version}.scree`, import.meta.url));
    expect(snapshot.readInt32LE(4)).toBe(version);
    const world = await load(snapshot, backend);
    // Both files hold the same world.
    const expected = JSON.parse(readFileSync(new URL("medley-v1.json", import.meta.url), "utf8"));
    const { bodies, joints, particles } = await stateOf(world);
    expect(JSON.parse(JSON.stringify({ bodies, joints, particles, userData: world.getBody(1).userData }))).toEqual(
      expected,
    );
    await runFor(world, 1);
    expect(
      Math.min(
        ...[...world.bodies].filter(({ position }) => Math.abs(position.x) < 25).map(({ position }) => position.y),
      ),
    ).toBe(-0.5);
  });
});

test("a world whose particles are not loaded yet says so, and saves them unchanged", async () => {
  const { world, water } = await makeMedley("cpu");
  const snapshot = world.saveSync();
  const copy = loadCpuWorld(snapshot);
  expectScreeError(() => copy.step(), "locked", /getParticleSystems/);
  const again = loadCpuWorld(copy.saveSync());
  const [pond] = await getParticleSystems(again);
  expect([pond.label, pond.groups[2].label, pond.positions]).toEqual(["pond", "jelly", water.positions]);
  again.step();
});

test("a snapshot in other units is refused by restore, and opens in a world of its own", () => {
  const snapshot = createCpuWorld({ unitsPerMeter: 50 }).saveSync();
  expectScreeError(() => createCpuWorld().restore(snapshot), "invalid-argument", /unitsPerMeter is 50/);
  expect(loadCpuWorld(snapshot).gravity).toEqual(at(0, -500));
});

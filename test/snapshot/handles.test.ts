// Copies, characters and batches go on working across a restore or a rewind.

import { readFileSync } from "node:fs";
import { queryObjects } from "node:v8";
import {
  box,
  circle,
  createCar,
  createCharacter,
  createComposite,
  createCpuWorld,
  getCharacters,
  loadWorld,
} from "scree2d";
import { createParticleSystem } from "scree2d/particles";
import { describe, expect, onTestFinished, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { decode } from "../../src/snapshot/snapshot-data.ts";
import { addCrate, addGround } from "../support/events.ts";
import { at, BACKENDS, expectNear, expectScreeError, makeWorld } from "../support/worlds.ts";

const MOTOR = { speed: 0, maxTorque: 20 };
const spacesOf = (copies) => Array.from({ length: copies.count }, (_, i) => copies.at(i).bodies[0].space);

describe.each(BACKENDS)("on the %s", (backend) => {
  test("a copy that left the bounds is driven, observed and reset once a restore has brought it back", async () => {
    const world = await makeWorld(backend, { bounds: { min: at(-90, -5), max: at(90, 20) } });
    addGround(world, { shape: box(100, 1) });
    const cars = world.replicate(createCar(world, { motor: MOTOR }), 2);
    const snapshot = await world.save();
    for (const body of cars.at(1).bodies) body.position = at(body.position.x, -50);
    await stepAll(2, world);
    expect(world.stats.bodies).toBe(4);

    world.restore(snapshot);
    cars.setMotorSpeeds([-5, -5, -5, -5]);
    await stepAll(60, world);
    const { transforms } = await cars.observe();
    expect(transforms[0]).toBeGreaterThan(0.5);
    expect(transforms.slice(12)).toEqual(transforms.slice(0, 12));
    expect(cars.at(1).bodies.map(({ destroyed }) => destroyed)).toEqual([false, false, false]);
    cars.reset();
    expect([world.stats.bodies, world.stats.joints]).toEqual([7, 4]);
  });

  test("destroyed copies come back with a restore", async () => {
    const world = await makeWorld(backend);
    const cars = world.replicate(createCar(world, { motor: MOTOR }), 2);
    const snapshot = await world.save();
    cars.destroy();
    world.restore(snapshot);
    expect([cars.destroyed, cars.at(1).joints.length]).toEqual([false, 2]);
    cars.destroy();
    expect(world.stats.bodies).toBe(0);
  });

  test("copies that a restore has undone observe zeros, and are made again by a reset", async () => {
    const world = await makeWorld(backend);
    const empty = await world.save();
    const cars = world.replicate(createCar(world, { motor: { ...MOTOR, speed: 5 } }), 2);
    await stepAll(5, world);
    world.restore(empty);
    expect((await cars.observe()).joints).toEqual(new Float32Array(16));
    cars.reset();
    await stepAll(5, world);
    expect((await cars.observe()).joints[1]).toBeGreaterThan(0);
  });

  test("copies take no joint of another type for their own from another world's snapshot", async () => {
    const [world, other] = [await makeWorld(backend), await makeWorld(backend)];
    const cars = world.replicate(createCar(world, { motor: MOTOR }), 2);
    other.createJoint({ type: "revolute", bodyB: addCrate(other) });
    world.restore(await other.save());
    cars.reset();
    world.restore(await world.save());
    expect(Array.from(world.joints, ({ type }) => type)).toEqual(["revolute", ...Array(4).fill("wheel")]);
  });

  test("copies made after a load get the spaces of the unbroken run", async () => {
    const world = await makeWorld(backend);
    for (let i = 0; i < 3; i++) world.replicate(createCar(world), 2).destroy();
    const loaded = await loadWorld(await world.save(), { backend, device: world.device });
    onTestFinished(() => loaded.destroy());
    expect([world, loaded].map((each) => spacesOf(each.replicate(createCar(each), 2)))).toEqual([
      [7, 8],
      [7, 8],
    ]);
  });

  test.each(["body", "character"])("a character works again when a restore brings back its %s", async (doomed) => {
    const world = await makeWorld(backend);
    addGround(world);
    const hero = createCharacter(world, { position: at(0, 0.91) });
    const snapshot = await world.save();
    (doomed === "body" ? hero.body : hero).destroy();
    expect(hero.destroyed).toBe(true);
    await stepAll(1, world);
    world.restore(snapshot);
    await stepAll(1, world);
    expect([hero.destroyed, hero.move(at(1, -0.1)).grounded]).toEqual([false, true]);
    await stepAll(1, world);
    expectNear(hero.body.position.x, 1, 1e-6);
  });

  test("a character in a loaded world rides its lift, and has a handle", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "kinematic", shape: box(4, 1), position: at(0, -0.5), linearVelocity: at(1, 0) });
    const hero = createCharacter(world, { position: at(0, 0.91), stepHeight: 0.25 });
    hero.move(at(0, -0.1));
    expect(getCharacters(world)).toEqual([hero]);
    const loaded = await loadWorld(await world.save(), { backend, device: world.device });
    onTestFinished(() => loaded.destroy());
    for (let i = 0; i < 30; i++) await stepAll(1, loaded);
    const [twin] = getCharacters(loaded);
    expectNear(twin.position.x, 0.5, 1e-3);
    expect([twin.stepHeight, twin.move(at(0, -0.1)).grounded]).toEqual([0.25, true]);
    expect(getCharacters(loaded)[0]).toBe(twin);
  });

  test("a checksum does not depend on which bodies were read on the way", async () => {
    const checksums = [];
    for (const reads of [true, false]) {
      const world = await makeWorld(backend, { gravity: at(0, 0) });
      const body = addCrate(world, { position: at(17.1, 0.1) });
      const shuttle = world.createAttribute("shuttle", { initial: 1 });
      await world.createKernel({
        attributes: [shuttle],
        wgsl: `fn each() { body.velocity.x = body.shuttle; body.shuttle *= -1.0; }`,
        js: ({ body: own }) => void ((own.velocity.x = own.shuttle), (own.shuttle *= -1)),
      });
      for (let i = 0; i < 2; i++) {
        world.step(6 / 256);
        await world.sync();
        if (reads) expectNear(body.position.x, i === 0 ? 17.1 + 6 / 256 : 17.1, 1e-6);
      }
      checksums.push(world.checksum());
    }
    expect(checksums[1]).toBe(checksums[0]);
  });

  test("a world with a character saves the same text after a restore", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const hero = createCharacter(world, { position: at(0, 5) });
    hero.dropThrough();
    const snapshot = await world.save();
    const saves = [];
    for (let i = 0; i < 2; i++) {
      hero.move(at(0, -0.001));
      saves.push(decode(await world.save()).header.characters);
      world.restore(snapshot);
    }
    expect(JSON.stringify(saves[1])).toBe(JSON.stringify(saves[0]));
  });

  test("a composite has the members again that a restore brings back", async () => {
    const world = await makeWorld(backend);
    const [level, car] = [createComposite(world, { label: "level" }), createCar(world)];
    level.add(car);
    const ids = level.bodies.map(({ id }) => id);
    const snapshot = await world.save();
    car.bodies[0].destroy();
    level.add(addCrate(world));
    world.restore(snapshot);
    expect(level.bodies.map(({ id }) => id)).toEqual(ids);
    level.destroy();
    expect(world.stats.bodies).toBe(0);
  });

  test("a save from a handler lacks the particles that die in that step, and has those that die in the next", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    addCrate(world);
    const water = await createParticleSystem(world, { radius: 0.1 });
    const [, drop] = [1 / 60, 1].map((lifetime, x) => water.createParticle({ position: at(x, 5), lifetime }));
    const saves = [];
    world.on("beginContact", () => saves.push(world.save()));
    await stepAll(1, world);
    drop.lifetime = 0;
    saves.push(world.save());
    expect(saves.length).toBe(2);
    for (const snapshot of await Promise.all(saves)) {
      world.restore(snapshot);
      expect(water.count).toBe(1);
    }
  });

  test("a restore that is refused for one of its parts changes nothing", async () => {
    const [world, other] = [await makeWorld(backend), await makeWorld(backend, { unitsPerMeter: 2 })];
    const crate = addCrate(world);
    const drop = (await createParticleSystem(world, { radius: 0.1 })).createParticle({ position: at(0, 5) });
    await stepAll(3, world);
    const [before, foreign] = [await world.save(), await other.save()];
    expectScreeError(() => world.restore(foreign), "invalid-argument", /unitsPerMeter/);
    expect([crate.destroyed, drop.destroyed, Buffer.compare(await world.save(), before)]).toEqual([false, false, 0]);
  });

  test("no handle shows a member that its type lacks", async () => {
    const world = await makeWorld(backend);
    const [car, water] = [createCar(world), await createParticleSystem(world, { radius: 0.1 })];
    const handles = [
      world,
      car,
      car.bodies[0],
      car.bodies[0].fixtures[0],
      car.joints[0],
      water,
      water.createParticle({ position: at(0, 5) }),
      water.createGroup({ shape: box(1, 1) }),
      world.replicate(createCar(world), 2),
      world.createBodies({ positions: [9, 9], shape: circle(1) }),
      world.createField({ position: at(0, 0), strength: 1 }),
      world.createAttribute("hp"),
      await world.createKernel({ wgsl: "fn each() {}", js() {} }),
      createCharacter(world),
    ];
    const membersOf = (object) =>
      object === Object.prototype
        ? []
        : [...Object.getOwnPropertyNames(object), ...membersOf(Object.getPrototypeOf(object))];
    const documented = new Set(readFileSync("docs/api.md", "utf8").match(/\w+(?=\??[:(<])/g));
    expect(handles.flatMap(membersOf).filter((name) => !documented.has(name) && name !== "constructor")).toEqual([]);
  });
});

test.each([
  ["batch", (world) => world.createBodies({ positions: [0, 0, 2, 0], shape: circle(0.5) }), 0],
  ["composite", (world) => createCar(world), 16],
  ["character", (world) => createCharacter(world), 16],
])("under a ring of 16 checkpoints, a %s that is made and destroyed in each frame is let go of", (_, create, kept) => {
  const [world, marks] = [createCpuWorld(), []];
  const { constructor } = create(createCpuWorld());
  // It collects first, and does not yield, which a weak reference would need.
  const countLive = () => queryObjects(constructor, { format: "count" });
  const before = countLive();
  for (let frame = 0; frame < 1000; frame++) {
    const handle = create(world);
    marks[frame % 16] = world.checkpoint(marks[frame % 16]);
    world.step();
    handle.destroy();
  }
  // The last handle may still be on the stack.
  expect(countLive() - before).toBeLessThanOrEqual(kept + 1);
});

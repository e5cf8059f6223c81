// A step that does not fit is not taken, in any part, and what is written after it is kept.

import { box, circle, createCharacter } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addCrate, addGround, record } from "../support/events.ts";
import { addClump, expectRefusal, mend } from "../support/refusal.ts";
import { at, BACKENDS, expectNear, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

describe.each(BACKENDS)("after a step that the %s refuses", (backend) => {
  test("a kernel has counted, moved and destroyed only in the steps that were taken", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const [walker, doomed] = [0, 9].map((y) => addCrate(world, { position: at(0, y) }));
    const age = world.createAttribute("age", { type: "i32" });
    const kernel = await world.createKernel({
      attributes: [age],
      counters: ["visits"],
      wgsl: `fn each() {
        body.age += 1;
        body.position.x += 1.0;
        body.destroy = body.age == 4 && body.index == 1;
        count_visits(1);
      }`,
      js({ body, count }) {
        body.position.x += 1;
        body.destroy = ++body.age === 4 && body.index === 1;
        count.visits(1);
      },
    });
    const log = record(world, "leave");
    const view = async () => [
      world.stepCount,
      ...(await age.read([walker.index])),
      walker.position.x,
      kernel.counters.visits,
      doomed.destroyed,
    ];
    await stepAll(3, world);
    const clump = addClump(world);
    await expectRefusal(world, 3);
    expect(await view()).toEqual([3, 3, 3, 6, false]);
    await mend(world, clump);
    await stepAll(1, world);
    expect(await view()).toEqual([4, 4, 4, 8, true]);
    expect(log.map(({ step }) => step)).toEqual([4]);
  });

  test("an island that a kernel woke is asleep again", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    addGround(world);
    const crates = [0.5, 1.5].map((y) => addCrate(world, { position: at(0, y) }));
    await stepAll(90, world);
    const kernel = await world.createKernel({
      sleeping: true,
      wgsl: "fn each() { if body.index == 1 { body.awake = true; } }",
      js: ({ body }) => void (body.awake ||= body.index === 1),
    });
    const clump = addClump(world);
    await expectRefusal(world);
    kernel.destroy();
    await mend(world, clump);
    await stepAll(1, world);
    expect(crates.map(({ awake }) => awake)).toEqual([false, false]);
  });

  test("a new field has woken nothing", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    addGround(world);
    const crate = addCrate(world);
    await stepAll(90, world);
    const field = world.createField({ position: at(0, 0), strength: 1 });
    const clump = addClump(world);
    await expectRefusal(world);
    field.destroy();
    await mend(world, clump);
    await stepAll(1, world);
    expect(crate.awake).toBe(false);
  });

  test("a sleeper whose support was destroyed is first visited in the step after the one that wakes it", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    const [ground, crate] = [addGround(world), addCrate(world)];
    await stepAll(90, world);
    const age = world.createAttribute("age", { type: "i32" });
    await world.createKernel({ attributes: [age], wgsl: "fn each() { body.age += 1; }", js: ({ body }) => body.age++ });
    ground.destroy();
    const clump = addClump(world);
    await expectRefusal(world);
    await mend(world, clump);
    await stepAll(3, world);
    expect(await age.read([crate.index])).toEqual(Int32Array.of(2));
  });

  test.each(["before", "after"])("forces, impulses and attributes written %s the error are kept", async (when) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const [pushed, struck] = [0, 9].map((y) => addCrate(world, { position: at(0, y) }));
    const hp = world.createAttribute("hp");
    const write = () => {
      pushed.applyForce(at(60, 0));
      struck.applyLinearImpulse(at(2, 0));
      hp.set(7, [struck.index]);
    };
    await stepAll(1, world);
    const clump = addClump(world);
    const refusal = expectRefusal(world);
    if (when === "before") write();
    await refusal;
    if (when === "after") write();
    await mend(world, clump);
    await stepAll(1, world);
    expectNear(pushed.linearVelocity, at(1, 0), 1e-5);
    expectNear(struck.linearVelocity, at(2, 0), 1e-5);
    expect(await hp.read([struck.index])).toEqual(Float32Array.of(7));
  });

  test("a platform still has its target, and its rider is carried once", async () => {
    const world = await makeWorld(backend);
    const lift = world.createBody({ type: "kinematic", shape: box(4, 1), position: at(0, -0.5) });
    const hero = createCharacter(world, { position: at(0, 0.4), shape: circle(0.3) });
    hero.move(at(0, -1));
    await stepAll(1, world);
    lift.moveTo(at(0.5, -0.5));
    const clump = addClump(world);
    await expectRefusal(world, 2);
    expectNear(lift.position.x, 0, 1e-6);
    await mend(world, clump);
    await stepAll(2, world);
    expectNear(lift.position.x, 0.5, 1e-6);
    expectNear(hero.position.x, 0.5, 1e-6);
  });

  test.each([
    ["set elsewhere", (world, lift) => (lift.position = at(7, 1)), at(7, 1), 0.5],
    ["turned", (world, lift) => (lift.angle = 1), at(3, 0), 1],
    ["stopped", (world, lift) => (lift.linearVelocity = at(0, 0)), at(0, 0), 0.5],
    ["kept from turning", (world, lift) => (lift.angularVelocity = 0), at(3, 0), 0],
    ["shifted", (world) => world.shiftOrigin(at(0.3, 0.7)), at(2.7, -0.7), 0.5],
    ["made dynamic", (world, lift) => (lift.type = "dynamic"), at(0, 0), 0],
  ])("a platform that is %s before the error is heard keeps no speed from its target", async (_, write, end, angle) => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const lift = world.createBody({ type: "kinematic", shape: box(4, 1) });
    lift.moveTo(at(3, 0), 0.5);
    const clump = addClump(world);
    const refusal = expectRefusal(world);
    write(world, lift);
    await refusal;
    await mend(world, clump);
    await stepAll(3, world);
    expectNear(lift.position, end, 1e-6);
    expectNear(lift.angle, angle, 1e-6);
    expect([lift.speed, lift.angularVelocity]).toEqual([0, 0]);
  });

  test.each([0, 0.3])(
    "a belt has carried its rider only in the steps that were taken, with a shift of %d",
    async (x) => {
      const world = await makeWorld(backend);
      addGround(world, { surfaceSpeed: 6 });
      const hero = createCharacter(world, { position: at(0, 0.91) });
      hero.move(at(0, -0.1));
      await stepAll(1, world);
      const clump = addClump(world);
      const refusal = expectRefusal(world, 3);
      world.shiftOrigin(at(x, 0));
      await refusal;
      expectNear(hero.position.x, 0.1 - x, 1e-6);
      await mend(world, clump);
      await stepAll(2, world);
      expectNear(hero.position.x, 0.3 - x, 1e-6);
    },
  );
});

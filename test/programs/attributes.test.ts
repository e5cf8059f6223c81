import { box, circle, loadWorld } from "scree2d";
import { describe, expect, test } from "vitest";
import { readBuffer } from "../../checks/probe.ts";
import { BACKENDS, at, expectScreeError, makeWorld, testDevice } from "../support/worlds.ts";

const row = (count) => Array.from({ length: 2 * count }, (_, i) => (i % 2 ? 0 : i));
const listOf = async (attribute, indices?) => [...(await attribute.read(indices))];

describe.each(BACKENDS)("on the %s", (backend) => {
  test("an attribute grows with the world, and each new body gets its initial value, in a reused slot too", async () => {
    const world = await makeWorld(backend);
    const [first, second] = [0, 2].map((x) => world.createBody({ position: at(x, 0) }));
    const hp = world.createAttribute("hp", { type: "i32", initial: 100 });
    hp.set([-7, 8]);
    world.step();
    first.destroy();
    world.createBodies({ positions: row(300), shape: circle(0.1) });
    expect(await listOf(hp)).toEqual([100, 8, ...Array(299).fill(100)]);
    expect([world.getAttribute("hp"), world.getAttribute("mana"), hp.name, hp.type]).toEqual([
      hp,
      undefined,
      "hp",
      "i32",
    ]);
    expect(await hp.read([second.index])).toEqual(Int32Array.of(8));
  });

  test("writes and reads are in the order of the calls, and the last write of an index counts", async () => {
    const world = await makeWorld(backend);
    world.createBodies({ positions: row(100), shape: circle(0.1) });
    const [tint, goal, seed] = [
      ["tint", "vec4f"],
      ["goal", "vec2f"],
      ["seed", "u32"],
    ].map(([name, type]) => world.createAttribute(name, { type }));
    tint.set({ x: 1, y: 2, z: 3, w: 4 }, [90, 3]);
    goal.set([5, 6]);
    goal.set([1, 2, 3, 4, 7, 8], [50, 2, 50]);
    seed.set(0xffffffff, [99]);
    const before = seed.read([99, 0, 99]);
    seed.set(1);
    expect(await listOf(tint, [3, 4, 90])).toEqual([1, 2, 3, 4, 0, 0, 0, 0, 1, 2, 3, 4]);
    expect(await listOf(goal, [50, 2, 1])).toEqual([7, 8, 3, 4, 5, 6]);
    expect([await before, await seed.read([])]).toEqual([
      Uint32Array.of(0xffffffff, 0, 0xffffffff),
      new Uint32Array(0),
    ]);
  });

  test("a snapshot holds attributes, for either back end, and a restore keeps the handles of those that it has", async () => {
    const world = await makeWorld(backend);
    world.createBodies({ positions: row(3), shape: circle(0.1) });
    const heat = world.createAttribute("heat", { type: "vec2f", initial: at(0.1, -1e30) });
    heat.set([1, 2], [1]);
    const saving = world.save();
    heat.set([9, 9]);
    const [snapshot, later] = [await saving, world.createAttribute("later")];
    const expected = [...Float32Array.of(0.1, -1e30, 1, 2, 0.1, -1e30)];
    world.restore(snapshot);
    expect([await listOf(heat), later.destroyed]).toEqual([expected, true]);
    for (const options of [{ backend: "cpu" }, { device: await testDevice() }]) {
      const copy = await loadWorld(snapshot, options);
      copy.createBody();
      expect(await listOf(copy.getAttribute("heat"))).toEqual([...expected, ...expected.slice(0, 2)]);
      copy.destroy();
    }
  });

  test("bad names and values are refused, and change nothing", async () => {
    const world = await makeWorld(backend);
    world.createBodies({ positions: row(2), shape: box(1, 1) });
    const hp = world.createAttribute("hp", { type: "u32", initial: 3 });
    for (const name of ["", "1st", "a b", "x: f32 } fn f() {", "_a", "é", "target", "fn", "mass", "load", "hp", 3])
      expectScreeError(() => world.createAttribute(name), "invalid-argument", /name/);
    for (const options of [
      { type: "f64" },
      { initial: NaN },
      { type: "i32", initial: 0.5 },
      { type: "vec2f", initial: 1 },
    ])
      expectScreeError(() => world.createAttribute("other", options), "invalid-argument", /type|initial/);
    for (const [values, indices] of [[-1], [[1, 2, 3]], [[1, 0.5]], [1, [0, 2]], [1, 0], ["1"]])
      expectScreeError(() => hp.set(values, indices), "invalid-argument", /values|indices/);
    await expect(hp.read([-1])).rejects.toMatchObject({ code: "invalid-argument" });
    expect([await listOf(hp), world.getAttribute("other")]).toEqual([[3, 3], undefined]);

    hp.destroy();
    hp.destroy();
    expectScreeError(() => hp.set(1), "destroyed", /hp/);
    expect(await listOf(world.createAttribute("hp"))).toEqual([0, 0]);
  });
});

test("an attribute's buffer has its values, with the writes so far", async () => {
  const world = await makeWorld("gpu");
  const size = world.createAttribute("size", { initial: 0.5 });
  world.createBodies({ positions: row(200), shape: circle(0.1) });
  size.set(2, [150]);
  const values = (await readBuffer(world, size.buffer)).f32;
  expect([values[0], values[150], values[199]]).toEqual([0.5, 2, 0.5]);
});

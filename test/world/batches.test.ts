import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

const SHAPES = [circle(0.5), box(1, 2)];
const positions = new Float32Array([0, 0, 0.8, 0.1, 10, 0]);

describe.each(BACKENDS)("batches on the %s", (backend) => {
  test("a batch moves exactly as the same bodies made one by one", async () => {
    const [batched, single] = [await makeWorld(backend), await makeWorld(backend)];
    const each = { angles: [0.1, 0.2, 0.3], linearVelocities: [1, 2, 3, 4, 5, 6], shapeIndices: [1, 1, 0] };
    const shared = { density: 2, restitution: 0.5, angularVelocity: 1, linearDamping: 0.1, label: "grain" };
    const batch = batched.createBodies({ positions, shape: SHAPES, ...each, ...shared });
    for (let i = 0; i < 3; i++) {
      single.createBody({
        position: { x: positions[2 * i], y: positions[2 * i + 1] },
        angle: each.angles[i],
        linearVelocity: { x: each.linearVelocities[2 * i], y: each.linearVelocities[2 * i + 1] },
        shape: SHAPES[each.shapeIndices[i]],
        ...shared,
      });
    }
    await stepAll(10, batched, single);
    expect(batched.transforms).toEqual(single.transforms);
    expect([batch.count, [...batch.indices], batch.at(2).label]).toEqual([3, [0, 1, 2], "grain"]);
    expect(batch.at(2)).toBe(batched.getBody(3));
  });

  test("with no shapeIndices, bodies take the shapes in turn", async () => {
    const batch = (await makeWorld(backend)).createBodies({ positions, shape: SHAPES });
    expect([0, 1, 2].map((i) => batch.at(i).fixtures[0].shape.type)).toEqual(["circle", "polygon", "circle"]);
  });

  test("destroying a batch spares a newer body in one of its slots", async () => {
    const world = await makeWorld(backend);
    const batch = world.createBodies({ positions, shape: SHAPES });
    const first = batch.at(0);
    first.destroy();
    const newer = world.createBody();
    batch.destroy();
    batch.destroy();
    expect([newer.index, newer.destroyed, world.stats.bodies, world.stats.fixtures]).toEqual([0, false, 1, 0]);
    expect(batch.at(0)).toBe(first);
    expectScreeError(() => batch.at(1), "destroyed", /body 1 is destroyed/);
  });

  test("a batch too large for one upload arrives whole", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const many = Float64Array.from({ length: 80_000 }, (_, i) => (i % 2 ? 0 : i));
    const batch = world.createBodies({ positions: many, shape: circle(0.5), linearVelocity: { x: 0, y: 60 } });
    // It touches the last of them.
    world.createBody({ type: "static", shape: circle(0.5), position: { x: 79_999, y: 0 }, friction: 0 });
    await stepAll(1, world);
    const { transforms } = world;
    expect(batch.indices.every((index, i) => transforms[4 * index] === 2 * i)).toBe(true);
    expectNear(
      batch.indices.reduce((sum, index) => sum + transforms[4 * index + 1], 0),
      40_000,
      0.1,
    );
    expect(world.stats.contacts).toBe(1);
  });

  test("a bad batch is refused, and adds nothing", async () => {
    const world = await makeWorld(backend);
    const refuse = (change, message) =>
      expectScreeError(() => world.createBodies({ positions, shape: SHAPES, ...change }), "invalid-argument", message);
    refuse({ positions: undefined }, /positions is undefined/);
    refuse({ positions: [0, 0, 1] }, /an x and a y for each/);
    refuse({ positions: [0, 0, 1, NaN] }, /positions\[3\] is NaN/);
    refuse({ angles: [1] }, /angles is a list of 1. Give 3 numbers/);
    refuse({ shapeIndices: [0, 1, 2] }, /shapeIndices\[2\] is 2/);
    refuse({ shape: [] }, /shape is a list of 0/);
    refuse({ shape: [SHAPES[0], {}] }, /shape\[1\] is an object/);
    expect(world.slotCount).toBe(0);
  });
});

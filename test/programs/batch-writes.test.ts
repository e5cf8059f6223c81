import { box, circle, loadCpuWorld, polygon } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { at, BACKENDS, expectNear, expectScreeError, makeWorld, runFor } from "../support/worlds.ts";

const COUNT = 12;
const WEDGE = polygon([at(0.1, 0.1), at(0.7, 0.1), at(0.1, 0.5)]);
const listOf = (length, value) => Array.from({ length }, (_, i) => value(i));

describe.each(BACKENDS)("on the %s", (backend) => {
  test.each([3.3, 40_000.1])("a batch's writes, %d m apart, do what the same writes to each body do", async (gap) => {
    const [positions, vectors] = [listOf(2 * COUNT, (i) => gap * i - 7), listOf(2 * COUNT, (i) => Math.sin(i))];
    const angles = vectors.slice(COUNT);
    const pairAt = (list, i) => at(list[2 * i], list[2 * i + 1]);
    const states = [];
    for (const isBatched of [true, false]) {
      const world = await makeWorld(backend);
      // Its slots are no run.
      if (gap > 10) listOf(5, () => world.createBody()).forEach((body, i) => i % 2 && body.destroy());
      const batch = world.createBodies({ positions: listOf(2 * COUNT, (i) => i), shape: WEDGE, awake: false });
      const bodies = listOf(COUNT, (i) => batch.at(i));
      bodies[1].destroy();
      world.createBody({ shape: circle(0.1), position: at(-99, 0) });
      bodies[2].type = "static";
      bodies[3].type = "kinematic";
      bodies[4].applyForce(at(1, 1));
      if (isBatched) {
        batch.setTransforms(positions, angles);
        batch.setVelocities(vectors, angles);
        batch.applyForces(vectors);
        batch.applyLinearImpulses(vectors);
      }
      bodies.forEach((body, i) => {
        if (isBatched || body.destroyed) return;
        const vector = pairAt(vectors, i);
        Object.assign(body, {
          position: pairAt(positions, i),
          angle: angles[i],
          linearVelocity: vector,
          angularVelocity: angles[i],
        });
        body.applyForce(vector);
        body.applyLinearImpulse(vector);
      });
      const written = world.velocities.slice();
      await stepAll(2, world);
      states.push([written, world.transforms, world.velocities, bodies.map(({ position }) => position)]);
      expectScreeError(() => batch.applyForces(angles), "invalid-argument", /forces/);
      expectScreeError(() => batch.setTransforms(positions.with(3, NaN)), "invalid-argument", /positions\[3\]/);
    }
    expect(states[0]).toEqual(states[1]);
  });

  test("scales give each body its own size, mass and shape, which a snapshot keeps", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: box(40, 1), position: at(0, -0.5) });
    const [scales, positions] = [
      [0.5, 2, 3, 0.25],
      [-9, 1, -3, 2, 3, 2, 9, 1],
    ];
    const batch = world.createBodies({ positions, scales, shape: [circle(0.5), box(1, 1)] });
    await runFor(world, 1.5);
    const loaded = loadCpuWorld(await world.save());
    scales.forEach((scale, i) => {
      for (const body of [batch.at(i), loaded.getBody(batch.at(i).id)]) {
        const area = (i % 2 ? 1 : Math.PI / 4) * scale ** 2;
        expectNear(body.position.y, scale / 2, 0.005);
        expectNear(body.mass, area, 1e-9);
        expectNear(body.inertia, (area * scale ** 2) / (i % 2 ? 6 : 8), 1e-9);
        expectNear(body.fixtures[0].shape.area, area, 1e-9);
        expectNear(body.aabb.max.y, scale, 0.01);
      }
    });
    for (const bad of [
      [1, 1, 1],
      [1, 0, 1, 1],
      [1, 1, NaN, 1],
    ])
      expectScreeError(
        () => world.createBodies({ positions, scales: bad, shape: circle(1) }),
        "invalid-argument",
        /scales/,
      );
    expect(world.stats.bodies).toBe(5);
  });
});

import fc from "fast-check";
import { box, circle, createCpuWorld, loadCpuWorld } from "scree2d";
import { expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { runs } from "../support/properties.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

const coordinate = fc.integer({ min: -200, max: 200 }).map((i) => i / 10);
const point = fc.record({ x: coordinate, y: coordinate });

test("a body's mass is that of its fixtures, through any edits, and the same to the bit after a restore", () => {
  const edit = fc.tuple(fc.constantFrom("add", "add", "weigh", "remove"), point, fc.nat(99));
  const property = fc.property(fc.array(edit, { maxLength: 250, size: "max" }), (edits) => {
    const world = createCpuWorld();
    const body = world.createBody({ shape: box(1, 1) });
    for (const [kind, center, i] of edits) {
      const fixture = body.fixtures[i % body.fixtures.length];
      if (kind === "add") body.createFixture({ shape: box(1, 1, { center }) });
      else if (kind === "weigh") fixture.density = 1 + i;
      else if (body.fixtures.length > 1) fixture.destroy();
    }
    const total = (of) => body.fixtures.reduce((sum, { density, shape }) => sum + density * of(shape.centroid), 0);
    const mass = total(() => 1);
    const center = { x: total(({ x }) => x) / mass, y: total(({ y }) => y) / mass };
    expectNear(body.mass, mass, 1e-9);
    expectNear(body.localCenter, center, 1e-9);
    expectNear(
      body.inertia,
      total(({ x, y }) => 1 / 6 + (x - center.x) ** 2 + (y - center.y) ** 2),
      1e-6,
    );
    const copy = loadCpuWorld(world.saveSync()).getBody(body.id);
    for (const one of [body, copy]) one.fixtures[0].density = 0.3;
    expect([copy.mass, copy.localCenter, copy.inertia]).toEqual([body.mass, body.localCenter, body.inertia]);
  });
  fc.assert(property, runs(30));
});

test.each(BACKENDS)(
  "many fields of all sizes add up on the %s, and a change wakes just what it reaches",
  async (backend) => {
    const field = fc.record({
      position: point,
      radius: fc.constantFrom(0.73, 2.03, 7.03, 50.03),
      mask: fc.constantFrom(1, 2, 3),
    });
    const lists = [field, point].map((item) => fc.array(item, { minLength: 1, maxLength: 120, size: "max" }));
    const property = fc.asyncProperty(...lists, async (fields, places) => {
      const world = await makeWorld(backend, { gravity: NO_GRAVITY, allowSleep: true });
      const made = fields.map((options) => world.createField({ ...options, strength: 0, falloff: "constant" }));
      const shape = circle(0.1);
      const bodies = places.map((position) => world.createBody({ shape, position, filter: { mask: 0 } }));
      await stepAll(1, world);
      for (const body of bodies) body.awake = false;
      const active = made.filter((_, i) => i % 3 !== 1);
      for (const one of active) one.strength = 60;
      await stepAll(1, world);
      places.forEach(({ x, y }, i) => {
        const pulls = active.flatMap(({ position, radius, mask }) => {
          const distance = Math.hypot(position.x - x, position.y - y);
          return mask & 1 && distance < radius && distance > 0
            ? [[(position.x - x) / distance, (position.y - y) / distance]]
            : [];
        });
        const [sumX, sumY] = [0, 1].map((axis) => pulls.reduce((sum, pull) => sum + pull[axis], 0));
        expectNear(bodies[i].linearVelocity, { x: sumX, y: sumY }, 1e-3);
        expect(bodies[i].awake).toBe(pulls.length > 0);
      });
      world.destroy();
    });
    await fc.assert(property, runs(10));
  },
);

import { box } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });

describe.each(BACKENDS)("jointed bodies that are moved by hand on the %s", (backend) => {
  test.each([
    [{ lower: -2, upper: 2 }, 1.8, -1.8, -1.8],
    [{ lower: 1, upper: 5 }, 1.2, 4.8, 4.8],
    // Where both readings are allowed, it counts its turns.
    [{ lower: -9, upper: 9 }, 1.8, -1.8, 2 * Math.PI - 1.8],
    [undefined, 1.8, -1.8, 2 * Math.PI - 1.8],
  ])(
    "a hinge with the limit %j that is turned from %d to %d reads %d, and stays",
    async (limit, from, to, expected) => {
      const world = await makeWorld(backend, { gravity: NO_GRAVITY });
      const bodyB = world.createBody({ shape: box(1, 1), angle: from });
      const bodyA = world.createBody({ type: "static" });
      const hinge = world.createJoint({ type: "revolute", bodyA, bodyB, referenceAngle: 0, limit });
      await stepAll(2, world);
      bodyB.angle = to;
      expectNear(hinge.angle, expected, 1e-5);
      await stepAll(10, world);
      expectNear(hinge.angle, expected, 1e-5);
      expectNear(bodyB.angularVelocity, 0, 1e-4);
    },
  );

  test("a link that is moved 100 m comes back no faster than maxSpeed, and the chain closes", async () => {
    const world = await makeWorld(backend, { maxSpeed: 10 });
    const links = [];
    const hinges = [];
    for (let i = 0, bodyA = world.createBody({ type: "static" }); i < 5; i++, bodyA = links.at(-1)) {
      links.push(world.createBody({ shape: box(1, 0.2), position: at(0.5 + i, 0) }));
      hinges.push(world.createJoint({ type: "revolute", bodyA, bodyB: links[i], anchor: at(i, 0) }));
    }
    await stepAll(1, world);
    links[4].position = at(104.5, 0);
    for (let step = 0; step < 30; step++) {
      const before = links.map(({ position }) => position);
      await stepAll(1, world);
      links.forEach(({ speed, position }, i) => {
        expect(speed).toBeLessThanOrEqual(10 + 1e-5);
        expect(Math.hypot(position.x - before[i].x, position.y - before[i].y)).toBeLessThanOrEqual(10 / 60 + 1e-4);
      });
    }
    for (let second = 0; second < 12; second++) await stepAll(60, world);
    for (const { anchorA, anchorB } of hinges) expectNear(anchorA, anchorB, 0.05);
  });
});

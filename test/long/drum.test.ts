import { expect, test } from "vitest";
import { drum } from "../../scenes/piles.ts";
import { populate } from "../../scenes/scene.ts";
import { BACKENDS, expectNear, makeWorld, runFor } from "../support/worlds.ts";

test.each(BACKENDS)("nothing leaves a motor-driven dynamic drum of 2,000 boxes on the %s", async (backend) => {
  const world = await makeWorld(backend);
  const scene = drum(2000);
  const crowd = populate(world, scene);
  const body = world.getBody(1);
  const motor = { speed: body.angularVelocity, maxTorque: 1e8 };
  body.type = "dynamic";
  const axle = world.createJoint({ type: "revolute", bodyA: world.createBody({ type: "static" }), bodyB: body, motor });
  await runFor(world, 20);
  expectNear(axle.angle, 20 * motor.speed, 0.02 * 20 * motor.speed);
  // Its walls are 1 m thick.
  const inside = body.fixtures[0].shape.centroid.x - 0.5;
  const places = Array.from({ length: crowd.count }, (_, i) => body.toLocalPoint(crowd.at(i).position));
  expect(Math.max(...places.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]))).toBeLessThan(inside);
});

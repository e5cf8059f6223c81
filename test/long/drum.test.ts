import { expect, test } from "vitest";
import { motorDrum } from "../../scenes/piles.ts";
import { BACKENDS, expectNear, playScene } from "../support/worlds.ts";

test.each(BACKENDS)("nothing leaves a motor-driven dynamic drum of 2,000 boxes on the %s", async (backend) => {
  const { world, escaped } = await playScene(backend, motorDrum(2000), 20);
  const axle = world.getJoint(1);
  expectNear(axle.angle, 20 * axle.motor.speed, 0.02 * 20 * axle.motor.speed);
  expect(escaped).toBe(0);
});

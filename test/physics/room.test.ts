import { box, circle } from "scree2d";
import { expect, test } from "vitest";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

test.for(BACKENDS)("an elastic ball keeps its speed and gains no spin over 100 bounces, on the %s", async (backend) => {
  const world = await makeWorld(backend, { gravity: NO_GRAVITY });
  const room = world.createBody({ type: "static" });
  for (const side of [-5.5, 5.5]) {
    room.createFixture({ shape: box(1, 12, { center: { x: side, y: 0 } }) });
    room.createFixture({ shape: box(12, 1, { center: { x: 0, y: side } }) });
  }
  const ball = world.createBody({ shape: circle(1), linearVelocity: { x: 3, y: 4 }, restitution: 1, friction: 0 });
  // A second is too short to bounce twice along one axis, so each bounce shows as a change of sign.
  for (let bounces = 0, seconds = 0; bounces < 100; seconds++) {
    const before = ball.linearVelocity;
    await runFor(world, 1);
    bounces += Number(before.x * ball.linearVelocity.x < 0) + Number(before.y * ball.linearVelocity.y < 0);
    expect(seconds).toBeLessThan(125);
  }
  expectNear(ball.speed, 5, 0.005);
  expectNear(ball.angularVelocity, 0, 1e-4);
});

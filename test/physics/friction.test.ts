import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, expectNear, makeWorld, runFor } from "../support/worlds.ts";

const SLOPE = (20 * Math.PI) / 180;
const [COS, SIN] = [Math.cos(SLOPE), Math.sin(SLOPE)];

/** A body of half height 0.5 on a slope that rises toward +x. */
function onSlope(world, slopeFriction, options) {
  world.createBody({ type: "static", shape: box(200, 1), angle: SLOPE, friction: slopeFriction });
  return world.createBody({ position: { x: -SIN, y: COS }, angle: SLOPE, ...options });
}

describe.each(BACKENDS)("friction on the %s", (backend) => {
  test("with μ 0.6, a box creeps under 1 mm down a 20° slope in 60 s", async () => {
    const world = await makeWorld(backend);
    const body = onSlope(world, 0.6, { shape: box(1, 1) });
    await runFor(world, 60);
    expect(Math.hypot(body.position.x + SIN, body.position.y - COS)).toBeLessThan(0.001);
  });

  test("with μ the geometric mean 0.2, it accelerates at g (sin θ - μ cos θ)", async () => {
    const world = await makeWorld(backend);
    const body = onSlope(world, 0.8, { shape: box(1, 1), friction: 0.05 });
    await runFor(world, 3);
    expectNear(body.speed / 3, 1.541, 0.002);
    expectNear(body.angle, SLOPE, 1e-4);
  });

  test("a disc rolls down at two thirds of g sin θ, and stays on the surface at any speed", async () => {
    const world = await makeWorld(backend);
    const disc = onSlope(world, 0.6, { shape: circle(0.5) });
    await runFor(world, 6);
    expectNear(disc.speed / 6, (2 / 3) * 10 * SIN, 0.002);
    expectNear(disc.angularVelocity * 0.5, disc.speed, 0.01);
    expectNear(disc.position.y * COS - disc.position.x * SIN, 1, 1e-4);
  });

  test("a sliding box stops after v² / 2μg", async () => {
    const world = await makeWorld(backend);
    world.createBody({ type: "static", shape: box(20, 1), position: { x: 0, y: -1 } });
    const body = world.createBody({ shape: box(1, 1), linearVelocity: { x: 6, y: 0 } });
    await runFor(world, 1.5);
    expectNear(body.position.x, 36 / 12, 0.02);
  });

  test("a kinematic platform carries a box along", async () => {
    const world = await makeWorld(backend);
    const velocity = { x: 1, y: 0.5 };
    world.createBody({ type: "kinematic", shape: box(20, 1), position: { x: 0, y: -1 }, linearVelocity: velocity });
    const body = world.createBody({ shape: box(1, 1) });
    await runFor(world, 1);
    expectNear(body.linearVelocity, velocity, 1e-3);
  });
});

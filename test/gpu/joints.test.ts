import { circle } from "scree2d";
import { expect, test } from "vitest";
import { Meter } from "../../bench/meter.ts";
import { stepAll } from "../../checks/check.ts";
import { addCrate, addGround } from "../support/events.ts";
import { makeWorld, newDevice } from "../support/worlds.ts";

test("joints and handlers cost dispatches only while they are there", async () => {
  const device = await newDevice();
  const meter = new Meter(device);
  const world = await makeWorld("gpu", { device });
  const [bodyA, bodyB] = [addGround(world), addCrate(world)];
  // A smaller world is solved in a single dispatch, unless it has joints.
  world.createBodies({
    positions: Array.from({ length: 2 * 2100 }, (_, i) => 100 + i),
    shape: circle(0.1),
    type: "static",
  });
  const dispatches = async () => {
    // By then the tree has been sorted for the last time.
    for (let i = 0; i < 2; i++) await stepAll(8, world);
    meter.dispatches = 0;
    await stepAll(8, world);
    return meter.dispatches / 8;
  };
  const bare = await dispatches();
  const joint = world.createJoint({ type: "revolute", bodyA, bodyB });
  // It shares its colour's dispatches with the contacts. That is the first colour, which then leaves the 13 integrations to their own.
  expect((await dispatches()) - bare).toBe(7 + 13);
  joint.destroy();
  const off = world.on("hit", () => {});
  expect((await dispatches()) - bare).toBe(2);
  off();
  expect(await dispatches()).toBe(bare);
});

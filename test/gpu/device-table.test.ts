import { circle } from "scree2d";
import { expect, test } from "vitest";
import { gpuBackendOf } from "../../checks/probe.ts";
import { makeWorld, NO_GRAVITY } from "../support/worlds.ts";

test("a read of some slots fetches those alone, and undoes no later write", async () => {
  const world = await makeWorld("gpu", { gravity: NO_GRAVITY });
  const bodies = Array.from({ length: 500 }, (_, i) =>
    world.createBody({ shape: circle(0.1), position: { x: i, y: 0 }, linearVelocity: { x: 0, y: 60 } }),
  );
  await world.sync();
  world.step();
  const { channel, tables } = gpuBackendOf(world);
  const bytesOf = ({ sources }) => sources.reduce((sum, { bytes }) => sum + bytes, 0);
  const number = (tables.clock.begun = ++tables.clock.now);
  const read = tables.bodies.beginRead(number, [400, 3, 77]);
  expect(bytesOf(read) / 3).toBe(bytesOf(tables.bodies.beginRead(number)) / 500);

  bodies[77].position = { x: 77, y: -5 };
  const reading = await channel.read(read.sources);
  read.apply(reading.words, reading.starts, NO_GRAVITY);
  reading.release();
  const moved = bodies.filter(({ position }) => position.y !== 0);
  expect(moved.map(({ index, position }) => [index, position.x, Math.round(position.y * 1e4) / 1e4])).toEqual([
    [3, 3, 1],
    [77, 77, -5],
    [400, 400, 1],
  ]);
});

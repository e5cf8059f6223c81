import { box } from "scree2d";
import { expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { WorldHandle } from "../../src/world/world.ts";
import { BACKENDS, expectScreeError, makeWorld } from "../support/worlds.ts";

const PLACES = ["afterManifolds", "beforeForces", "afterSolve", "report"];

/** Adds a plugin that logs its calls, and whose state is one byte. */
function addPlugin(world, log, bytes = Uint8Array.of(7)) {
  const { plugins } = WorldHandle.registryOf(world, "world");
  const passes = Object.fromEntries(PLACES.map((place) => [place, () => log.push(place)]));
  const plugin = {
    id: plugins.nextId++,
    tag: "log",
    prepare: () => passes,
    finishStep: () => log.push("finishStep"),
    postEvents() {},
    capture: () => ({ fetch: () => true, encode: () => bytes }),
    destroy: () => log.push("destroy"),
  };
  plugins.add(plugin);
  return plugin;
}

test.each(BACKENDS)("a plugin's passes run once a step, in the order of their places, on the %s", async (backend) => {
  const world = await makeWorld(backend);
  const log = [];
  world.createBody({ shape: box(1, 1) });
  addPlugin(world, log);
  await stepAll(2, world);
  world.destroy();
  expect(log).toEqual([...PLACES, "finishStep", ...PLACES, "finishStep", "destroy"]);
});

test.each(BACKENDS)("a plugin's part of a snapshot waits for the loader of its tag, on the %s", async (backend) => {
  const [world, copy] = [await makeWorld(backend), await makeWorld(backend)];
  const plugin = addPlugin(world, [], Uint8Array.of(1, 2, 3));
  copy.restore(await world.save());
  expectScreeError(() => copy.step(), "locked", /not loaded/);
  const loaded = [];
  WorldHandle.registryOf(copy, "copy").plugins.register("log", (parts) => () => (loaded.push(...parts), [plugin]));
  await stepAll(1, copy);
  expect(loaded).toEqual([Uint8Array.of(1, 2, 3)]);
});

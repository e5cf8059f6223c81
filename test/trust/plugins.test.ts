import { box } from "scree2d";
import { expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { unpack } from "../../src/snapshot/container.ts";
import { count, group, scalar } from "../../src/snapshot/item.ts";
import { WorldHandle } from "../../src/world/world.ts";
import { BACKENDS, expectScreeError, makeWorld } from "../support/worlds.ts";

const PLACES = ["afterManifolds", "beforeForces", "afterSolve", "report"];

const pluginsOf = (world) => WorldHandle.registryOf(world, "world").plugins;

/** A plugin that logs its calls, and whose state is one number. */
function pluginOf(id, log, score = 0) {
  const passes = Object.fromEntries(PLACES.map((place) => [place, () => log.push(place)]));
  const plugin = {
    id,
    tag: "log",
    score,
    tables: {},
    prepare: () => passes,
    finishStep: () => log.push("finishStep"),
    postEvents() {},
    destroy: () => log.push("destroy"),
  };
  return Object.assign(plugin, { state: group([scalar(plugin, "score", count)]) });
}

const addPlugin = (world, log, score) => pluginsOf(world).add(pluginOf(pluginsOf(world).nextId++, log, score));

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
  addPlugin(world, [], 123);
  copy.restore(await world.save());
  expectScreeError(() => copy.step(), "locked", /not loaded/);
  const plugin = pluginOf(1, []);
  pluginsOf(copy).register("log", (part) => [plugin, plugin.state.decode(unpack(part, {}))]);
  await stepAll(1, copy);
  expect(plugin.score).toBe(123);
});

import { box } from "scree2d";
import { expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addRig } from "../../scenes/rigs.ts";
import { runs } from "../support/properties.ts";
import { at, BACKENDS, energyOf, makeWorld } from "../support/worlds.ts";

const RIGS_IN_A_WORLD = 100;

/** Drops the rigs of some seeds side by side, checks their energy, and returns the seeds of those that do not sleep. */
async function drop(backend, seeds) {
  const world = await makeWorld(backend, { allowSleep: true });
  world.createBody({ type: "static", shape: box(4000, 2), position: at(0, -1) });
  const rigs = seeds.map((seed, i) => addRig(world, seed, 20 * (i - seeds.length / 2)));
  const starts = rigs.map((rig) => energyOf(rig, 10));
  // A limb that swings freely within its limits has only its angular damping, and takes half a minute.
  for (let step = 0; step === 0 || (step < 3600 && world.stats.awakeBodies > 0); step += 4) {
    await stepAll(4, world);
    expect(seeds.filter((_, i) => energyOf(rigs[i], 10) > 1.001 * starts[i])).toEqual([]);
  }
  return seeds.filter((_, i) => rigs[i].some(({ awake }) => awake));
}

test.for(BACKENDS)("on the %s, jointed rigs that are dropped gain no energy, and sleep", async (backend) => {
  const { numRuns } = runs(1);
  const restless = [];
  for (let run = 0; run < numRuns; run++) {
    const seeds = Array.from({ length: RIGS_IN_A_WORLD }, (_, i) => run * RIGS_IN_A_WORLD + i + 1);
    restless.push(...(await drop(backend, seeds)));
  }
  // Of a hundred, each must sleep. docs/limits.md has the rare rig that thousands of seeds find.
  expect(restless.length, `seeds ${restless.join()}`).toBeLessThan((numRuns * RIGS_IN_A_WORLD) / 200);
});

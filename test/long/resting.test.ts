// A pile that rests in part does what one does that never rests, within what another seed changes.

import { describe, expect, test } from "vitest";
import { arch, burrowed, drum, heap, hopper, lifted, meanOf, slowWall, tray } from "../support/piles.ts";
import { BACKENDS, expectNear } from "../support/worlds.ts";

const SEEDS = [1, 2, 3, 4, 5, 6];

describe.each(BACKENDS)("on the %s", (backend) => {
  test.for([
    ["a heap's shape, and the load under it", heap, ["height", "spread", "load"]],
    ["a hopper's flow", hopper, ["early", "late"]],
    ["the sag of a sprung tray under part of a pile", tray, ["sag", "grainSag"]],
    ["the turn of a pile in a drum", drum, ["turn"]],
    ["the fall of an arch whose foot is taken away", arch, ["soon", "fall", "grainFall"]],
    ["how far a slow wall pushes", slowWall, ["pushed", "overlap"]],
    ["how far a kernel lifts buried grains", lifted, ["rise"]],
    ["how far a buried field moves grains", burrowed, ["moved"]],
  ])("%s", async ([, play, figures]) => {
    const [plain, resting] = [[], []];
    for (const seed of SEEDS) {
      plain.push(await play(backend, false, seed));
      resting.push(await play(backend, true, seed));
    }
    // Only static ground can bear a pile that rests.
    expect(meanOf(resting, ({ shares }) => meanOf(shares)) < 0.8).toBe(play !== drum);
    if (play === heap) for (const { load, weight } of resting) expectNear(load, weight, 0.01 * weight);
    for (const figure of figures) {
      const values = plain.map((outcome) => outcome[figure]);
      const mean = meanOf(resting, (outcome) => outcome[figure]);
      expectNear(mean, meanOf(values), Math.max(...values) - Math.min(...values));
    }
  });
});

import { box, circle } from "scree2d";
import { expect, test } from "vitest";
import { assertInvariants } from "../../checks/invariants.ts";
import { gpuBackendOf } from "../../checks/probe.ts";
import { seededRandom } from "../../scenes/random.ts";
import { differenceOf } from "../support/snapshots.ts";
import { at, makeWorld } from "../support/worlds.ts";

/** Five groups of blocks of leaves. */
const STACKS = 9000;

/** Shoots at a long row of sleeping stacks, and takes some of their feet away. Returns what became of them, and the fewest leaves listed. */
async function pelt(listsAll) {
  const world = await makeWorld("gpu", { allowSleep: true });
  const { forecast } = gpuBackendOf(world).channel.dispatcher;
  const random = seededRandom(1);
  world.createBody({ type: "static", position: at(0, -0.5), shape: box(STACKS + 20, 1) });
  const positions = Array.from({ length: STACKS }, (_, i) => [i - STACKS / 2, 0.25, i - STACKS / 2, 0.75]).flat();
  const boxes = world.createBodies({ positions, shape: box(0.5, 0.5), awake: false });
  let leastListed = Infinity;
  for (let step = 0; step < 26; step++) {
    // At first one ball, and then enough new colliders for the busy part to be sorted.
    for (let i = 0; i < (step < 2 ? 1 - step : 8); i++) {
      const position = at(random(-STACKS / 2, STACKS / 2), 1.3);
      world.createBody({ shape: circle(0.2), position, linearVelocity: at(random(-20, 20), -4) });
    }
    if (step % 5 === 4) boxes.at(2 * 350 * step).destroy();
    if (listsAll) forecast.startAfresh();
    world.step();
    await world.sync();
    leastListed = Math.min(leastListed, forecast.status.listedLeafCount);
  }
  await assertInvariants(world);
  return { snapshot: await world.save(), awake: world.stats.awakeBodies, leastListed };
}

test("a large world that lists its due leaves moves as one that takes them all", async () => {
  const [listing, whole] = [await pelt(false), await pelt(true)];
  expect(listing.leastListed).toBeLessThan(whole.leastListed / 4);
  // Over 100 of the boxes were struck.
  expect(listing.awake).toBeGreaterThan(24 * 8 + 100);
  expect(differenceOf(listing.snapshot, whole.snapshot)).toBeUndefined();
});

import { expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addJumble } from "../../scenes/jumble.ts";
import { makeWorld } from "../support/worlds.ts";

/** The hits of a jumble's first step. Its concave shapes have contacts to spare, which only rounding pushes. */
async function hitsOf(backend, seed) {
  const world = await makeWorld(backend);
  addJumble(world, seed, 600);
  const hits = [];
  world.on("hit", (hit) => hits.push({ ...hit, ids: `${hit.fixtureA.id} ${hit.fixtureB.id}` }));
  await stepAll(1, world);
  return hits;
}

test.each([5, 17, 22, 25])(
  "rounding makes no hit, loses none and sets no speed, in the jumble of seed %i",
  async (seed) => {
    const [cpu, gpu] = [await hitsOf("cpu", seed), await hitsOf("gpu", seed)];
    expect(cpu.length).toBeGreaterThan(100);
    expect(gpu.map(({ ids }) => ids)).toEqual(cpu.map(({ ids }) => ids));
    expect(gpu.filter((hit, i) => Math.abs(hit.approachSpeed - cpu[i].approachSpeed) > 0.15).length).toBe(0);
    expect(Math.min(...[...cpu, ...gpu].map(({ impulse }) => impulse))).toBeGreaterThan(1e-6);
  },
);

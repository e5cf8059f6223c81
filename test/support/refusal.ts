import { circle } from "scree2d";
import { expect } from "vitest";
import { stepAll } from "../../checks/check.ts";

/** More bodies at one point than may overlap, so that no step can be taken until they are destroyed. */
export const addClump = (world, { x, y } = { x: 50, y: 50 }) =>
  world.createBodies({ positions: new Float32Array(2200).map((_, i) => (i % 2 ? y : x)), shape: circle(0.5) });

/** The CPU refuses the first step at the call, and the GPU all of them in the sync. */
export const expectRefusal = (world, count = 1) =>
  expect(stepAll(count, world)).rejects.toMatchObject({ code: "limit-exceeded" });

/** The manual's remedy. */
export async function mend(world, clump) {
  clump.destroy();
  if (world.backend === "gpu") world.restore(await world.save());
}

// New water that is deep starts at the pace that it will need. Left to find that, it would sag, stiffen, and leap up.

import { PARTICLE_STRIDE, WALL } from "../../model/particles/constants.ts";
import { type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import type { ParticleStore } from "./store.ts";

/** pace² over g depth / c², for the critical speed c of a nominal substep. Water at rest needs 12, and a sudden load more. */
const PACE_SQUARED_PER_HEAD = 24;
/** A column is this many particles wide. */
const COLUMN_WIDTH = 8;

/** Looks only at the particles that no step has moved, since the host knows just where those are. */
export function firstPaceOf(store: ParticleStore, { gravityX, gravityY, diameter, dt, span }: FluidPlan): number {
  const { ids, steppedId } = store;
  const gravity = Math.sqrt(gravityX * gravityX + gravityY * gravityY);
  if (steppedId === ids.nextId - 1 || gravity === 0) return 1;
  const spacing = PARTICLE_STRIDE * diameter;
  const counts = new Map<number, number>();
  let most = 0;
  for (const slot of ids.slotsAfter(steppedId)) {
    if (store.get(slot, ParticleField.Flags) & WALL) continue;
    const across =
      (store.get(slot, ParticleField.X) * gravityY - store.get(slot, ParticleField.Y) * gravityX) / gravity;
    const column = Math.floor(across / (COLUMN_WIDTH * spacing));
    counts.set(column, (counts.get(column) ?? 0) + 1);
    most = Math.max(most, counts.get(column)!);
  }
  const depth = (most / COLUMN_WIDTH) * spacing;
  return Math.max(1, (Math.sqrt(PACE_SQUARED_PER_HEAD * gravity * depth) * dt) / (span * diameter));
}

import { drum, mixedPile, silo } from "../scenes/piles.ts";
import type { Scene } from "../scenes/scene.ts";
import { pyramid } from "../scenes/stacks.ts";

export interface Case {
  readonly scene: () => Scene;
  /** Steps before the timing starts, and steps that are timed. Quality is measured after both. */
  readonly settle: number;
  readonly timed: number;
  /** Too slow on one CPU thread to be worth the wait. */
  readonly gpuOnly?: true;
  /** Runs with the adapter's buffer limits. All other cases have WebGPU's default limits. */
  readonly raisedLimits?: true;
}

const TEN_SECONDS = { settle: 60, timed: 540 };
const SETTLED_PILE = { settle: 180, timed: 48 };

export const CASES: Readonly<Record<string, Case>> = {
  pyramid: { scene: () => pyramid(100), ...TEN_SECONDS },
  "silo-100": { scene: () => silo(100), ...TEN_SECONDS },
  "silo-300": { scene: () => silo(300), ...TEN_SECONDS },
  drum: { scene: () => drum(2000), ...TEN_SECONDS },
  "pile-10k": { scene: () => mixedPile(10_000), ...SETTLED_PILE },
  "pile-100k": { scene: () => mixedPile(100_000), ...SETTLED_PILE },
  "pile-250k": { scene: () => mixedPile(250_000), ...SETTLED_PILE, gpuOnly: true },
  "pile-1m": { scene: () => mixedPile(1_000_000), ...SETTLED_PILE, gpuOnly: true, raisedLimits: true },
};

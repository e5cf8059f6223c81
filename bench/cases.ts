import { drum, mixedPile, silo } from "../scenes/piles.ts";
import { pyramid } from "../scenes/stacks.ts";
import { resting, shots, watched } from "./contacts.ts";
import { heavyChain, net, ragdolls } from "./joints.ts";
import { fountain, rays, sleeping } from "./live.ts";
import { stepping, type Trial } from "./measure.ts";

export interface Case {
  readonly trial: Trial;
  /** It is about the GPU, or too slow on one CPU thread to be worth the wait. */
  readonly gpuOnly?: true;
  /** It is about an option that the peers do not share. */
  readonly screeOnly?: true;
  /** Runs with the adapter's buffer limits. All other cases have WebGPU's default limits. */
  readonly raisedLimits?: true;
}

const TEN_SECONDS = { settle: 60, timed: 540 };
const SETTLED_PILE = { settle: 180, timed: 48 };

export const CASES: Readonly<Record<string, Case>> = {
  pyramid: { trial: stepping(() => pyramid(100), TEN_SECONDS) },
  "silo-100": { trial: stepping(() => silo(100), TEN_SECONDS) },
  "silo-300": { trial: stepping(() => silo(300), TEN_SECONDS) },
  drum: { trial: stepping(() => drum(2000), TEN_SECONDS) },
  "pile-10k": { trial: stepping(() => mixedPile(10_000), SETTLED_PILE) },
  "pile-100k": { trial: stepping(() => mixedPile(100_000), SETTLED_PILE) },
  sleeping: { trial: sleeping },
  rays: { trial: rays },
  shots: { trial: shots, screeOnly: true },
  "swept-pile": { trial: resting, screeOnly: true },
  "watched-100k": { trial: watched, gpuOnly: true },
  net: { trial: net, screeOnly: true },
  chain: { trial: heavyChain, screeOnly: true },
  "ragdolls-5k": { trial: ragdolls, gpuOnly: true },
  "fountain-10k": { trial: fountain(10_000), gpuOnly: true },
  "fountain-100k": { trial: fountain(100_000), gpuOnly: true },
  "pile-250k": { trial: stepping(() => mixedPile(250_000), SETTLED_PILE), gpuOnly: true },
  "pile-1m": { trial: stepping(() => mixedPile(1_000_000), SETTLED_PILE), gpuOnly: true, raisedLimits: true },
};

import { box, circle } from "scree2d";
import { CATALOGUE } from "../scenes/catalogue.ts";
import { droppedColumn, droppedStack } from "../scenes/landing.ts";
import { net, ragdollRain } from "../scenes/linkages.ts";
import { bouncyPile, mixedPile, silo, swirl } from "../scenes/piles.ts";
import type { Scene } from "../scenes/scene.ts";
import { flushWall, pyramid } from "../scenes/stacks.ts";
import { resting, shots, watched } from "./contacts.ts";
import { stackedWalkers } from "./copies.ts";
import { filteredClump, growth, jaggedWall, manyFixtures, manyHoles, smallFields } from "./growth.ts";
import { heavyChain, worstOf } from "./joints.ts";
import { fountain, garbage, rays, raysAmongSleepers, sleeping } from "./live.ts";
import { SETTLED_PILE, stepping, type Trial } from "./measure.ts";
import { damBreak, stillWater } from "./particles.ts";
import { hopper, ploughing, pouring, widePouring } from "./resting.ts";
import { rollback, tileRollback } from "./rollback.ts";
import { startUp } from "./start-up.ts";
import { landing, sameSag } from "./stiffness.ts";
import { batchUploads, horde, readOne, scaleMemory } from "./traffic.ts";
import { bytesMoved, fullReadBack, shuffledPile, stirred, tiles } from "./unkind.ts";

/** The slowest peers take a tenth of a second over this many. The town is mostly asleep, and has more. */
const RACE_BODIES = 2000;

/** Every engine runs these, in turns. */
export const RACES: Readonly<Record<string, () => Scene>> = Object.fromEntries(
  Object.entries(CATALOGUE).map(([name, make]) => [
    name,
    () => make(name === "town" ? 2.5 * RACE_BODIES : RACE_BODIES),
  ]),
);

export interface Case {
  readonly trial: Trial;
  /** The peers that run it too. */
  readonly peers?: readonly string[];
  /** It is about the GPU, or too slow on one CPU thread to be worth the wait. */
  readonly gpuOnly?: true;
  /** It is about the host alone. */
  readonly cpuOnly?: true;
  /** Runs with the adapter's buffer limits, where all others have WebGPU's defaults; and on a software adapter only if named. */
  readonly raisedLimits?: true;
}

const TEN_SECONDS = { settle: 60, timed: 540 };
const peers = ["box2d3"];
const both = ["box2d3", "rapier"];

export const CASES: Readonly<Record<string, Case>> = {
  "pyramid-100": { trial: stepping(() => pyramid(100), TEN_SECONDS), peers: both },
  "column-100": { trial: landing(() => droppedColumn(100), 8), peers: both },
  "column-300": { trial: landing(() => droppedColumn(300), 12), peers: both },
  "column-1000": { trial: landing(() => droppedColumn(1000), 16, 4, 12), peers: both },
  "dropped-boxes": { trial: landing(() => droppedStack(10, 2), 4), peers: both },
  "same-sag": { trial: sameSag(() => pyramid(50), 0.015), peers: both },
  "silo-100": { trial: stepping(() => silo(100), TEN_SECONDS), peers },
  "silo-300": { trial: stepping(() => silo(300), TEN_SECONDS), peers },
  "pile-1k": { trial: stepping(() => mixedPile(1000), SETTLED_PILE), peers },
  "pile-10k": { trial: stepping(() => mixedPile(10_000), SETTLED_PILE), peers },
  "pile-100k": { trial: stepping(() => mixedPile(100_000), SETTLED_PILE), peers },
  "bytes-100k": { trial: bytesMoved(() => mixedPile(100_000)), gpuOnly: true },
  "wall-100k": { trial: stepping(() => flushWall(100_000), SETTLED_PILE), gpuOnly: true },
  "swirl-100k": { trial: stepping(() => swirl(100_000), SETTLED_PILE), gpuOnly: true },
  "bytes-swirl": { trial: bytesMoved(() => swirl(100_000)), gpuOnly: true },
  "bouncy-100k": { trial: stepping(() => bouncyPile(100_000), SETTLED_PILE), gpuOnly: true },
  "ragdolls-100k": { trial: stepping(() => ragdollRain(9091), SETTLED_PILE), gpuOnly: true },
  "shuffled-10k": { trial: shuffledPile(10_000), peers },
  "shuffled-100k": { trial: shuffledPile(100_000), peers },
  "stirred-5k": { trial: stirred(5000), peers },
  tiles: { trial: tiles, peers },
  "read-all-100k": { trial: fullReadBack(100_000), gpuOnly: true },
  pour: { trial: pouring(500), peers: both },
  "pour-wide": { trial: widePouring(500) },
  plough: { trial: ploughing(500), peers: both },
  hopper: { trial: hopper(500), peers: both },
  "start-up": { trial: startUp, gpuOnly: true },
  sleeping: { trial: sleeping, peers },
  rays: { trial: rays, peers },
  "rays-sleepers": { trial: raysAmongSleepers },
  rollback: { trial: rollback(() => mixedPile(1000)) },
  "rollback-dolls": { trial: rollback(() => ragdollRain(91)) },
  "rollback-tiles": { trial: tileRollback, peers: ["rapier"], cpuOnly: true },
  garbage: { trial: garbage },
  "grow-fixtures": { trial: growth(manyFixtures, 20_000) },
  "grow-outline": { trial: growth(jaggedWall, 20_000) },
  "grow-holes": { trial: growth(manyHoles, 5000) },
  "grow-fields": { trial: growth(smallFields, 3000) },
  "grow-clump": { trial: growth(filteredClump, 40_000) },
  shots: { trial: shots },
  "swept-pile": { trial: resting },
  "net-60": { trial: worstOf(() => net(60), 4), peers: both },
  chain: { trial: heavyChain },
  "ragdolls-5k": { trial: worstOf(() => ragdollRain(5000), 12), gpuOnly: true },
  "walkers-2k": { trial: stackedWalkers(2000) },
  "watched-100k": { trial: watched, gpuOnly: true },
  "fountain-10k": { trial: fountain(10_000), gpuOnly: true },
  "fountain-100k": { trial: fountain(100_000), gpuOnly: true },
  "horde-10k": { trial: horde(10_000), gpuOnly: true },
  "horde-100k": { trial: horde(100_000), gpuOnly: true },
  "read-one": { trial: readOne, gpuOnly: true },
  "batch-writes": { trial: batchUploads, gpuOnly: true },
  "scaled-discs": { trial: scaleMemory(circle(0.25)), cpuOnly: true },
  "scaled-boxes": { trial: scaleMemory(box(0.5, 0.5)), cpuOnly: true },
  "tank-10m": { trial: stillWater(10) },
  "dam-10k": { trial: damBreak(10_000, 10) },
  "dam-20k": { trial: damBreak(20_000, 5), gpuOnly: true },
  "dam-200k": { trial: damBreak(200_000, 5), gpuOnly: true },
  "dam-1m": { trial: damBreak(1_000_000, 3), gpuOnly: true },
  "pile-250k": { trial: stepping(() => mixedPile(250_000), SETTLED_PILE), gpuOnly: true },
  "pile-1m": { trial: stepping(() => mixedPile(1_000_000), SETTLED_PILE), gpuOnly: true, raisedLimits: true },
  "shuffled-1m": { trial: shuffledPile(1_000_000), gpuOnly: true, raisedLimits: true },
  "read-all-1m": { trial: fullReadBack(1_000_000), gpuOnly: true, raisedLimits: true },
  "pile-4m": { trial: stepping(() => mixedPile(4_000_000), SETTLED_PILE), gpuOnly: true, raisedLimits: true },
};

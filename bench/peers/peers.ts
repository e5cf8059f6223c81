import type { Contender } from "./contender.ts";
import { box2dCore, planck } from "./box2d2.ts";
import { box2d3 } from "./box2d3.ts";
import { matter } from "./matter.ts";
import { phaser } from "./phaser.ts";
import { DEFAULT_SUBSTEPS, rapier } from "./rapier.ts";

/** The default of Scree's option `substeps`. A name that ends in "-6" is that engine with as many. */
const EQUAL_SUBSTEPS = 6;

/** Each loads its engine when it is called. */
export const PEERS: Readonly<Record<string, (name: string) => Promise<Contender>>> = {
  box2d3,
  "box2d3-6": (name) => box2d3(name, EQUAL_SUBSTEPS),
  rapier,
  "rapier-6": (name) => rapier(name, EQUAL_SUBSTEPS),
  "rapier-simd": (name) => rapier(name, DEFAULT_SUBSTEPS, true),
  phaser,
  planck,
  "box2d-core": box2dCore,
  matter,
};

export const PURE_JAVASCRIPT = ["phaser", "planck", "box2d-core", "matter"];

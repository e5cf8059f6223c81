import { net, ragdollRain } from "./linkages.ts";
import { mixedPile, motorDrum, silo } from "./piles.ts";
import type { Scene } from "./scene.ts";
import { pyramid, pyramidField, sleepingTown } from "./stacks.ts";

/** The scenes that engines are compared on, each with about so many bodies. */
export const CATALOGUE: Readonly<Record<string, (bodies: number) => Scene>> = {
  pyramid: (bodies) => pyramid(Math.round(Math.sqrt(2 * bodies))),
  pyramids: pyramidField,
  pile: mixedPile,
  silo: (bodies) => silo(Math.ceil(bodies / 40)),
  drum: motorDrum,
  net: (bodies) => net(2 * Math.round(Math.sqrt(bodies) / 2)),
  ragdolls: (bodies) => ragdollRain(Math.ceil(bodies / 11)),
  town: sleepingTown,
};

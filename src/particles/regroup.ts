// What is worked out from where particles have come to lie: new bonds, and the pieces of a group.

import { REACTIVE } from "../../model/particles/constants.ts";
import { ParticleField } from "../../model/particles/fluid.ts";
import { BOND_REACH, BONDING, linksAmong, partnersOf, realign, tie } from "./lattice.ts";
import type { Population } from "./population.ts";

/** Ties each reactive particle to its neighbours of any group, and clears its flag. */
export function react(population: Population): void {
  const { store, diameter } = population;
  if (!(store.flagsSeen & REACTIVE)) return;
  const has = (slot: number, flags: number): boolean => (store.get(slot, ParticleField.Flags) & flags) !== 0;
  const reactive = store.find((slot) => has(slot, REACTIVE));
  // Two cells may share a key, which only lets in more candidates.
  const keyOf = (slot: number, dx = 0, dy = 0): number =>
    Math.floor(store.get(slot, ParticleField.X) / (BOND_REACH * diameter)) +
    dx +
    0x10000 * (Math.floor(store.get(slot, ParticleField.Y) / (BOND_REACH * diameter)) + dy);
  const cells = new Set<number>();
  for (const slot of reactive) for (let i = 0; i < 9; i++) cells.add(keyOf(slot, (i % 3) - 1, Math.floor(i / 3) - 1));
  const near = store.find((slot) => cells.has(keyOf(slot)));
  const links = linksAmong(store, near, diameter).filter(
    ({ a, b }) => (has(a, REACTIVE) || has(b, REACTIVE)) && (has(a, BONDING) || has(b, BONDING)),
  );
  const ends = new Set(links.flatMap(({ a, b }) => [a, b]));
  population.reserve("step", 0, ends.size);
  for (const slot of ends) realign(store, slot);
  for (const link of links) tie(store, link);
  for (const slot of reactive) store.set(slot, ParticleField.Flags, store.get(slot, ParticleField.Flags) & ~REACTIVE);
  store.flagsSeen &= ~REACTIVE;
}

/** Sorts particles into pieces that hold together by bonds or within a bond's reach, the largest first. */
export function piecesOf({ store, diameter }: Population, slots: readonly number[]): number[][] {
  const unplaced = new Map(slots.map((slot) => [slot, partnersOf(store, slot)]));
  for (const { a, b } of linksAmong(store, slots, diameter)) {
    unplaced.get(a)!.push(b);
    unplaced.get(b)!.push(a);
  }
  const pieces = [];
  for (const first of unplaced.keys()) {
    // A set's iterator takes in what is added.
    const piece = new Set([first]);
    for (const slot of piece) {
      for (const other of unplaced.get(slot)!) if (unplaced.has(other)) piece.add(other);
      unplaced.delete(slot);
    }
    pieces.push([...piece]);
  }
  return pieces.sort((a, b) => b.length - a.length);
}

import { linksAmong, partnersOf } from "../../cpu-reference/particles/lattice.ts";
import type { ParticleStore } from "./store.ts";

/** Sorts particles into pieces that hold together by bonds or within a bond's reach, as of the last sync. The largest is first. */
export function piecesOf({ fluid, driver }: ParticleStore, slots: readonly number[], diameter: number): number[][] {
  const unplaced = new Map(slots.map((slot) => [slot, [...partnersOf(fluid, slot), ...driver.syncedPartnersOf(slot)]]));
  for (const { a, b } of linksAmong(fluid, slots, diameter)) {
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

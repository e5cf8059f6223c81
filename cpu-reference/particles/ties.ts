// The ties that reactive particles and joins call for, made as a step begins.

import {
  BOND_REACH,
  MARK_REACTIVE,
  MARK_SIDE,
  MAX_BONDS,
  SOLID,
  TIE_RANKS,
  TIE_ROUNDS,
} from "../../model/particles/constants.ts";
import { type Fluid, ParticleField, type TieRequest } from "../../model/particles/fluid.ts";
import { canTie, type Link, linksAmong, measureDepths, partnersOf, rotationOfBonds, tie } from "./lattice.ts";

/** The marked particles, and at least all that are within reach of a reactive one. */
function candidatesOf(fluid: Fluid, marks: Uint32Array, reach: number): number[] {
  // Two cells may share a key, which only lets in more candidates.
  const keyOf = (slot: number, dx = 0, dy = 0): number =>
    Math.floor(fluid.get(slot, ParticleField.X) / reach) +
    dx +
    0x10000 * (Math.floor(fluid.get(slot, ParticleField.Y) / reach) + dy);
  const cells = new Set<number>();
  marks.forEach((mark, slot) => {
    for (let i = 0; i < 9 && mark & MARK_REACTIVE; i++) cells.add(keyOf(slot, (i % 3) - 1, Math.floor(i / 3) - 1));
  });
  const slots: number[] = [];
  marks.forEach((mark, slot) => {
    if (fluid.get(slot, ParticleField.Flags) !== 0 && (mark !== 0 || cells.has(keyOf(slot)))) slots.push(slot);
  });
  return slots;
}

/**
 * In each round every particle picks its nearest links, as many as it has room for, and those that both ends pick are
 * tied. Enough rounds give what tying the shortest first would, and a round needs no order among the particles.
 */
function tieInRounds(fluid: Fluid, links: readonly Link[], reach: number): void {
  const rankOf = ({ length }: Link): number => Math.round((TIE_RANKS * length) / reach);
  // Among the links of one particle, the sum of the slots orders their other ends.
  let open = [...links].sort(
    (first, second) => rankOf(first) - rankOf(second) || first.a + first.b - second.a - second.b,
  );
  for (let round = 0; round < TIE_ROUNDS; round++) {
    const room = new Map<number, number>();
    const picks = (slot: number): boolean => {
      const left = room.get(slot) ?? MAX_BONDS - partnersOf(fluid, slot).length;
      room.set(slot, left - 1);
      return left > 0;
    };
    open = open.filter((link) => canTie(fluid, link));
    for (const link of open.filter(({ a, b }) => [picks(a), picks(b)].every(Boolean)))
      tie(fluid, link, (slot) => rotationOfBonds(fluid, slot));
  }
}

export function makeTies(fluid: Fluid, { marks, solid }: TieRequest, diameter: number): void {
  const reach = BOND_REACH * diameter;
  const sideOf = (slot: number): number => Math.floor(marks[slot] / MARK_SIDE);
  const reacts = ({ a, b }: Link): boolean => ((marks[a] | marks[b]) & MARK_REACTIVE) !== 0;
  const isInJoin = ({ a, b }: Link): boolean =>
    sideOf(a) > 0 && sideOf(b) > 0 && fluid.get(a, ParticleField.Group) === fluid.get(b, ParticleField.Group);
  const isSolid = (slot: number): boolean => (fluid.get(slot, ParticleField.Flags) & SOLID) !== 0;

  const slots = candidatesOf(fluid, marks, reach);
  const links = linksAmong(fluid, slots, diameter);
  const wanted = links.filter((link) => reacts(link) || (isInJoin(link) && sideOf(link.a) !== sideOf(link.b)));
  tieInRounds(fluid, wanted, reach);
  const solidLinks = links.filter((link) => isInJoin(link) && isSolid(link.a) && isSolid(link.b));
  measureDepths(fluid, solid, solidLinks);
}

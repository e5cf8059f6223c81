// What is worked out from where particles lie: their bonds and their depths.

import {
  ALIVE,
  BARRIER,
  BOND_REACH,
  ELASTIC,
  INNER_NEIGHBOURS,
  MAX_BONDS,
  SPRING,
} from "../../model/particles/constants.ts";
import { BOND_ROW, BondField, type Fluid, ParticleField } from "../../model/particles/fluid.ts";
import { add, length, scale, unrotate, type Vec2 } from "../../model/math/vec2.ts";
import { Table } from "../../model/table.ts";
import { Neighbours } from "./neighbours.ts";

export interface Link {
  readonly a: number;
  readonly b: number;
  readonly length: number;
}

const UNROTATED: Vec2 = { x: 1, y: 0 };

const between = (fluid: Fluid, a: number, b: number): Vec2 => ({
  x: fluid.get(b, ParticleField.X) - fluid.get(a, ParticleField.X),
  y: fluid.get(b, ParticleField.Y) - fluid.get(a, ParticleField.Y),
});

/** The pairs among some particles that are within a bond's reach, shortest first. */
export function linksAmong(fluid: Fluid, slots: readonly number[], diameter: number): Link[] {
  const spots = new Table(ParticleField.Stride);
  for (const slot of slots) {
    const row = spots.allocate() * ParticleField.Stride;
    spots.rows[row + ParticleField.X] = fluid.get(slot, ParticleField.X);
    spots.rows[row + ParticleField.Y] = fluid.get(slot, ParticleField.Y);
    spots.rows[row + ParticleField.Flags] = ALIVE;
  }
  const near = new Neighbours();
  near.find(spots, BOND_REACH * diameter);
  return Array.from({ length: near.count }, (_, i) => {
    const [a, b] = [slots[near.order[near.slots[2 * i]]], slots[near.order[near.slots[2 * i + 1]]]];
    return { a, b, length: length(between(fluid, a, b)) };
  }).sort((first, second) => first.length - second.length);
}

/** Where in `bonds` a particle's bond to the slot `other` starts, or with -1 a free one; else -1. */
export function findBond(fluid: Fluid, slot: number, other: number): number {
  const first = (fluid.get(slot, ParticleField.Bonds) - 1) * BOND_ROW;
  for (let bond = first; first >= 0 && bond < first + BOND_ROW; bond += BondField.Stride)
    if (fluid.bonds.rows[bond + BondField.Other] === other + 1) return bond;
  return -1;
}

/** The slots that a particle is tied to. */
export function partnersOf(fluid: Fluid, slot: number): number[] {
  const first = (fluid.get(slot, ParticleField.Bonds) - 1) * BOND_ROW;
  const otherAt = (i: number): number => fluid.bonds.rows[first + i * BondField.Stride + BondField.Other] - 1;
  return first < 0 ? [] : Array.from({ length: MAX_BONDS }, (_, i) => otherAt(i)).filter((other) => other >= 0);
}

/** Whether one of two particles is springy or both are barriers, they are not tied yet, and both have room. */
export function canTie(fluid: Fluid, { a, b }: Link): boolean {
  const [flagsA, flagsB] = [fluid.get(a, ParticleField.Flags), fluid.get(b, ParticleField.Flags)];
  const hasRoom = (slot: number): boolean =>
    fluid.get(slot, ParticleField.Bonds) === 0 || findBond(fluid, slot, -1) >= 0;
  const isBonding = (((flagsA | flagsB) & (SPRING | ELASTIC)) | (flagsA & flagsB & BARRIER)) !== 0;
  return isBonding && findBond(fluid, a, b) < 0 && hasRoom(a) && hasRoom(b);
}

const restOf = ({ bonds: { rows } }: Fluid, bond: number): Vec2 => ({
  x: rows[bond + BondField.RestX],
  y: rows[bond + BondField.RestY],
});

/** The rotation that best fits the rest vectors of a particle's bonds to them. */
export function rotationOfBonds(fluid: Fluid, slot: number): Vec2 {
  const sum = partnersOf(fluid, slot)
    .map((other) => unrotate(restOf(fluid, findBond(fluid, slot, other)), between(fluid, slot, other)))
    .reduce(add, { x: 0, y: 0 });
  return length(sum) > 0 ? scale(sum, 1 / length(sum)) : UNROTATED;
}

/** Ties two particles as they lie. `canTie` must hold. A rest vector is on the axes of its particle's other bonds. */
export function tie(fluid: Fluid, { a, b }: Link, rotationOf: (slot: number) => Vec2 = () => UNROTATED): void {
  const { particles, bonds } = fluid;
  for (const slot of [a, b]) {
    const other = a + b - slot;
    const { x, y } = unrotate(rotationOf(slot), between(fluid, slot, other));
    particles.rows[slot * ParticleField.Stride + ParticleField.Bonds] ||= bonds.allocate() + 1;
    bonds.rows.set([other + 1, x, y], findBond(fluid, slot, -1));
  }
}

/** Whether any bond's two rest vectors are other than opposite. */
export function hasUnlikeEnds(fluid: Fluid): boolean {
  const { rows, liveCount } = fluid.bonds;
  for (let slot = 0; liveCount > 0 && slot < fluid.particles.slotCount; slot++) {
    const first = (fluid.get(slot, ParticleField.Bonds) - 1) * BOND_ROW;
    for (let bond = first; first >= 0 && bond < first + BOND_ROW; bond += BondField.Stride) {
      const other = rows[bond + BondField.Other] - 1;
      const back = other > slot ? findBond(fluid, other, slot) : -1;
      for (let field = BondField.RestX; back >= 0 && field <= BondField.RestY; field++)
        if (rows[bond + field] !== -rows[back + field]) return true;
    }
  }
  return false;
}

/** Undoes the bonds of a particle that is about to be destroyed. Returns the slots that it was tied to. */
export function untie(fluid: Fluid, slot: number): number[] {
  const row = fluid.get(slot, ParticleField.Bonds) - 1;
  const partners = partnersOf(fluid, slot);
  for (const other of partners) fluid.bonds.rows[findBond(fluid, other, slot) + BondField.Other] = 0;
  if (row >= 0) fluid.bonds.release(row);
  return partners;
}

/** How many layers under the surface are measured among so many particles: twice what a square of them has. */
export const layerCountFor = (particles: number): number => Math.ceil(Math.sqrt(particles));

/** Gives each particle of some solid groups its distance from the surface along links, layer by layer. */
export function measureDepths({ particles }: Fluid, slots: readonly number[], links: readonly Link[]): void {
  const linksOf = new Map<number, Link[]>(slots.map((slot) => [slot, []]));
  for (const link of links) for (const end of [link.a, link.b]) linksOf.get(end)!.push(link);
  let layer = new Map(slots.filter((slot) => linksOf.get(slot)!.length < INNER_NEIGHBOURS).map((slot) => [slot, 0]));
  const depths = new Map(layer);
  for (let left = layerCountFor(slots.length); left > 0; left--) {
    const next = new Map<number, number>();
    for (const [slot, depth] of layer) {
      for (const { a, b, length } of linksOf.get(slot)!) {
        const other = a + b - slot;
        if (!depths.has(other)) next.set(other, Math.min(next.get(other) ?? Infinity, depth + length));
      }
    }
    for (const [slot, depth] of (layer = next)) depths.set(slot, depth);
  }
  for (const slot of slots) particles.rows[slot * ParticleField.Stride + ParticleField.Depth] = depths.get(slot) ?? 0;
}

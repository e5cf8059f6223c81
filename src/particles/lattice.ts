// What is worked out from where particles lie as a group is made: its bonds and its depths.

import { Neighbours } from "../../cpu-reference/particles/neighbours.ts";
import { length, subtract } from "../../model/math/vec2.ts";
import { ALIVE, BARRIER, ELASTIC, MAX_BONDS, SPRING } from "../../model/particles/constants.ts";
import { BOND_ROW, BondField, ParticleField } from "../../model/particles/fluid.ts";
import { Table } from "../../model/table.ts";
import type { ParticleStore } from "./store.ts";

/** The flags that call for bonds. */
export const BONDING = SPRING | ELASTIC | BARRIER;
/** Bonds reach this many diameters: past a grid's diagonal, and short of its next row. */
export const BOND_REACH = 1.2;
/** A particle with fewer neighbours than this within that reach is on the surface. */
const INNER_NEIGHBOURS = 6;

export interface Link {
  readonly a: number;
  readonly b: number;
  readonly length: number;
}

/** The pairs among some particles that are within a bond's reach, shortest first. */
export function linksAmong(store: ParticleStore, slots: readonly number[], diameter: number): Link[] {
  const spots = new Table(ParticleField.Stride);
  for (const slot of slots) {
    const row = spots.allocate() * ParticleField.Stride;
    spots.rows[row + ParticleField.X] = store.get(slot, ParticleField.X);
    spots.rows[row + ParticleField.Y] = store.get(slot, ParticleField.Y);
    spots.rows[row + ParticleField.Flags] = ALIVE;
  }
  const near = new Neighbours();
  near.find(spots, BOND_REACH * diameter);
  return Array.from({ length: near.count }, (_, i) => {
    const [a, b] = [slots[near.order[near.slots[2 * i]]], slots[near.order[near.slots[2 * i + 1]]]];
    return { a, b, length: length(subtract(store.vector(a, ParticleField.X), store.vector(b, ParticleField.X))) };
  }).sort((first, second) => first.length - second.length);
}

/** Where in `bonds` a particle's bond to the slot `other` starts, or with -1 a free one; else -1. */
function findBond(store: ParticleStore, slot: number, other: number): number {
  const first = (store.get(slot, ParticleField.Bonds) - 1) * BOND_ROW;
  for (let i = 0; first >= 0 && i < MAX_BONDS; i++) {
    if (store.fluid.bonds.rows[first + i * BondField.Stride + BondField.Other] === other + 1)
      return first + i * BondField.Stride;
  }
  return -1;
}

/** Ties two particles as they lie, if one is springy or both are barriers, and both have room. */
export function tie(store: ParticleStore, { a, b }: Link): void {
  const { bonds } = store.fluid;
  const [flagsA, flagsB] = [store.get(a, ParticleField.Flags), store.get(b, ParticleField.Flags)];
  if (!(((flagsA | flagsB) & (SPRING | ELASTIC)) | (flagsA & flagsB & BARRIER)) || findBond(store, a, b) >= 0) return;
  for (const slot of [a, b]) {
    if (store.get(slot, ParticleField.Bonds) === 0) store.set(slot, ParticleField.Bonds, bonds.allocate() + 1);
    store.driver.bondsEdited(store.get(slot, ParticleField.Bonds) - 1);
  }
  const [atA, atB] = [findBond(store, a, -1), findBond(store, b, -1)];
  if (atA < 0 || atB < 0) return;
  const x = store.get(b, ParticleField.X) - store.get(a, ParticleField.X);
  const y = store.get(b, ParticleField.Y) - store.get(a, ParticleField.Y);
  bonds.rows.set([b + 1, x, y], atA);
  bonds.rows.set([a + 1, -x, -y], atB);
}

/** Turns the rest vectors of a particle's bonds to where those point now, so that new bonds agree with them. */
export function realign(store: ParticleStore, slot: number): void {
  const { rows } = store.fluid.bonds;
  const row = store.get(slot, ParticleField.Bonds) - 1;
  for (let bond = row * BOND_ROW; row >= 0 && bond < (row + 1) * BOND_ROW; bond += BondField.Stride) {
    const other = rows[bond + BondField.Other] - 1;
    if (other < 0) continue;
    const x = store.get(other, ParticleField.X) - store.get(slot, ParticleField.X);
    const y = store.get(other, ParticleField.Y) - store.get(slot, ParticleField.Y);
    const [restX, restY] = rows.subarray(bond + BondField.RestX);
    const share = Math.sqrt((restX * restX + restY * restY) / (x * x + y * y));
    if (Number.isFinite(share)) rows.set([share * x, share * y], bond + BondField.RestX);
    store.driver.bondsEdited(row);
  }
}

/** The slots that a particle is tied to. */
export function partnersOf(store: ParticleStore, slot: number): number[] {
  const first = (store.get(slot, ParticleField.Bonds) - 1) * BOND_ROW;
  const otherAt = (i: number): number => store.fluid.bonds.rows[first + i * BondField.Stride + BondField.Other] - 1;
  return first < 0 ? [] : Array.from({ length: MAX_BONDS }, (_, i) => otherAt(i)).filter((other) => other >= 0);
}

/** Undoes the bonds of a particle that is about to be destroyed. */
export function untie(store: ParticleStore, slot: number): void {
  const { bonds } = store.fluid;
  const row = store.get(slot, ParticleField.Bonds) - 1;
  if (row < 0) return;
  for (const other of partnersOf(store, slot)) {
    bonds.rows[findBond(store, other, slot) + BondField.Other] = 0;
    store.driver.bondsEdited(store.get(other, ParticleField.Bonds) - 1);
  }
  bonds.release(row);
}

/** Gives each particle of a solid group its distance from the surface, along links. */
export function measureDepths(store: ParticleStore, slots: readonly number[], links: readonly Link[]): void {
  const linksOf = new Map<number, Link[]>(slots.map((slot) => [slot, []]));
  for (const link of links) for (const end of [link.a, link.b]) linksOf.get(end)!.push(link);
  const surface = slots.filter((slot) => linksOf.get(slot)!.length < INNER_NEIGHBOURS);
  const depths = new Map(surface.map((slot) => [slot, 0]));
  // A map's iterator takes in what is added, so this goes inward layer by layer.
  for (const [slot, depth] of depths) {
    for (const { a, b, length } of linksOf.get(slot)!) {
      if (!depths.has(a + b - slot)) depths.set(a + b - slot, depth + length);
    }
  }
  for (const slot of slots) store.set(slot, ParticleField.Depth, depths.get(slot) ?? 0);
}

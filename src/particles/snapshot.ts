// A particle system as a snapshot of its own, which its world's holds.

import { hasUnlikeEnds } from "../../cpu-reference/particles/lattice.ts";
import { SLOT } from "../../model/columns.ts";
import { ALIVE, MAX_BONDS, MAX_PARTICLE_SUBSTEPS, RIGID } from "../../model/particles/constants.ts";
import {
  BOND_COLUMNS,
  BOND_ROW,
  BondField,
  PARTICLE_COLUMNS,
  PARTICLE_INFO_COLUMNS,
  ParticleField,
  ParticleInfo,
} from "../../model/particles/fluid.ts";
import { anything, between, boolean, listOf, nonNegative, text } from "../input/checks.ts";
import { assertSound, type Grid, pack, reading, unpack } from "../snapshot/container.ts";
import { listFormat } from "../snapshot/format.ts";
import { assertEachOnce, inspectSlots } from "../snapshot/inspect.ts";
import { copyOf, count, entries, gridOf, record, userDataOf } from "../snapshot/snapshot-data.ts";
import { migrateParticleSystem } from "../snapshot/version-1.ts";
import type { Plugin } from "../world/plugin.ts";
import type { GroupRecord } from "./group.ts";
import { systemSettings } from "./options.ts";
import type { Population } from "./population.ts";
import { PUT_ALL } from "./store.ts";

const TABLES = {
  particles: { stride: ParticleField.Stride, columns: PARTICLE_COLUMNS },
  info: { stride: ParticleInfo.Stride, columns: PARTICLE_INFO_COLUMNS },
  bonds: { stride: BondField.Stride, columns: BOND_COLUMNS },
  freeParticles: listFormat(SLOT),
  freeBonds: listFormat(SLOT),
  freeGroups: listFormat(SLOT),
};

const header = record({
  id: count,
  settings: anything,
  time: nonNegative,
  pace: (value: unknown, name: string) => between(1, MAX_PARTICLE_SUBSTEPS)(value ?? 1, name),
  newestId: count,
  steppedId: (value: unknown, name: string) => count(value ?? 0, name),
  newestGroupId: count,
  groups: listOf(record({ id: count, slot: count, solid: boolean, rigid: boolean, label: text })),
  /** Each by id. */
  systemData: entries(anything),
  groupData: entries(anything),
  particleData: entries(anything),
});

export function captureSystem(
  { id, settings, store, groups }: Population,
  keepsUserData: boolean,
): ReturnType<Plugin["capture"]> {
  const { particles, bonds } = store.fluid;
  const records = Array.from(groups.live.values(), (group) => group.record);
  const grids = {
    particles: copyOf(particles.rows, particles.slotCount, ParticleField.Stride),
    info: copyOf(store.info, particles.slotCount, ParticleInfo.Stride),
    bonds: copyOf(bonds.rows, bonds.slotCount * MAX_BONDS, BondField.Stride),
    freeParticles: gridOf(particles.freeSlots),
    freeBonds: gridOf(bonds.freeSlots),
    freeGroups: gridOf(groups.slots.freeSlots),
  };
  const saved: ReturnType<typeof header> = {
    id,
    settings: {
      ...settings,
      userData: undefined,
      maxCount: settings.maxCount === Infinity ? undefined : settings.maxCount,
    },
    time: store.time,
    pace: store.fluid.pace,
    newestId: store.ids.nextId - 1,
    steppedId: store.steppedId,
    newestGroupId: groups.nextId - 1,
    groups: records.map(({ count: _count, userData: _userData, ...rest }) => rest),
    systemData: userDataOf([[id, settings.userData]], keepsUserData),
    groupData: userDataOf(
      records.map((group) => [group.id, group.userData]),
      keepsUserData,
    ),
    particleData: userDataOf(
      Array.from(store.userData, ([slot, data]) => [store.get(slot, ParticleField.Id), data]),
      keepsUserData,
    ),
  };
  return { fetch: () => store.driver.capture(grids, saved), encode: () => pack(saved, TABLES, grids) };
}

export type SystemData = ReturnType<typeof readSystem>;

/** Decodes a system's snapshot, and checks that its parts fit together. */
export function readSystem(snapshot: Uint8Array, unit: number) {
  const { header: given, grids } = unpack(
    snapshot,
    TABLES,
    migrateParticleSystem,
    (byteCount) => MAX_BONDS * byteCount,
  );
  return reading(() => {
    const saved = header(given, "header");
    const { particles, info, bonds, freeParticles, freeBonds, freeGroups } = grids;
    const slots = inspectSlots(particles, ParticleField.Stride, ParticleField.Id, saved.newestId, freeParticles);
    const fieldOf = (slot: number, field: ParticleField): number => particles.rows[slot * ParticleField.Stride + field];
    const groupData = new Map(saved.groupData);
    const groups = new Map<number, GroupRecord>(
      saved.groups.map((group) => [group.slot, { ...group, count: 0, userData: groupData.get(group.id) }]),
    );
    assertSound(info.count === particles.count && bonds.count % MAX_BONDS === 0);
    assertEachOnce(
      saved.groups.length + freeGroups.count,
      saved.groups.map(({ slot }) => slot),
      freeGroups.rows,
    );
    const tied = slots.filter((slot) => fieldOf(slot, ParticleField.Bonds) > 0);
    assertEachOnce(
      bonds.count / MAX_BONDS,
      tied.map((slot) => fieldOf(slot, ParticleField.Bonds) - 1),
      freeBonds.rows,
    );
    for (const slot of freeParticles.rows)
      particles.rows.fill(0, slot * ParticleField.Stride, (slot + 1) * ParticleField.Stride);
    for (const slot of slots) {
      const group = groups.get(fieldOf(slot, ParticleField.Group) - 1);
      const flags = fieldOf(slot, ParticleField.Flags);
      assertSound(group ? ++group.count : fieldOf(slot, ParticleField.Group) === 0);
      assertSound(flags === 0 || (flags & ALIVE && (flags & RIGID) > 0 === Boolean(group?.rigid)));
    }
    for (let row = 0; row < bonds.rows.length; row += BondField.Stride)
      assertSound(bonds.rows[row] === 0 || fieldOf(bonds.rows[row] - 1, ParticleField.Bonds) > 0);
    for (const group of groups.values()) assertSound(group.count > 0);
    const settings = { ...systemSettings(saved.settings, "settings", unit), userData: saved.systemData.at(0)?.[1] };
    return { saved, settings, slots, groups, ...grids };
  });
}

const idAt = ({ rows }: Grid, slot: number): number => rows[slot * ParticleField.Stride + ParticleField.Id];

/** Handles whose ids are in their slots live on, with their `userData`. */
export function restoreSystem(population: Population, snapshotData: SystemData): void {
  const { store, groups, handles } = population;
  const { saved, particles, bonds } = snapshotData;
  const { fluid, driver } = store;
  for (const [slot, handle] of handles) {
    if (idAt(particles, slot) === handle.id) continue;
    handle.retire();
    handles.delete(slot);
    store.userData.delete(slot);
  }
  const formerGroups = new Map(groups.live);
  for (const [slot, group] of formerGroups) {
    const next = snapshotData.groups.get(slot);
    if (next?.id === group.id && next.rigid === group.rigid && next.solid === group.solid) continue;
    group.retire(groups.motionOf(groups.membersOf(group.record)));
    formerGroups.delete(slot);
  }
  groups.clear(saved.groups.length + snapshotData.freeGroups.count, snapshotData.freeGroups.rows, saved.newestGroupId);
  for (const [slot, next] of snapshotData.groups) {
    const kept = formerGroups.get(slot);
    groups.add(kept ? Object.assign(kept.record, { count: next.count, label: next.label }) : next, kept);
  }

  const formerIds = snapshotData.slots.map((slot) => store.get(slot, ParticleField.Id));
  const userData = new Map(saved.particleData);
  snapshotData.slots.forEach((slot, i) => {
    const id = idAt(particles, slot);
    if (id === formerIds[i] || !userData.has(id)) return;
    store.userData.set(slot, userData.get(id));
  });
  for (const slot of store.userData.keys()) {
    const id = idAt(particles, slot);
    if (id !== store.get(slot, ParticleField.Id) && !userData.has(id)) store.userData.delete(slot);
  }
  population.settings = { ...snapshotData.settings, userData: population.settings.userData };
  population.handlers.tombstones.clear();
  fluid.particles.load(particles.rows, particles.count, snapshotData.freeParticles.rows);
  fluid.bonds.load(bonds.rows, bonds.rows.length / BOND_ROW, snapshotData.freeBonds.rows);
  store.ids.load(snapshotData.slots, (slot) => idAt(particles, slot), saved.newestId);
  Object.assign(store, {
    info: snapshotData.info.rows,
    time: saved.time,
    steppedId: saved.steppedId,
    firstDeath: 0,
    hasForces: true,
    hasJoins: true,
    loadedAt: store.clock,
  });
  for (let slot = 0; slot < particles.count; slot++) store.edit(slot, PUT_ALL);
  fluid.pace = saved.pace;
  fluid.hasLateTies = hasUnlikeEnds(fluid);
  driver.paceEdited();
  for (let row = 0; row < fluid.bonds.slotCount; row++) driver.bondsEdited(row);
  fluid.revision++;
  // These particles had left the bounds, and the host had yet to hear of it.
  population.destroyAll(snapshotData.slots.filter((slot) => store.get(slot, ParticleField.Flags) === 0));
}

/** A restore that also brings back handles, user data and the next ids. */
export function checkpointSystem(population: Population): () => void {
  const { store, groups, handles, settings } = population;
  const snapshot = captureSystem(population, false).encode();
  const [particles, userData] = [[...handles], [...store.userData]];
  const groupHandles = Array.from(groups.live.values(), (group) => [group, group.userData] as const);
  return () => {
    const snapshotData = readSystem(snapshot, population.registry.model.unit);
    population.isDestroyed = false;
    for (const [group, data] of groupHandles) {
      const other = groups.live.get(group.record.slot);
      if (other !== group) other?.retire(groups.motionOf(groups.membersOf(other.record)));
      group.revive(data);
      groups.live.set(group.record.slot, group);
    }
    for (const [slot, handle] of particles) {
      if (handles.get(slot) !== handle) handles.get(slot)?.retire();
      handle.revive();
      handles.set(slot, handle);
    }
    restoreSystem(population, snapshotData);
    store.userData.clear();
    for (const [slot, data] of userData) store.userData.set(slot, data);
    population.settings = settings;
    store.ids.nextId = snapshotData.saved.newestId + 1;
    groups.nextId = snapshotData.saved.newestGroupId + 1;
  };
}

// A particle system's state. It is saved as a snapshot of its own, which its world's holds.

import { hasUnlikeEnds } from "../../cpu-reference/particles/lattice.ts";
import { SLOT } from "../../model/columns.ts";
import { ALIVE, MAX_BONDS, MAX_PARTICLE_SUBSTEPS, RIGID } from "../../model/particles/constants.ts";
import { BOND_COLUMNS, PARTICLE_COLUMNS, PARTICLE_INFO_COLUMNS } from "../../model/particles/fluid.ts";
import { BondField, ParticleField, ParticleInfo } from "../../model/particles/fluid.ts";
import { anything, between, boolean, listOf, nonNegative, text } from "../input/checks.ts";
import { slotList } from "../snapshot/by-slot.ts";
import { assertEachOnce, assertSound, liveSlotsOf, unpack, type Unpacked } from "../snapshot/container.ts";
import { listFormat } from "../snapshot/format.ts";
import { Grid } from "../snapshot/grid.ts";
import { count, countOrZero, type Group, group, idCounter, type Item, orElse, scalar } from "../snapshot/item.ts";
import { byId, record, userDataOf } from "../snapshot/snapshot-data.ts";
import { migrateParticleSystem } from "../snapshot/version-1.ts";
import type { GroupRecord } from "./group.ts";
import { type SystemSettings, systemSettings } from "./options.ts";
import type { ParticleHandle } from "./particle.ts";
import type { Population } from "./population.ts";
import { PUT_ALL } from "./store.ts";

export const TABLES = {
  particles: { stride: ParticleField.Stride, columns: PARTICLE_COLUMNS },
  info: { stride: ParticleInfo.Stride, columns: PARTICLE_INFO_COLUMNS },
  bonds: { stride: BondField.Stride, columns: BOND_COLUMNS },
  freeParticles: listFormat(SLOT),
  freeBonds: listFormat(SLOT),
  freeGroups: listFormat(SLOT),
};

type SystemFile = Unpacked<keyof typeof TABLES>;
const savedGroups = listOf(record({ id: count, slot: count, solid: boolean, rigid: boolean, label: text }));

/** A particle has an id, and so takes a byte, but all of its bonds may be alike. */
export const unpackSystem = (part: Uint8Array): SystemFile =>
  unpack(part, TABLES, (byteCount) => MAX_BONDS * byteCount, migrateParticleSystem);

export const settingsOf = ({ header }: SystemFile, unit: number): SystemSettings => ({
  ...systemSettings(header.settings, "settings", unit),
  userData: byId(anything)(header.systemData, "systemData").get(header.id as number),
});

/** A system that lives on keeps its `userData`. */
const settingsItem = (population: Population): Item<SystemFile, SystemSettings> => ({
  capture: () => population.settings,
  encode({ userData, maxCount, ...rest }, { header }, saving) {
    header.settings = { ...rest, maxCount: maxCount === Infinity ? undefined : maxCount };
    header.systemData = userDataOf(saving, [userData], (data) => [population.id, data]);
    header.id = population.id;
  },
  decode(file, read) {
    for (const key of ["id", "settings", "systemData"]) read(key, anything);
    return { ...settingsOf(file, population.registry.model.unit), userData: population.settings.userData };
  },
  load: (settings) => (population.settings = settings),
});

/** A group whose id is in its slot lives on, with its `userData`. */
function groupsItem({ groups }: Population): Item<SystemFile, Map<GroupRecord, Partial<GroupRecord>>> {
  return {
    capture: () => new Map(Array.from(groups.live.values(), (live) => [live, { ...live }])),
    encode(_, { header }, saving) {
      const all = [...groups.live.values()];
      header.groups = all.map(({ id, slot, solid, rigid, label }) => ({ id, slot, solid, rigid, label }));
      header.groupData = userDataOf(saving, all, ({ id, userData }) => [id, userData]);
    },
    decode({ particles, freeGroups }, read) {
      const data = read("groupData", byId(anything));
      const saved = read("groups", savedGroups).map((given) => ({ ...given, count: 0 }));
      const bySlot = new Map(saved.map((given) => [given.slot, given]));
      assertEachOnce(saved.length + freeGroups.count, [...bySlot.keys()], freeGroups.rows);
      for (let slot = 0; slot < particles.count; slot++) {
        if (particles.get(slot, ParticleField.Id) === 0) continue;
        const given = bySlot.get(particles.get(slot, ParticleField.Group) - 1);
        const flags = particles.get(slot, ParticleField.Flags);
        assertSound(given ? ++given.count : particles.get(slot, ParticleField.Group) === 0);
        assertSound(flags === 0 || (flags & ALIVE && (flags & RIGID) > 0 === Boolean(given?.rigid)));
      }
      const recordOf = (given: (typeof saved)[number]): GroupRecord => {
        const live = groups.live.get(given.slot);
        const isSame = live?.id === given.id && live.rigid === given.rigid && live.solid === given.solid;
        assertSound(given.count > 0);
        return isSame ? live : groups.recordOf({ ...given, userData: data.get(given.id) });
      };
      return new Map(saved.map((given) => [recordOf(given), given]));
    },
    unload: (next) => groups.retireAll((live) => !next.has(live)),
    load(next) {
      groups.forget();
      for (const [kept, values] of next) groups.add(Object.assign(kept, values, { remains: undefined }));
    },
  };
}

interface Particles extends Pick<SystemFile, "particles" | "info" | "bonds"> {
  /** By slot. */
  readonly userData: ReadonlyMap<number, unknown>;
  readonly handles: readonly ParticleHandle[];
}

/** A particle whose id is in its slot lives on, with its `userData`. */
function particlesItem(population: Population): Item<SystemFile, Particles> {
  const { store, handles } = population;
  const { fluid } = store;
  const idOf = (slot: number): number => store.get(slot, ParticleField.Id);
  return {
    capture: (isCheckpoint) => ({
      particles: Grid.copyOf(fluid.particles.rows, fluid.particles.slotCount, ParticleField.Stride),
      info: Grid.copyOf(store.info, fluid.particles.slotCount, ParticleInfo.Stride),
      bonds: Grid.copyOf(fluid.bonds.rows, fluid.bonds.slotCount * MAX_BONDS, BondField.Stride),
      userData: new Map(store.userData),
      handles: isCheckpoint ? handles.live.filter((handle) => handle !== undefined) : [],
    }),
    encode({ particles, info, bonds, userData }, file, saving) {
      file.header.particleData = userDataOf(saving, userData, ([slot, data]) => [idOf(slot), data]);
      saving.waits.push(store.driver.capture(Object.assign(file, { particles, info, bonds }), file.header));
    },
    decode({ particles, info, bonds, freeParticles, freeBonds }, read) {
      const [data, newestId] = [read("particleData", byId(anything)), read("newestId", count)];
      const [userData, bondRows] = [new Map<number, unknown>(), [] as number[]];
      for (const slot of liveSlotsOf(particles, ParticleField.Id, newestId, freeParticles)) {
        const [id, row] = [particles.get(slot, ParticleField.Id), particles.get(slot, ParticleField.Bonds)];
        const own = id === idOf(slot) ? store.userData.get(slot) : data.get(id);
        if (own !== undefined) userData.set(slot, own);
        if (row > 0) bondRows.push(row - 1);
      }
      assertSound(info.count === particles.count && bonds.count % MAX_BONDS === 0);
      assertEachOnce(bonds.count / MAX_BONDS, bondRows, freeBonds.rows);
      for (const slot of freeParticles.rows) particles.row(slot).fill(0);
      for (let at = 0; at < bonds.rows.length; at += BondField.Stride)
        assertSound(bonds.rows[at] === 0 || particles.get(bonds.rows[at] - 1, ParticleField.Bonds) > 0);
      return { particles, info, bonds, userData, handles: [] };
    },
    check: ({ particles, bonds }) => population.drivers.assertFits(particles.count, bonds.count / MAX_BONDS),
    unload(next) {
      for (const slot of store.find((live) => idOf(live) !== next.particles.get(live, ParticleField.Id))) {
        handles.retire(slot);
        store.ids.remove(idOf(slot));
      }
      for (const handle of next.handles) if (handles.find(handle.index) !== handle) handles.retire(handle.index);
    },
    load({ particles, info, bonds, userData, handles: kept }) {
      const { driver, clock: loadedAt } = store;
      fluid.particles.rows.fill(0).set(particles.rows);
      fluid.bonds.rows.fill(0).set(bonds.rows);
      const slots = store.find(() => true);
      store.ids.put(slots, idOf);
      for (const handle of kept) handles.revive(handle);
      const own = { info: info.rows.slice(), userData: new Map(userData) };
      Object.assign(store, own, { loadedAt, firstDeath: 0, hasForces: true, hasJoins: true });
      population.isDestroyed = false;
      population.handlers.tombstones.clear();
      fluid.hasLateTies = hasUnlikeEnds(fluid);
      fluid.revision++;
      driver.reserve(particles.count, fluid.bonds.slotCount);
      driver.paceEdited();
      for (let slot = 0; slot < particles.count; slot++) store.edit(slot, PUT_ALL);
      for (let row = 0; row < fluid.bonds.slotCount; row++) driver.bondsEdited(row);
      // These particles had left the bounds, and the host had yet to hear of it.
      const gone = slots.filter((slot) => store.get(slot, ParticleField.Flags) === 0);
      population.destroyAll(gone.sort((a, b) => idOf(a) - idOf(b)));
      if (store.hasAged) population.expire();
    },
    digest(digest) {
      for (const row of store.find(() => true).map((slot) => slot * ParticleField.Stride))
        digest.addMotion(fluid.particles.rows, row + ParticleField.X, row + ParticleField.VelocityY + 1);
    },
  };
}

export function declareState(population: Population): Group<SystemFile> {
  const { store, groups } = population;
  const { fluid } = store;
  const [pace, orFalse] = [orElse(between(1, MAX_PARTICLE_SUBSTEPS), () => 1), orElse(boolean, () => false)];
  return group<SystemFile>([
    settingsItem(population),
    scalar(store, "time", nonNegative),
    scalar(store, "steppedId", countOrZero),
    scalar(store, "hasAged", orFalse),
    scalar(fluid, "pace", pace),
    idCounter(store.ids, "newestId"),
    idCounter(groups, "newestGroupId"),
    slotList(fluid.particles, "freeParticles", ({ particles }: SystemFile) => particles.count),
    slotList(fluid.bonds, "freeBonds", ({ bonds }: SystemFile) => bonds.count / MAX_BONDS),
    slotList(groups.slots, "freeGroups", (file, read) => file.freeGroups.count + read("groups", savedGroups).length),
    groupsItem(population),
    particlesItem(population),
  ]);
}

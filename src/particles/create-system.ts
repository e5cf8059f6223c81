import { MAX_BONDS } from "../../model/particles/constants.ts";
import type { World } from "../api/world.ts";
import { assertSound } from "../snapshot/container.ts";
import type { Registry } from "../world/registry.ts";
import { WorldHandle } from "../world/world.ts";
import type { ParticleSystem, ParticleSystemOptions } from "./api.ts";
import { cpuDrivers, type Drivers } from "./driver.ts";
import { systemSettings } from "./options.ts";
import { Population } from "./population.ts";
import { PARTICLES_TAG, Runner } from "./runner.ts";
import { readSystem, restoreSystem } from "./snapshot.ts";
import { handleOf } from "./system.ts";

const runnersOf = ({ plugins }: Registry): Runner[] => plugins.list.filter((plugin) => plugin instanceof Runner);

/** Checks the snapshots of some systems, and returns what makes those systems. */
function prepareRestore(registry: Registry, drivers: Drivers, snapshots: readonly Uint8Array[]): () => Runner[] {
  const captures = snapshots.map((snapshot) => readSystem(snapshot, registry.model.unit));
  assertSound(new Set(captures.map(({ saved }) => saved.id)).size === captures.length);
  for (const { particles, bonds } of captures) drivers.assertFits(particles.count, bonds.count / MAX_BONDS);
  return () =>
    captures.map((snapshotData) => {
      const { saved, settings } = snapshotData;
      const isSame = ({ id, population }: Runner): boolean =>
        id === saved.id && population.settings.radius === settings.radius;
      const runner =
        runnersOf(registry).find(isSame) ?? new Runner(new Population(registry, saved.id, settings, drivers));
      const { driver, fluid } = runner.population.store;
      restoreSystem(runner.population, snapshotData);
      driver.reserve(fluid.particles.slotCount, fluid.bonds.slotCount);
      return runner;
    });
}

/** Loads the code for a world's back end, and with it any particles that came with a snapshot. */
async function equip(registry: Registry, name: string): Promise<Drivers> {
  const { model, backend } = registry;
  registry.assertOpen(name);
  const drivers = await (backend.kind === "cpu"
    ? cpuDrivers(model, backend.engine)
    : (await import("./gpu-driver.ts")).gpuDrivers(model, backend));
  registry.assertOpen(name);
  registry.plugins.register(PARTICLES_TAG, (snapshots) => prepareRestore(registry, drivers, snapshots));
  return drivers;
}

/** Adds a particle system to a world. It runs on the world's back end, in the world's step. */
export async function createParticleSystem(world: World, options: ParticleSystemOptions): Promise<ParticleSystem> {
  const name = "createParticleSystem";
  const registry = WorldHandle.registryOf(world, `${name}: world`);
  const settings = systemSettings(options, `${name}: options`, registry.model.unit);
  const drivers = await equip(registry, name);
  const runner = new Runner(new Population(registry, registry.plugins.nextId++, settings, drivers));
  registry.plugins.add(runner);
  return handleOf(runner);
}

/** A world's particle systems, in creation order. This is how a program finds those of a snapshot. */
export async function getParticleSystems(world: World): Promise<ParticleSystem[]> {
  const registry = WorldHandle.registryOf(world, "getParticleSystems: world");
  await equip(registry, "getParticleSystems");
  return runnersOf(registry).map(handleOf);
}

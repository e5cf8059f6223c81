import { assertSound } from "../snapshot/container.ts";
import type { World } from "../world/api.ts";
import type { Registry } from "../world/registry.ts";
import { WorldHandle } from "../world/world.ts";
import type { ParticleSystem, ParticleSystemOptions } from "./api.ts";
import { type DriverClass, driverFor } from "./driver.ts";
import { systemSettings } from "./options.ts";
import { Population } from "./population.ts";
import { Runner } from "./runner.ts";
import { readSystem, restoreSystem } from "./snapshot.ts";
import { handleOf } from "./system.ts";

const runnersOf = ({ addons }: Registry): Runner[] => addons.filter((addon) => addon instanceof Runner);

/** Checks the snapshots of some systems, and returns what makes the world's systems those. */
function prepareRestore(registry: Registry, Driver: DriverClass, snapshots: readonly Uint8Array[]): () => void {
  const images = snapshots.map((snapshot) => readSystem(snapshot, registry.model.unit));
  assertSound(new Set(images.map(({ saved }) => saved.id)).size === images.length);
  for (const { particles, bonds } of images) Driver.assertFits(registry, particles.count, bonds.count);
  return () => {
    const former = runnersOf(registry);
    const runners = images.map((image) => {
      const { saved, settings } = image;
      const isSame = ({ population }: Runner): boolean =>
        population.id === saved.id && population.settings.radius === settings.radius;
      const runner = former.find(isSame) ?? new Runner(new Population(registry, saved.id, settings, Driver));
      const { driver, fluid } = runner.population.store;
      restoreSystem(runner.population, image);
      driver.reserve(fluid.particles.slotCount, fluid.bonds.slotCount);
      driver.moveToEnd();
      return runner;
    });
    for (const runner of former) if (!runners.includes(runner)) runner.destroy();
    registry.addons = runners;
  };
}

/** Loads the code for a world's back end, and with it any particles that came with a snapshot. */
async function equip(registry: Registry, name: string): Promise<DriverClass> {
  registry.assertOpen(name);
  const Driver = await driverFor(registry);
  registry.assertOpen(name);
  registry.addonLoader = (snapshots) => prepareRestore(registry, Driver, snapshots);
  if (registry.parkedAddons.length > 0) registry.addonLoader(registry.parkedAddons)();
  registry.parkedAddons = [];
  return Driver;
}

/** Adds a particle system to a world. It runs on the world's back end, in the world's step. */
export async function createParticleSystem(world: World, options: ParticleSystemOptions): Promise<ParticleSystem> {
  const name = "createParticleSystem";
  const registry = WorldHandle.registryOf(world, `${name}: world`);
  const settings = systemSettings(options, `${name}: options`, registry.model.unit);
  const Driver = await equip(registry, name);
  const runner = new Runner(new Population(registry, ++registry.addonCount, settings, Driver));
  registry.addons = [...registry.addons, runner];
  return handleOf(runner);
}

/** A world's particle systems, in creation order. This is how a program finds those of a snapshot. */
export async function getParticleSystems(world: World): Promise<ParticleSystem[]> {
  const registry = WorldHandle.registryOf(world, "getParticleSystems: world");
  await equip(registry, "getParticleSystems");
  return runnersOf(registry).map(handleOf);
}

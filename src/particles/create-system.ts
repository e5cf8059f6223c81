import type { World } from "../api/world.ts";
import { count } from "../snapshot/item.ts";
import type { PluginState } from "../world/plugin.ts";
import type { Registry } from "../world/registry.ts";
import { WorldHandle } from "../world/world.ts";
import type { ParticleSystem, ParticleSystemOptions } from "./api.ts";
import { cpuDrivers, type Drivers } from "./driver.ts";
import { systemSettings } from "./options.ts";
import { Population } from "./population.ts";
import { PARTICLES_TAG, Runner } from "./runner.ts";
import { settingsOf, unpackSystem } from "./state.ts";
import { handleOf } from "./system.ts";

const runnersOf = ({ plugins }: Registry): Runner[] => plugins.list.filter((plugin) => plugin instanceof Runner);

/** A system lives on if a part has its id and its radius, which never changes. */
function decodeSystem(registry: Registry, drivers: Drivers, part: Uint8Array): PluginState {
  const file = unpackSystem(part);
  const [id, settings] = [count(file.header.id, "id"), settingsOf(file, registry.model.unit)];
  const runner =
    runnersOf(registry).find((live) => live.id === id && live.population.settings.radius === settings.radius) ??
    new Runner(new Population(registry, id, settings, drivers));
  return [runner, runner.state.decode(file)];
}

/** Loads the code for a world's back end, and with it any particles that came with a snapshot. */
async function equip(registry: Registry, name: string): Promise<Drivers> {
  const { model, backend } = registry;
  registry.assertOpen(name);
  const drivers = await (backend.kind === "cpu"
    ? cpuDrivers(model, backend.engine)
    : (await import("./gpu-driver.ts")).gpuDrivers(model, backend));
  registry.assertOpen(name);
  registry.plugins.register(PARTICLES_TAG, (part) => decodeSystem(registry, drivers, part));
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

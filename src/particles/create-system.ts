import type { World } from "../world/api.ts";
import { WorldHandle } from "../world/world.ts";
import type { ParticleSystem, ParticleSystemOptions } from "./api.ts";
import { driverFor } from "./driver.ts";
import { systemSettings } from "./options.ts";
import { Population } from "./population.ts";
import { Runner } from "./runner.ts";
import { handleOf } from "./system.ts";

/** Adds a particle system to a world. It runs on the world's back end, in the world's step. */
export async function createParticleSystem(world: World, options: ParticleSystemOptions): Promise<ParticleSystem> {
  const name = "createParticleSystem";
  const registry = WorldHandle.registryOf(world, `${name}: world`);
  const settings = systemSettings(options, `${name}: options`, registry.model.unit);
  registry.assertOpen(name);
  const id = ++registry.addonCount;
  const Driver = await driverFor(registry);
  registry.assertOpen(name);
  const runner = new Runner(new Population(registry, id, settings, Driver));
  registry.addons = [...registry.addons, runner];
  return handleOf(runner);
}

import { options } from "../input/options.ts";
import { decode, type Image } from "../snapshot/image.ts";
import type { CpuWorld, LoadOptions, World, WorldOptions } from "./api.ts";
import { createCpuWorld, createWorld } from "./create-world.ts";
import { hostChecks } from "./option-checks.ts";
import { WorldHandle } from "./world.ts";

const loadOptions = options(hostChecks);

/** The options that a world keeps for life. */
const lastingOptionsOf = ({ header: { options: saved } }: Image): WorldOptions => ({
  unitsPerMeter: saved.unitsPerMeter,
  trackContacts: saved.trackContacts,
});

/** A new world from a snapshot of either back end. If that has particles, `getParticleSystems` loads them. */
export function loadCpuWorld(snapshot: Uint8Array): CpuWorld {
  const image = decode(snapshot);
  const world: World = createCpuWorld(lastingOptionsOf(image));
  WorldHandle.load(world as WorldHandle, image);
  return world as CpuWorld;
}

/** A new world from a snapshot of either back end, on the back end that `createWorld` would choose. */
export async function loadWorld(snapshot: Uint8Array, settings?: LoadOptions): Promise<World> {
  const given = loadOptions(settings, "loadWorld: options");
  const image = decode(snapshot);
  const world = await createWorld({ ...lastingOptionsOf(image), ...given });
  try {
    WorldHandle.load(world as WorldHandle, image);
    if (image.addons.length > 0) await (await import("../particles/index.ts")).getParticleSystems(world);
    return world;
  } catch (error) {
    world.destroy();
    throw error;
  }
}

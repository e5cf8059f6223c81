import type { CpuWorld, LoadOptions, World, WorldOptions } from "./api/world.ts";
import { getCharacters } from "./character/character.ts";
import { options } from "./input/options.ts";
import { reading } from "./snapshot/container.ts";
import { decode, type SnapshotData } from "./snapshot/snapshot-data.ts";
import { hostChecks, worldOptions } from "./stores/option-checks.ts";
import { createCpuWorld } from "./world/create-cpu-world.ts";
import { createWorld } from "./world/create-world.ts";
import { WorldHandle } from "./world/world.ts";

const loadOptions = options(hostChecks);

/** The options that a world keeps for life. */
const lastingOptionsOf = ({ header }: SnapshotData): WorldOptions => {
  const { unitsPerMeter, trackContacts } = reading(() => worldOptions(header.options, "options"));
  return { unitsPerMeter, trackContacts };
};

function fill(world: World, snapshotData: SnapshotData): void {
  WorldHandle.load(world as WorldHandle, snapshotData);
  // Characters ride the ground once they have handles.
  getCharacters(world);
}

/** A new world from a snapshot of either back end. If that has particles, `getParticleSystems` loads them. */
export function loadCpuWorld(snapshot: Uint8Array): CpuWorld {
  const snapshotData = decode(snapshot);
  const world: World = createCpuWorld(lastingOptionsOf(snapshotData));
  fill(world, snapshotData);
  return world as CpuWorld;
}

/** A new world from a snapshot of either back end, on the back end that `createWorld` would choose. */
export async function loadWorld(snapshot: Uint8Array, settings?: LoadOptions): Promise<World> {
  const given = loadOptions(settings, "loadWorld: options");
  const snapshotData = decode(snapshot);
  const world = await createWorld({ ...lastingOptionsOf(snapshotData), ...given });
  try {
    fill(world, snapshotData);
    if (snapshotData.parts.some(({ tag }) => tag === "particles"))
      await (await import("./particles/index.ts")).getParticleSystems(world);
    return world;
  } catch (error) {
    world.destroy();
    throw error;
  }
}

import { Model } from "../../cpu-reference/model/model.ts";
import { acquireDevice } from "../gpu/device.ts";
import type { CpuWorld, CpuWorldOptions, World, WorldOptions } from "./api.ts";
import { CpuBackend } from "./cpu-backend.ts";
import { cpuWorldOptions, worldOptions, type WorldSettings } from "./option-checks.ts";
import { WorldHandle } from "./world.ts";

function onCpu(settings: WorldSettings): CpuWorld {
  const model = new Model(settings.unitsPerMeter ?? 1);
  const world: World = new WorldHandle(model, new CpuBackend(model, settings.trackContacts ?? false), settings);
  return world as CpuWorld;
}

/** A world on the CPU: its reads are always current, and it runs the same on every machine. */
export function createCpuWorld(options?: CpuWorldOptions): CpuWorld {
  return onCpu({ trackContacts: true, ...cpuWorldOptions(options, "createCpuWorld: options") });
}

/** A world on the GPU where there is one, else on the CPU. The GPU code is loaded only if it is used. */
export async function createWorld(options?: WorldOptions): Promise<World> {
  const settings = worldOptions(options, "createWorld: options");
  const { backend = "auto" } = settings;
  if (backend === "cpu") return onCpu(settings);
  const device = settings.device ?? (await acquireDevice(backend));
  if (!device) return onCpu(settings);

  const { GpuBackend } = await import("../gpu/gpu-backend.ts");
  const model = new Model(settings.unitsPerMeter ?? 1);
  return new WorldHandle(model, await GpuBackend.create(model, device, settings), settings);
}

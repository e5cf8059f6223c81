import { Model } from "../../model/model.ts";
import type { CpuWorld, CpuWorldOptions, Fallback, World } from "../api/world.ts";
import { CpuBackend } from "../backend/cpu-backend.ts";
import { cpuWorldOptions, type WorldSettings } from "../stores/option-checks.ts";
import { WorldHandle } from "./world.ts";

export function onCpu(settings: WorldSettings, fallback?: Fallback): CpuWorld {
  const model = new Model(settings.unitsPerMeter ?? 1);
  const backend = new CpuBackend(model, settings.trackContacts ?? false, settings.profile);
  const world: World = new WorldHandle(model, backend, settings, fallback);
  return world as CpuWorld;
}

/** A world on the CPU: its reads are always current, and it runs the same on every machine. */
export function createCpuWorld(options?: CpuWorldOptions): CpuWorld {
  return onCpu({ trackContacts: true, ...cpuWorldOptions(options, "createCpuWorld: options") });
}

import { Model } from "../../model/model.ts";
import type { CpuWorld, CpuWorldOptions, Fallback, World, WorldOptions } from "../api/world.ts";
import { CpuBackend } from "../backend/cpu-backend.ts";
import { acquireDevice } from "../gpu/device.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import { cpuWorldOptions, worldOptions, type WorldSettings } from "../stores/option-checks.ts";
import { SELF_CHECK_OPTIONS, selfCheck } from "./self-check.ts";
import { WorldHandle } from "./world.ts";

function onCpu(settings: WorldSettings, fallback?: Fallback): CpuWorld {
  const model = new Model(settings.unitsPerMeter ?? 1);
  const world: World = new WorldHandle(
    model,
    new CpuBackend(model, settings.trackContacts ?? false),
    settings,
    fallback,
  );
  return world as CpuWorld;
}

/** A world on the CPU: its reads are always current, and it runs the same on every machine. */
export function createCpuWorld(options?: CpuWorldOptions): CpuWorld {
  return onCpu({ trackContacts: true, ...cpuWorldOptions(options, "createCpuWorld: options") });
}

/** A world on a device. It destroys the device with itself, unless the settings gave that. */
async function onGpu(device: GPUDevice, settings: WorldSettings): Promise<World> {
  const { GpuBackend } = await import("../gpu/gpu-backend.ts");
  const model = new Model(settings.unitsPerMeter ?? 1);
  return new WorldHandle(model, await GpuBackend.create(model, device, settings), settings);
}

/** Why a device should not be used, if so. */
async function faultOf(device: GPUDevice): Promise<Fallback | undefined> {
  try {
    const fault = await selfCheck(await onGpu(device, { ...SELF_CHECK_OPTIONS, device }));
    return fault === undefined ? undefined : { reason: "wrong-result", message: `The GPU computes wrongly: ${fault}.` };
  } catch (error) {
    return { reason: "device-error", message: messageOf(error) };
  }
}

/** A world on the GPU where there is one, else on the CPU. The GPU code is loaded only if it is used. */
export async function createWorld(options?: WorldOptions): Promise<World> {
  const settings = worldOptions(options, "createWorld: options");
  const { backend = "auto" } = settings;
  if (backend === "cpu") return onCpu(settings);
  if (settings.device) return onGpu(settings.device, settings);

  const device = await acquireDevice(backend === "auto");
  if ("reason" in device) {
    if (backend === "auto") return onCpu(settings, device);
    const message = `createWorld: options.backend is "gpu", but it has no adapter. ${device.message} Use "auto" to fall back on the CPU.`;
    throw new ScreeError("no-adapter", message);
  }
  const fault = backend === "auto" ? await faultOf(device) : undefined;
  if (!fault) return onGpu(device, settings);
  device.destroy();
  return onCpu(settings, fault);
}

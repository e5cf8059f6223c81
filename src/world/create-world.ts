import { Model } from "../../model/model.ts";
import type { Fallback, World, WorldOptions } from "../api/world.ts";
import { acquireDevice } from "../gpu/device.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import { worldOptions, type WorldSettings } from "../stores/option-checks.ts";
import { WorldHandle } from "./world.ts";

async function onCpu(settings: WorldSettings, fallback?: Fallback): Promise<World> {
  return (await import("./create-cpu-world.ts")).onCpu(settings, fallback);
}

/** A world on a device. It destroys the device with itself, unless the settings gave that. */
async function onGpu(device: GPUDevice, settings: WorldSettings): Promise<World> {
  const { GpuBackend } = await import("../gpu/gpu-backend.ts");
  const model = new Model(settings.unitsPerMeter ?? 1);
  const backend = await GpuBackend.create(model, device, settings);
  const world = new WorldHandle(model, backend, settings);
  const registry = WorldHandle.registryOf(world, "world");
  registry.loadGpuKernels = async () => new (await import("../kernels/gpu-driver.ts")).GpuKernels(registry, backend);
  return world;
}

/** Why a device should not be used, if so. */
async function faultOf(device: GPUDevice): Promise<Fallback | undefined> {
  try {
    const { selfCheck } = await import("./self-check.ts");
    const fault = await selfCheck((options) => onGpu(device, { ...options, device }));
    return fault === undefined ? undefined : { reason: "wrong-result", message: `The GPU computes wrongly: ${fault}.` };
  } catch (error) {
    return { reason: "device-error", message: messageOf(error) };
  }
}

/** A world on the GPU where there is one, else on the CPU. Only the engine that it runs on is loaded. */
export async function createWorld(options?: WorldOptions): Promise<World> {
  const settings = worldOptions(options, "createWorld: options");
  const { backend = "auto" } = settings;
  if (backend === "cpu") return onCpu(settings);
  if (settings.device) return onGpu(settings.device, settings);

  const device = await acquireDevice(backend === "auto", settings.profile ?? false);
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

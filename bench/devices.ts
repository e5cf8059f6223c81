import { create } from "webgpu";
import { describeAdapter, requestAdapter } from "../src/gpu/device.ts";
import { Meter } from "./meter.ts";
import { SectorMeter } from "./sectors.ts";

/** Validation and robustness stay on, as in a browser. Only the rounding of timestamps is off. */
const dawn = create(["disable-dawn-features=timestamp_quantization"]);

export interface MeteredDevice {
  readonly device: GPUDevice;
  readonly meter: Meter;
  readonly adapter: { readonly name: string; readonly software: boolean };
}

async function requestDevice(limitsOf: (most: GPUSupportedLimits) => Record<string, number>): Promise<GPUDevice> {
  const adapter = await requestAdapter(dawn);
  if (!adapter) throw new Error("No WebGPU adapter. Install a GPU driver, or point VK_ICD_FILENAMES at lavapipe.");
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has("timestamp-query") ? ["timestamp-query"] : [],
    requiredLimits: limitsOf(adapter.limits),
  });
  device.addEventListener("uncapturederror", (event) => {
    console.error(`WebGPU error: ${event.error.message}`);
    process.exitCode = 1;
  });
  return device;
}

export async function openDevice(raisedLimits: boolean): Promise<MeteredDevice> {
  const device = await requestDevice(({ maxBufferSize, maxStorageBufferBindingSize }): Record<string, number> =>
    raisedLimits ? { maxBufferSize, maxStorageBufferBindingSize } : {},
  );
  return { device, meter: new Meter(device), adapter: describeAdapter(device.adapterInfo) };
}

export async function openSectorMeter(): Promise<SectorMeter> {
  return new SectorMeter(await requestDevice(() => ({ maxStorageBuffersPerShaderStage: 9 })));
}

import { create } from "webgpu";
import { describeAdapter, requestAdapter } from "../src/gpu/device.ts";
import { Meter } from "./meter.ts";

/** Validation and robustness stay on, as in a browser. Only the rounding of timestamps is off. */
const dawn = create(["disable-dawn-features=timestamp_quantization"]);

export interface MeteredDevice {
  readonly device: GPUDevice;
  readonly meter: Meter;
  readonly adapter: { readonly name: string; readonly software: boolean };
}

export async function openDevice(raisedLimits: boolean): Promise<MeteredDevice> {
  const adapter = await requestAdapter(dawn);
  if (!adapter) throw new Error("No WebGPU adapter. Install a GPU driver, or point VK_ICD_FILENAMES at lavapipe.");
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has("timestamp-query") ? ["timestamp-query"] : [],
    requiredLimits: raisedLimits ? { maxBufferSize, maxStorageBufferBindingSize } : {},
  });
  device.addEventListener("uncapturederror", (event) => {
    console.error(`WebGPU error: ${event.error.message}`);
    process.exitCode = 1;
  });
  return { device, meter: new Meter(device), adapter: describeAdapter(adapter.info) };
}

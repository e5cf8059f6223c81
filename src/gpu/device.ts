import type { Fallback, WorldGpu } from "../api/world.ts";
import { invalid } from "../input/checks.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import { Usage } from "./flags.ts";

/** Not every software driver says that it is a fallback. */
const SOFTWARE_NAMES = /llvmpipe|lavapipe|swiftshader|basic render|software/i;

export function describeAdapter(info: GPUAdapterInfo | undefined): WorldGpu["adapter"] {
  // Browsers leave some of these empty.
  const parts = info?.device ? [info.device, info.description] : [info?.vendor, info?.architecture, info?.description];
  const name = parts.filter(Boolean).join(" ") || "unnamed adapter";
  return Object.freeze({ name, software: info?.isFallbackAdapter === true || SOFTWARE_NAMES.test(name) });
}

export function requestAdapter(gpu: GPU): Promise<GPUAdapter | null> {
  return gpu.requestAdapter({ powerPreference: "high-performance" });
}

/** A device whose buffers may be as large and as many as the adapter allows, with timestamps if they are wanted and it has them. */
export async function requestLargeDevice(adapter: GPUAdapter, isTimed: boolean): Promise<GPUDevice> {
  const { maxBufferSize, maxStorageBufferBindingSize, maxStorageBuffersPerShaderStage } = adapter.limits;
  const requiredLimits = { maxBufferSize, maxStorageBufferBindingSize, maxStorageBuffersPerShaderStage };
  const requiredFeatures: GPUFeatureName[] =
    isTimed && adapter.features.has("timestamp-query") ? ["timestamp-query"] : [];
  try {
    return await adapter.requestDevice({ requiredLimits, requiredFeatures });
  } catch (cause) {
    throw new ScreeError("no-adapter", `The adapter gave no device (${messageOf(cause)}). Use the CPU back end.`, {
      cause,
    });
  }
}

/** A device in compatibility mode has lower limits than WebGPU's defaults, which the engine is written for. */
export function assertLimits({ limits }: GPUDevice, needed: Partial<Record<keyof GPUSupportedLimits, number>>): void {
  for (const [name, least] of Object.entries(needed)) {
    const limit = limits[name as keyof GPUSupportedLimits];
    if (typeof limit !== "number" || limit >= least) continue;
    throw new ScreeError(
      "device-error",
      `The device is in compatibility mode: its ${name} is ${limit}, and ${least} is needed. Ask for an adapter ` +
        'without featureLevel: "compatibility", or for a device with requiredFeatures: ["core-features-and-limits"].',
    );
  }
}

/** Throws unless a kernel can read all of a program's buffer, or of a copy of its array. */
export function assertReadable({ limits }: GPUDevice, data: GPUBuffer | ArrayBufferView, name: string): void {
  const isArray = ArrayBuffer.isView(data);
  const size = isArray ? data.byteLength : data.size;
  if (!isArray && !(data.usage & Usage.Storage)) throw invalid(name, data, "a GPUBuffer with the usage STORAGE");
  if (size > 0 && size % 4 === 0 && size <= limits.maxStorageBufferBindingSize) return;
  throw invalid(`the size of ${name}`, size, `a multiple of 4 from 4 to ${limits.maxStorageBufferBindingSize} bytes`);
}

/** A device from `navigator.gpu`, or why there is none. */
export async function acquireDevice(needsHardware: boolean, isTimed: boolean): Promise<GPUDevice | Fallback> {
  const gpu = (globalThis.navigator as Partial<Navigator> | undefined)?.gpu;
  if (!gpu && (globalThis.isSecureContext as boolean | undefined) === false)
    return {
      reason: "insecure-context",
      message: "WebGPU needs a secure context. Serve the page over https or from localhost.",
    };
  if (!gpu)
    return {
      reason: "no-webgpu",
      message: 'There is no WebGPU here. In Node, give options.device from requestDevice() in "scree2d/node".',
    };
  const adapter = await requestAdapter(gpu).catch(() => null);
  if (!adapter)
    return { reason: "no-adapter", message: "There is no WebGPU adapter. The GPU may be switched off or blocked." };
  const { name, software } = describeAdapter(adapter.info);
  if (software && needsHardware)
    return {
      reason: "software-adapter",
      message: `The WebGPU adapter, ${name}, is software. With backend: "gpu" it is used all the same.`,
    };
  return requestLargeDevice(adapter, isTimed).catch((error: unknown) => ({
    reason: "no-adapter",
    message: messageOf(error),
  }));
}

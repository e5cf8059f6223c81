import { messageOf, ScreeError } from "../error.ts";
import type { WorldGpu } from "../world/api.ts";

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

/** A device whose buffers may be as large as the adapter allows. */
export async function requestLargeDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  try {
    return await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  } catch (cause) {
    throw new ScreeError("no-adapter", `The adapter gave no device (${messageOf(cause)}). Use the CPU back end.`, {
      cause,
    });
  }
}

/** A device from `navigator.gpu`. For "auto", nothing unless a hardware adapter gives one. */
export async function acquireDevice(backend: "auto" | "gpu"): Promise<GPUDevice | undefined> {
  const gpu = (globalThis.navigator as Partial<Navigator> | undefined)?.gpu;
  const adapter = gpu && (await requestAdapter(gpu).catch(() => null));
  if (backend === "auto") {
    const isHardware = adapter && !describeAdapter(adapter.info).software;
    return isHardware ? requestLargeDevice(adapter).catch(() => undefined) : undefined;
  }
  if (adapter) return requestLargeDevice(adapter);
  throw new ScreeError(
    "no-adapter",
    'createWorld: options.backend is "gpu", but there is no WebGPU adapter. Use "auto" to fall back on the CPU. ' +
      'In Node, give options.device from requestDevice() in "scree2d/node".',
  );
}

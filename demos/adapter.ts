/** The fastest adapter that the browser has, with its name, and whether it is a program on the CPU. */
export async function findAdapter() {
  const { gpu } = navigator as Partial<Navigator>;
  const adapter = await gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  if (!adapter) return undefined;
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
  const name = [vendor, architecture, description].filter(Boolean).join(" ") || "unnamed adapter";
  return { adapter, name, software: isFallbackAdapter || /llvmpipe|swiftshader|basic render/i.test(name) };
}

/** A device of that adapter, with timestamps if it has them; and with its largest buffers, or WebGPU's default limits. */
export async function openGpu(limits: "largest" | "default") {
  const found = await findAdapter();
  if (!found) return undefined;
  const { adapter, ...description } = found;
  const { maxBufferSize, maxStorageBufferBindingSize, maxStorageBuffersPerShaderStage } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has("timestamp-query") ? ["timestamp-query"] : [],
    requiredLimits:
      limits === "largest" ? { maxBufferSize, maxStorageBufferBindingSize, maxStorageBuffersPerShaderStage } : {},
  });
  return { device, adapter: description };
}

let shared: Promise<GPUDevice | undefined> | undefined;

/** One device for all of a page's worlds, so that their kernels are compiled once. If it is lost, the next call opens another. */
export function sharedDevice(): Promise<GPUDevice | undefined> {
  return (shared ??= openGpu("largest").then((gpu) => {
    void (gpu?.device.lost ?? Promise.resolve()).then(() => (shared = undefined));
    return gpu?.device;
  }));
}

export function describeGpu(adapter: { name: string; software: boolean } | undefined): string {
  if (!adapter) return `There is no WebGPU here${isSecureContext ? "" : ", since the page is not served over https"}.`;
  return `WebGPU: ${adapter.name}.${adapter.software ? " It is a software adapter: its times are not a GPU's." : ""}`;
}

/** The fastest adapter that the browser has, with its name, and whether it is a program on the CPU. */
export async function findAdapter() {
  const { gpu } = navigator as Partial<Navigator>;
  const adapter = await gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  if (!adapter) return undefined;
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
  const name = [vendor, architecture, description].filter(Boolean).join(" ") || "unnamed adapter";
  return { adapter, name, software: isFallbackAdapter || /llvmpipe|swiftshader|basic render/i.test(name) };
}

/** A device of that adapter, with its largest buffers, and timestamps if it has them. */
async function openDevice(): Promise<GPUDevice | undefined> {
  const { adapter } = (await findAdapter()) ?? {};
  if (!adapter) return undefined;
  const { maxBufferSize, maxStorageBufferBindingSize, maxStorageBuffersPerShaderStage } = adapter.limits;
  return adapter.requestDevice({
    requiredFeatures: adapter.features.has("timestamp-query") ? ["timestamp-query"] : [],
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize, maxStorageBuffersPerShaderStage },
  });
}

let shared: GPUDevice | undefined;

/** One device for all of a page's worlds, so that their kernels are compiled once. If it is lost, the next call opens another. */
export async function sharedDevice(): Promise<GPUDevice> {
  if (shared) return shared;
  const device = await openDevice();
  if (!device) throw new Error("The browser has withdrawn its WebGPU adapter.");
  void device.lost.then(() => (shared = undefined));
  return (shared = device);
}

export function describeGpu(adapter: { name: string; software: boolean } | undefined): string {
  if (!adapter) return `There is no WebGPU here${isSecureContext ? "" : ", since the page is not served over https"}.`;
  return `WebGPU: ${adapter.name}.${adapter.software ? " It is a software adapter: its times are not a GPU's." : ""}`;
}

import { requestAdapter, requestLargeDevice } from "./gpu/device.ts";
import { messageOf, ScreeError } from "./input/error.ts";

/** Dawn aborts the process if this is collected while one of its devices lives, so it is kept for good. */
let dawn: GPU | undefined;

async function loadDawn(): Promise<GPU> {
  try {
    const { create } = await import("webgpu");
    // Dawn rounds timestamps to 65 µs, as a guard for browsers. A profile would then show short stages as 0.
    return (dawn ??= create(["disable-dawn-features=timestamp_quantization"]));
  } catch (cause) {
    const remedy = "Run `npm install webgpu`, or use createCpuWorld.";
    throw new ScreeError("no-adapter", `requestDevice: could not load Dawn (${messageOf(cause)}). ${remedy}`, {
      cause,
    });
  }
}

/** A device for `createWorld({ device })` in Node, from the `webgpu` package, with its adapter's buffer limits. */
export async function requestDevice(): Promise<GPUDevice> {
  const adapter = await requestAdapter(await loadDawn());
  if (adapter) return requestLargeDevice(adapter, true);
  throw new ScreeError(
    "no-adapter",
    "requestDevice: no WebGPU adapter was found. Install a GPU driver, point VK_ICD_FILENAMES at a software " +
      "Vulkan driver such as lavapipe, or use createCpuWorld.",
  );
}

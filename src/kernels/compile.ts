import type { Shader } from "../../shaders/shader.ts";
import type { Channel } from "../gpu/channel.ts";
import { invalid } from "../input/checks.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import type { KernelRecord } from "./driver.ts";
import { linkKernel } from "./link.ts";

/** The breaks that WGSL counts lines by. */
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

function assertFewBuffers({ limits }: GPUDevice, kernel: KernelRecord, { bindings }: Shader, name: string): void {
  const own = kernel.attributes.length + Object.keys(kernel.buffers).length;
  const most = own + limits.maxStorageBuffersPerShaderStage - bindings.filter(({ type }) => type !== "uniform").length;
  if (own <= most) return;
  throw new ScreeError(
    "limit-exceeded",
    `${name} has ${own} attributes and buffers, and on this device it may have ${most}. Put several into a vec4f, split ` +
      "the kernel, or use a device with a higher maxStorageBuffersPerShaderStage.",
  );
}

/** The compiler's first error, at the program's own line. One that is past its end is about something that it left open. */
async function faultOf(
  device: GPUDevice,
  { code }: Shader,
  wgsl: string,
  name: string,
  cause: unknown,
): Promise<ScreeError> {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const [{ messages }] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  const error = messages.find(({ type }) => type === "error");
  const lines = wgsl.trimEnd().split(LINE_BREAK);
  const line = Math.min(error?.lineNum ?? 0, lines.length);
  const place = line > 0 ? ` at line ${line}, \`${lines[line - 1].trim().slice(0, 120)}\`` : "";
  const reason = (error?.message ?? messageOf(cause)).replaceAll("scree_", "");
  return new ScreeError("invalid-argument", `${name}.wgsl does not compile${place}: ${reason}`, { cause });
}

/** Links and compiles a kernel's `wgsl` form, or rejects with what is wrong with it. */
export async function compileKernel(
  { device, pipelines }: Channel,
  kernel: KernelRecord,
  name: string,
): Promise<Shader> {
  const { wgsl } = kernel;
  if (wgsl === undefined)
    throw invalid(`${name}.wgsl`, wgsl, "WGSL that defines fn each(), since the world is on the GPU");
  if (!/\bfn\s+each\b/.test(wgsl)) throw invalid(`${name}.wgsl`, wgsl, "WGSL that defines fn each()");
  if (/\bscree_/.test(wgsl)) throw invalid(`${name}.wgsl`, wgsl, "WGSL with no name that starts with scree_");
  const shader = linkKernel(kernel);
  assertFewBuffers(device, kernel, shader, name);
  try {
    await pipelines.compile([shader]);
    return shader;
  } catch (error) {
    pipelines.forget(shader);
    throw await faultOf(device, shader, wgsl, name, (error as Error).cause);
  }
}

import type { Shader } from "../../shaders/shader.ts";
import type { Channel } from "../gpu/channel.ts";
import { invalid } from "../input/checks.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import type { KernelRecord } from "./driver.ts";
import { findReadOnlyWrite } from "./find-write.ts";
import { linkKernel } from "./link.ts";
import { readOnlyError } from "./read-only.ts";
import { LINE_BREAK } from "./wgsl-tokens.ts";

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

/** Quotes a line of the program, counted from 1. One that is past its end is about something that it left open. */
function placeOf(wgsl: string, lineNumber: number): string {
  const lines = wgsl.trimEnd().split(LINE_BREAK);
  const line = Math.min(lineNumber, lines.length);
  return line > 0 ? ` at line ${line}, \`${lines[line - 1].trim().slice(0, 120)}\`` : "";
}

/** The compiler's first error, at the program's own line. */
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
  const place = placeOf(wgsl, error?.lineNum ?? 0);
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
  } catch (error) {
    pipelines.forget(shader);
    throw await faultOf(device, shader, wgsl, name, (error as Error).cause);
  }
  const write = findReadOnlyWrite(wgsl, kernel.stage);
  if (!write) return shader;
  pipelines.forget(shader);
  const line = wgsl.slice(0, write.offset).split(LINE_BREAK).length;
  throw readOnlyError(`${name}.wgsl${placeOf(wgsl, line)},`, write.path);
}

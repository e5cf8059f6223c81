import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { bundle, outputOf, outputOfTool } from "../support/programs.ts";
import { expectNear } from "../support/worlds.ts";

/** They change only with the physics. */
const GOLDEN = "d7f837af 1738c131 ac1144fa";

test("the CPU engine gives the same bits in V8, in JavaScriptCore and with no WebAssembly, from set-up to step 600", async () => {
  const program = await bundle("test/trust/golden.ts", "golden");
  expect(await outputOf(process.execPath, [program])).toBe(GOLDEN);
  expect(await outputOfTool("bun", [program])).toBe(GOLDEN);
  expect(await outputOf(process.execPath, ["--no-expose-wasm", program])).toBe(GOLDEN);
});

test("every shader compiles as it ships, under Dawn and under naga", async () => {
  const files = readdirSync("shaders", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".wgsl"));
  const importsOf = (file) =>
    [...readFileSync(join("shaders", file), "utf8").matchAll(/^#import "(.+)"/gm)].map(([, path]) =>
      join(dirname(file), path),
    );
  const imported = new Set(files.flatMap(importsOf));
  const entryPoints = files
    .filter((file) => !imported.has(file))
    .map((file) => file.replaceAll("\\", "/").replace(".wgsl", ""));
  const program = await bundle("test/trust/compile-shaders.ts", "compile-shaders");
  const dawn = JSON.parse(await outputOf(process.execPath, [program]));
  const naga = JSON.parse(await outputOfTool("deno", ["run", "--allow-all", "--no-config", program]));
  expect([dawn.faults, naga.faults]).toEqual([[], []]);
  expect(entryPoints.filter((name) => !naga.names.includes(name))).toEqual([]);
});

test("a scene with joints, sleep and particles runs on wgpu under Deno as it does on the CPU", async () => {
  const program = await bundle("test/trust/wgpu-scene.ts", "wgpu-scene");
  const [gpu, cpu] = JSON.parse(await outputOfTool("deno", ["run", "--allow-all", "--no-config", program]));
  expect([gpu.backend, gpu.events]).toEqual(["gpu", cpu.events]);
  expect(gpu.awake).toEqual([false, false, false, false, true, true, true]);
  cpu.transforms.forEach((value, i) => expectNear(gpu.transforms[i], value, 1e-3));
  expectNear(gpu.drop, cpu.drop, 0.01);
});

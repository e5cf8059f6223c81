import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { CHECKS } from "../../checks/all.ts";
import { COPY_KERNEL, KERNELS } from "../../src/gpu/kernels.ts";
import { KERNELS as PARTICLE_KERNELS } from "../../src/particles/gpu-kernels.ts";
import { testDevice } from "../support/worlds.ts";

test.for(CHECKS.map(({ name, run }) => [name, run]))("%s", async ([, run]) => {
  await expect(run(await testDevice())).resolves.toBeUndefined();
});

test("each kernel's twin has its path, or its folder's, or the one that its header gives", () => {
  const kernels = [...Object.values(KERNELS), ...Object.values(PARTICLE_KERNELS), COPY_KERNEL];
  const lost = kernels
    .map(({ name }) => name.replace(".wgsl", ""))
    .filter((name) => {
      const source = readFileSync(`shaders/${name}.wgsl`, "utf8");
      const named = /^\/\/ Twin: (.*)\.ts$/m.exec(source)?.[1];
      const paths = named ? [named] : [name, dirname(name)];
      return (
        !source.includes("// No twin:") &&
        !paths.some((path) => existsSync(`cpu-reference/${path}.ts`) || existsSync(`${path}.ts`))
      );
    });
  expect(lost).toEqual([]);
});

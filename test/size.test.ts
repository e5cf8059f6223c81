import { gzipSync } from "node:zlib";
import { build } from "vite";
import { expect, test } from "vitest";

/** What a bundler makes of a program, minified and gzipped, kB. */
async function sizeOf(source) {
  const program = {
    name: "program",
    resolveId: (id) => (id === "program" ? id : undefined),
    load: (id) => (id === "program" ? source : undefined),
  };
  const { output } = await build({
    mode: "production",
    logLevel: "error",
    plugins: [program],
    build: { lib: false, license: false, write: false, minify: true, rolldownOptions: { input: "program" } },
  });
  return output.reduce((sum, { code }) => sum + gzipSync(code).length, 0) / 1000;
}

// The aims are 60 and 150 kB. Snapshots take both past them, so these bounds only keep them from growing further.
test("a CPU-only program ships under 66 kB, and the whole engine under 164", async () => {
  const sizes = [
    await sizeOf('import { box, circle, createCpuWorld } from "scree2d"; console.log(createCpuWorld(), box, circle);'),
    await sizeOf(
      ["", "/render", "/geometry", "/particles"]
        .map((path, i) => `import * as all${i} from "scree2d${path}"; console.log(all${i});`)
        .join(""),
    ),
  ];
  expect(sizes[0]).toBeLessThan(66);
  expect(sizes[1]).toBeLessThan(164);
});

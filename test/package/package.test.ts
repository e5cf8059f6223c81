import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { beforeAll, expect, test } from "vitest";
import { ENTRIES } from "../../scripts/package/entries.js";
import { referenceOf } from "../../scripts/package/reference.js";
import { outputOf, outputOfNpm, outputOfTool } from "../support/programs.ts";
import { testDevice } from "../support/worlds.ts";
import { tour } from "./tour.ts";

const PACKED = `.cache/scree2d-${JSON.parse(readFileSync("package.json", "utf8")).version}.tgz`;

/** The names of the values that an entry declares. */
function valuesOf(file) {
  const lists = readFileSync(`dist/${file}.d.ts`, "utf8").matchAll(/^export \{(.*)\}/gm);
  return [...lists].flatMap(([, list]) => list.replace(/type \w+/g, "").match(/\w+/g) ?? []);
}

// Packing builds it too.
beforeAll(() =>
  outputOfNpm(["pack", "--pack-destination", ".cache"], { env: { ...process.env, NODE_ENV: undefined } }),
);

test("the public types are those of the reference; after a change that breaks no one, run `npm run docs:api`", () => {
  expect(referenceOf("dist")).toBe(readFileSync("docs/api.md", "utf8"));
});

test.each(ENTRIES)("$name exports just the values that it declares, and sets no global", async ({ name, file }) => {
  const program = `
    const before = Reflect.ownKeys(globalThis).length;
    const names = Object.keys(await import("${name}"));
    console.log(JSON.stringify([names, Reflect.ownKeys(globalThis).length - before]));`;
  const output = await outputOf(process.execPath, ["--input-type=module", "--eval", program]);
  const [names, added] = JSON.parse(output);
  expect([new Set(names), added]).toEqual([new Set(valuesOf(file)), 0]);
});

test("with its names shortened, the package does what the source does, and saves the same bytes", async () => {
  const rolldownOptions = { external: [/^scree2d/], output: { entryFileNames: "tour.mjs" } };
  const settings = { ssr: "test/package/tour.ts", outDir: ".cache/packed", rolldownOptions };
  await build({ configFile: false, logLevel: "error", build: settings });
  const program = `
    import { requestDevice } from "scree2d/node";
    import { tour } from "./.cache/packed/tour.mjs";
    const lines = [await tour("cpu"), await tour("gpu", await requestDevice())];
    process.stdout.write(lines.join("\\n"), () => process.exit());`;
  const packed = await outputOf(process.execPath, ["--input-type=module", "--eval", program]);
  const expected = [await tour("cpu"), await tour("gpu", await testDevice())];
  expect(packed.split("\n").map((line, i) => line === expected[i])).toEqual([true, true]);
});

test("publint and arethetypeswrong find nothing", async () => {
  expect(await outputOfTool("publint", ["--strict", PACKED])).toMatch(/All good/);
  // That rule only says that the package is ES modules.
  expect(await outputOfTool("@arethetypeswrong/cli", [PACKED, "--ignore-rules", "cjs-resolves-to-esm"])).toMatch(
    /No problems found/,
  );
});

test("a program that augments UserData as the manual shows gets typed user data", async () => {
  const [, augmentation] = /^```typescript\n([^]*?)^```/m.exec(readFileSync("docs/games.md", "utf8"));
  const program = `import { circle, createCar, createCpuWorld } from "scree2d";
    ${augmentation}
    const world = createCpuWorld();
    const body = world.createBody({ shape: circle(1), userData: { health: 3 } });
    export const health: number | undefined = body.userData?.health;
    body.createFixture({ shape: circle(1), userData: "head" });
    createCar(world, { userData: 5 }).joints[0].userData = 5;
    world.createJoint({ type: "rope", bodyB: body }).motor = { speed: 1 };
    // @ts-expect-error
    body.fixtures[0].userData = "tail";`;
  writeFileSync(".cache/augmented.ts", program);
  const compilerOptions = { paths: { scree2d: ["../dist/index.d.ts"] } };
  writeFileSync(
    ".cache/augmented.json",
    JSON.stringify({ extends: "../tsconfig.json", compilerOptions, include: ["augmented.ts"] }),
  );
  expect(await outputOfTool("typescript", ["-p", ".cache/augmented.json", "--listFiles"])).toMatch(/dist.index\.d\.ts/);
});

/**
 * What a bundler makes of a program that uses these exports of each entry: minified, and its size when gzipped, kB.
 * `first` is the size of what is not loaded on demand, and `onGpu` has what a GPU world loads too.
 */
async function bundleOf(exportsByEntry) {
  const source = Object.entries(exportsByEntry)
    .map(([name, names]) => `import { ${names.join()} } from "${name}"; console.log(${names.join()});`)
    .join("");
  const program = {
    name: "program",
    resolveId: (id) => (id === "program" ? id : undefined),
    load: (id) => (id === "program" ? source : undefined),
  };
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    plugins: [program],
    resolve: {
      alias: ENTRIES.map(({ name, file }) => ({
        find: new RegExp(`^${name}$`),
        replacement: resolve(`dist/${file}.js`),
      })),
    },
    build: { target: "es2023", write: false, modulePreload: false, rolldownOptions: { input: "program" } },
  });
  const sizeOf = (chunks) => chunks.reduce((sum, { code }) => sum + gzipSync(code).length, 0) / 1000;
  /** Some chunks, and all that they import. */
  const closureOf = (chunks) => {
    const all = new Set(chunks);
    for (const { imports } of all) for (const chunk of output) if (imports.includes(chunk.fileName)) all.add(chunk);
    return [...all];
  };
  const first = sizeOf(closureOf([output[0]]));
  const onGpu = sizeOf(closureOf([output[0], ...output.filter(({ fileName }) => fileName.includes("gpu-backend"))]));
  return { code: output.map(({ code }) => code).join(""), size: sizeOf(output), first, onGpu };
}

test("a program of rigid bodies loads at most 160 kB on the GPU", async () => {
  expect((await bundleOf({ scree2d: ["box", "circle", "createWorld"] })).onGpu).toBeLessThan(160);
});

// The aim for a CPU-only program is 80 kB. These bounds only keep the sizes from growing unnoticed.
test("as it is packed, a CPU-only program loads under 125 kB, the whole engine is under 307, and pathShapes 23 more", async () => {
  const inBrowsers = ENTRIES.filter(({ file }) => file !== "node");
  const all = Object.fromEntries(inBrowsers.map(({ name, file }) => [name, valuesOf(file)]));
  const small = await bundleOf({ scree2d: ["box", "circle", "createCpuWorld"] });
  const engine = await bundleOf({ ...all, scree2d: all.scree2d.filter((name) => name !== "pathShapes") });
  const whole = await bundleOf(all);
  expect(small.first).toBeLessThan(125);
  expect(engine.size).toBeLessThan(307);
  expect(whole.size - engine.size).toBeLessThan(23);
  for (const library of ["SvgPath", "Precision is out of range"])
    expect([small, engine, whole].map(({ code }) => code.includes(library))).toEqual([false, false, true]);
});

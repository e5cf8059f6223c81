import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import * as scree from "scree2d";
import { beforeAll, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { PAGES, snippetsOf } from "../support/manual.ts";
import { outputOfTool } from "../support/programs.ts";
import { expectNear, makeWorld } from "../support/worlds.ts";
import { createContext, worlds } from "./snippet-context.ts";

const FOLDER = resolve(".cache/snippets");
const IMPORT = /^import .*\n/gm;
const snippets = PAGES.filter((page) => page !== "docs/api.md").flatMap((page) =>
  snippetsOf(page).map((code, i) => ({ name: `${basename(page, ".md")}-${i + 1}`, code })),
);

beforeAll(async () => {
  const given = Object.keys(await createContext());
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  for (const { name, code } of snippets) {
    const imports = code.match(IMPORT)?.join("") ?? "";
    const program = `${imports}
      ${imports.includes('"scree2d"') ? "" : `import { ${Object.keys(scree).join()} } from "scree2d";`}
      import { createContext } from "../../test/package/snippet-context.ts";
      export let { ${given.join()} } = await createContext();
      { ${code.replace(IMPORT, "")} }`;
    writeFileSync(join(FOLDER, `${name}.ts`), program);
  }
  const compilerOptions = { noUnusedLocals: false, noUnusedParameters: false };
  const config = {
    extends: "../../tsconfig.json",
    compilerOptions,
    include: [".", "../../shaders", "../../cpu-reference/equations.d.ts"],
  };
  writeFileSync(join(FOLDER, "tsconfig.json"), JSON.stringify(config));
});

test("every snippet of the manual type-checks", async () => {
  const files = await outputOfTool("typescript", ["-p", FOLDER, "--listFiles"]);
  expect(files.split(/\r?\n/).filter((file) => resolve(file).startsWith(FOLDER))).toHaveLength(snippets.length);
});

test.each(snippets.filter(({ code }) => !code.includes("canvas")))(
  "the snippet $name runs, and its world steps",
  async ({ name }) => {
    const { world } = await import(join(FOLDER, `${name}.ts`));
    for (let i = 0; i < 30; i++) world.step();
    expect(world.transforms.every(Number.isFinite)).toBe(true);
  },
);

test.each(snippets.filter(({ code }) => code.includes("wgsl:") && !code.includes("canvas")))(
  "the two forms of $name agree",
  async ({ name }) => {
    const both = [await makeWorld("cpu"), await makeWorld("gpu")];
    for (const world of both) {
      worlds.push(world);
      await import(`${join(FOLDER, `${name}.ts`)}?${world.backend}`);
    }
    expect(worlds).toEqual([]);
    await stepAll(30, ...both);
    expect(both[1].stats.bodies).toBe(both[0].stats.bodies);
    both[0].transforms.forEach((value, i) => expectNear(both[1].transforms[i], value, 0.01));
  },
);

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)];
  const anchorsOf = (path) =>
    readFileSync(path, "utf8")
      .match(/(?<=^#+ ).*/gm)
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const broken = links.filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the rollback recipe takes an input that is 16 frames late, and refuses one that is 17", async () => {
  const recipe = snippetsOf("docs/games.md").find((code) => code.includes("function receive"));
  const path = join(FOLDER, "rollback-recipe.ts");
  writeFileSync(path, `${recipe.replace(/^for [^]*/m, "")} export { game, playFrame, receive, ships };`);
  const { game, playFrame, receive, ships } = await import(path);
  while (game.stepCount < 18) playFrame();
  expect(() => receive(1, 1, 5)).toThrow(/17 frames late/);
  receive(1, 1, 0);
  receive(1, 2, 5);
  expectNear(ships[1].linearVelocity.x, ((16 / 60) * 5) / ships[1].mass, 1e-9);
});

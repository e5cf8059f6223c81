// The README's example, as a new user runs it from an empty folder. The git URL installs the last commit.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launch, openPage } from "../support/browser.ts";
import { startServer, USER_ENV as env } from "../support/demos.ts";
import { snippetsOf } from "../support/manual.ts";
import { outputOf, outputOfNpm, outputOfTool } from "../support/programs.ts";
import { expectNear } from "../support/worlds.ts";

const [EXAMPLE] = snippetsOf("README.md");
const GIT_FLAGS = /`npm install (--.*?) /.exec(readFileSync("README.md", "utf8"))[1].split(" ");
const { devDependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** The ball falls 7 m, leaves the ground at 0.4 of its speed, and is read 2 s after it was let go. */
const FALL_TIME = Math.sqrt((2 * 7) / 10);
const HEIGHT = 1 + 0.4 * 10 * FALL_TIME * (2 - FALL_TIME) - 5 * (2 - FALL_TIME) ** 2;

/** The example, on one back end, with a line that tells where it ended. */
const programFor = (options) =>
  `${EXAMPLE.replace("createWorld()", `createWorld(${options})`)}
  console.log((globalThis.outcome = JSON.stringify([world.backend, ball.position.y])));`;
/** The engine loads GPU code while this awaits at its top level, which hangs if a bundler makes that code import it. */
const withParticles = (program) =>
  `import { createParticleSystem } from "scree2d/particles";
  ${program.replace("world.createBody", "await createParticleSystem(world, { radius: 0.1 });\n$&")}`;

function expectOutcome(text, backend) {
  const [used, height] = JSON.parse(text.split("\n").at(-1));
  expect(used).toBe(backend);
  // The bounce may come a step late or early, while the ball falls 0.2 m.
  expectNear(height, HEIGHT, 0.2);
}

let browser;
beforeAll(async () => void (browser = await launch({ webgpu: true })));
afterAll(() => browser.close());

async function expectPagesRun(url) {
  for (const backend of ["cpu", "gpu"]) {
    const page = await openPage(browser, `${url}?backend=${backend}`);
    expectOutcome(await (await page.waitForFunction(() => globalThis.outcome)).jsonValue(), backend);
  }
}

describe.each(["npm pack", "a git URL"])("installed from %s", (source) => {
  let folder;
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const inFolder = (command, ...args) => outputOf(command, args, { cwd: folder, env });
  const install = (...args) => outputOfNpm(["install", ...args], { cwd: folder, env });
  const pageProgram = programFor('{ backend: new URLSearchParams(location.search).get("backend") }');

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "scree-user-"));
    if (source === "npm pack") await outputOfNpm(["pack", "--pack-destination", folder], { env });
    const scree = source === "npm pack" ? `./${readdirSync(folder)[0]}` : `git+${pathToFileURL(resolve(".")).href}`;
    write("package.json", '{ "type": "module" }');
    await install(...GIT_FLAGS, scree, "typescript@5", `vite@${devDependencies.vite}`);
  }, 1_200_000);

  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test("the example runs in Node on the CPU, and with `webgpu` on the GPU", async () => {
    write("cpu.js", programFor(""));
    expectOutcome(await inFolder(process.execPath, "cpu.js"), "cpu");
    write(
      "gpu.js",
      `import { requestDevice } from "scree2d/node";\n${programFor("{ device: await requestDevice() }")}`,
    );
    await expect(inFolder(process.execPath, "gpu.js")).rejects.toThrow(/npm install webgpu/);
    await install(`webgpu@${peerDependencies.webgpu.slice(">=".length)}`);
    expectOutcome(await inFolder(process.execPath, "gpu.js"), "gpu");
  });

  test.each([
    ["dev", "alone"],
    ["preview", "alone"],
    ["dev", "with particles"],
    ["preview", "with particles"],
  ])("it runs in a Vite app, under `vite %s`, %s", async (command, company) => {
    write("main.js", company === "alone" ? pageProgram : withParticles(pageProgram));
    write("index.html", '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>');
    const vite = join(folder, "node_modules/vite/bin/vite.js");
    if (command === "preview") await inFolder(process.execPath, vite, "build");
    const { server, url } = await startServer([vite, command], { cwd: folder, env });
    onTestFinished(() => void server.kill());
    await expectPagesRun(url);
  });

  test("it runs from a plain module script", async () => {
    const imports = { scree2d: "/index.js", "scree2d/particles": "/particles.js" };
    const page = `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>
      <script type="module">${withParticles(pageProgram)}</script>`;
    const server = createServer(({ url }, response) => {
      const isScript = url.endsWith(".js");
      response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
      response.end(isScript ? readFileSync(join(folder, "node_modules/scree2d/dist", url)) : page);
    });
    onTestFinished(() => void server.close());
    await new Promise((done) => server.listen(0, "localhost", done));
    await expectPagesRun(`http://localhost:${server.address().port}/`);
  });

  test.each([5, 7])("it type-checks under TypeScript %i, with the DOM's types and without", async (version) => {
    const project = version === 5 ? folder : undefined;
    const tsc = (...args) => outputOfTool("typescript", args, { cwd: folder, env, project });
    const entries = ["geometry", "particles", "render", "testing", "node"].map(
      (name) => `export * as ${name} from "scree2d/${name}";`,
    );
    const mistake = "// @ts-expect-error\nball.position = 1;";
    write(
      "example.ts",
      [EXAMPLE, ...entries, mistake, "declare const console: { log(value: unknown): void };"].join("\n"),
    );
    expect(await tsc("--version")).toMatch(`Version ${version}.`);
    for (const [lib, module] of [
      [["es2022", "dom"], "preserve"],
      [["es2022"], "nodenext"],
    ]) {
      const compilerOptions = {
        strict: true,
        noEmit: true,
        skipLibCheck: false,
        target: "es2022",
        types: [],
        lib,
        module,
      };
      write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["example.ts"] }));
      expect(await tsc("-p", ".")).toBe("");
    }
  });
});

// The site, as a visitor meets it.

import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { CHECKS_BY_STAGE } from "../../checks/all.ts";
import { launch } from "../support/browser.ts";
import { expectMotion, serveDemos, startServer, USER_ENV as env, waitSteps } from "../support/demos.ts";
import { blocksOf, snippetsOf } from "../support/manual.ts";
import { outputOf, outputOfNpm, outputOfTool } from "../support/programs.ts";

const open = serveDemos("site-whole", { isWhole: true });
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };
const PATIENT = { timeout: 1_200_000 };

/** A browser with no WebGPU, and a host that serves the site under a path, with no special headers. */
let plain, host, elsewhere;
beforeAll(async () => {
  plain = await launch({ webgpu: false });
  const settings = { configFile: false, appType: "mpa", base: "/some/path/", logLevel: "warn" };
  host = await preview({ ...settings, build: { outDir: ".cache/site-whole" }, preview: { port: 0 } });
  [elsewhere] = host.resolvedUrls.local;
});
afterAll(() => Promise.all([plain.close(), host.close()]));

const shoot = (page, name) => page.screenshot({ path: `.cache/screenshots/site-${name}.png` });
const button = (page, name) => page.getByRole("button", { name, exact: true });
async function copyFrom(page) {
  await button(page, "Copy").click();
  await button(page, "Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("the testbed changes its back end and its scene at once, and keeps one pane", async () => {
  const page = await open("testbed.html?scene=platformer");
  await waitSteps(page, 2);
  await page.getByLabel("Back end").selectOption("GPU");
  await page.getByText("Newton's cradle").click();
  await page.getByText("On WebGPU").waitFor();
  expect([new URL(page.url()).search, await page.locator(".pane").count()]).toEqual(["?scene=cradle&backend=gpu", 1]);
});

describe.each([
  ["desktop", {}],
  ["phone", PHONE],
])("on a %s", (size, options) => {
  const pages = [
    "index",
    "testbed",
    "compare",
    "check",
    "manual/tutorial",
    "integrations/pixi",
    "integrations/three",
    "integrations/worker",
  ];
  const cases = pages.flatMap((page) => ["with", "without"].map((has) => [page, has]));

  test.each(cases)("the page %s fits, and moves if it has a scene, %s WebGPU", async (name, has) => {
    const query = has === "with" && /testbed|worker/.test(name) ? "?backend=gpu&count=500" : "";
    const page = await open(`${elsewhere}${name}.html${query}`, has === "with" ? undefined : plain, options);
    if (/index|testbed|integrations/.test(name)) await expectMotion(page);
    else
      await page
        .getByText(/WebGPU|Crates stand/)
        .first()
        .waitFor();
    await shoot(page, `${name.replace(/.*\//, "")}-${size}-${has}`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  });
});

test("the worker's canvas follows the window", async () => {
  const page = await open("integrations/worker.html?backend=cpu");
  await page.setViewportSize({ width: 400, height: 700 });
  await expect.poll(() => page.locator("canvas").evaluate(({ width }) => width), PATIENT).toBe(400);
});

test("under any path, the manual is searched and leads back to the site, and every link leads somewhere", async () => {
  const page = await open(elsewhere, plain);
  await page.getByRole("link", { name: "Manual", exact: true }).click();
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByRole("searchbox").fill("resyncEvery chaotic");
  await page.locator(".VPLocalSearchBox a", { hasText: "What tolerance" }).click();
  await page.getByRole("heading", { name: /Testing and profiling/ }).waitFor();
  expect(await page.locator(".shiki span[style]").count()).toBeGreaterThan(50);
  await page.getByRole("link", { name: "Benchmark" }).click();
  await button(page, "Run").waitFor();

  const pages = ["index.html", "testbed.html", "integrations/pixi.html"].concat(
    readdirSync("docs").flatMap((file) => (file.endsWith(".md") ? `manual/${file.replace(".md", ".html")}` : [])),
  );
  const targets = new Set();
  for (const path of pages) {
    await page.goto(elsewhere + path);
    const found = await page.locator("a[href], img").evaluateAll((all) => all.map(({ href, src }) => href ?? src));
    for (const url of found) if (url.startsWith(new URL(elsewhere).origin)) targets.add(url.replace(/#.*/, ""));
  }
  const statuses = await Promise.all([...targets].map(async (url) => [url, (await fetch(url)).status]));
  expect(statuses.filter(([url, status]) => status !== 200 || !url.startsWith(elsewhere))).toEqual([]);
});

describe("the benchmark", () => {
  const reportOf = (page) => page.evaluate(async () => (await fetch(document.getElementById("download").href)).json());
  async function tickOnly(page, ...names) {
    await page.getByLabel("Matter.js").waitFor();
    for (const box of await page.locator("[name=engine]:enabled").all())
      await box.setChecked(names.includes(await box.getAttribute("value")));
  }

  test("it runs every engine, with quality beside speed, and owns up to a software adapter", async () => {
    const page = await open("compare.html");
    const names = ["gpu", "cpu", "box2d3", "rapier", "phaser", "planck", "box2d-core", "matter"];
    await page.getByText("software adapter").waitFor();
    await page.fill("[name=most]", "500");
    await tickOnly(page, ...names);
    await button(page, "Run").click();
    await page.getByText(/^Done/).waitFor(PATIENT);
    await page.screenshot({ path: ".cache/screenshots/site-benchmark.png", fullPage: true });
    expect(await page.textContent("#status")).toBe("Done.");
    expect(await page.textContent("#standings")).toMatch(/Packing.*Box2D 3, with SIMD/);
    expect(await page.textContent("#plot")).toMatch(/^A pile of boxes and discs/);
    expect(await page.textContent("#findings")).toMatch(/The GPU.*by stage.*solve/);
    const { adapter, curves } = await reportOf(page);
    expect([adapter.software, Object.keys(curves), curves.cpu.map(({ bodies }) => bodies)]).toEqual([
      true,
      names,
      [251, 501],
    ]);
    await page.setViewportSize(PHONE.viewport);
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await page.screenshot({ path: ".cache/screenshots/site-benchmark-phone.png", fullPage: true });
  });

  test("Stop keeps what was measured, and with no engine it asks for one", async () => {
    const page = await open("compare.html", plain);
    await button(page, "Run").click();
    // A small size may be over between two looks.
    await page.getByText(/Timing Scree on the CPU with \d+,000 bodies/).waitFor();
    expect(await page.locator("progress").evaluate(({ value }) => value)).toBeGreaterThan(0);
    await button(page, "Stop").click();
    await page.getByText("Stopped. What was measured is kept.").waitFor();
    const { curves } = await reportOf(page);
    expect([Object.keys(curves), curves.cpu.length >= 2]).toEqual([["cpu"], true]);
    await tickOnly(page);
    await button(page, "Run").click();
    await page.getByText("Tick at least one engine.").waitFor();
  });

  test("a peer that fails to load is reported and the rest run; on a plain host Box2D 3 says that it lacks SIMD", async () => {
    const prepare = (page) => page.route(/assets\/rapier/, (route) => route.abort());
    const page = await open(`${elsewhere}compare.html`, plain, { prepare, excused: /Failed to load/ });
    await page.fill("[name=most]", "250");
    await tickOnly(page, "box2d3", "rapier", "matter");
    await button(page, "Run").click();
    await page.getByText("Done, but Rapier failed.").waitFor();
    expect(await page.textContent("#standings")).toMatch(/Box2D 3, without SIMD.*Matter\.js/);
    expect(await page.textContent("#findings")).toMatch(/^Rapier failed: /);
  });
});

describe("the device check", () => {
  test("it passes every stage, and gives a report to paste", async () => {
    const page = await open("check.html", undefined, CLIPBOARD);
    await button(page, "Run the check").click();
    await page.locator("#outcome").waitFor(PATIENT);
    await page.screenshot({ path: ".cache/screenshots/site-check.png", fullPage: true });
    const report = await copyFrom(page);
    for (const [stage, { length }] of Object.entries(CHECKS_BY_STAGE))
      expect(report).toContain(`${stage}: passed, ${length} of ${length} comparisons agree`);
    expect(report).toMatch(/swiftshader[^]*Speed: passed[^]*250 bodies: [\d.]+ ms a step \(.*solve/);
    expect(await page.textContent("#status")).toBe("Every stage passed.");
  });

  test("it fails a stage whose kernels compute wrongly, and can be stopped", async () => {
    // The real adapter runs the kernels, with each running minimum made a maximum.
    const prepare = (page) =>
      page.addInitScript(() => {
        const createShaderModule = Reflect.get(GPUDevice.prototype, "createShaderModule");
        GPUDevice.prototype.createShaderModule = function ({ code, ...rest }) {
          return createShaderModule.call(this, { ...rest, code: code.replace(/\b(\w+) ?= ?min\(\1,/g, "$1=max($1,") });
        };
      });
    const page = await open("check.html", undefined, { prepare });
    await button(page, "Run the check").click();
    await page.locator("tr", { hasText: "Broad phase" }).locator(".failed").waitFor();
    await button(page, "Stop").click();
    await page.locator("#outcome").waitFor();
    expect(await page.textContent("#report")).toMatch(/Broad phase: failed[^]*their twins?[^]*Particles: not run/);
  });
});

describe("outside the checkout, with the site's package alone", () => {
  let root;
  beforeAll(() => void (root = mkdtempSync(join(tmpdir(), "scree-visitor-"))));
  afterAll(() => rmSync(root, { recursive: true, force: true }));

  /** Builds the app in a folder, and opens it. */
  async function openApp(cwd, browser) {
    const vite = join(cwd, "node_modules/vite/bin/vite.js");
    await outputOf(process.execPath, [vite, "build"], { cwd, env });
    const { server, url } = await startServer([vite, "preview"], { cwd, env });
    onTestFinished(() => void server.kill());
    return open(url, browser);
  }

  async function showSource(path) {
    const page = await open(path, undefined, CLIPBOARD);
    await page.getByText("Source", { exact: true }).click();
    await page.locator("#source .shiki").waitFor();
    return page;
  }

  test.each(["testbed.html?scene=dam", ...["pixi", "three", "worker"].map((name) => `integrations/${name}.html`)])(
    "the project that %s downloads installs, builds and plays",
    async (path) => {
      const page = await showSource(path);
      const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download project").click()]);
      for (const [name, bytes] of Object.entries(unzipSync(readFileSync(await download.path())))) {
        mkdirSync(dirname(join(root, `${name}.`)), { recursive: true });
        if (!name.endsWith("/")) writeFileSync(join(root, name), bytes);
      }
      await page.close();
      const cwd = join(root, download.suggestedFilename().replace(".zip", ""));
      await outputOfNpm(["install"], { cwd, env });
      await expectMotion(await openApp(cwd));
    },
  );

  describe("in a folder made by the front page's install line", () => {
    let cwd;
    const write = (name, text) => writeFileSync(join(cwd, name), text);

    async function enter() {
      if (cwd) return;
      mkdirSync((cwd = join(root, "app")));
      const page = await open("", plain, CLIPBOARD);
      const line = await copyFrom(page);
      await page.close();
      write("package.json", "{}");
      await outputOfNpm([...line.split(" ").slice(1), "vite"], { cwd, env });
      write("index.html", blocksOf("docs/tutorial.md", "html")[0]);
    }

    test("the source of every scene, as Copy gives it, type-checks by itself; and one plays", async () => {
      await enter();
      const page = await open("testbed.html?scene=cradle", undefined, CLIPBOARD);
      await page.getByLabel("Pause").check();
      const names = readdirSync("demos/scenes").map((file) => file.replace(".ts", ""));
      for (const name of names) {
        await page.click(`nav a[href="?scene=${name}"]`);
        await page.getByText("Source", { exact: true }).click();
        await page.locator("#source .shiki").waitFor();
        write(`${name}.ts`, await copyFrom(page));
        if (name === "car") await shoot(page, "source");
        await button(page, "Close").click();
      }
      await page.close();
      const types = join(process.cwd(), "node_modules/@webgpu/types/dist/index.d.ts");
      const compilerOptions = {
        strict: true,
        noEmit: true,
        skipLibCheck: true,
        target: "es2023",
        module: "preserve",
        types: [],
      };
      write("scenes.json", JSON.stringify({ compilerOptions, files: [types, ...names.map((name) => `${name}.ts`)] }));
      expect(await outputOfTool("typescript", ["-p", "scenes.json"], { cwd, env })).toBe("");
      write("main.ts", readFileSync(join(cwd, "horde.ts")));
      write(
        "index.html",
        '<link rel="icon" href="data:,"><body style="height: 90vh"><script type="module" src="./main.ts"></script>',
      );
      const app = await openApp(cwd, plain);
      await expectMotion(app);
      await app.getByText(/[1-9]\d* kills/).waitFor();
      write("index.html", blocksOf("docs/tutorial.md", "html")[0]);
    });

    test("the first tutorial's game is played", async () => {
      await enter();
      write("main.ts", snippetsOf("docs/tutorial.md")[0]);
      const page = await openApp(cwd);
      await page.getByText("0 of 21 down. 5 shots left.").waitFor();
      for (let shot = 0; shot < 5; shot++)
        await page.locator("canvas").click({ position: { x: 680, y: 260 + 15 * shot }, delay: 300 });
      await page.getByText(/^[1-9]\d* of 21 down\. (0 shots left|You win)/).waitFor();
      expect(await page.textContent("p")).not.toMatch(/^0/);
    });

    // A software adapter gets the CPU's wall.
    test.each(["cpu", "gpu"])("the second tutorial's is played on the %s", async (backend) => {
      await enter();
      const [program] = snippetsOf("docs/tutorial-large.md");
      write(
        "main.ts",
        program.replace("createWorld({", `createWorld({ backend: "${backend}",`).replace("100_000", "2560"),
      );
      const page = await openApp(cwd, backend === "cpu" ? plain : undefined);
      await page.getByText("0 down, of a wall of 2560.").waitFor();
      await page.locator("canvas").click({ position: { x: 800, y: 370 } });
      const outcome = backend === "gpu" ? /takes the GPU [1-9]/ : /^[1-9]\d* down/;
      await expect.poll(() => page.textContent("p"), PATIENT).toMatch(outcome);
      await expectMotion(page);
      await shoot(page, `tutorial-large-${backend}`);
    });

    test("compareBackends runs in headless Chrome, where a plain createWorld takes the CPU", async () => {
      await enter();
      write(
        "main.ts",
        `import { box, createPyramid, createWorld } from "scree2d";
        import { compareBackends } from "scree2d/testing";
        const build = (world) => (world.createBody({ type: "static", shape: box(40, 1), position: { x: 0, y: -0.5 } }), createPyramid(world, { rows: 10 }));
        globalThis.result = Promise.all([createWorld().then(({ fallback }) => fallback.reason), compareBackends(build, { steps: 30 })]);`,
      );
      const [reason, { adapter, worst }] = await (await openApp(cwd)).evaluate("result");
      expect([reason, adapter.software, worst.position > 0, worst.position < 1e-3]).toEqual([
        "software-adapter",
        true,
        true,
        true,
      ]);
    });
  });
});

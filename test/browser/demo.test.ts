import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launch, openPage, photograph } from "../support/browser.ts";

let server, url, browser;

beforeAll(async () => {
  server = spawn(process.execPath, ["scripts/start.js"], {
    env: { ...process.env, PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(server.stdout)) if ((url = /http\S+/.exec(line)?.[0])) break;
  browser = await launch({ webgpu: true });
});

afterAll(async () => {
  server.kill();
  await browser.close();
});

const reachStep = (page, step) =>
  page.waitForFunction((wanted) => Number(document.getElementById("steps").textContent) >= wanted, step);

/** The height of the pile in the middle of the canvas, as a share of the canvas's. */
async function pileHeight(page) {
  const { width, height, colorAt } = await photograph(page);
  const isSandy = ([red, , blue]) => red > blue + 30;
  let rows = 0;
  for (let y = 0; y < height; y++) {
    if (Array.from({ length: 100 }, (_, i) => colorAt(width / 2 - 50 + i, y)).filter(isSandy).length > 20) rows++;
  }
  return rows / height;
}

/** 32 rows of grains of mean area 0.0454 m², packed to 0.8 in 32 / 33 of a column of 0.3 m, in a view 11 m high. */
const SETTLED_HEIGHT = (32 * 0.0454 * (32 / 33)) / (0.8 * 0.3) / 11;

test("the demo drops a pile on WebGPU, and again on the CPU", async () => {
  const page = await openPage(browser, `${url}?bodies=1024`);
  await reachStep(page, 60);
  expect(await page.textContent("#status")).toMatch(/^On WebGPU.*software/);
  expect(await page.textContent("#step-time")).toMatch(/^\d+\.\d ms$/);
  await page.screenshot({ path: ".cache/screenshots/pile-webgpu.png" });
  expect(await pileHeight(page)).toBeCloseTo(SETTLED_HEIGHT, 1);

  await page.selectOption("[name=backend]", "cpu");
  await page.getByText("On the CPU").waitFor();
  await reachStep(page, 60);
  await page.screenshot({ path: ".cache/screenshots/pile-canvas.png" });
  expect(await pileHeight(page)).toBeCloseTo(SETTLED_HEIGHT, 1);
});

test("the fountain runs on WebGPU, and takes a stir and a blast", async () => {
  const page = await openPage(browser, `${url}?scene=fountain&bodies=1500`);
  await reachStep(page, 30);
  await page.mouse.dblclick(500, 100);
  await reachStep(page, 60);
  // By now 420 grains of about 35 pixels have been made, and most are in view. Only a falling grain is drawn this red.
  const { width, height, colorAt } = await photograph(page);
  const reds = Array.from({ length: width * height }, (_, i) => colorAt(i % width, Math.floor(i / width))[0]);
  expect(reds.filter((red) => red > 130).length).toBeGreaterThan((420 * 35) / 4);
  expect(await page.textContent("#status")).toMatch(/^On WebGPU/);
});

test("with no WebGPU the demo says so and runs on the CPU, and it ignores a bad body count", async () => {
  const plain = await launch({ webgpu: false });
  onTestFinished(() => plain.close());
  const page = await openPage(plain, `${url}?backend=gpu&bodies=<b>many</b>`);
  await reachStep(page, 5);
  expect(await page.textContent("#status")).toMatch(/^On the CPU/);
  expect(await page.textContent("option[disabled]")).toMatch(/no WebGPU/);
  expect(await page.inputValue("input")).toBe("2000");
  expect(await pileHeight(page)).toBeGreaterThan(0.3);
});

test("the comparison page plots both back ends, owns up to a software adapter, and offers its JSON", async () => {
  const page = await openPage(browser, `${url}compare.html`);
  await page.getByText("software adapter").waitFor();
  await page.fill("[name=most]", "500");
  await page.check("[value=planck]");
  await page.click("button");
  await page.getByText("Done.").waitFor();
  await page.screenshot({ path: ".cache/screenshots/compare.png" });
  expect(await page.textContent("#findings")).toMatch(/cpu holds 60 Hz.*The GPU.*by stage/);
  const { adapter, curves } = await page.evaluate(async () =>
    (await fetch(document.getElementById("download").href)).json(),
  );
  expect([adapter.software, Object.keys(curves), curves.cpu.map(({ bodies }) => bodies)]).toEqual([
    true,
    ["gpu", "cpu", "planck"],
    [251, 501],
  ]);
});

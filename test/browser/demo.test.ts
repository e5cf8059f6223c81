import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { launch } from "../support/browser.ts";
import {
  countChanges,
  expectDragAndPan,
  expectMotion,
  find,
  photographScene,
  BALL,
  serveDemos,
  stepsOf,
  waitSteps,
} from "../support/demos.ts";

const open = serveDemos();

// The long tests do this on the GPU too, run the worker, three.js and the comparison page there, and play every scene.
test("the pointer drags a body, and elsewhere pans", () => expectDragAndPan(open, "cpu"));

test("the controls pause, step, blast, show an overlay and the source, and change back end and scene", async () => {
  const page = await open("?scene=platformer");
  await waitSteps(page, 60);
  const standing = await find(page, BALL);
  await page.getByLabel("Pause").check();
  const paused = await photographScene(page);
  const steps = await stepsOf(page);
  await page.getByText("Overlays").click();
  await page.getByLabel("AABBs").check();
  await expect.poll(async () => countChanges(paused, await photographScene(page))).toBeGreaterThan(500);
  await page.getByText("Single step").click();
  await expect.poll(() => stepsOf(page)).toBe(steps + 1);

  await page.getByLabel("Pause").uncheck();
  await page.getByLabel("Tool").selectOption("Blast");
  await page.mouse.click(standing.x - 15, standing.y);
  await waitSteps(page, 30);
  expect((await find(page, BALL)).x).toBeGreaterThan(standing.x + 5);

  await page.getByText("Source").click();
  await expect.poll(() => page.textContent("#source")).toBe(readFileSync("demos/scenes/platformer.ts", "utf8"));
  await page.getByText("Close").click();
  await page.getByLabel("Back end").selectOption("GPU");
  await page.getByText("Newton's cradle").click();
  await page.getByText("On WebGPU").waitFor();
  expect([new URL(page.url()).search, await page.locator(".pane").count()]).toEqual(["?scene=cradle&backend=gpu", 1]);
});

test("the keys run the player right, and jump up through a ledge to a coin", async () => {
  const page = await open("?scene=platformer");
  await waitSteps(page, 40);
  await page.getByLabel("Pause").check();
  const hold = async (key, steps) => {
    await page.keyboard.down(key);
    await page
      .getByText("Single step")
      .evaluate((label, count) => Array.from({ length: count }, () => label.click()), steps);
    await page.evaluate(async () => [
      await new Promise(requestAnimationFrame),
      await new Promise(requestAnimationFrame),
    ]);
    await page.keyboard.up(key);
  };
  // 3 m at 7 m/s.
  await hold("ArrowRight", 26);
  await hold("Shift", 30);
  await hold("ArrowUp", 60);
  expect(await page.textContent("#report")).toBe("1 of 7 coins");
});

test("on a phone with no WebGPU it says so, fits the screen, and ignores a bad link", async () => {
  const plain = await launch({ webgpu: false });
  onTestFinished(() => plain.close());
  const page = await open("?scene=<b>x</b>&backend=gpu&count=1e9", plain);
  await page.setViewportSize({ width: 390, height: 750 });
  await waitSteps(page, 3);
  expect(await page.textContent("#status")).toMatch(/no WebGPU/);
  expect(await page.textContent("#bodies")).toBe("25,001");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect((await page.locator("#stage").boundingBox()).height).toBeGreaterThan(500);
});

test.each(["pixi.html", "worker.html?backend=cpu"])("the integration %s plays", async (path) =>
  expectMotion(await open(`integrations/${path}`)),
);

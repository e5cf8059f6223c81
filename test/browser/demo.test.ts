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
import { expectNear } from "../support/worlds.ts";

const open = serveDemos("site-quick");

// The long tests do this on the GPU too, try the rest of the site, and play every scene.
test("the pointer drags a body, and elsewhere pans", () => expectDragAndPan(open, "cpu"));

test("the controls pause, step, blast, and show an overlay and the source", async () => {
  const page = await open("testbed.html?scene=platformer");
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

  await page.getByText("Source", { exact: true }).click();
  await expect.poll(() => page.textContent("#source")).toContain("void play(platformer, document.body);");
  const isTaken = () =>
    page.evaluate(() => !dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowDown", cancelable: true })));
  expect(await isTaken()).toBe(false);
  await page.getByRole("button", { name: "Close" }).click();
  expect(await isTaken()).toBe(true);
});

test("a restart keeps the overlays, and the footer follows a change of scene while paused", async () => {
  const page = await open("testbed.html?scene=cradle");
  await waitSteps(page, 2);
  await page.getByLabel("Pause").check();
  await page.getByText("Overlays").click();
  await page.getByLabel("Joints").uncheck();
  await page.getByText("Restart").click();
  await expect.poll(() => page.textContent("#figures")).toMatch(/16 bodies, 0 steps\s*$/);
  expect(await page.getByLabel("Joints").isChecked()).toBe(false);
  await page.getByText("Dam break").click();
  await expect.poll(() => page.textContent("#figures")).toMatch(/6 bodies, 3,\d+ particles, 0 steps\s*$/);
});

test("the blast tool leaves a drag to pan", async () => {
  const page = await open("testbed.html?scene=platformer");
  await page.getByLabel("Tool").selectOption("Blast");
  await waitSteps(page, 60);
  const ball = await find(page, BALL);
  await page.mouse.move(ball.x, ball.y);
  await page.mouse.down();
  await page.mouse.move(ball.x + 60, ball.y - 40);
  await page.mouse.up();
  await waitSteps(page, 20);
  expectNear(await find(page, BALL), { x: ball.x + 60, y: ball.y - 40 }, 1);
  expect(await page.textContent("#gestures")).toMatch(/Click to blast.*pan.*zoom/);
});

test("on a phone with no WebGPU it says so, fits the screen, and ignores a bad link", async () => {
  const plain = await launch({ webgpu: false });
  onTestFinished(() => plain.close());
  const page = await open("?scene=<b>x</b>&backend=gpu&count=1e9", plain);
  await page.setViewportSize({ width: 390, height: 750 });
  await waitSteps(page, 3);
  expect(await page.textContent("#status")).toMatch(/no WebGPU/);
  expect([await page.title(), await page.getByLabel("Count").inputValue()]).toEqual(["Landscape · Scree", "80000"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect((await page.locator("#stage").boundingBox()).height).toBeGreaterThan(450);

  // The table is 15 m by 23 m, and stays in view as the phone turns.
  await page.getByText("Pinball").click();
  for (const size of [
    { width: 750, height: 390 },
    { width: 300, height: 750 },
  ]) {
    await page.setViewportSize(size);
    await waitSteps(page, 3);
    const { width, height } = await page.locator("#stage").boundingBox();
    expectNear(await page.evaluate("renderer.camera.height"), Math.max(23, (15 * height) / width), 0.1);
  }
  const pad = await Promise.all((await page.locator("#pad button:visible").all()).map((key) => key.boundingBox()));
  expect(pad.map(({ x }) => x > 150)).toEqual([false, true]);
});

test.each(["pixi.html", "worker.html?backend=cpu"])("the integration %s plays", async (path) =>
  expectMotion(await open(`integrations/${path}`)),
);

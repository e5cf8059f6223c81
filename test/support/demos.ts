import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launch, openPage, photograph, watchPage } from "./browser.ts";

/** The environment without what vitest has added. */
export const USER_ENV = { ...process.env, NODE_ENV: undefined, VITEST: undefined, NO_COLOR: "1" };

/** Starts a server, and gives it with the first address that it prints. */
export async function startServer(args, options) {
  const server = spawn(process.execPath, args, { ...options, stdio: ["pipe", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    const url = /http\S+/.exec(line)?.[0];
    if (url) return { server, url };
  }
  throw new Error(`${args.join(" ")} served nothing.`);
}

/**
 * Serves the site as `npm start` does, from `.cache/<name>`, for the tests of one file. Returns a function that opens a path.
 * Only a site that `isWhole` has the manual and the package.
 */
export function serveDemos(name, { isWhole = false } = {}) {
  let server, url, browser, kept;

  beforeAll(async () => {
    const args = ["scripts/demos.js", "--serve", "--out", `.cache/${name}`, ...(isWhole ? [] : ["--quick"])];
    ({ server, url } = await startServer(args, { env: { ...USER_ENV, PORT: "0" } }));
    browser = await launch({ webgpu: true });
  });

  afterAll(async () => {
    server.kill();
    await browser.close();
  });

  const open = (path, chosen = browser, options = {}) => openPage(chosen, new URL(path, url).href, options);
  /** One page of the testbed, which all the tests that ask for it share. */
  open.testbed = async () => {
    if (!kept) await (kept = await watchPage(browser)).page.goto(`${url}testbed.html?scene=cradle`);
    onTestFinished(() => expect(kept.problems.splice(0)).toEqual([]));
    return kept.page;
  };
  return open;
}

export const stepsOf = async (page) => Number(await page.textContent("#steps"));

export async function waitSteps(page, count) {
  const last = (await stepsOf(page)) + count;
  await page.waitForFunction((wanted) => Number(document.getElementById("steps").textContent) >= wanted, last);
}

/** The first canvas, without the caption that lies over it. */
export const photographScene = (page) => photograph(page, { style: "#caption, #pad { visibility: hidden }" });

/** The pixels of a picture that pass a test of their colour and place. */
export function pixelsWhere({ width, height, colorAt }, passes) {
  const found = [];
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) if (passes(colorAt(x, y), x, y)) found.push({ x, y });
  return found;
}

export const isNear = (color, other) => color.every((channel, i) => Math.abs(channel - other[i]) < 12);
export const countChanges = (before, after) =>
  pixelsWhere(before, (color, x, y) => !isNear(color, after.colorAt(x, y))).length;

/** Checks that the picture is not blank, and that it changes. */
export async function expectMotion(page) {
  const poll = (read) => expect.poll(async () => read(await photographScene(page)), { timeout: 240_000 });
  let first;
  await poll((picture) => pixelsWhere((first = picture), (color) => Math.max(...color) > 90).length).toBeGreaterThan(
    500,
  );
  await poll((picture) => countChanges(first, picture)).toBeGreaterThan(50);
}

/** Colours of the platformer. */
export const [BALL, CONVEYOR] = [
  [0x58, 0xc4, 0xf0],
  [0xb4, 0x8e, 0xad],
];

/** The middle of all that has a colour, in the page's pixels. */
export async function find(page, wanted) {
  const pixels = pixelsWhere(await photographScene(page), (color) => isNear(color, wanted));
  const corner = await page.locator("#stage").boundingBox();
  const mean = (axis) => corner[axis] + pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length;
  return { x: mean("x"), y: mean("y") };
}

export async function expectDragAndPan(open, backend) {
  const page = await open(`testbed.html?scene=platformer&backend=${backend}`);
  await waitSteps(page, 40);
  expect(await page.textContent("#status")).toMatch(/software adapter/);
  expect(await page.textContent("#timings")).toMatch(/step [\d.]+ ms/);
  const [ball, conveyor] = [await find(page, BALL), await find(page, CONVEYOR)];
  const target = { x: ball.x + 130, y: ball.y - 30 };
  await page.mouse.move(ball.x, ball.y);
  await page.mouse.down();
  await page.mouse.move(target.x, target.y);
  await waitSteps(page, 50);
  const held = await find(page, BALL);
  expect(Math.hypot(held.x - target.x, held.y - target.y)).toBeLessThan(4);
  expect(await find(page, CONVEYOR)).toEqual(conveyor);
  await page.mouse.up();

  await page.mouse.move(conveyor.x, conveyor.y + 30);
  await page.mouse.down();
  await page.mouse.move(conveyor.x - 50, conveyor.y + 30);
  await waitSteps(page, 2);
  expect((await find(page, CONVEYOR)).x).toBeCloseTo(conveyor.x - 50, 0);
}

import { chromium } from "playwright";
import { PNG } from "pngjs";
import { chromiumArgs } from "scree2d/testing";
import { createServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

export function launch({ webgpu }) {
  // The driver chosen for Node is not the browser's.
  const { VK_ICD_FILENAMES: _, ...env } = process.env;
  return chromium.launch({ executablePath: process.env.CHROMIUM_PATH, args: webgpu ? chromiumArgs : [], env });
}

/** Opens a page, and lists the errors that it reports, as WebGPU does through warnings. */
export async function watchPage(browser, options) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 640 }, ...options });
  const problems = [];
  page.setDefaultTimeout(240_000);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    const isProblem =
      message.type() === "error" || (message.type() === "warning" && /invalid|error/i.test(message.text()));
    if (isProblem) problems.push(message.text());
  });
  return { page, problems };
}

/** Opens a page for one test, which fails if the page reports an error that is not `excused`. `prepare` sees it first. */
export async function openPage(browser, url, { excused, prepare, ...options } = {}) {
  const { page, problems } = await watchPage(browser, options);
  onTestFinished(async () => {
    await page.close();
    expect(problems.filter((problem) => !excused?.test(problem))).toEqual([]);
  });
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** A canvas as the screen shows it. A pixel is covered if it is clearly lighter than the dark background. */
export async function photograph(page, options) {
  const { width, height, data } = PNG.sync.read(await page.locator("canvas").first().screenshot(options));
  const colorAt = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  return { width, height, colorAt, isCovered: (x, y) => colorAt(x, y)[0] > 45 };
}

/**
 * Serves the bare page to a browser for the tests of one file. Returns a function that opens it.
 * If the page `isKept`, each test only gets a new canvas, so that the page's device compiles the kernels once.
 */
export function serveTestPage({ isKept = false } = {}) {
  let server, browser, kept;

  beforeAll(async () => {
    server = await createServer({
      logLevel: "warn",
      server: { port: 0, watch: null },
      optimizeDeps: { noDiscovery: true, include: ["svgpath", "clipper2-ts"] },
    });
    await server.listen();
    browser = await launch({ webgpu: true });
  });

  afterAll(async () => {
    await browser.close();
    await server.close();
  });

  return async () => {
    const url = `${server.resolvedUrls.local[0]}test/browser/page.html`;
    if (!isKept) return openPage(browser, url);
    if (!kept) await (kept = await watchPage(browser)).page.goto(url);
    await kept.page.locator("canvas").evaluate((canvas) => (canvas.outerHTML = '<canvas width="600" height="400">'));
    onTestFinished(() => expect(kept.problems.splice(0)).toEqual([]));
    return kept.page;
  };
}

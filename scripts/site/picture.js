// Takes docs/scenes.jpg, for the README and the front page, from the site at an address: by default that of `npm start`.

import { join } from "node:path";
import { chromium } from "playwright";
import { ensureChromium } from "../setup/chromium.js";
import { ROOT } from "../setup/shell.js";

/** In the order of the front page's gallery: the scene, its count, and the steps to take. */
const SHOTS = [
  ["avalanche", 12_000, 150],
  ["dam", 8000, 80],
  ["city", 4000, 275],
  ["horde", 2500, 420],
  ["chains", 4000, 400],
  ["machine", 0, 100],
];
const [WIDTH, HEIGHT] = [600, 400];
const STYLE = `main { position: fixed !important; z-index: 9; inset: 0; } #caption, #pad { display: none }`;

const [site = "http://localhost:5173/"] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: await ensureChromium() });
const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT }, deviceScaleFactor: 2 });
const images = [];
for (const [scene, count, steps] of SHOTS) {
  await page.goto(`${site}testbed.html?scene=${scene}&count=${count}`);
  await page.addStyleTag({ content: STYLE });
  await page.waitForFunction(() => globalThis.world);
  await page.evaluate((last) => {
    const { world } = globalThis;
    while (world.stepCount < last) world.step();
  }, steps);
  images.push(`<img width="${WIDTH}" src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`);
}
const sheet = await browser.newPage({ viewport: { width: 3 * WIDTH, height: 2 * HEIGHT } });
await sheet.setContent(`<body style="margin: 0; font-size: 0">${images.join("")}`);
await sheet.screenshot({ path: join(ROOT, "docs/scenes.jpg"), quality: 85 });
await browser.close();

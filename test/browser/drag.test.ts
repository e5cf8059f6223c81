import { expect, test } from "vitest";
import { photograph, serveTestPage } from "../support/browser.ts";

const openTestPage = serveTestPage();

/** A weightless ball in the middle of a view 10 m high, on a page that can scroll. */
async function open(backend) {
  const page = await openTestPage();
  await page.evaluate(async (backend) => {
    const { createWorld, createRenderer, circle } = window.scree;
    document.body.style.height = "5000px";
    window.world = await createWorld({ backend, gravity: { x: 0, y: 0 }, readBack: false });
    window.ball = world.createBody({ shape: circle(1) });
    window.renderer = createRenderer(world, document.querySelector("canvas"), { drag: true, camera: { height: 10 } });
  }, backend);
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const settle = () =>
    page.evaluate(async () => {
      for (let i = 0; i < 40; i++) world.step();
      await world.sync();
      return { ...ball.position, joints: world.stats.joints, scrollY };
    });
  return { page, settle, meter: height / 10, middle: { x: x + width / 2, y: y + height / 2 } };
}

test.each(["cpu", "gpu"])("the mouse drags a body on the %s, and the wheel still scrolls", async (backend) => {
  const { page, settle, meter, middle } = await open(backend);
  // On the GPU this leaves reads far behind, so the press has to sync.
  await page.evaluate(() => Array.from({ length: 12 }, () => world.step()));
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.down();
  await page.waitForFunction(() => renderer.dragged[0] === ball);
  await page.mouse.move(middle.x + 3 * meter, middle.y - 2 * meter);
  await page.evaluate(() => renderer.render());
  const { width, height, isCovered } = await photograph(page);
  const onLine = (share) =>
    [-1, 0, 1].some((up) =>
      isCovered(Math.round(width / 2 + 0.3 * share * height), Math.round((0.5 - 0.2 * share) * height) + up),
    );
  expect([onLine(0.7), onLine(1.2)]).toEqual([true, false]);
  expect(await settle()).toEqual({ x: expect.closeTo(3, 1), y: expect.closeTo(2, 1), joints: 1, scrollY: 0 });
  await page.mouse.up();
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 0);
  expect((await settle()).joints).toBe(0);
});

test("a finger drags a body, and scrolls the page if it misses", async () => {
  const { page, settle, meter, middle } = await open("cpu");
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const swipeUp = async (x) => {
    await touch("touchStart", { x, y: middle.y });
    for (let i = 1; i <= 6; i++) await touch("touchMove", { x, y: middle.y - (i * meter) / 2 });
  };
  await swipeUp(middle.x);
  await page.waitForFunction(() => ball.joints[0]?.target.y > 2.9);
  expect(await settle()).toEqual({ x: expect.closeTo(0, 1), y: expect.closeTo(3, 1), joints: 1, scrollY: 0 });
  await touch("touchEnd");
  await swipeUp(middle.x + 3 * meter);
  await page.waitForFunction(() => scrollY > 0);
  expect((await settle()).joints).toBe(0);
});

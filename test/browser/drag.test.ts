import { expect, test } from "vitest";
import { photograph, serveTestPage } from "../support/browser.ts";

const openTestPage = serveTestPage();

/** A weightless ball in the middle of a view 10 m high, on a page that can scroll. */
async function open(backend, yAxis = "up") {
  const page = await openTestPage();
  await page.evaluate(
    async ([backend, yAxis]) => {
      const { createWorld, createRenderer, circle } = window.scree;
      document.body.style.height = "5000px";
      window.world = await createWorld({ backend, gravity: { x: 0, y: 0 }, readBack: false });
      window.ball = world.createBody({ shape: circle(1) });
      window.renderer = createRenderer(world, document.querySelector("canvas"), {
        drag: true,
        yAxis,
        camera: { height: 10 },
      });
    },
    [backend, yAxis],
  );
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const settle = () =>
    page.evaluate(async () => {
      for (let i = 0; i < 40; i++) world.step();
      await world.sync();
      return { ...ball.position, joints: world.stats.joints, scrollY };
    });
  return { page, settle, meter: height / 10, middle: { x: x + width / 2, y: y + height / 2 } };
}

async function fingerOn(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  return (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
}

test.each([
  ["cpu", "down", -1],
  ["gpu", "up", 1],
])("the mouse drags a body on the %s with y %s, and the wheel still scrolls", async (backend, yAxis, sign) => {
  const { page, settle, meter, middle } = await open(backend, yAxis);
  // On the GPU the host still has the ball 2 m to the left, so the press has to ask the device.
  await page.evaluate(() => {
    Object.assign(ball, { position: { x: -2, y: 0 }, linearVelocity: { x: 10, y: 0 } });
    for (let i = 0; i < 12; i++) world.step();
    ball.linearVelocity = { x: 0, y: 0 };
  });
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.down();
  await page.waitForFunction(() => renderer.dragged[0] === ball);
  expect(await page.evaluate(() => world.syncedStep)).toBe(backend === "gpu" ? 0 : 12);
  await page.mouse.move(middle.x + 3 * meter, middle.y - 2 * meter);
  await page.evaluate(() => renderer.render());
  const { width, height, isCovered } = await photograph(page);
  const onLine = (share) =>
    [-1, 0, 1].some((up) =>
      isCovered(Math.round(width / 2 + 0.3 * share * height), Math.round((0.5 - 0.2 * share) * height) + up),
    );
  expect([onLine(0.7), onLine(1.2)]).toEqual([true, false]);
  expect(await settle()).toEqual({ x: expect.closeTo(3, 1), y: expect.closeTo(2 * sign, 1), joints: 1, scrollY: 0 });
  await page.mouse.up();
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 0);
  expect((await settle()).joints).toBe(0);
  if (backend === "gpu") await expectLatePicks(page, middle, meter);
});

/** With the ball in the middle and reads far behind: a finger holds the page still, and a press outlives its world. */
async function expectLatePicks(page, middle, meter) {
  const fallBehind = () =>
    page.evaluate(() => {
      scrollTo(0, 0);
      Object.assign(ball, { position: { x: 0, y: 0 }, linearVelocity: { x: 0, y: 0 } });
      for (let i = 0; i < 9; i++) world.step();
    });
  await fallBehind();
  const touch = await fingerOn(page);
  await touch("touchStart", middle);
  await page.waitForFunction(() => renderer.dragged[0] === ball);
  for (let i = 1; i <= 6; i++) await touch("touchMove", { x: middle.x, y: middle.y - (i * meter) / 2 });
  await page.waitForFunction(() => ball.joints[0]?.target.y > 2.9);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await touch("touchEnd");

  await fallBehind();
  await page.evaluate(() => addEventListener("pointerdown", () => world.destroy(), { once: true }));
  for (let i = 0; i < 2; i++) await page.mouse.click(middle.x, middle.y);
  expect(await page.evaluate(() => renderer.dragged)).toEqual([]);
}

test("a finger drags a body, and scrolls the page if it misses", async () => {
  const { page, settle, meter, middle } = await open("cpu");
  const touch = await fingerOn(page);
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

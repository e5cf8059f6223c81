import { expectMotion, photographScene, pixelsWhere, waitSteps } from "./demos.ts";

/** Plays a scene of the testbed with the real keys and pointer. It is paused, and stepped faster than it could be drawn. */
export class Player {
  constructor(readonly page) {}

  /** Sees a scene run by itself, and pauses it. The page goes on from its last scene, with its kernels compiled. */
  static async of(page, scene, backend, count = "") {
    await page.mouse.up();
    await page.mouse.move(0, 0);
    await page.getByLabel("Pause").uncheck();
    await page.getByLabel("Tool").selectOption("Drag");
    await page.evaluate((search) => {
      history.pushState(null, "", search);
      for (const name of ["blur", "popstate"]) dispatchEvent(new Event(name));
    }, `?scene=${scene}&backend=${backend}&count=${count}`);
    await waitSteps(page, 3);
    await page.locator(`.pane[data-backend=${backend}]`).waitFor();
    await page.locator(`nav a[aria-current][href="?scene=${scene}"]`).waitFor();
    await expectMotion(page);
    await page.getByLabel("Pause").check();
    return new Player(page);
  }

  async restart() {
    await this.page.evaluate("globalThis.world = undefined");
    await this.page.getByText("Restart").click();
    // The footer may have changed its height, and the camera follows that with the next frame.
    await this.page.waitForFunction(
      "globalThis.world && panes.every(({ canvas }) => canvas.height === Math.ceil(canvas.clientHeight * devicePixelRatio))",
    );
  }

  async run(steps) {
    await this.page.evaluate(async (count) => {
      const { world, panes } = globalThis;
      for (const pane of panes) pane.draw = () => {};
      for (let i = 0; i < count; i++) {
        world.step();
        await world.sync();
      }
      for (const pane of panes) delete pane.draw;
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    }, steps);
  }

  /** Fails if that takes more than `most` steps. */
  async runUntil(isSeen, most, stride = 20) {
    for (let steps = 0; !(await isSeen()); steps += stride) {
      if (steps >= most) throw new Error(`Not seen in ${most} steps: ${isSeen}`);
      await this.run(stride);
    }
  }

  /** The live bodies that are not static, by index. */
  bodies(world = "world") {
    return this.page
      .evaluate(`${world}.sync().then(() => [...${world}.bodies].filter(({ type }) => type !== "static").map((body) => {
      const { index, type, position, angle, linearVelocity, angularVelocity, speed, awake, mass, bullet, joints, aabb } = body;
      return { index, type, ...position, angle, vx: linearVelocity.x, vy: linearVelocity.y, spin: angularVelocity, speed, awake,
        mass, bullet, joints: joints.length, height: aabb && aabb.max.y - aabb.min.y };
    }))`);
  }

  async body(index) {
    return (await this.bodies()).find((body) => body.index === index);
  }

  /** The numbers in the scene's own line of text. */
  async reported() {
    const text = await this.page.textContent("#report");
    return (text.replace(/(?<=\d),(?=\d)/g, "").match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
  }

  /** Where a point of the world is on the page. */
  placeOf({ x, y }, pane = 0) {
    return this.page.evaluate(`(() => {
      const { canvas, renderer: { camera: { center, height } } } = panes[${pane}];
      const box = canvas.getBoundingClientRect();
      const scale = box.height / height;
      return [box.x + box.width / 2 + scale * (${x} - center.x), box.y + box.height / 2 - scale * (${y} - center.y)];
    })()`);
  }

  async point(at, pane) {
    await this.page.mouse.move(...(await this.placeOf(at, pane)));
  }

  async grab(at, pane = 0) {
    await this.point(at, pane);
    await this.page.mouse.down();
    await this.page.waitForFunction(`panes[${pane}].renderer.dragged.length > 0`);
  }

  release() {
    return this.page.mouse.up();
  }

  async hold(key, steps) {
    await this.page.keyboard.down(key);
    await this.run(steps);
    await this.page.keyboard.up(key);
  }

  async countPixels(passes) {
    return pixelsWhere(await photographScene(this.page), passes).length;
  }
}

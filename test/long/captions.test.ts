// Every scene of the testbed plays, and does what its caption promises.

import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { countChanges, expectDragAndPan, isNear, photographScene, serveDemos, waitSteps } from "../support/demos.ts";
import { Player } from "../support/player.ts";
import { at, expectNear } from "../support/worlds.ts";

const open = serveDemos("site-captions");
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const meanOf = (bodies, key) => mean(bodies.map((body) => body[key]));
const spreadOf = (bodies, key) => Math.sqrt(mean(bodies.map((body) => (body[key] - meanOf(bodies, key)) ** 2)));
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Small, so that a software adapter gets through them. */
const COUNTS = {
  landscape: 2500,
  avalanche: 600,
  horde: 300,
  heaps: 450,
  chains: 500,
  picture: 200,
  galton: 400,
  city: 400,
  ragdolls: 110,
  walkers: 300,
  dam: 1500,
  svg: 400,
  twins: 200,
  cloth: 200,
};

const PROMISES = {
  async landscape(player) {
    const { page } = player;
    await player.run(200);
    expect(Math.min(...(await player.reported()))).toBeGreaterThan(20);
    const drillOf = async () => (await player.bodies()).find(({ type }) => type === "kinematic");
    const before = await drillOf();
    await player.hold("ArrowUp", 100);
    expectNear((await drillOf()).y, before.y + (2.5 * 100) / 60, 0.1);

    await player.point(at(5, 6));
    await player.run(120);
    const falling = (await player.bodies()).filter(({ y, vy }) => y > 5 && vy < -2);
    expectNear(meanOf(falling, "x"), 5, 0.3);

    const { awakeBodies, simulatedBodies } = await page.evaluate("world.stats");
    expect(simulatedBodies).toBeLessThan(0.6 * awakeBodies);
    const dimmed = await photographScene(page);
    await page.getByText("Overlays").click();
    await page.getByLabel("Simulated").uncheck();
    await page.getByText("Overlays").click();
    await player.run(0);
    expect(countChanges(dimmed, await photographScene(page))).toBeGreaterThan(10_000);

    await page.mouse.dblclick(...(await player.placeOf(at(-1, 3))));
    await player.run(5);
    expect((await player.bodies()).filter(({ x, vy }) => Math.abs(x + 1) < 2 && vy > 1).length).toBeGreaterThan(10);
  },

  async avalanche(player) {
    const before = await player.bodies();
    await player.run(150);
    const after = await player.bodies();
    expect(after.filter(({ awake }) => awake)).toHaveLength(600);
    expect(meanOf(after, "x")).toBeGreaterThan(1.5 * meanOf(before, "x"));
    await player.page.getByLabel("Count").fill("900");
    await player.page.getByLabel("Count").blur();
    await expect.poll(() => player.page.textContent("#bodies"), { timeout: 60_000 }).toBe("901");
  },

  async horde(player) {
    const before = await player.bodies();
    await player.runUntil(async () => (await player.reported())[1] >= 20, 1200);
    const after = await player.bodies();
    const hero = after.find(({ type }) => type === "kinematic");
    expect(distance(hero, at(0, 0))).toBeGreaterThan(0.5);
    expect(after.length).toBeGreaterThan(before.length - 20);
    await player.hold("ArrowLeft", 20);
    expect((await player.body(hero.index)).x).toBeLessThan(hero.x - 0.5);
    await player.hold("ArrowUp", 20);
    expect((await player.body(hero.index)).y).toBeGreaterThan(hero.y + 0.5);
  },

  async heaps(player) {
    await player.run(240);
    const discs = await player.bodies();
    const [low, middle, top] = [0, 1, 2].map((i) =>
      spreadOf(discs.slice((i * discs.length) / 3, ((i + 1) * discs.length) / 3), "x"),
    );
    expect(top).toBeGreaterThan(middle);
    expect(middle).toBeGreaterThan(low);
  },

  async chains(player) {
    const isBright = ([red, green]) => red > 200 && green > 170;
    await player.run(1);
    const unloaded = await player.countPixels(isBright);
    await player.run(240);
    expect((await player.bodies()).at(-1).x).toBeGreaterThan(0.3);
    expect(await player.countPixels(isBright)).toBeGreaterThan(unloaded + 300);
  },

  async picture(player) {
    await player.runUntil(async () => (await player.reported()).length === 2, 2000, 100);
    expect(await player.reported()).toEqual([200, 200]);
  },

  async galton(player) {
    await player.run(700);
    const landed = (await player.bodies()).filter(({ y }) => y < 9);
    const [count, middle, spread] = await player.reported();
    expect(count).toBeGreaterThan(40);
    expectNear(middle, meanOf(landed, "x"), 0.1);
    expectNear(spread, spreadOf(landed, "x"), 0.1);
    expect(await player.countPixels((color) => isNear(color, [0xff, 0x7a, 0x90]))).toBeGreaterThan(200);
  },

  async city(player) {
    const sleepers = async () => (await player.bodies()).filter(({ awake }) => !awake).length;
    await player.run(99);
    expect(await sleepers()).toBeGreaterThanOrEqual(400);
    const plain = await photographScene(player.page);
    await player.page.getByText("Overlays").click();
    await player.page.getByLabel("Sleep").check();
    await player.run(0);
    expect(countChanges(plain, await photographScene(player.page))).toBeGreaterThan(1000);
    await player.runUntil(async () => (await sleepers()) < 150, 300);
    await player.page.getByLabel("Sleep").uncheck();
    await player.page.getByText("Overlays").click();
  },

  async ragdolls(player) {
    await player.run(300);
    const bones = (await player.bodies()).filter(({ type }) => type === "dynamic");
    expect([bones.length, await player.page.evaluate("world.stats.joints")]).toEqual([110, 100]);
    const top = bones.toSorted((a, b) => b.y - a.y).find(({ joints }) => joints === 1);
    await player.grab(top);
    await player.point(at(0, 6));
    await player.run(90);
    const held = await player.body(await player.page.evaluate("renderer.dragged[0].index"));
    expect(distance(held, at(0, 6))).toBeLessThan(0.6);
  },

  async walkers(player) {
    await player.run(320);
    const [, generation, first] = await player.reported();
    expect(generation).toBe(2);
    await player.runUntil(async () => (await player.reported())[2] > first, 1500, 100);
    expect(await player.countPixels(([red, green, blue]) => red > 220 && green > 170 && blue < 130)).toBeGreaterThan(
      50,
    );
  },

  async dam(player) {
    const spray = () =>
      player.page.evaluate("panes[0].systems[0].queryAabb({ min: { x: 3, y: 3 }, max: { x: 11, y: 9 } }).length");
    await player.run(480);
    const boat = (await player.bodies()).filter(({ angle }) => Math.abs(angle) < 0.5).toSorted((a, b) => a.x - b.x)[0];
    await player.grab(boat);
    await player.point(at(boat.x, 0.3));
    await player.run(40);
    expect((await player.body(boat.index)).y).toBeLessThan(0.7);
    await player.release();
    await player.runUntil(async () => (await player.body(boat.index)).y > 1.1, 240, 10);

    const before = await spray();
    await player.page.getByLabel("Tool").selectOption("Blast");
    await player.page.mouse.click(...(await player.placeOf(at(7, 0.4))));
    await player.run(30);
    expect(await spray()).toBeGreaterThan(before + 10);
  },

  async machine(player) {
    await player.run(20);
    const [small, large, last] = await player.bodies();
    [3, -1, 1.5].forEach((spin, i) => expectNear([small, large, last][i].spin, spin, 0.1));
    await player.grab(at(-12, 14));
    await player.run(60);
    expect(Math.abs((await player.body(small.index)).spin)).toBeLessThan(0.5);
    await player.release();

    const [left, right] = (await player.bodies()).filter(({ x, joints }) => x > 3 && joints > 0);
    await player.grab(at(right.x, right.y - 1.9));
    await player.point(at(right.x, right.y - 5.9));
    await player.run(60);
    expect((await player.body(left.index)).y).toBeGreaterThan(left.y + 2);
  },

  async car(player) {
    const chassis = async () => (await player.bodies()).at(-3);
    await player.run(90);
    const start = await chassis();
    expect(start.x).toBeGreaterThan(3);
    await player.hold("ArrowLeft", 150);
    expect((await chassis()).vx).toBeLessThan(-1);
    await player.page.keyboard.down("ArrowRight");
    await player.runUntil(
      async () => {
        const { x, angle } = await chassis();
        expect(Math.abs(angle)).toBeLessThan(1.5);
        return x > 95;
      },
      1200,
      10,
    );
    await player.page.keyboard.up("ArrowRight");

    await player.page.evaluate(`(() => {
      const parts = [...world.bodies].slice(-3);
      const pivot = parts[0].position;
      for (const part of parts) part.rotate(Math.PI, { x: pivot.x, y: pivot.y + 0.5 });
    })()`);
    await player.runUntil(async () => Math.abs((await chassis()).angle) < 0.6, 300);
  },

  async platformer(player) {
    const hero = async () => (await player.bodies()).at(-1);
    await player.run(40);
    // 3 m at 7 m/s, then up through a ledge to a coin.
    await player.hold("ArrowRight", 26);
    expectNear((await hero()).x, 5.5, 0.1);
    await player.hold("ArrowUp", 5);
    await player.run(70);
    const onLedge = await hero();
    expectNear(onLedge.y, 4.75, 0.1);
    expect(await player.reported()).toEqual([1, 7]);
    await player.hold("ArrowDown", 60);
    const crouched = await hero();
    expect(crouched.y).toBeLessThan(2);
    expect(crouched.height).toBeLessThan(0.7 * onLedge.height);
    await player.hold("ArrowLeft", 20);
    expect((await hero()).x).toBeLessThan(4);
  },

  async pinball(player) {
    let flips = 0;
    await player.runUntil(
      async () => {
        flips += (await player.bodies()).some(({ type, angle }) => type === "kinematic" && Math.abs(angle) < 0.45);
        return flips > 0 && (await player.reported())[0] > 0;
      },
      3000,
      3,
    );
    for (const [key, angles] of [
      ["ArrowLeft", [0.5, 0.5]],
      ["ArrowRight", [-0.5, -0.5]],
    ]) {
      await player.hold(key, 15);
      (await player.bodies()).slice(0, 2).forEach(({ angle }, i) => expectNear(angle, angles[i], 0.02));
    }
  },

  async pool(player) {
    await player.point(at(-6.35, 5));
    await player.run(120);
    expect((await player.bodies())[0].speed).toBe(0);
    await player.hold("ArrowUp", 2);
    const [cue] = await player.bodies();
    expect([Math.abs(cue.vx) < 2, cue.vy > 60]).toEqual([true, true]);
    await player.page.mouse.move(0, 0);
    await player.restart();
    await player.runUntil(async () => (await player.reported())[0] > 0, 4000, 60);
  },

  async bullets(player) {
    await player.point(at(10, 15));
    await player.run(20);
    const shot = (await player.bodies()).at(-1);
    expectNear(shot.speed, 250, 1);
    expectNear(shot.vy / shot.vx, 7 / 24, 0.02);
    // The shots at the middle shelf knock its plates down, and none gets past the wall.
    await player.point(at(7, 9));
    await player.run(200);
    const bodies = await player.bodies();
    expect(bodies.filter(({ bullet, angle }) => !bullet && Math.abs(angle) > 0.5).length).toBeGreaterThan(2);
    expect(bodies.filter(({ bullet, x, y }) => bullet && x > 15 && y > 0 && y < 15)).toEqual([]);
  },

  async lidar(player) {
    // Near a wall, which is then the nearest thing.
    for (const [x, y, gap] of [
      [-19.8, 0, 0.2],
      [3, -12.6, 0.4],
    ]) {
      await player.point(at(x, y));
      await expect
        .poll(async () => Math.abs((await player.reported())[0] - gap), { timeout: 60_000 })
        .toBeLessThan(0.07);
    }
  },

  async svg(player) {
    const center = at(-1, 16);
    const gathered = async () => (await player.bodies()).filter((body) => distance(body, center) < 3);
    await player.run(120);
    const { length } = await gathered();
    await player.point(center);
    await player.run(150);
    const swirling = await gathered();
    expect(swirling.length).toBeGreaterThan(1.5 * length);
    expect(mean(swirling.map(({ x, y, vx, vy }) => (x - center.x) * vy - (y - center.y) * vx))).toBeGreaterThan(1);
  },

  async cloth(player) {
    const threads = () => player.page.evaluate("world.stats.joints");
    const whole = await threads();
    await player.run(240);
    expect(await threads()).toBe(whole);
    const knot = (await player.bodies()).toSorted((a, b) => distance(a, at(-7, 12)) - distance(b, at(-7, 12)))[0];
    await player.grab(knot);
    await player.point(at(knot.x + 3, knot.y - 10));
    await player.run(60);
    await player.release();
    expect(await threads()).toBeLessThan(whole);
  },

  async cradle(player) {
    const flyersOf = async (row) =>
      (await player.bodies())
        .slice(7 * row, 7 * row + 7)
        .map(({ speed }) => Number(speed > 1))
        .join("");
    await player.run(75);
    expect([await flyersOf(0), await flyersOf(1)]).toEqual(["0000001", "0000011"]);
    await player.restart();
    const last = (await player.bodies())[6];
    await player.grab(last);
    await player.point(at(last.x + 2.5, last.y + 1));
    await player.run(30);
    expect((await player.body(last.index)).x).toBeGreaterThan(last.x + 2);
  },

  async twins(player) {
    const { page } = player;
    await page.getByLabel("Pause").uncheck();
    await waitSteps(page, 90);
    expect((await player.reported())[0]).toBeLessThan(100);
    for (const pane of [0, 1]) {
      await page.getByLabel("Pause").check();
      const grain = (await player.bodies(`panes[${pane}].world`)).toSorted((a, b) => b.y - a.y)[3];
      await page.getByLabel("Pause").uncheck();
      await player.grab(grain, pane);
      const [index, target] = [await page.evaluate(`panes[${pane}].renderer.dragged[0].index`), at(0, grain.y + 2)];
      await player.point(target, pane);
      await waitSteps(page, 30);
      for (const each of [0, 1])
        expect(distance(await page.evaluate(`panes[${each}].world.bodyAt(${index}).position`), target)).toBeLessThan(
          0.5,
        );
      await player.release();
      await waitSteps(page, 60);

      const cameras = () => page.evaluate("panes.map(({ renderer }) => renderer.camera)");
      const [before] = await cameras();
      await player.point(at(0, before.center.y + 0.3 * before.height), pane);
      await page.mouse.down();
      await player.point(at(0.5, before.center.y + 0.3 * before.height), pane);
      await page.mouse.up();
      await page.mouse.wheel(0, 100);
      await waitSteps(page, 3);
      const [first, second] = await cameras();
      expect(second).toEqual(first);
      expect([first.center.x < before.center.x - 0.3, first.height > 1.1 * before.height]).toEqual([true, true]);
    }
  },
};

test("every scene has its promises here", () => {
  expect(Object.keys(PROMISES).sort()).toEqual(
    readdirSync("demos/scenes")
      .map((file) => file.replace(".ts", ""))
      .sort(),
  );
});

describe.each(["cpu", "gpu"])("on the %s", (backend) => {
  // Twins take both back ends at once.
  const scenes = Object.keys(PROMISES).filter((scene) => scene !== "twins" || backend === "gpu");

  test.each(scenes)("the scene %s keeps its caption's promise", async (scene) => {
    const player = await Player.of(await open.testbed(), scene, backend, COUNTS[scene]);
    if (scene !== "picture") await player.restart();
    await PROMISES[scene](player);
    await player.page.screenshot({ path: `.cache/screenshots/${scene}-${backend}.png` });
    expect(await player.page.textContent("#status")).toMatch(/^On /);
  });
});

test("on the gpu the pointer drags a body, and elsewhere pans", () => expectDragAndPan(open, "gpu"));

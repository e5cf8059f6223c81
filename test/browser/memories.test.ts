import { expect, test } from "vitest";
import { serveTestPage } from "../support/browser.ts";

const openTestPage = serveTestPage();

test("with a handle kept of each of 160 CPU worlds, destroyed or not, a page can make 100 WebAssembly memories", async () => {
  const page = await openTestPage();
  const { counts, speeds } = await page.evaluate(() => {
    const { createCpuWorld, circle } = window.scree;
    const { Memory } = WebAssembly;
    let count = 0;
    WebAssembly.Memory = new Proxy(Memory, { construct: (_, [descriptor]) => (count++, new Memory(descriptor)) });
    const kept = [];
    const made = [true, false].map((destroys) => {
      for (let i = 0; i < 160; i++) {
        const world = createCpuWorld();
        const shape = circle(0.4);
        kept.push(Array.from({ length: 30 }, (_, x) => world.createBody({ shape, position: { x, y: 0 } }))[0]);
        world.step();
        if (destroys) world.destroy();
      }
      return count;
    });
    window.memories = Array.from({ length: 100 }, () => new Memory({ initial: 1 }));
    return { counts: made, speeds: kept.map(({ linearVelocity }) => linearVelocity.y) };
  });
  expect(counts).toEqual([1, 16]);
  expect(new Set(speeds).size).toBe(1);
  expect(speeds[0]).toBeCloseTo(-10 / 60, 12);
});

test("a page that forbids WebAssembly is asked once", async () => {
  const page = await openTestPage();
  const tries = await page.evaluate(async () => {
    const { createCpuWorld, createParticleSystem, box, circle } = window.scree;
    let count = 0;
    WebAssembly.Module = function forbid() {
      count++;
      throw new WebAssembly.CompileError("Refused by the Content Security Policy");
    };
    for (let i = 0; i < 3; i++) {
      const world = createCpuWorld();
      for (let x = 0; x < 30; x++) world.createBody({ shape: circle(0.4), position: { x, y: 9 } });
      (await createParticleSystem(world, { radius: 0.05 })).createGroup({ shape: box(2, 2) });
      world.step();
    }
    return count;
  });
  expect(tries).toBe(1);
});

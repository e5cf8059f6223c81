import { createCpuWorld } from "scree2d";
import { describe, expect, test } from "vitest";
import { addJumble } from "../../scenes/jumble.ts";
import { photograph, serveTestPage } from "../support/browser.ts";
import { placedPieces, signedDistance } from "../support/geometry.ts";
import { testColorBy } from "./color-by.ts";
import { testSprites } from "./sprites.ts";
import { testViews } from "./views.ts";

const open = serveTestPage({ isKept: true });

describe.each([
  ["gpu", "auto", "webgpu"],
  ["gpu", "canvas2d", "canvas2d"],
  ["cpu", "auto", "canvas2d"],
])("a %s world drawn with backend %s", (backend, asked, expected) => {
  test("covers the pixels inside its shapes and no others, far from the origin and after edits", async () => {
    const camera = { center: { x: 1e5 + 0.3, y: -2e4 }, height: 8 };
    const page = await open();
    const used = await page.evaluate(
      async (given) => {
        const { worldOn, createRenderer, addJumble: add } = window.scree;
        const world = await worldOn(given.backend);
        const renderer = createRenderer(world, document.querySelector("canvas"), { backend: given.asked });
        renderer.render();
        // Enough to replace the buffers that the first frame drew from.
        add(world, 1, 200, { x: 0, y: 0 });
        add(world, 6, 50, given.camera.center)[0].destroy();
        renderer.camera = given.camera;
        renderer.render();
        return renderer.backend;
      },
      { backend, asked, camera },
    );
    expect(used).toBe(expected);

    const shapes = addJumble(createCpuWorld(), 6, 50, camera.center)
      .slice(1)
      .flatMap((body) => body.fixtures.flatMap(({ shape }) => placedPieces(shape, body)));
    await page.locator("canvas").screenshot({ path: `.cache/screenshots/shapes-${backend}-${expected}.png` });
    const { width, height, isCovered } = await photograph(page);
    const pixel = camera.height / height;
    const counts = { inside: 0, outside: 0, wrong: 0 };
    for (let y = 0; y < height; y += 4) {
      for (let x = 0; x < width; x += 4) {
        const point = {
          x: camera.center.x + (x + 0.5 - width / 2) * pixel,
          y: camera.center.y - (y + 0.5 - height / 2) * pixel,
        };
        const depth = -Math.min(...shapes.map((shape) => signedDistance(point, shape))) / pixel;
        if (Math.abs(depth) < 2) continue;
        counts[isCovered(x, y) !== depth > 0 ? "wrong" : depth > 0 ? "inside" : "outside"]++;
      }
    }
    expect(counts.wrong).toBe(0);
    expect(Math.min(counts.inside, counts.outside)).toBeGreaterThan(1000);
  });

  test.each(["liquid", "points"])(
    "draws particles as %s, in their colours and where they are",
    async (particleStyle) => {
      const page = await open();
      await page.evaluate(
        async (given) => {
          const { box, worldOn, createParticleSystem, createRenderer } = window.scree;
          const world = await worldOn(given.backend);
          const water = await createParticleSystem(world, { radius: 0.1 });
          water.createGroup({ shape: box(1.95, 1.95), position: { x: -1.5, y: 0 }, color: 0xf80000 });
          water.createGroup({ shape: box(1.95, 1.95), position: { x: 1.5, y: 0 }, color: 0xf80000 }).destroy();
          const options = { backend: given.asked, camera: { height: 4 }, particleStyle: given.particleStyle };
          createRenderer(world, document.querySelector("canvas"), options).render();
        },
        { backend, asked, particleStyle },
      );
      const { width, height, colorAt } = await photograph(page);
      const reds = Array.from({ length: width * height }, (_, i) => i).filter(
        (i) => colorAt(i % width, Math.floor(i / width))[0] > 135,
      );
      expect(reds.filter((i) => i % width > 270)).toEqual([]);
      // A metre is 100 pixels. The surface lies about a radius beyond the outer centres, and a disc has 0.7 radii.
      const area = particleStyle === "liquid" ? 205 ** 2 : 13 ** 2 * Math.PI * 7 ** 2;
      expect(reds.length / area).toBeCloseTo(1, 0.5);
    },
  );

  test("overlays dim sleepers, outline boxes, and mark contacts where the engine has them", async () => {
    const page = await open();
    await page.evaluate(
      async (given) => {
        const { box, circle, worldOn, createRenderer } = window.scree;
        const world = await worldOn(given.backend);
        world.createBody({ type: "static", shape: box(6, 1), position: { x: 0, y: -1.5 } });
        world.createBody({ shape: circle(0.5), position: { x: -1.505, y: -0.5 } });
        world.createBody({ shape: box(1, 1), position: { x: 1.5, y: 0.5 }, awake: false });
        world.step();
        await world.sync();
        const overlays = ["sleep", "aabbs", "contacts", "solverColors"];
        const renderer = createRenderer(world, document.querySelector("canvas"), {
          backend: given.asked,
          camera: { height: 4 },
          overlays,
        });
        renderer.setColors(0x646464);
        renderer.render();
      },
      { backend, asked },
    );
    const { colorAt } = await photograph(page);
    expect([colorAt(130, 250), colorAt(450, 150)]).toEqual([
      [100, 100, 100],
      [40, 40, 40],
    ]);
    // The left edge of the ball's box, the tick at its foot, and the line of the last colour from there to its centre.
    const hasContacts = backend === "cpu" || expected === "webgpu";
    expect(colorAt(99, 205)).toEqual([0x3f, 0xd9, 0x8b]);
    expect(colorAt(149, 302)).toEqual(hasContacts ? [0xff, 0x2e, 0x63] : [100, 100, 100]);
    expect(colorAt(149, 270)).toEqual(hasContacts ? [0xff, 0x66, 0xc4] : [100, 100, 100]);
  });

  test("the simulated overlay dims a resting body, and the sleep overlay does not", async () => {
    const page = await open();
    await page.evaluate(
      async (given) => {
        const { box, worldOn, createRenderer } = window.scree;
        const world = await worldOn(given.backend);
        const positions = Array.from({ length: 140 }, (_, i) => [(i % 70) - 69, -0.25 + 0.5 * Math.floor(i / 70)]);
        world.createBody({ type: "static", shape: box(200, 1), position: { x: 0, y: -1 } });
        world.createBodies({ positions: positions.flat(), shape: box(1, 0.5) }).at(139).allowSleep = false;
        for (let i = 0; i < 42; i++) world.step();
        await world.sync();
        const camera = { center: { x: -4, y: 0 }, height: 8 };
        window.renderer = createRenderer(world, document.querySelector("canvas"), { backend: given.asked, camera });
        window.renderer.setColors(0x646464);
      },
      { backend, asked },
    );
    const seen = [];
    for (const overlay of ["sleep", "simulated"]) {
      await page.evaluate((name) => Object.assign(window.renderer, { overlays: [name] }).render(), overlay);
      const { colorAt } = await photograph(page);
      seen.push([colorAt(50, 188)[0], colorAt(500, 188)[0]]);
    }
    expect(seen).toEqual([
      [100, 100],
      [40, 100],
    ]);
  });

  test("colours bodies in bulk and by speed, interpolates, and leaves out the disabled and the departed", async () => {
    const page = await open();
    await page.evaluate(
      async (given) => {
        const { box, worldOn, createRenderer } = window.scree;
        const bounds = { min: { x: -9, y: -9 }, max: { x: 9, y: 2.1 } };
        const world = await worldOn(given.backend, { gravity: { x: 0, y: 0 }, bounds });
        const batch = world.createBodies({ positions: [-4, 0, -2, 0, 0, 0, 2, 0, 4, 2.2], shape: box(1, 1) });
        const renderer = createRenderer(world, document.querySelector("canvas"), {
          backend: given.asked,
          camera: { height: 8 },
        });
        renderer.setColors(0x00ff00);
        renderer.render();
        renderer.setColors([0xff0000, 0x0000ff], batch.indices.subarray(0, 2));
        batch.at(1).linearVelocity = { x: 0, y: 120 };
        batch.at(3).enabled = false;
        world.advance(1.5 / 60);
        await world.sync();
        renderer.render();
        window.renderer = renderer;
      },
      { backend, asked },
    );
    const colorsAt = async (...points) => {
      const { colorAt } = await photograph(page);
      return points.map(([x, y]) => colorAt(300 + 50 * x, 200 - 50 * y).reduce((sum, channel) => 256 * sum + channel));
    };
    // The second body has moved 2 m in its one step, and is drawn half way.
    const background = 0x14181f;
    expect(await colorsAt([-4, 0], [-2, 1], [0, 0], [-2, 2], [2, 0], [4, 2])).toEqual([
      0xff0000,
      0x0000ff,
      0x00ff00,
      background,
      background,
      background,
    ]);
    await page.evaluate(() => Object.assign(window.renderer, { colorBySpeed: 100 }).render());
    expect(await colorsAt([-4, 0], [-2, 1])).toEqual([0x3a5a9c, 0xfff6e0]);
  });

  // These share the page, since a new one compiles the kernels again.
  for (const addTests of [testViews, testSprites, testColorBy]) addTests(open, { backend, asked, expected });
});

test("in a browser auto passes over a software adapter, and the renderer refuses bad input", async () => {
  const page = await open();
  const outcome = await page.evaluate(async () => {
    const { createWorld, createRenderer } = window.scree;
    const world = await createWorld();
    const canvas = document.querySelector("canvas");
    const taken = document.createElement("canvas");
    taken.getContext("bitmaprenderer");
    const renderer = createRenderer(world, canvas);
    const misuses = [
      () => createRenderer({}, canvas),
      () => createRenderer(world, null),
      () => createRenderer(world, taken),
      () => createRenderer(world, canvas, { backend: "webgpu" }),
      () => (renderer.camera = { height: 0 }),
      () => renderer.setColors(0xff0000, [0]),
      () => createRenderer(world, canvas, { background: null }),
      () => createRenderer(world, canvas, { background: "#fff" }),
      () => createRenderer(world, canvas, { yAxis: "left" }),
      () => createRenderer(world, canvas, { colorBy: { source: "mass", range: [0, 1] } }),
      () => renderer.render({ before: 1 }),
      () => (renderer.camera = { centre: { x: 0, y: 0 } }),
      () => renderer.render({ after: () => renderer.render() }),
      () => (renderer.destroy(), renderer.render()),
      () => renderer.setSprites(undefined),
    ];
    const codeOf = (misuse) =>
      Promise.try(misuse).then(
        () => "no error",
        (error) => error.code,
      );
    return [world.backend, ...(await Promise.all(misuses.map(codeOf)))];
  });
  expect(outcome).toEqual([
    "cpu",
    ...Array(11).fill("invalid-argument"),
    "unknown-option",
    "locked",
    "destroyed",
    "destroyed",
  ]);
});

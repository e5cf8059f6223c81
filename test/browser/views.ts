// The background, the y axis and a program's own layers. render.test.ts runs these for each way to draw.

import { expect, test } from "vitest";
import { photograph } from "../support/browser.ts";

export function testViews(open, way) {
  test("with y down and no background, the page shows through shapes, joints, overlays and particles", async () => {
    const page = await open();
    const point = await page.evaluate(async ({ backend, asked }) => {
      const { box, worldOn, createParticleSystem, createRenderer } = window.scree;
      const world = await worldOn(backend);
      const canvas = document.querySelector("canvas");
      canvas.style.background = "#0000c8";
      const bar = world.createBody({ shape: box(3, 0.4), position: { x: 6, y: 22 }, angle: Math.PI / 4 });
      const sensor = world.createBody({ shape: box(1, 1), position: { x: 14, y: 22 }, sensor: true });
      world.createJoint({ type: "distance", bodyA: bar, bodyB: sensor });
      const water = await createParticleSystem(world, { radius: 0.1 });
      water.createGroup({ shape: box(1, 1), position: { x: 10, y: 18 }, color: 0xf80000 });
      const renderer = createRenderer(world, canvas, {
        backend: asked,
        background: null,
        yAxis: "down",
        camera: { center: { x: 10, y: 20 }, height: 8 },
        overlays: ["joints", "aabbs"],
      });
      renderer.setColors(0xc80000);
      // The first frame must leave no trace in the second.
      for (const y of [22, 19.51]) {
        renderer.camera = { center: { x: 9.99, y } };
        renderer.render();
      }
      const { left, top } = canvas.getBoundingClientRect();
      return renderer.pointAt(left + 400, top + 300);
    }, way);
    expect(point).toEqual({ x: expect.closeTo(9.99 + 2), y: expect.closeTo(19.51 + 2) });
    const { colorAt } = await photograph(page, { path: `.cache/screenshots/down-${way.backend}-${way.expected}.png` });
    const at = (x, y) => colorAt(Math.floor(300 + 50 * (x - 9.99)), Math.floor(200 + 50 * (y - 19.51)));
    const [bare, line] = [
      [0, 0, 200],
      [0x9f, 0xb0, 0xc8],
    ];
    expect([at(6.7, 22.7), at(6.7, 21.3), at(10, 22), at(14, 22.5), at(14, 19.5)]).toEqual([
      [200, 0, 0],
      bare,
      line,
      [0x3f, 0xd9, 0x8b],
      bare,
    ]);
    // A sensor is 30% opaque.
    expect(at(14.2, 22.2)).toEqual([expect.closeTo(60, -0.5), 0, expect.closeTo(140, -0.5)]);
    expect(at(10, 18)[0]).toBeGreaterThan(200);
  });

  test("layers draw under and over the world by the view's transform, and may throw or destroy", async () => {
    const page = await open();
    const outcome = await page.evaluate(async ({ backend, asked }) => {
      const { box, worldOn, createRenderer, probe } = window.scree;
      const world = await worldOn(backend);
      world.createBody({ shape: box(4, 2), position: { x: 10, y: 21 } });
      const camera = { center: { x: 10, y: 20 }, height: 8 };
      const options = { backend: asked, camera, background: 0x102030 };
      const renderer = createRenderer(world, document.querySelector("canvas"), options);
      renderer.setColors(0xff0000);

      /** Fills a strip 1 m wide from y = 19 to 21, and leaves a clip behind. */
      const strip = (x, green, blue) => (target, view) => {
        if (!view.format) {
          target.setTransform(...view.worldToPixel);
          target.fillStyle = `rgb(0 ${255 * green} ${255 * blue})`;
          target.fillRect(x, 19, 1, 2);
          return target.clip();
        }
        const { device } = world.gpu;
        const code = `@vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
            return mat4x4f(${view.worldToClip}) * vec4f(${x} + f32(i & 1), 19 + f32(i & 2), 0, 1);
          }
          @fragment fn shade() -> @location(0) vec4f { return vec4f(0, ${green}, ${blue}, 1); }`;
        const module = device.createShaderModule({ code });
        const fragment = { module, targets: [{ format: view.format }] };
        const primitive = { topology: "triangle-strip" };
        target.setPipeline(device.createRenderPipeline({ layout: "auto", vertex: { module }, fragment, primitive }));
        target.draw(4);
        target.setScissorRect(0, 0, 1, 1);
      };
      const layers = { before: strip(8.5, 1, 0), after: strip(10.5, 0, 1) };
      const own = new Error("own");
      const fail = (target, view) => {
        layers.before(target, view);
        target.save?.();
        throw own;
      };
      const thrown = [];
      for (const name of ["before", "after"])
        await Promise.try(() => renderer.render({ [name]: fail })).catch((error) => thrown.push(error === own));
      await world.sync();
      const points = [
        [-1, -0.5],
        [-1, 0.5],
        [1, 0.5],
        [1, 1.5],
        [0, -0.5],
      ];
      const colors = probe(renderer, points, layers);
      let seen;
      renderer.render({ before: () => renderer.destroy(), after: (_, view) => (seen = view) });
      return { thrown, colors, seen };
    }, way);
    expect(outcome.thrown).toEqual([true, true]);
    expect(outcome.colors).toEqual([0x00ff00, 0xff0000, 0x0000ff, 0xff0000, 0x102030]);
    expect(outcome.seen).toMatchObject({ width: 600, height: 400, scale: 50, yAxis: "up", camera: { height: 8 } });
  });
}

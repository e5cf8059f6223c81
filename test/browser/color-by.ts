// render.test.ts runs this for each way to draw.

import { expect, test } from "vitest";

/** The ramp's colours at 0, 1/3, 2/3 and 1. */
const [BLUE, TEAL, GOLD, WHITE] = [0x3a5a9c, 0x4fb0a5, 0xf2c14e, 0xfff6e0];
const GREY = 0x646464;

const near = (color) => [16, 8, 0].map((shift) => expect.closeTo((color >> shift) & 255, -0.7));
const channelsOf = (color) => [16, 8, 0].map((shift) => (color >> shift) & 255);

export function testColorBy(open, way) {
  test("colorBy runs dynamic bodies along the ramp by load, speed and each type of attribute", async () => {
    const page = await open();
    const { pictures, codes, shorthand } = await page.evaluate(async ({ backend, asked }) => {
      const { box, worldOn, createCpuWorld, createRenderer, catchUp, probe } = window.scree;
      const world = await worldOn(backend);
      // Boxes of 1, 2 and 3 kg, each alone on the ground, and so with loads of 10, 20 and 30 N.
      const scales = [1, 2, 3].map(Math.sqrt);
      const positions = scales.flatMap((scale, i) => [3 * i - 3, scale / 2]);
      const batch = world.createBodies({ positions, scales, shape: box(1, 1) });
      world.createBody({ type: "static", shape: box(10, 1), position: { x: 0, y: -0.5 } });
      const colorBy = { source: "load", range: [0, 30] };
      const options = { backend: asked, camera: { height: 8 }, colorBy };
      const renderer = createRenderer(world, document.querySelector("canvas"), options);
      renderer.setColors(0x646464);
      const seen = {};
      const look = async (name) => {
        await catchUp(world, renderer);
        // The points of the two larger boxes lie outside the unscaled shape.
        seen[name] = probe(renderer, [
          [-3, 0.5],
          [0.6, 1.3],
          [3.75, 1.6],
          [0, -0.5],
        ]);
      };
      for (let i = 0; i < 8; i++) world.step();
      await look("load");

      const attributes = {
        f32: [
          [-2.5, -0.5, 9],
          [-1.5, 1.5],
        ],
        i32: [
          [-7, -1, 0],
          [-2, 1],
        ],
        u32: [
          [0, 3e9, 4e9],
          [2e9, 3.5e9],
        ],
        vec2f: [
          [0, 0, -3, 4, 6, 8],
          [0, 15],
        ],
        vec4f: [
          [1, 1, 1, 1, 0, 0, 0, -4, 3, 3, 3, 3],
          [0, 6],
        ],
      };
      for (const [type, [values, range]] of Object.entries(attributes)) {
        const source = world.createAttribute(`of_${type}`, { type });
        source.set(values, batch.indices);
        renderer.colorBy = { source, range };
        await look(type);
      }
      const misuses = [
        null,
        { source: "speed" },
        { source: "speed", range: [1, 1] },
        { source: "speed", range: [0, NaN] },
        { source: {}, range: [0, 1] },
        { source: createCpuWorld().createAttribute("other"), range: [0, 1] },
      ];
      const refusals = misuses.map((misuse) =>
        Promise.try(() => (renderer.colorBy = misuse)).catch(({ code }) => code),
      );
      await look("refused");
      renderer.colorBy.source.destroy();
      await look("destroyed");

      batch.setVelocities([0, 1, 3, 4, 0, -6]);
      renderer.colorBy = { source: "speed", range: [3, 6] };
      await look("speed");
      renderer.colorBySpeed = 5;
      const asColorBy = renderer.colorBy;
      renderer.colorBy = undefined;
      await look("off");
      renderer.colorBy = colorBy;
      world.destroy();
      renderer.destroy();
      return { pictures: seen, codes: await Promise.all(refusals), shorthand: [asColorBy, renderer.colorBySpeed] };
    }, way);
    const wanted = {
      load: [TEAL, GOLD, WHITE],
      f32: [BLUE, TEAL, WHITE],
      i32: [BLUE, TEAL, GOLD],
      u32: [BLUE, GOLD, WHITE],
      vec2f: [BLUE, TEAL, GOLD],
      vec4f: [TEAL, GOLD, WHITE],
      refused: [TEAL, GOLD, WHITE],
      destroyed: [GREY, GREY, GREY],
      speed: [BLUE, GOLD, WHITE],
      off: [GREY, GREY, GREY],
    };
    for (const [name, colors] of Object.entries(wanted))
      expect(pictures[name].map(channelsOf), name).toEqual([...colors, GREY].map(near));
    expect(codes).toEqual(Array(6).fill("invalid-argument"));
    expect(shorthand).toEqual([{ source: "speed", range: [0, 5] }, undefined]);
  });
}

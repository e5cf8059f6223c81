// render.test.ts runs these for each way to draw.

import { expect, test } from "vitest";

const [RED, GREEN, BLUE, YELLOW, WHITE, GREY, BLACK] = [0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xffffff, 0x646464, 0];

/**
 * In the page: makes `sprites`. Frame 0 has red and green above blue and yellow, and frame 1 is white.
 * Frame 2 is white at an opacity of 0.2, and frame 3 is frame 1 with a box of its own.
 */
function makeAtlas() {
  const image = new OffscreenCanvas(48, 16);
  const context = image.getContext("2d");
  ["#f00", "#0f0", "#00f", "#ff0"].forEach((color, i) => {
    context.fillStyle = color;
    context.fillRect(8 * (i % 2), 8 * (i >> 1), 8, 8);
  });
  ["#fff", "#fff3"].forEach((color, i) => {
    context.fillStyle = color;
    context.fillRect(16 + 16 * i, 0, 16, 16);
  });
  const frames = [0, 16, 32].map((x) => ({ x, y: 0, width: 16, height: 16 }));
  window.sprites = { image, frames: [...frames, { ...frames[1], box: { min: { x: 0, y: 0 }, max: { x: 1, y: 1 } } }] };
}

export function testSprites(open, way) {
  test.each(["up", "down"])(
    "with y %s, sprites stand upright on their bodies' boxes and move with them",
    async (yAxis) => {
      const up = yAxis === "up" ? 1 : -1;
      // Each is a point of the screen, with y up, and the colour there.
      const wanted = {
        "the corners of a body of two pieces, to within two pixels": [
          [-4.96, 2.96, RED],
          [-3.04, 2.96, GREEN],
          [-4.96, 1.04, BLUE],
          [-3.04, 1.04, YELLOW],
          [-5.04, 2, BLACK],
          [-2.96, 2, BLACK],
          [-4, 3.04, BLACK],
          [-4, 0.96, BLACK],
        ],
        "a quarter turn to the left": [
          [-1.3, 2.8, GREEN],
          [-0.7, 2.8, YELLOW],
          [-1.3, 1.2, RED],
          [-1.7, 2, BLACK],
        ],
        "half way through its step": [
          [2, 1, WHITE],
          [2, 2, BLACK],
        ],
        "alpha, once for all pieces": [[4, 2, 0x333333]],
        "-1, a number past the frames, and a body past the list": [
          [-5, -2, GREY],
          [-3.5, -2, GREY],
          [4, -2, GREY],
        ],
        "disabled, and departed": [
          [-2, -2, BLACK],
          [5.8, -2, BLACK],
        ],
        "a frame's own box": [
          [0.9, -2 + 0.9 * up, WHITE],
          [-0.2, -2, BLACK],
        ],
        asleep: [[2.5, -2, 0x666666]],
      };
      const page = await open();
      await page.evaluate(makeAtlas);
      const colors = await page.evaluate(
        async ({ backend, asked, ...given }) => {
          const { box, circle, polygon, worldOn, createRenderer, probe } = window.scree;
          const at = (x, y) => ({ x, y: given.up * y });
          const bounds = { min: { x: -9, y: -9 }, max: { x: 5.7, y: 9 } };
          const world = await worldOn(backend, { gravity: { x: 0, y: 0 }, bounds });
          const add = (x, y, options) => world.createBody({ position: at(x, y), shape: box(1, 1), ...options });
          add(-5, 1, { shape: circle(0.5, at(0.5, 0.5)) }).createFixture({
            shape: box(1, 1, { center: at(1.5, 1.5) }),
          });
          add(-1, 2, { shape: box(2, 1), angle: (given.up * Math.PI) / 2 });
          add(2, 0, { linearVelocity: at(0, 120) });
          add(4, 2, { shape: polygon([at(-1, -1), at(0, 0), at(1, -1), at(0, 1)]) });
          add(-5, -2);
          add(-3.5, -2);
          add(-2, -2, { enabled: false });
          add(5.8, -2);
          add(0, -2);
          add(2.5, -2, { awake: false });
          add(4, -2);
          const options = { backend: asked, camera: { height: 8 }, background: 0, overlays: ["sleep"] };
          const renderer = createRenderer(world, document.querySelector("canvas"), { ...options, yAxis: given.yAxis });
          renderer.setColors(0x646464);
          renderer.setSprites({ ...window.sprites, frameOf: [0, 0, 1, 2, -1, 4, 1, 1, 3, 1] });
          world.advance(1.5 / 60);
          // WebGPU needs no read-back, and so sees the departed body before the host has destroyed it.
          if (renderer.backend === "canvas2d") await world.sync();
          return probe(renderer, given.points);
        },
        { ...way, yAxis, up, points: Object.values(wanted).flat() },
      );
      await page
        .locator("canvas")
        .screenshot({ path: `.cache/screenshots/sprites-${yAxis}-${way.backend}-${way.expected}.png` });
      const seen = Object.entries(wanted).map(([name, points]) => [
        name,
        points.map(([x, y]) => [x, y, colors.shift()]),
      ]);
      expect(Object.fromEntries(seen)).toEqual(wanted);
    },
  );

  test("sprites follow an attribute, growth and edits, end when told, and outlast bad input", async () => {
    const page = await open();
    await page.evaluate(makeAtlas);
    const { pictures, codes } = await page.evaluate(async ({ backend, asked }) => {
      const { box, worldOn, createCpuWorld, createRenderer, catchUp, probe } = window.scree;
      const { sprites } = window;
      const world = await worldOn(backend);
      const first = world.createBody({ shape: box(1, 1) });
      const options = { backend: asked, camera: { height: 8 }, background: 0 };
      const renderer = createRenderer(world, document.querySelector("canvas"), options);
      const seen = [];
      const look = async () => {
        await catchUp(world, renderer);
        renderer.setColors(0x646464);
        seen.push(
          probe(renderer, [
            [0.3, 0.3],
            [0.8, 0.8],
            [3.3, 0.3],
          ]),
        );
      };
      renderer.setSprites({ image: sprites.image.getContext("2d").getImageData(0, 0, 16, 16), smooth: false });
      await look();
      const frameOf = world.createAttribute("frame", { type: "u32", initial: 1 });
      renderer.setSprites({ ...sprites, frameOf });
      const positions = Array.from({ length: 200 }, (_, i) => [3 + 20 * (199 - i), 0]).flat();
      world.createBodies({ positions, shape: box(1, 1) });
      first.scale(2, 2);
      frameOf.set(0, [first.index]);
      await look();

      const [frame] = sprites.frames;
      const misuses = [
        null,
        { image: "atlas.png" },
        { image: new Image() },
        { image: new OffscreenCanvas(0, 0) },
        ...[[], [undefined], [{ ...frame, x: 33 }], [{ ...frame, width: 0 }], [{ ...frame, box: {} }]].map(
          (frames) => ({ ...sprites, frames }),
        ),
        ...[
          0.5,
          -2,
          [0, NaN],
          "1",
          world.createAttribute("float"),
          createCpuWorld().createAttribute("other", { type: "u32" }),
        ].map((wrong) => ({ ...sprites, frameOf: wrong })),
      ];
      const refusals = misuses.map((misuse) =>
        Promise.try(() => renderer.setSprites(misuse)).catch(({ code }) => code),
      );
      await look();
      frameOf.destroy();
      await look();
      renderer.setSprites({ ...sprites, frameOf: 1 });
      await look();
      renderer.setSprites(undefined);
      await look();
      return { pictures: seen, codes: await Promise.all(refusals) };
    }, way);
    expect(codes).toEqual(Array(15).fill("invalid-argument"));
    expect(pictures).toEqual([
      [GREEN, BLACK, BLACK],
      [GREEN, GREEN, WHITE],
      [GREEN, GREEN, WHITE],
      [GREY, GREY, GREY],
      [WHITE, WHITE, WHITE],
      [GREY, GREY, GREY],
    ]);
  });
}

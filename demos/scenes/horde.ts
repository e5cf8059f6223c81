import { ARENA_RADIUS, createHorde, HORDE_OPTIONS, WAVE } from "../../scenes/horde.ts";
import { at, type Demo } from "../stage/demo.ts";
import { drawAtlas } from "../stage/horde-atlas.ts";

export const horde: Demo = {
  title: "Horde",
  hint: "The arrows steer. Left alone, the wizard plays by himself. The enemies chase, suffer and die in kernels.",
  options: HORDE_OPTIONS,
  counts: { modest: 1500, gpu: 100_000, most: 200_000 },
  keys: ["left", "right", "down", "up"],
  async setUp({ world, renderer, count, steering, onDraw, report }) {
    // The rules, which the benchmark plays too, are in scenes/horde.ts.
    const game = await createHorde(world, count, steering);
    renderer.setSprites({ ...drawAtlas(), frameOf: world.getAttribute("look") });

    world.on("beforeStep", () => {
      const { center } = renderer.camera;
      const { x, y } = game.hero.position;
      renderer.camera = { center: at(center.x + 0.06 * (x - center.x), center.y + 0.06 * (y - center.y)) };
      report(`Level ${Math.floor(game.level)}, ${game.kills.toLocaleString("en")} kills`);
    });
    onDraw((context, pixel) => {
      const ring = ({ x, y } = at(0, 0), radius: number, strokeStyle: string, lineWidth: number): void => {
        Object.assign(context, { strokeStyle, lineWidth }).beginPath();
        context.arc(x, y, radius, 0, 2 * Math.PI);
        context.stroke();
      };
      ring(at(0, 0), ARENA_RADIUS, "#5ea2ff40", 2 * pixel);
      const { center, radius } = game.wave;
      for (const width of radius > 0 ? [1.6, 0.8, 0.2] : [])
        ring(center, radius, `rgb(160 220 255 / ${0.5 * (1 - (radius / WAVE.reach) ** 3)})`, width);

      // The way to the next level, along the bottom of the screen.
      const { width, height } = context.canvas;
      context.resetTransform();
      context.fillStyle = "#f2c14e";
      context.fillRect(0, height, width * (game.level % 1), -5 * devicePixelRatio);
    });
    // A larger horde is seen from higher up, though not so high that its sprites are lost.
    const reach = 12 * (count / 1500) ** 0.2;
    return { min: at(-reach, -reach), max: at(reach, reach) };
  },
};

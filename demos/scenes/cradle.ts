import { createCradle } from "scree2d";
import { at, blend, type Demo, SEA } from "../stage/demo.ts";

const LENGTH = 4;

export const cradle: Demo = {
  title: "Newton's cradle",
  hint: "As many balls leave as arrive. Draw some back yourself.",
  setUp({ world, renderer }) {
    for (const [row, lifted] of [1, 2].entries()) {
      const top = at(0, 5.5 * (1 - row));
      const balls = createCradle(world, { position: top, count: 7, length: LENGTH, gap: 0.001 }).bodies.filter(
        ({ type }) => type === "dynamic",
      );
      renderer.setColors(
        balls.map((_, i) => blend(SEA, i / 6)),
        balls.map(({ index }) => index),
      );
      for (const ball of balls.slice(0, lifted)) ball.rotate(-0.8, at(ball.position.x, top.y));
    }
    return { min: at(-8, -5.2), max: at(8, 6.2) };
  },
};

import { box, chain, circle, regularPolygon } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { at, blend, type Demo, SUNSET } from "../stage/demo.ts";

const SPACING = 0.26;
const GRAINS = [circle(0.12), circle(0.1), box(0.18, 0.18), regularPolygon(5, 0.12), regularPolygon(3, 0.13)];

export const avalanche: Demo = {
  title: "Avalanche",
  hint: "A cliff of grains gives way, all at once. Raise the count until your machine complains.",
  options: { readBack: false },
  counts: { modest: 3000, gpu: 200_000, most: 1_000_000 },
  setUp({ world, renderer, count, onDraw }) {
    const random = seededRandom(1);
    const depth = Math.ceil(Math.sqrt(count));
    const columns = Math.ceil(count / depth);
    const width = 2.7 * columns * SPACING;
    const heightAt = (x: number): number => {
      const along = x / width;
      return width * (0.17 * Math.max(0, 1 - along / 0.8) ** 1.5 + 0.006 * Math.sin(31 * along) + 0.12 * along ** 9);
    };
    const slope = grid(241, 1, (i) => at((i * width) / 240, heightAt((i * width) / 240)));
    const walls = [at(0, 0.62 * width), at(width, 0.62 * width)];
    world.createBody({ type: "static", friction: 0.15, shape: chain([walls[0], ...slope, walls[1]]) });
    onDraw((context) => {
      context.beginPath();
      for (const { x, y } of [...slope, at(width, -width), at(0, -width)]) context.lineTo(x, y);
      context.fillStyle = "#33283f";
      context.fill();
    });

    const points = grid(columns, depth, (column, row) => {
      const x = (column + 1 + random(-0.04, 0.04)) * SPACING;
      return at(x, heightAt(x) + (row + 1.5) * SPACING * 1.05);
    }).slice(0, count);
    const { indices } = world.createBodies({
      positions: points.flatMap(({ x, y }) => [x, y]),
      shape: GRAINS,
      friction: 0.15,
    });
    const shareOf = (i: number): number => 0.75 * (Math.floor(i / columns) / depth) + 0.25 * ((i % columns) / columns);
    renderer.setColors(
      indices.map((_, i) => blend(SUNSET, shareOf(i))),
      indices,
    );
    return { min: at(0, -0.04 * width), max: at(width, 0.58 * width) };
  },
};

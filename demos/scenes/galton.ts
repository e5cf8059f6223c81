import { type Body, box, chain, circle } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { at, blend, type Demo, SEA } from "../stage/demo.ts";

const BINS = 29;
const PEG_ROWS = 12;
const BIN_HEIGHT = 9;
const TOP = BIN_HEIGHT + 0.9 * PEG_ROWS + 2;
/** What the balls fill once they lie in the bins, m², and the share of that which is ball. */
const HEAP_AREA = 60;
const PACKING = 0.8;

export const galton: Demo = {
  title: "Galton board",
  hint: "The line is the normal curve with the mean and the spread of the balls that have landed.",
  counts: { modest: 1200, gpu: 12_000, most: 50_000 },
  setUp({ world, renderer, count, onDraw, report }) {
    const random = seededRandom(1);
    const edge = BINS / 2;
    const radius = Math.min(0.13, Math.sqrt((HEAP_AREA * PACKING) / count / Math.PI));
    const flat = (points: { x: number; y: number }[]): number[] => points.flatMap(({ x, y }) => [x, y]);
    world.createBody({ type: "static", shape: chain([at(-edge, TOP), at(-edge, 0), at(edge, 0), at(edge, TOP)]) });
    const pegs = grid(BINS - 1, PEG_ROWS, (i, row) => at(i - edge + 1 - (row % 2) / 2, BIN_HEIGHT + 1 + 0.9 * row));
    world.createBodies({ type: "static", shape: circle(0.2), positions: flat(pegs), friction: 0 });
    const walls = grid(BINS - 1, 1, (i) => at(i - edge + 1, BIN_HEIGHT / 2));
    world.createBodies({ type: "static", shape: box(0.06, BIN_HEIGHT), positions: flat(walls), friction: 0 });

    const balls: number[] = [];
    const ball = circle(radius);
    // Among the pegs the balls pass through each other. A dense stream would part in two, and make no bell.
    const falling = new Set<Body>();
    world.on("beforeStep", ({ step }) => {
      const { transforms } = world;
      for (const body of falling) {
        if (transforms[4 * body.index + 1] > BIN_HEIGHT) continue;
        body.fixtures[0].filter = { group: 0 };
        falling.delete(body);
      }
      const due = Math.min(count, Math.floor((step * count) / 1500)) - balls.length;
      if (due <= 0) return;
      const positions = flat(grid(due, 1, () => at(random(-0.7, 0.7), TOP + random(-1, 0))));
      const batch = world.createBodies({
        positions,
        shape: ball,
        filter: { group: -1 },
        friction: 0,
        restitution: 0.3,
        linearDamping: 0.8,
        linearVelocity: at(0, -5),
      });
      for (let i = 0; i < due; i++) falling.add(batch.at(i));
      renderer.setColors(blend(SEA, balls.length / count), batch.indices);
      balls.push(...batch.indices);
    });

    onDraw((context, pixel) => {
      const { transforms } = world;
      const landed = balls
        .filter((index) => transforms[4 * index + 1] < BIN_HEIGHT)
        .map((index) => transforms[4 * index]);
      if (landed.length < 20) return;
      const mean = landed.reduce((sum, x) => sum + x) / landed.length;
      const spread = Math.sqrt(landed.reduce((sum, x) => sum + (x - mean) ** 2, 0) / landed.length);
      const peak = (landed.length * ball.area) / PACKING / 0.94 / (spread * Math.sqrt(2 * Math.PI));
      context.beginPath();
      for (let x = -edge; x <= edge; x += 0.1) context.lineTo(x, peak * Math.exp(-(((x - mean) / spread) ** 2) / 2));
      Object.assign(context, { strokeStyle: "#ff7a90", lineWidth: 2.5 * pixel });
      context.stroke();
      report(`${landed.length} landed: mean ${mean.toFixed(2)}, σ ${spread.toFixed(2)} bins`);
    });
    return { min: at(-edge - 1, -0.5), max: at(edge + 1, TOP + 2.5) };
  },
};

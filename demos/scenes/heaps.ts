import { box, circle } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { at, blend, type Demo, SUNSET } from "../stage/demo.ts";

const RESISTANCES = [0, 0.1, 0.3];
const RADIUS = 0.12;
const SPACING = 2.2 * RADIUS;
const DISCS = [0.7, 0.85, 1].map((share) => circle(share * RADIUS));

export const heaps: Demo = {
  title: "Heaps",
  hint: `Three columns of discs collapse. From the top, their rollingResistance is ${RESISTANCES.join(", ")}.`,
  counts: { modest: 1500, gpu: 30_000, most: 150_000 },
  setUp({ world, renderer, count }) {
    const random = seededRandom(1);
    const columns = Math.ceil(Math.sqrt(count / RESISTANCES.length / 1.5));
    const rows = Math.ceil(1.5 * columns);
    const width = 9 * columns * SPACING;
    const storey = 1.1 * rows * SPACING;
    RESISTANCES.toReversed().forEach((rollingResistance, level) => {
      const floor = level * storey;
      const rim = storey / 3;
      const tray = world.createBody({ type: "static", position: at(0, floor) });
      tray.createFixture({ shape: box(width, 0.2, { center: at(0, -0.1) }), friction: 0.9 });
      for (const side of [-1, 1])
        tray.createFixture({ shape: box(0.2, rim, { center: at((side * width) / 2, rim / 2) }) });

      const points = grid(columns, rows, (column, row) =>
        at((column - columns / 2 + (row % 2) / 2 + random(-0.04, 0.04)) * SPACING, floor + (row + 0.5) * SPACING),
      );
      const { indices } = world.createBodies({
        positions: points.flatMap(({ x, y }) => [x, y]),
        shape: DISCS,
        shapeIndices: Uint8Array.from(points, () => random(0, DISCS.length)),
        friction: 0.9,
        rollingResistance,
      });
      renderer.setColors(
        indices.map((_, i) => blend(SUNSET, i / points.length)),
        indices,
      );
    });
    return { min: at(-0.52 * width, -0.1 * storey), max: at(0.52 * width, 3 * storey) };
  },
};

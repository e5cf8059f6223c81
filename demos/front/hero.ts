import { capsule, circle, regularPolygon, box } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { at, blend, type Demo, SUNSET } from "../stage/demo.ts";

/** The strokes of each letter, as x, y pairs in a box 3 wide and 5 high. */
const E = [
  [3, 5, 0, 5, 0, 0, 3, 0],
  [0, 2.5, 2.2, 2.5],
];
const LETTERS = [
  [[3, 4.3, 2.3, 5, 0.7, 5, 0, 4.3, 0, 3.3, 3, 1.7, 3, 0.7, 2.3, 0, 0.7, 0, 0, 0.7]],
  [[3, 4.3, 2.3, 5, 0.8, 5, 0, 4.2, 0, 0.8, 0.8, 0, 2.3, 0, 3, 0.7]],
  [
    [0, 0, 0, 5, 2.3, 5, 3, 4.3, 3, 3.1, 2.3, 2.4, 0, 2.4],
    [1.6, 2.4, 3, 0],
  ],
  E,
  E,
];
const GRAINS = [circle(0.12), box(0.2, 0.2), regularPolygon(5, 0.13), regularPolygon(3, 0.15)];
/** The count at which a letter is 5 m high, and a grain's share of that count that falls in a step. */
const USUAL_COUNT = 2000;
const FLOW = 1 / 330;

/** Grains pour over the engine's name. */
export const hero: Demo = {
  title: "Scree",
  hint: "",
  options: { readBack: false },
  counts: { modest: USUAL_COUNT, gpu: 30_000, most: 30_000 },
  setUp({ world, renderer, count, pointer, report }) {
    const random = seededRandom(1);
    // The scene grows with the count, and gravity with it, so that it plays at one pace.
    const zoom = Math.sqrt(count / USUAL_COUNT);
    const scaled = (x: number, y: number) => at(zoom * x, zoom * y);
    world.gravity = at(0, -10 * Math.sqrt(zoom));
    world.bounds = { min: scaled(-40, -7), max: scaled(40, 40) };
    const shapes = LETTERS.flatMap((strokes, letter) =>
      strokes.flatMap((stroke) => {
        const points = grid(stroke.length / 2, 1, (i) =>
          scaled(4.7 * letter - 10.9 + stroke[2 * i], stroke[2 * i + 1]),
        );
        return points.slice(1).map((point, i) => capsule(points[i], point, 0.33 * zoom));
      }),
    );
    renderer.setColors(0xe8ecf3, [world.createBody({ type: "static", shapes }).index]);
    const ledge = capsule(scaled(-11, -2.6), scaled(11, -2.6), 0.15 * zoom);
    world.createBody({ type: "static", shape: ledge });

    const stir = world.createField({ position: scaled(0, -99), radius: 3.5 * zoom, strength: -90 * Math.sqrt(zoom) });
    const perStep = Math.ceil((FLOW * count) / Math.sqrt(Math.sqrt(zoom)));
    world.on("beforeStep", ({ step }) => {
      stir.position = pointer() ?? scaled(0, -99);
      const { bodies } = world.stats;
      report(`Live on your ${world.backend.toUpperCase()}: ${bodies.toLocaleString("en")} bodies. Point at them.`);
      if (bodies > 1.5 * count) return;
      const spouts = [-6 + 5 * Math.sin(step / 70), 6 + 5 * Math.sin(step / 95)];
      const points = grid(perStep, 1, (i) => scaled(spouts[i % 2] + random(-2, 2), random(10, 12)));
      const { indices } = world.createBodies({
        positions: points.flatMap(({ x, y }) => [x, y]),
        shape: GRAINS,
        linearVelocity: at(0, -5 * zoom),
        linearDamping: 0.6,
        friction: 0.15,
      });
      renderer.setColors(blend(SUNSET, 0.55 + 0.45 * Math.sin(step / 60)), indices);
    });
    return { min: scaled(-13, -4), max: scaled(13, 9) };
  },
};

import { box, capsule, chain, circle, pathShapes, regularPolygon, type Vec2 } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import type { Demo } from "../stage/demo.ts";

const STAR = "M0-10 2.6-3.6 9.5-3.1 4.2 1.4 5.9 8.1 0 4.4-5.9 8.1-4.2 1.4-9.5-3.1-2.6-3.6z";
const RING = "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0zM-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z";
const BOWL = "M-20-8Q0 22 20-8h-4Q0 14-16-8z";
const GRAINS = [
  circle(0.17),
  box(0.33, 0.33),
  regularPolygon(3, 0.2),
  capsule({ x: -0.11, y: 0 }, { x: 0.11, y: 0 }, 0.11),
];
const DAMPING = 1.5;
const BODIES_AT_UNIT_SIZE = 1500;
/** At unit size, the rain makes up the body count in this many steps. */
const FILL_STEPS = 240;

/** Grains rain on a hill with SVG shapes on it, and are destroyed when they fall off. */
export const svg: Demo = {
  title: "SVG shapes",
  hint: "The bowl, the star and the ring are path data. The pointer stirs the grains.",
  counts: { modest: 1500, gpu: 30_000, most: 300_000 },
  options: { readBack: false, bounds: { min: { x: -1e4, y: -12 }, max: { x: 1e4, y: 1e4 } } },
  setUp({ world, renderer, count, pointer }) {
    const random = seededRandom(1);
    // The scene grows with the count. Grains keep their size, and damping their speed.
    const zoom = Math.sqrt(Math.max(1, count / BODIES_AT_UNIT_SIZE));
    const at = (x: number, y: number): Vec2 => ({ x: zoom * x, y: zoom * y });
    const fromSvg = (data: string, size: number) => pathShapes(data, { scale: at(size, -size), tolerance: 0.03 })[0];
    const hill = grid(81, 1, (i) => at(i / 2 - 20, 3 + 2 * Math.cos(i / 12.7 - Math.PI) + 0.4 * Math.sin(i / 2.5)));
    world.createBody({ type: "static", shape: chain(hill) });
    world.createBody({ type: "static", shape: fromSvg(BOWL, 0.2), position: at(-8, 12) });
    world.createBody({ type: "kinematic", shape: fromSvg(STAR, 0.3), position: at(5, 13), angularVelocity: 1 / zoom });
    world.createBody({ shape: fromSvg(RING, 0.2), position: at(-1, 9), linearDamping: DAMPING });

    const perStep = Math.ceil(count / (FILL_STEPS * zoom));
    world.on("beforeStep", () => {
      if (world.stats.bodies >= count) return;
      const positions = grid(perStep, 1, () => at(random(-14, 12), random(21, 25))).flatMap(({ x, y }) => [x, y]);
      world.createBodies({
        positions,
        shape: GRAINS,
        linearVelocity: { x: 0, y: -3 },
        linearDamping: DAMPING,
        friction: 0.3,
      });
    });

    const field = world.createField({ position: at(0, -50), radius: 6 * zoom, strength: 25, swirl: 10 });
    world.on("beforeStep", () => (field.position = pointer() ?? at(0, -50)));
    renderer.colorBySpeed = 8;
    return { min: at(-21, -1), max: at(21, 22) };
  },
};

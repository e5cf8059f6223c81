import { box, circle } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { at, type Demo } from "../stage/demo.ts";

const RADIUS = 0.1;
const [LEAST_SCALE, MOST_SCALE] = [0.75, 1.25];
const SPACING = 2 * RADIUS * 1.16;
/** The share of a bed that is grain, once it has settled. */
const PACKING = 0.8;
/** The lid weighs this many times as much as the grains, so that chains are about as bright at every depth. */
const LID_WEIGHT = 2;
/** The plough's top speed, in grains a second. */
const PLOUGH_SPEED = 0.6;

export const chains: Demo = {
  title: "Force chains",
  hint: "A plough creeps through grains under a heavy lid. The more load a grain bears, the brighter it is.",
  options: { readBack: false },
  counts: { modest: 2000, gpu: 10_000, most: 40_000 },
  setUp({ world, renderer, count }) {
    const random = seededRandom(1);
    const columns = Math.ceil(Math.sqrt(1.15 * count));
    const rows = Math.ceil(count / columns);
    const [width, top] = [(columns + 0.5) * SPACING, rows * SPACING];
    const wall = 0.02 * width;
    const bin = world.createBody({ type: "static" });
    bin.createFixture({ shape: box(width + 2 * wall, wall, { center: at(0, -wall / 2) }) });
    for (const side of [-1, 1])
      bin.createFixture({
        shape: box(wall, 1.1 * top, { center: at((side * (width + wall)) / 2, 0.55 * top) }),
        friction: 0,
      });

    const [start, size] = [at(0, 0.3 * top), 0.025 * width];
    const points = grid(columns, rows, (i, row) =>
      at((i + 0.5 + (row % 2) / 2) * SPACING - width / 2, (row + 0.5) * SPACING),
    ).filter(({ x, y }) => Math.hypot(x - start.x, y - start.y) > size + RADIUS);
    const scales = points.map(() => random(LEAST_SCALE, MOST_SCALE));
    const grain = circle(RADIUS);
    world.createBodies({ positions: points.flatMap(({ x, y }) => [x, y]), shape: grain, scales, friction: 0.35 });
    const mass = scales.reduce((sum, scale) => sum + grain.area * scale ** 2, 0);
    const depth = mass / PACKING / width;

    world.createBody({
      position: at(0, top + wall),
      shape: box(width - RADIUS, 1.5 * wall),
      mass: LID_WEIGHT * mass,
      fixedRotation: true,
      // So that it lands gently.
      linearDamping: 4,
    });

    const plough = world.createBody({ type: "kinematic", position: start, shape: circle(size) });
    const speed = 2 * RADIUS * PLOUGH_SPEED;
    world.on("beforeStep", ({ step, dt }) => {
      plough.linearVelocity = at(speed * Math.cos((speed * step * dt) / (0.15 * width)), 0);
    });

    // A grain's normal forces add up to about its circumference times the pressure.
    const usualLoad = (2 * Math.PI * RADIUS * 10 * mass * (LID_WEIGHT + 0.5)) / width;
    renderer.colorBy = { source: "load", range: [0.6 * usualLoad, 3 * usualLoad] };
    return { min: at(-0.54 * width, -2 * wall), max: at(0.54 * width, 1.3 * depth) };
  },
};

import { box, circle, regularPolygon } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { at, blend, type Demo, SEA, SUNSET } from "../stage/demo.ts";

/** The ground's grains lie in courses, each grain on two below it. So the ground is at rest from the start. m */
const [PITCH, COURSE] = [0.25, 0.2];
const STONES = [0.205, 0.215, 0.225].map((width) => box(width, COURSE));
const SAND = [circle(0.1), regularPolygon(5, 0.12), regularPolygon(3, 0.13), box(0.17, 0.17)];
const MAX_COURSES = 120;
/** m/s */
const DRILL_SPEED = 2.5;

export const landscape: Demo = {
  title: "Landscape",
  hint: "Sand pours from the pointer, the arrows steer the drill, and a double click blasts. Only the bright grains are simulated.",
  options: { readBack: false },
  counts: { modest: 8000, gpu: 250_000, most: 1_000_000 },
  keys: ["left", "right", "down", "up"],
  setUp({ world, renderer, count, pointer, steering, report }) {
    const random = seededRandom(1);
    const courses = Math.min(Math.sqrt(count / 9), MAX_COURSES);
    const [depth, columns] = [courses * COURSE, Math.ceil(count / courses)];
    const edge = (columns * PITCH) / 2;
    const hillAt = (x: number): number =>
      depth * (1 + 0.3 * Math.sin((0.9 * x) / depth + 2.4) + 0.1 * Math.sin((2.3 * x) / depth));
    world.createBody({
      type: "static",
      shapes: [
        box(2 * edge + 4, 2, { center: at(0, -1) }),
        ...[-1, 1].map((side) => box(2, 2 * depth, { center: at(side * (edge + 1), depth) })),
      ],
    });
    world.bounds = { min: at(-edge - 10, -10), max: at(edge + 10, 20 * depth) };

    // Every other course is one grain shorter, and is shifted by half a grain.
    const points = grid(columns, Math.ceil(1.4 * courses), (column, row) =>
      at((column + 0.5 + (row % 2) / 2) * PITCH - edge, (row + 0.5) * COURSE),
    )
      .filter(({ x, y }) => x < edge - PITCH / 4 && y < hillAt(x))
      .slice(0, count);
    const { indices } = world.createBodies({
      positions: points.flatMap(({ x, y }) => [x, y]),
      shape: STONES,
      shapeIndices: Uint8Array.from(points, () => random(0, STONES.length)),
    });
    renderer.setColors(
      points.map(({ x, y }) => {
        const share = y / hillAt(x);
        return blend(SUNSET, 0.15 + 0.8 * share + 0.06 * Math.sin(28 * share) + random(-0.03, 0.03));
      }),
      indices,
    );
    renderer.overlays = ["simulated"];

    // The drill is a sensor, and what it meets is gone.
    const radius = 0.4 + 0.04 * depth;
    const drill = world.createBody({
      type: "kinematic",
      shape: circle(radius),
      sensor: true,
      position: at(-2 * depth, 1.1 * depth),
    });
    renderer.setColors(0xffffff, [drill.index]);
    world.track([drill]);
    let [dug, poured, isSteered] = [0, 0, false];
    drill.on("beginContact", ({ bodyB }) => {
      if (bodyB.type !== "dynamic" || bodyB.destroyed) return;
      bodyB.destroy();
      dug++;
    });

    const reach = Math.min(edge, 2.6 * depth);
    world.on("beforeStep", ({ step, dt }) => {
      const time = step * dt;
      const keys = steering();
      isSteered ||= keys.x !== 0 || keys.y !== 0;
      // Left alone, it winds its way through the nearest hill.
      const goal = at(
        -reach * (0.5 + 0.3 * Math.cos(time / depth)),
        depth * (0.7 + 0.3 * Math.cos((3 * time) / depth)),
      );
      const way = isSteered ? keys : at(goal.x - drill.position.x, goal.y - drill.position.y);
      const gain = DRILL_SPEED / Math.max(1, Math.hypot(way.x, way.y));
      drill.linearVelocity = at(gain * way.x, gain * way.y);

      report(`${poured.toLocaleString("en")} poured, ${dug.toLocaleString("en")} dug`);
      if (step % 6 > 0 || world.stats.bodies > 1.2 * count) return;
      const aim = pointer();
      const idle = reach * (0.5 + 0.3 * Math.sin(time / 5));
      const spout = aim && aim.y > hillAt(aim.x) ? aim : at(idle, 1.4 * depth + 2);
      const row = grid(Math.ceil(2 + depth / 4), 1, (i) =>
        at(spout.x + 0.3 * (i - 1 - depth / 8) + random(0, 0.04), spout.y + random(0, 0.15)),
      );
      const sand = world.createBodies({
        positions: row.flatMap(({ x, y }) => [x, y]),
        shape: SAND,
        shapeIndices: Uint8Array.from(row, () => random(0, SAND.length)),
        linearVelocity: at(0, -3),
        rollingResistance: 0.1,
      });
      renderer.setColors(blend(SEA, 0.65 + 0.3 * Math.sin(time)), sand.indices);
      poured += row.length;
    });
    return { min: at(-reach, -1), max: at(reach, 1.4 * depth + 3) };
  },
};

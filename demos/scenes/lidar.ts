import { box, capsule, chain, circle, regularPolygon } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { at, type Demo } from "../stage/demo.ts";

const RAYS = 10_000;
const RANGE = 60;

export const lidar: Demo = {
  title: "Lidar",
  hint: "10,000 rays in one call. The scanner follows the pointer.",
  options: { gravity: at(0, 0), allowSleep: false, restitutionThreshold: 0, readBack: false },
  counts: { modest: 100, gpu: 300, most: 20_000 },
  setUp({ world, renderer, count, pointer, onDraw, report }) {
    const random = seededRandom(2);
    const columns = Math.ceil(Math.sqrt(1.6 * count));
    const cell = 40 / columns;
    const size = 0.17 * cell;
    world.createBody({
      type: "static",
      shape: chain([at(-20, -13), at(20, -13), at(20, 13), at(-20, 13)], { loop: true }),
    });
    const points = grid(columns, Math.floor(26 / cell), (i, row) =>
      at((i + random(0.3, 0.7)) * cell - 20, (row + random(0.3, 0.7)) * cell - 13),
    );
    const { indices } = world.createBodies({
      positions: points.flatMap(({ x, y }) => [x, y]),
      linearVelocities: points.flatMap(() => [random(-1, 1), random(-1, 1)]),
      shape: [
        circle(size),
        box(2 * size, size),
        regularPolygon(3, size),
        capsule(at(-size, 0), at(size, 0), size / 3),
        regularPolygon(6, size),
      ],
      angularVelocity: 0.5,
      restitution: 1,
      friction: 0,
    });
    renderer.setColors(0x46628f, indices);

    const directions = grid(RAYS, 1, (i) =>
      at(RANGE * Math.cos((2 * Math.PI * i) / RAYS), RANGE * Math.sin((2 * Math.PI * i) / RAYS)),
    );
    const rays = new Float32Array(4 * RAYS);
    let scan: { x: number; y: number; fractions: Float32Array } | undefined;
    let isScanning = false;
    onDraw((context, pixel) => {
      if (!isScanning) {
        const { x, y } = pointer() ?? at(10 * Math.sin(world.stepCount / 170), 6 * Math.sin(world.stepCount / 110));
        directions.forEach((direction, i) => rays.set([x, y, x + direction.x, y + direction.y], 4 * i));
        isScanning = true;
        world.castRays(rays).then(
          ({ fractions }) => ((scan = { x, y, fractions }), (isScanning = false)),
          // The scene has been left.
          () => {},
        );
      }
      if (!scan) return;
      const { x, y, fractions } = scan;
      const [seen, hits] = [new Path2D(), new Path2D()];
      directions.forEach((direction, i) => {
        const end = at(x + fractions[i] * direction.x, y + fractions[i] * direction.y);
        seen.lineTo(end.x, end.y);
        hits.rect(end.x - pixel, end.y - pixel, 2 * pixel, 2 * pixel);
      });
      const glow = context.createRadialGradient(x, y, 0, x, y, 24);
      glow.addColorStop(0, "rgb(255 214 130 / 70%)");
      glow.addColorStop(1, "rgb(255 120 90 / 5%)");
      context.fillStyle = glow;
      context.fill(seen);
      context.fillStyle = "#fff1c9";
      context.fill(hits);
      report(`Nearest hit ${(RANGE * Math.min(...fractions)).toFixed(2)} m`);
    });
    return { min: at(-20.5, -13.5), max: at(20.5, 13.5) };
  },
};

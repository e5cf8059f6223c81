import { type BodyBatch, box, capsule, chain, circle, polygon, regularPolygon, type World } from "scree2d";
import { seededRandom } from "./random.ts";

const ELL = [0, 0, 0.4, 0, 0.4, 0.08, 0.08, 0.08, 0.08, 0.4, 0, 0.4];
const SHOT = [
  circle(0.1),
  box(0.2, 0.2),
  box(0.6, 0.06),
  capsule({ x: -0.2, y: 0 }, { x: 0.2, y: 0 }, 0.06),
  regularPolygon(3, 0.15),
  circle(0.03),
  polygon([0, 1, 2, 3, 4, 5].map((i) => ({ x: ELL[2 * i] - 0.04, y: ELL[2 * i + 1] - 0.04 }))),
];
const LOOP_POINTS = 120;

/** Mixed bodies, fired at up to `topSpeed` inside a wavy chain loop that has no thickness. */
export interface Shots {
  readonly batch: BodyBatch;
  readonly radius: number;
  /** How many have their centres of mass outside the loop. */
  escaped(): number;
}

export function fireShots(world: World, count: number, topSpeed = 300, seed = 1): Shots {
  const random = seededRandom(seed);
  const columns = Math.ceil(Math.sqrt(count));
  const radius = 0.9 * columns + 2;
  const loop = Array.from({ length: LOOP_POINTS }, (_, i) => {
    const angle = (2 * Math.PI * i) / LOOP_POINTS;
    const distance = radius * (1 + 0.08 * Math.sin(9 * angle));
    return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
  });
  world.createBody({ type: "static", shape: chain(loop, { loop: true }) });
  const positions = new Float64Array(2 * count);
  const linearVelocities = new Float64Array(2 * count);
  for (let i = 0; i < count; i++) {
    const [speed, heading] = [random(0, topSpeed), random(0, 2 * Math.PI)];
    positions.set([(i % columns) - columns / 2, Math.floor(i / columns) - columns / 2], 2 * i);
    linearVelocities.set([speed * Math.cos(heading), speed * Math.sin(heading)], 2 * i);
  }
  const batch = world.createBodies({ positions, linearVelocities, shape: SHOT, restitution: 0.8 });

  const isInside = (x: number, y: number): boolean =>
    loop.filter((from, i) => {
      const to = loop[(i + 1) % LOOP_POINTS];
      return from.y > y !== to.y > y && x < from.x + ((y - from.y) / (to.y - from.y)) * (to.x - from.x);
    }).length %
      2 ===
    1;
  return {
    batch,
    radius,
    escaped: () =>
      Array.from({ length: count }, (_, i) => batch.at(i).worldCenter).filter(({ x, y }) => !isInside(x, y)).length,
  };
}

import { box, circle } from "scree2d";
import { seededRandom } from "./random.ts";
import { crowdOf, grid, type Prop, rmsSpeed, type Scene } from "./scene.ts";

/** The grid that grains are dropped from, m. */
const COLUMN_SPACING = 0.3;
const ROW_SPACING = 0.275;
const SIZE_COUNT = 16;
/** Boxes and discs from 0.2 to 0.25 m across, half of each. */
export const GRAINS = Array.from({ length: SIZE_COUNT }, (_, i) => 0.2 + (0.05 * i) / (SIZE_COUNT - 1)).flatMap(
  (size) => [box(size, size), circle(size / 2)],
);
const WALL = 2;

/** Grains dropped from a staggered grid into a bin that is one column wider. */
function bin(name: string, columns: number, count: number, seed: number): Scene {
  const random = seededRandom(seed);
  const width = (columns + 1) * COLUMN_SPACING;
  const height = Math.ceil(count / columns) * ROW_SPACING;
  const positions = new Float64Array(2 * count);
  const shapeIndices = new Uint8Array(count);
  let area = 0;
  for (let i = 0; i < count; i++) {
    const row = Math.floor(i / columns);
    positions[2 * i] = ((i % columns) + 0.75 + 0.5 * (row % 2)) * COLUMN_SPACING - width / 2;
    positions[2 * i + 1] = (row + 0.5) * ROW_SPACING;
    shapeIndices[i] = random(0, GRAINS.length);
    area += GRAINS[shapeIndices[i]].area;
  }
  const wall = (side: number) => box(WALL, 2 * height, { center: { x: (side * (width + WALL)) / 2, y: height } });
  const floor = box(width + 2 * WALL, WALL, { center: { x: 0, y: -WALL / 2 } });
  return {
    name,
    props: [{ type: "static", shapes: [floor, wall(-1), wall(1)] }],
    crowd: { positions, shape: GRAINS, shapeIndices },
    camera: { center: { x: 0, y: 0.5 * height }, height: 1.25 * height },
    measure: (crowd) => ({
      // Body area over occupied area. About 0.83 means no overlap; above 1 the pile is crushed into itself.
      packing: area / ((width * 2 * crowd.reduce((sum, { y }) => sum + y, 0)) / count),
      rmsSpeed: rmsSpeed(crowd),
      escaped: crowd.filter(({ x, y }) => !(Math.abs(x) < width / 2 && y > 0)).length,
    }),
  };
}

/** 40 columns of grains, `depth` rows deep. */
export function silo(depth: number, seed = 1): Scene {
  return bin(`silo-${depth}`, 40, 40 * depth, seed);
}

/** 12 columns of grains, `depth` rows deep. Its walls have no friction and so bear none of it, as in a wide pile. */
export function grainColumn(depth: number, seed = 1): Scene {
  const scene = bin(`column-${depth}`, 12, 12 * depth, seed);
  const [floor, ...walls] = scene.props[0].shapes;
  return {
    ...scene,
    props: [
      { type: "static", shapes: [floor] },
      { type: "static", shapes: walls, friction: 0 },
    ],
  };
}

/**
 * A bed of grains that may sleep, between walls with no friction. Its props are the two walls and the floor, which has a gap in its
 * middle. `gate` fills the gap.
 */
export function bed(columns: number, rows: number, gap: number, seed = 1): Scene & { gate: Prop; width: number } {
  const scene = bin(`bed-${columns}x${rows}`, columns, columns * rows, seed);
  const [, ...walls] = scene.props[0].shapes;
  const width = (columns + 1) * COLUMN_SPACING;
  const slab = (x: number, length: number) => box(length, WALL / 4, { center: { x, y: -WALL / 8 } });
  const floor = [-1, 1].map((side) => slab((side * (width + gap)) / 4, (width - gap) / 2));
  return {
    ...scene,
    allowSleep: true,
    props: [
      ...walls.map((wall): Prop => ({ type: "static", shapes: [wall], friction: 0 })),
      { type: "static", shapes: floor },
    ],
    gate: { type: "static", shapes: [slab(0, gap)] },
    width,
  };
}

/** The silo's grains, 100 deep (or square, if there are too few for that) and as wide as the count needs. */
export function mixedPile(count: number, seed = 1): Scene {
  return bin(`pile-${count}`, Math.ceil(Math.max(count / 100, Math.sqrt(count))), count, seed);
}

/** The same pile, of grains that bounce. */
export function bouncyPile(count: number): Scene {
  const scene = mixedPile(count);
  return { ...scene, name: `bouncy-${count}`, crowd: { ...scene.crowd, restitution: 0.3 } };
}

/** Discs seen from above, which a field draws together and whirls round. */
export function swirl(count: number): Scene {
  // A sunflower's spiral fills a circle evenly.
  const points = Array.from({ length: count }, (_, i) => {
    const [radius, angle] = [0.145 * Math.sqrt(i + 0.5), 2.39996323 * i];
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  return {
    name: `swirl-${count}`,
    props: [],
    crowd: { ...crowdOf(circle(0.12), points), linearDamping: 1 },
    camera: { center: { x: 0, y: 0 }, height: 0.32 * Math.sqrt(count) },
    extend(world) {
      world.gravity = { x: 0, y: 0 };
      world.createField({ position: { x: 0, y: 0 }, strength: 3, swirl: 4, falloff: "constant" });
    },
    measure: (crowd) => ({ rmsSpeed: rmsSpeed(crowd) }),
  };
}

/** Boxes of 0.25 m in a kinematic square that turns at 25° a second. */
export function drum(count: number): Scene {
  const spin = (25 * Math.PI) / 180;
  const columns = Math.ceil(Math.sqrt(count));
  const inside = 0.45 * columns;
  const offset = (index: number): number => 0.4 * (index - (columns - 1) / 2);
  const shapes = [0, 1, 2, 3].map((side) => {
    const sign = side < 2 ? 1 : -1;
    const distance = (sign * (inside + 1)) / 2;
    return side % 2
      ? box(inside + 2, 1, { center: { x: 0, y: distance } })
      : box(1, inside + 2, { center: { x: distance, y: 0 } });
  });
  const points = grid(columns, columns, (column, row) => ({ x: offset(column), y: offset(row) }));
  return {
    name: `drum-${count}`,
    props: [{ type: "kinematic", shapes, angularVelocity: spin }],
    crowd: crowdOf(box(0.25, 0.25), points.slice(0, count)),
    camera: { center: { x: 0, y: 0 }, height: 1.6 * inside },
    measure(crowd, [{ angle }]) {
      const cos = Math.cos(angle);
      const sin = Math.sin(angle);
      const reach = crowd.map(({ x, y }) => Math.max(Math.abs(cos * x + sin * y), Math.abs(cos * y - sin * x)));
      return { escaped: reach.filter((distance) => !(distance < inside / 2)).length };
    },
  };
}

/** The same drum as a dynamic body, which a motor turns. */
export function motorDrum(count: number): Scene {
  const scene = drum(count);
  const [shell] = scene.props;
  const middle = { x: 0, y: 0 };
  return {
    ...scene,
    props: [
      { ...shell, type: "dynamic" },
      { type: "static", shapes: [] },
    ],
    hinges: [
      { a: 1, b: 0, anchorA: middle, anchorB: middle, motor: { speed: shell.angularVelocity!, maxTorque: 1e8 } },
    ],
  };
}

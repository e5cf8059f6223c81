import { box, type Vec2 } from "scree2d";
import { drum } from "./piles.ts";
import { seededRandom } from "./random.ts";
import { bodiesOf, crowdOf, grid, type Prop, rmsSpeed, type Sample, type Scene } from "./scene.ts";

/** Its top is at y = 0. */
export function ground(width: number): Prop {
  return { type: "static", shapes: [box(width, 2)], position: { x: 0, y: -1 } };
}

/** For a stack of unit boxes whose last one starts on top, over x = `x`. */
function measureStack(crowd: readonly Sample[], x: number, height: number): Record<string, number> {
  const top = crowd[crowd.length - 1];
  return { sag: height - 0.5 - top.y, lean: Math.abs(top.x - x), rmsSpeed: rmsSpeed(crowd) };
}

/** The centres of unit boxes, each resting on two, over x = `middle`. The top one comes last. */
function pyramidPoints(rows: number, middle: number): Vec2[] {
  return Array.from({ length: rows }, (_, row) =>
    grid(rows - row, 1, (column) => ({ x: middle + column - (rows - row - 1) / 2, y: row + 0.5 })),
  ).flat();
}

export function pyramid(rows: number): Scene {
  return {
    name: `pyramid-${rows}`,
    props: [ground(4 * rows)],
    crowd: crowdOf(box(1, 1), pyramidPoints(rows, 0)),
    camera: { center: { x: 0, y: rows / 2 }, height: 1.2 * rows },
    measure: (crowd) => measureStack(crowd, 0, rows),
  };
}

/** A row of separate pyramids of 55 boxes each, with at least `count` boxes in all. */
export function pyramidField(count: number): Scene {
  const [rows, pitch, pyramids] = [10, 12, Math.ceil(count / 55)];
  const middles = Array.from({ length: pyramids }, (_, i) => pitch * (i - (pyramids - 1) / 2));
  return {
    name: `pyramids-${count}`,
    props: [ground(pitch * pyramids)],
    crowd: crowdOf(
      box(1, 1),
      middles.flatMap((middle) => pyramidPoints(rows, middle)),
    ),
    camera: { center: { x: 0, y: rows }, height: 4 * rows },
    measure: (crowd) => measureStack(crowd, middles[pyramids - 1], rows),
  };
}

/** Boxes of 0.25 m, 100 high. Each is flush with its neighbours, and lies on two. A post holds each end of the wall. */
export function flushWall(count: number): Scene {
  const columns = Math.ceil(count / 100);
  const points = grid(columns, 100, (column, row) => ({
    x: (column + 0.25 + (row % 2) / 2 - columns / 2) / 4,
    y: (row + 0.5) / 4,
  }));
  const posts = [-1, 1].map((side) => box(1, 26, { center: { x: side * (columns / 8 + 0.5625), y: 13 } }));
  return {
    name: `wall-${count}`,
    props: [ground(columns), { type: "static", shapes: posts }],
    crowd: crowdOf(box(0.25, 0.25), points),
    camera: { center: { x: 0, y: 12 }, height: 30 },
    measure: (crowd) => ({ sag: points.at(-1)!.y - crowd.at(-1)!.y, rmsSpeed: rmsSpeed(crowd) }),
  };
}

/** One column of unit boxes, each up to 1 cm off centre. */
export function tower(count: number, seed: number): Scene {
  const random = seededRandom(seed);
  const points = grid(1, count, (_, row) => ({ x: random(-0.01, 0.01), y: row + 0.5 }));
  return {
    name: `tower-${count}`,
    props: [ground(4 * count)],
    crowd: crowdOf(box(1, 1), points),
    camera: { center: { x: 0, y: count / 2 }, height: 1.2 * count },
    measure: (crowd) => measureStack(crowd, points[count - 1].x, count),
  };
}

/** 20 × 10 unit boxes on a plank of 10 kg, which has more contacts than there are colours. `pitch` spaces the columns, m. */
export function loadedPlank(pitch = 1): Scene {
  const [width, thickness] = [22, 0.5];
  const plank: Prop = {
    type: "dynamic",
    shapes: [box(width, thickness)],
    position: { x: 0, y: thickness / 2 },
    density: 10 / (width * thickness),
  };
  return {
    name: "plank",
    props: [ground(100), plank],
    crowd: crowdOf(
      box(1, 1),
      grid(20, 10, (column, row) => ({ x: pitch * (column - 9.5), y: thickness + row + 0.5 })),
    ),
    camera: { center: { x: 0, y: 5 }, height: 16 },
    measure: (crowd) => measureStack(crowd, 9.5 * pitch, thickness + 10),
  };
}

/** Pyramids that fall asleep, beside a few boxes that a drum keeps stirring. */
export function sleepingTown(count: number): Scene {
  const town = pyramidField(count);
  const stirred = drum(Math.ceil(count / 50));
  const lifted = bodiesOf(stirred).map((prop) => ({
    ...prop,
    position: { x: prop.position?.x ?? 0, y: 40 + (prop.position?.y ?? 0) },
  }));
  return { ...town, name: `town-${count}`, props: [...town.props, ...lifted], allowSleep: true };
}

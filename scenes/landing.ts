// Things that are dropped with no restitution, and should land dead.

import { box } from "scree2d";
import { grainColumn } from "./piles.ts";
import { crowdOf, grid, type Sample, type Scene } from "./scene.ts";
import { ground } from "./stacks.ts";

/** What moves slower than this is at rest, m/s. */
const REST_SPEED = 0.05;

export interface Drop extends Scene {
  /** The height that is watched, m. */
  heightOf(crowd: readonly Sample[]): number;
}

/** A column of grains, watched at its centre of mass. */
export function droppedColumn(depth: number, seed = 1): Drop {
  const scene = grainColumn(depth, seed);
  const masses = Array.from(scene.crowd.shapeIndices, (shape) => scene.crowd.shape[shape].area);
  const mass = masses.reduce((sum, each) => sum + each);
  return { ...scene, heightOf: (crowd) => crowd.reduce((sum, { y }, i) => sum + masses[i] * y, 0) / mass };
}

/** A stack of unit boxes that starts `height` above the ground, watched at its top. */
export function droppedStack(count: number, height: number): Drop {
  const heightOf = (crowd: readonly Sample[]): number => crowd[count - 1].y;
  return {
    name: `dropped-${count}`,
    props: [ground(4 * count)],
    crowd: crowdOf(
      box(1, 1),
      grid(1, count, (_, row) => ({ x: 0, y: height + row + 0.5 })),
    ),
    camera: { center: { x: 0, y: count / 2 }, height: 1.2 * count + 2 * height },
    measure: (crowd) => ({ sag: count - 0.5 - heightOf(crowd) }),
    heightOf,
  };
}

/** From heights that are `interval` seconds apart: the fastest rise, m/s, and the time from which all is at rest, s. */
export function landingOf(heights: readonly number[], interval: number): { rebound: number; restsAfter: number } {
  const speeds = heights.slice(1).map((height, i) => (height - heights[i]) / interval);
  const moving = speeds.findLastIndex((speed) => Math.abs(speed) >= REST_SPEED) + 1;
  return { rebound: Math.max(0, ...speeds), restsAfter: moving === speeds.length ? Infinity : moving * interval };
}

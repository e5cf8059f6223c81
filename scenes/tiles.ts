import { box } from "scree2d";
import { EMPTY, grid, type Scene } from "./scene.ts";

const DEPTH = 20;

/** A level of static tiles of 1 m, each a body of its own, 20 deep under a floor at y = 0. */
export function tileLevel(count: number): Scene {
  const columns = count / DEPTH;
  const shapes = [box(1, 1)];
  const places = grid(columns, DEPTH, (column, row) => ({ x: column - columns / 2, y: -0.5 - row }));
  return { ...EMPTY, name: `tiles-${count}`, props: places.map((position) => ({ type: "static", shapes, position })) };
}

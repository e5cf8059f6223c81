// Vector helpers for set-up code. They allocate, so the step does not use them.

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

export const add = (a: Vec2, b: Vec2): Vec2 => ({ x: a.x + b.x, y: a.y + b.y });
export const subtract = (a: Vec2, b: Vec2): Vec2 => ({ x: a.x - b.x, y: a.y - b.y });
export const scale = (v: Vec2, factor: number): Vec2 => ({ x: v.x * factor, y: v.y * factor });
export const dot = (a: Vec2, b: Vec2): number => a.x * b.x + a.y * b.y;
export const cross = (a: Vec2, b: Vec2): number => a.x * b.y - a.y * b.x;
export const length = (v: Vec2): number => Math.sqrt(dot(v, v));

/** Turns `v` by a rotation given as (cos, sin). */
export const rotate = (rotation: Vec2, v: Vec2): Vec2 => ({
  x: rotation.x * v.x - rotation.y * v.y,
  y: rotation.y * v.x + rotation.x * v.y,
});

export const unrotate = (rotation: Vec2, v: Vec2): Vec2 => rotate({ x: rotation.x, y: -rotation.y }, v);

/** The unit vector along `v`, or zero for zero. */
export function normalize(v: Vec2): Vec2 {
  const size = length(v) || 1;
  return { x: v.x / size, y: v.y / size };
}

/** The outward unit normal of each edge of an anticlockwise outline. A lone point gets (1, 0). */
export function edgeNormals(vertices: readonly Vec2[]): Vec2[] {
  if (vertices.length === 1) return [{ x: 1, y: 0 }];
  return vertices.map((vertex, i) => {
    const edge = subtract(vertices[(i + 1) % vertices.length], vertex);
    const edgeLength = length(edge);
    return { x: edge.y / edgeLength, y: -edge.x / edgeLength };
  });
}

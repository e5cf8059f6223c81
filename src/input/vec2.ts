/** Any `{ x, y }`. Vectors that the engine returns are frozen. */
export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

export function frozenVec2(x: number, y: number): Vec2 {
  return Object.freeze({ x, y });
}

export function frozen({ x, y }: Vec2): Vec2 {
  return frozenVec2(x, y);
}

export const ZERO = frozenVec2(0, 0);

// Frees a character from overlap.

import { rotationOf } from "../../model/math/trig.ts";
import { add, length, rotate, scale } from "../../model/math/vec2.ts";
import { clearanceOf } from "../geometry/clearance.ts";
import type { Vec2 } from "../input/vec2.ts";
import { isSolidTo, isWall, type Surroundings } from "./surroundings.ts";

const MAX_PUSHES = 12;
/** In a tight place it makes do with these shares of its skin. */
const SKIN_SHARES = [1, 1 / 4, 1 / 64];
/** A buried character looks for a way out in so many directions, up to so many times its size away. */
const DIRECTIONS = 16;
const MAX_SEARCH_SIZES = 32;

/** The obstacle that a point lacks the most clearance from, and the push that gives it. It lets a dynamic body lean on it. */
function worstAt(surroundings: Surroundings, point: Vec2, gap: number, heedsDynamic: boolean): Vec2 | undefined {
  let [most, push]: [number, Vec2 | undefined] = [gap / 1000, undefined];
  for (const obstacle of surroundings.solidAlong(point)) {
    const { distance, normal } = clearanceOf(obstacle.region, point);
    const lack = (obstacle.isDynamic ? 0 : gap) - distance;
    if (lack > most && isSolidTo(obstacle, normal) && (heedsDynamic || !obstacle.isDynamic))
      [most, push] = [lack, scale(normal, lack)];
  }
  return push;
}

/** Pushes a point out of the deepest obstacle, again and again. That order keeps the seams between tiles from counting. */
function pushOut(surroundings: Surroundings, start: Vec2, heedsDynamic: boolean): Vec2 | undefined {
  for (const share of SKIN_SHARES) {
    for (let i = 0, point = start; i < MAX_PUSHES; i++) {
      const push = worstAt(surroundings, point, share * surroundings.skin, heedsDynamic);
      if (!push) return point;
      point = add(point, push);
    }
  }
  return undefined;
}

/** How deep a point is in the obstacles that count. */
export function depthAt(surroundings: Surroundings, point: Vec2, counts = isWall): number {
  return surroundings
    .solidAlong(point)
    .reduce(
      (most, obstacle) => (counts(obstacle) ? Math.max(most, -clearanceOf(obstacle.region, point).distance) : most),
      0,
    );
}

/** The nearest free point in some directions, of which `first` wins a tie. No free point is nearer than the depth is. */
function searchOut(surroundings: Surroundings, start: Vec2, first: Vec2): Vec2 | undefined {
  const { size, skin } = surroundings;
  const distances = Array<number>(DIRECTIONS).fill(0);
  for (;;) {
    const distance = Math.min(...distances);
    const i = distances.indexOf(distance);
    if (distance > MAX_SEARCH_SIZES * size) return undefined;
    const point = add(start, scale(rotate(rotationOf((2 * Math.PI * i) / DIRECTIONS), first), distance));
    const depth = depthAt(surroundings, point);
    if (depth === 0) return point;
    distances[i] += Math.max(depth + skin, size / 32);
  }
}

/** The place near `start` at which a character overlaps nothing. Between a dynamic body and a wall, it keeps out of the wall. */
export function escape(surroundings: Surroundings, start: Vec2, up: Vec2): Vec2 {
  const pushed = pushOut(surroundings, start, true) ?? pushOut(surroundings, start, false);
  if (pushed) return pushed;
  const found = searchOut(surroundings, start, length(up) > 0 ? up : { x: 0, y: 1 }) ?? start;
  return pushOut(surroundings, found, false) ?? found;
}

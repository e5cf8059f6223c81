import { holdsStart, Ray } from "../../cpu-reference/queries/cast-ray.ts";
import { MAX_SLOTS } from "../../model/constants.ts";
import { add, length, scale, subtract } from "../../model/math/vec2.ts";
import { aabbOf, outlineOf, type Placed, placePieces } from "../geometry/placed.ts";
import { ScreeError } from "../input/error.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";

/** The most grid points that are tried for one shape. */
const MAX_TRIES = 4 * MAX_SLOTS;

/** A test of whether a point lies in a convex piece. */
export function holderOf(piece: Placed): (x: number, y: number) => boolean {
  const { min, max } = aabbOf([piece]);
  const outline = outlineOf(piece);
  const ray = new Ray();
  return (x, y) => {
    if (x < min.x || x > max.x || y < min.y || y > max.y) return false;
    ray.x = x;
    ray.y = y;
    return holdsStart(outline, ray);
  };
}

function assertFew(count: number, limit: number): void {
  if (count <= limit) return;
  throw new ScreeError(
    "limit-exceeded",
    `createGroup: options.shape spans ${Math.ceil(count)} particles, and the limit is ${limit}. Use a larger radius.`,
  );
}

/** Evenly along each of a line's pieces, with both ends. */
function stroke({ pieces }: ShapeValue, spacing: number): number[] {
  const spans = pieces.map(({ vertices: [from, to] }) => subtract(to, from));
  assertFew(spans.reduce((sum, span) => sum + length(span), 0) / spacing, MAX_SLOTS);
  const points: number[] = [];
  let next = 0;
  pieces.forEach(({ vertices: [from] }, i) => {
    const size = length(spans[i]);
    for (; next <= size; next += spacing) {
      const { x, y } = add(from, scale(spans[i], next / size));
      points.push(x, y);
    }
    next -= size;
  });
  return points;
}

/** The x, y pairs of a grid of particles in a shape, centred in its box. There is at least one. */
export function fill(shape: ShapeValue, spacing: number): number[] {
  if (shape.area === 0) return stroke(shape, spacing);
  const pieces = placePieces(shape, { position: ZERO, angle: 0 });
  const { min, max } = aabbOf(pieces);
  const [columns, rows] = [max.x - min.x, max.y - min.y].map((size) => Math.max(1, Math.round(size / spacing)));
  assertFew(shape.area / (spacing * spacing), MAX_SLOTS);
  assertFew(columns * rows, MAX_TRIES);
  const first: Vec2 = {
    x: (min.x + max.x - (columns - 1) * spacing) / 2,
    y: (min.y + max.y - (rows - 1) * spacing) / 2,
  };
  const isHeld = new Uint8Array(columns * rows);
  for (const piece of pieces) {
    const holds = holderOf(piece);
    const box = aabbOf([piece]);
    const [low, high] = [box.min, box.max].map((corner) => scale(subtract(corner, first), 1 / spacing));
    for (let row = Math.max(0, Math.floor(low.y)); row < Math.min(rows, high.y + 1); row++) {
      for (let column = Math.max(0, Math.floor(low.x)); column < Math.min(columns, high.x + 1); column++) {
        if (holds(first.x + column * spacing, first.y + row * spacing)) isHeld[row * columns + column] = 1;
      }
    }
  }
  const points: number[] = [];
  isHeld.forEach((held, i) => {
    if (held) points.push(first.x + (i % columns) * spacing, first.y + Math.floor(i / columns) * spacing);
  });
  return points.length > 0 ? points : [shape.centroid.x, shape.centroid.y];
}

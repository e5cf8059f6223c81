import { type Check, invalid, vector } from "../input/checks.ts";
import { options } from "../input/options.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import { shape as checkShape, type ShapeValue } from "../shapes/shape-value.ts";
import type { Aabb } from "./api.ts";
import { aabb as checkAabb, aabbOf, type Placed, placePieces, type Pose, transform } from "./placed.ts";

/** What an overlap query looks in: a point, a box, or a shape. */
export interface Region {
  /** The box, or the one around the point or the shape. */
  readonly aabb: Aabb;
  readonly pose: Pose;
  readonly isPoint?: true;
  readonly shape?: ShapeValue;
  /** The shape's pieces, at the pose. */
  readonly placed?: readonly Placed[];
}

const ORIGIN: Pose = { position: ZERO, angle: 0 };
const regionOptions = options({ point: vector, aabb: checkAabb, shape: checkShape, transform });

export const regionOfAabb = (aabb: Aabb): Region => ({ aabb, pose: ORIGIN });

export function regionOfPoint(position: Vec2): Region {
  return { aabb: { min: position, max: position }, pose: { position, angle: 0 }, isPoint: true };
}

export function regionOfShape(shape: ShapeValue, pose: Pose): Region {
  const placed = placePieces(shape, pose);
  return { aabb: aabbOf(placed), pose, shape, placed };
}

export const checkRegion: Check<Region> = (value, name) => {
  const { point, aabb, shape, transform: pose } = regionOptions(value, name);
  if ([point, aabb, shape].filter(Boolean).length !== 1 || (pose && !shape))
    throw invalid(name, value, "one of { point }, { aabb } and { shape, transform }");
  return point ? regionOfPoint(point) : aabb ? regionOfAabb(aabb) : regionOfShape(shape!, pose ?? ORIGIN);
};

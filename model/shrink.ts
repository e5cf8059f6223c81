// Tolerances shrink with a small body. Its `shrink` is how many times they are halved, and a pair takes the larger of its two.
// Halving is exact, so all engines get the same tolerances.

import { ColliderField } from "./collider-columns.ts";
import { FULL_SIZE_REACH, MAX_SHRINK, SLEEP_SPEED } from "./constants.ts";

/** For a body with this `BodyField.Reach`, which is 0 until its mass is first worked out. `unit` is the length of a metre. */
export function shrinkOf(reach: number, unit: number): number {
  let shrink = 0;
  for (let grown = reach; grown > 0 && grown < FULL_SIZE_REACH * unit && shrink < MAX_SHRINK; grown *= 2) shrink++;
  return shrink;
}

export const halved = (value: number, times: number): number => value / ((1 << times) >>> 0);

/** The default `sleepThreshold`. Under one gravity, speeds go with the square root of lengths: v² = 2 g h. */
export const sleepSpeedOf = (reach: number, unit: number): number =>
  SLEEP_SPEED * unit * Math.sqrt(halved(1, shrinkOf(reach, unit)));

/** The length that stands for a metre in the tolerances of the colliders in two slots. */
export const unitOfPair = (colliders: Float64Array, a: number, b: number): number =>
  Math.min(
    colliders[a * ColliderField.Stride + ColliderField.Unit],
    colliders[b * ColliderField.Stride + ColliderField.Unit],
  );

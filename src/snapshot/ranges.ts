import { MAX_COORDINATE } from "../../cpu-reference/constants.ts";
import { MAX_SLOTS } from "../world/option-checks.ts";
import type { Format, Range } from "./container.ts";

export const whole = (min: number, max: number): Range => ({ min, max, isWhole: true });
export const optional = (range: Range): Range => ({ ...range, isOptional: true });

export const ANY: Range = { min: -Infinity, max: Infinity };
export const FINITE: Range = { min: -Number.MAX_VALUE, max: Number.MAX_VALUE };
export const SIZE: Range = { min: 0, max: Number.MAX_VALUE };
/** Wide enough for a point at the end of the range, after a shift of the origin. */
export const COORDINATE: Range = { min: -2 * MAX_COORDINATE, max: 2 * MAX_COORDINATE };
export const UNIT: Range = { min: -1.001, max: 1.001 };
export const BIT = whole(0, 1);
export const WORD = whole(-(2 ** 31), 2 ** 32 - 1);
export const SLOT = whole(0, MAX_SLOTS);
export const ID = whole(0, 2 ** 52);

/** The fields from `first` up to `last`. */
export const run = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i);

export const listFormat = (range: Range): Format => ({ stride: 1, columns: [[range, 0]] });

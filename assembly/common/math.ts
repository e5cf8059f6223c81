// Vectors, with x and y as the two lanes. A rotation is (cos, sin).

import { BodyField } from "../../model/body-columns.ts";
import { MAX_COORDINATE } from "../../model/constants.ts";
import { QUARTER_TURN, QUARTER_TURN_HIGH, QUARTER_TURN_LOW } from "../../model/math/trig.ts";
import { add, both, first, firsts, lanes, mul, second, seconds, sub } from "./lanes.ts";
import { get2 } from "./memory.ts";

export function isInRange(speed: f64): bool {
  return abs(speed) <= MAX_COORDINATE;
}

export function dot(a: v128, b: v128): f64 {
  const product = mul(a, b);
  return first(product) + second(product);
}

function swapped(a: v128): v128 {
  return v128.shuffle<f64>(a, a, 1, 0);
}

export function cross(a: v128, b: v128): f64 {
  const product = mul(a, swapped(b));
  return first(product) - second(product);
}

export function length(a: v128): f64 {
  return sqrt(dot(a, a));
}

export function scaled(a: v128, scale: f64): v128 {
  return mul(a, both(scale));
}

/** (-y, x). */
export function perpendicular(a: v128): v128 {
  return v128.xor(swapped(a), f64x2(-0.0, 0));
}

export function rotate(rotation: v128, a: v128): v128 {
  return add(mul(firsts(rotation, rotation), a), mul(seconds(rotation, rotation), perpendicular(a)));
}

export function unrotate(rotation: v128, a: v128): v128 {
  return sub(mul(firsts(rotation, rotation), a), mul(seconds(rotation, rotation), perpendicular(a)));
}

/** The centre of mass of the body in a row. */
export function centerOf(body: i32): v128 {
  const rotation = get2(body, BodyField.Cos);
  const center = get2(body, BodyField.CenterX);
  const partly = add(get2(body, BodyField.X), mul(rotation, firsts(center, center)));
  return add(partly, mul(perpendicular(rotation), seconds(center, center)));
}

/** Two ones; then for n = 2, 4 and so on up to 16: 1 / (n (n - 1)), and 1 / ((n + 1) n). V8 would build a vector constant anew at each use. */
// prettier-ignore
const FACTORS = i32(memory.data<f64>([
  1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 12, 1.0 / 20, 1.0 / 30, 1.0 / 42, 1.0 / 56, 1.0 / 72,
  1.0 / 90, 1.0 / 110, 1.0 / 132, 1.0 / 156, 1.0 / 182, 1.0 / 210, 1.0 / 240, 1.0 / 272,
]));

function withTerm(series: v128, square: v128, n: i32): v128 {
  return sub(get2(FACTORS, 0), mul(mul(square, get2(FACTORS, n)), series));
}

/** Twin: model/math/trig.ts. One lane has the series of the cosine, and the other that of the sine. */
export function rotationOf(angle: f64): v128 {
  let quarters = 0.0;
  if (abs(angle) > 0.5) {
    quarters = ceil(angle / QUARTER_TURN);
    if (quarters - 0.5 > angle / QUARTER_TURN) quarters--;
  }
  const x = angle - quarters * QUARTER_TURN_HIGH - quarters * QUARTER_TURN_LOW;
  const square = both(x * x);
  let series = get2(FACTORS, 0);
  if (!(x * x < 1e-3)) for (let n = 16; n > 8; n -= 2) series = withTerm(series, square, n);
  series = withTerm(withTerm(withTerm(withTerm(series, square, 8), square, 6), square, 4), square, 2);
  let rotation = mul(series, lanes(1, x));
  if (quarters !== 0) {
    const quadrant = i32(i64(quarters));
    rotation = scaled(quadrant & 1 ? perpendicular(rotation) : rotation, quadrant & 2 ? -1 : 1);
  }
  return add(rotation, both(0));
}

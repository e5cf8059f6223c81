// Math.sin and Math.atan2 differ between JavaScript engines in their last bits. These use only
// + - * / and sqrt, which IEEE 754 fixes, and are good to a few units in the last place.

export const QUARTER_TURN = Math.PI / 2;
/** π/2 in two parts. The first is the nearest f32, so that its whole multiples are exact. */
export const QUARTER_TURN_HIGH = 1.5707963705062866;
export const QUARTER_TURN_LOW = QUARTER_TURN - QUARTER_TURN_HIGH + 6.123233995736766e-17;
/** 1 / (n (n - 1)). */
const TERM_RATIOS = Float64Array.from({ length: 18 }, (_, n) => 1 / (n * (n - 1)));

/** Writes the cosine and sine of `values[from]` to `out[to]` and `out[to + 1]`, allocating nothing. */
export function writeRotation(values: Float64Array, from: number, out: Float64Array, to: number): void {
  const angle = values[from];
  const quarters = Math.round(angle / QUARTER_TURN);
  const x = angle - quarters * QUARTER_TURN_HIGH - quarters * QUARTER_TURN_LOW;
  const square = x * x;
  // Taylor series in Horner form. The terms left out are below 1e-17, and most turns of a step are small.
  let cos = 1;
  let sinOverX = 1;
  for (let n = square < 1e-3 ? 8 : 16; n > 0; n -= 2) {
    cos = 1 - square * TERM_RATIOS[n] * cos;
    sinOverX = 1 - square * TERM_RATIOS[n + 1] * sinOverX;
  }
  const sin = x * sinOverX;
  const sign = quarters & 2 ? -1 : 1;
  // Adding 0 turns -0 into 0.
  out[to] = sign * (quarters & 1 ? -sin : cos) + 0;
  out[to + 1] = sign * (quarters & 1 ? cos : sin) + 0;
}

/** The rotation by `angle`, as (cos, sin). */
export function rotationOf(angle: number): { x: number; y: number } {
  const values = Float64Array.of(angle, 0);
  writeRotation(values, 0, values, 0);
  return { x: values[0], y: values[1] };
}

/** The arctangent of `slope`, for |slope| <= 1. */
function arctangent(slope: number): number {
  // Halving the angle twice brings the argument under 0.2, where the series is short.
  let t = slope / (1 + Math.sqrt(1 + slope * slope));
  t /= 1 + Math.sqrt(1 + t * t);
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n - t * t * sum;
  return 4 * t * sum;
}

/** The angle of the vector (x, y), in (-π, π]. */
export function angleOf(x: number, y: number): number {
  if (y === 0) return x < 0 ? Math.PI : 0;
  if (Math.abs(y) > Math.abs(x)) return (y > 0 ? QUARTER_TURN : -QUARTER_TURN) - arctangent(x / y);
  if (x > 0) return arctangent(y / x);
  const angle = arctangent(y / x) + (y > 0 ? Math.PI : -Math.PI);
  return angle > -Math.PI ? angle : Math.PI;
}

// Arithmetic on two f64 at once: the x and y of a vector, or one number of two contacts or joints.
// A comparison gives a mask, with all bits set in each lane where it holds.

export function both(value: f64): v128 {
  return f64x2.splat(value);
}

export function lanes(first: f64, second: f64): v128 {
  return f64x2.replace_lane(f64x2.splat(first), 1, second);
}

export function first(value: v128): f64 {
  return f64x2.extract_lane(value, 0);
}

export function second(value: v128): f64 {
  return f64x2.extract_lane(value, 1);
}

/** The first lanes of two. With `seconds`, it transposes them. */
export function firsts(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

export function seconds(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

export function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

export function div(a: v128, b: v128): v128 {
  return f64x2.div(a, b);
}

export function neg(a: v128): v128 {
  return f64x2.neg(a);
}

export function size(a: v128): v128 {
  return f64x2.abs(a);
}

export function lesser(a: v128, b: v128): v128 {
  return f64x2.pmin(a, b);
}

export function greater(a: v128, b: v128): v128 {
  return f64x2.pmax(a, b);
}

/** a b + c d. */
export function sumOfProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return add(mul(a, b), mul(c, d));
}

export function isBelow(a: v128, b: v128): v128 {
  return f64x2.lt(a, b);
}

export function isAtMost(a: v128, b: v128): v128 {
  return f64x2.le(a, b);
}

export function isPositive(a: v128): v128 {
  return f64x2.gt(a, both(0));
}

/** `value` where the mask holds, and else zero. */
export function only(mask: v128, value: v128): v128 {
  return v128.and(mask, value);
}

export function unless(mask: v128, value: v128): v128 {
  return v128.andnot(value, mask);
}

export function choose(mask: v128, then: v128, otherwise: v128): v128 {
  return v128.bitselect(then, otherwise, mask);
}

export function maskOf(inFirst: bool, inSecond: bool): v128 {
  return i64x2.replace_lane(i64x2.splat(-i64(inFirst)), 1, -i64(inSecond));
}

/** Bit 0 for the first lane, and bit 1 for the second. */
export function bitsOf(mask: v128): i32 {
  return i64x2.bitmask(mask);
}

/** These have no branch, and unlike WebAssembly's own take no care over NaN or the sign of zero. */
export function least(a: f64, b: f64): f64 {
  return first(lesser(both(a), both(b)));
}

export function most(a: f64, b: f64): f64 {
  return first(greater(both(a), both(b)));
}

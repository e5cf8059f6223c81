// Numbers with 32 whole and 32 fractional bits, as (low word, high word) in two's complement.
// Their sums are exact, so the order in which threads add to one does not matter.

const FIXED_ONE = 4294967296.0;

fn negateFixed(value: vec2u) -> vec2u {
  return vec2u(~value.x + 1, ~value.y + u32(value.x == 0));
}

fn toFixed(value: f32) -> vec2u {
  let size = vec2u(u32(fract(abs(value)) * FIXED_ONE), u32(abs(value)));
  return select(size, negateFixed(size), value < 0.0);
}

fn fromFixed(value: vec2u) -> f32 {
  let isNegative = value.y >= 0x80000000;
  let size = vec2f(select(value, negateFixed(value), isNegative));
  return select(1.0, -1.0, isNegative) * (size.y + size.x / FIXED_ONE);
}

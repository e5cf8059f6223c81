// Arithmetic on a position and its residual (Dekker, "A Floating-Point Technique for Extending the Available Precision", 1971).

#import "./fields.wgsl"

// A residual is a multiple of one over this, so that the host's f64 holds the whole position.
const RESIDUAL_STEPS = 1073741824.0;

// The same value, which a compiler cannot see through to reorder the sums around it.
fn sealed(value: vec2f) -> vec2f {
  return max(value, vec2f(-3e38));
}

// The position and the residual after a small move, end to end.
fn movedBy(position: vec2f, residual: vec2f, shift: vec2f) -> vec4f {
  let small = sealed(residual + shift);
  let sum = sealed(position + small);
  // What the sum lost is exact only if the larger term is taken away first, and beside an axis that is the move. Otherwise the
  // position would not be the nearest f32, which is how a snapshot brings it back.
  let isNearAxis = abs(small) > abs(position);
  let lost = select(small, position, isNearAxis) - sealed(sum - select(position, small, isNearAxis));
  return vec4f(sum, trunc(lost * RESIDUAL_STEPS) / RESIDUAL_STEPS);
}

fn offsetFrom(position: vec2f, residual: vec2f, slot: u32) -> vec2f {
  return sealed(particles[slot].position - position) + sealed(particles[slot].residual - residual);
}

// From one particle to another.
fn between(start: u32, end: u32) -> vec2f {
  return offsetFrom(particles[start].position, particles[start].residual, end);
}

// More than the residuals of two particles near a position, m.
fn roundingAt(position: vec2f) -> f32 {
  return 2.4e-7 * (abs(position.x) + abs(position.y));
}

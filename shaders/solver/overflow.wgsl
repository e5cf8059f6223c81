// For each body: how many overflow constraints share its mass, and what they did to its velocity in this iteration.
// All the counts come first, so that a pass over bodies that have none reads little.

#import "./fixed-point.wgsl"

var<storage, read_write> overflow: array<atomic<u32>>;

fn overflowCountOf(body: u32) -> u32 {
  return atomicLoad(&overflow[body]);
}

// Where the low word of a sum lies. The high word follows it.
fn sumIndex(body: u32, component: u32) -> u32 {
  return arrayLength(&overflow) / OVERFLOW_WORDS + 6 * body + 2 * component;
}

fn addToSum(body: u32, component: u32, value: f32) {
  let words = toFixed(value);
  let at = sumIndex(body, component);
  let before = atomicAdd(&overflow[at], words.x);
  let high = words.y + u32(before + words.x < before);
  if high != 0 { atomicAdd(&overflow[at + 1], high); }
}

fn takeSum(body: u32, component: u32) -> f32 {
  let at = sumIndex(body, component);
  return fromFixed(vec2u(atomicExchange(&overflow[at], 0u), atomicExchange(&overflow[at + 1], 0u)));
}

// Finishes the Jacobi pass that ends each iteration: returns a body's sums, and clears them.
fn takeOverflowSum(body: u32) -> vec3f {
  if overflowCountOf(body) == 0 { return vec3f(); }
  return vec3f(takeSum(body, 0), takeSum(body, 1), takeSum(body, 2));
}

// For each body: how many overflow constraints share its mass, and what they did to its velocity and its delta
// position in this iteration. All the counts come first, so that a pass over bodies that have none reads little.

#import "./body-flags.wgsl"
#import "./fixed-point.wgsl"

var<storage, read_write> overflow: array<atomic<u32>>;

fn overflowCountOf(body: u32) -> u32 {
  return atomicLoad(&overflow[body]) % IN_FIRST_COLOR;
}

// The last two words count the constraints of the last colour: those that share a body with an overflow constraint, which lie first, and the rest.
fn tailCountIndex(isLinked: bool) -> u32 {
  return arrayLength(&overflow) - 1 - u32(isLinked);
}

// The first components of the two sums.
const VELOCITY_SUM = 0u;
const POSITION_SUM = 3u;

// Where the low word of a sum lies. The high word follows it.
fn sumIndex(body: u32, component: u32) -> u32 {
  return arrayLength(&overflow) / OVERFLOW_WORDS + (OVERFLOW_WORDS - 1) * body + 2 * component;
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

fn addOverflowSum(body: u32, sum: u32, share: vec3f) {
  for (var i = 0u; i < 3; i++) { addToSum(body, sum + i, share[i]); }
}

// Finishes the Jacobi pass that ends each iteration: returns one of a body's sums, and clears it.
fn takeOverflowSum(body: u32, sum: u32) -> vec3f {
  return vec3f(takeSum(body, sum), takeSum(body, sum + 1), takeSum(body, sum + 2));
}

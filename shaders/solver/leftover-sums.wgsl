// For kernels with one thread per body, which finish the Jacobi pass that ends each sweep.

#import "./fixed-point.wgsl"

var<storage, read> leftoverCounts: array<u32>;
var<storage, read_write> leftoverSums: array<array<vec2u, 3>>;

// Returns what the leftovers did to a body's velocity in the last sweep, and clears it.
fn takeLeftoverSum(body: u32) -> vec3f {
  if leftoverCounts[body] == 0 { return vec3f(); }
  let sums = leftoverSums[body];
  leftoverSums[body] = array<vec2u, 3>();
  return vec3f(fromFixed(sums[0]), fromFixed(sums[1]), fromFixed(sums[2]));
}

// One thread per body: takes in the leftovers' sum, then travels for `argument` substeps (1 or 0).
// Writes only its own entries.

#import "../../common/each.wgsl"
#import "../leftover-sums.wgsl"
#import "../state.wgsl"

var<storage, read_write> motions: array<Motion>;

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  let sum = takeLeftoverSum(body);
  let velocity = motions[body].velocity + sum;
  if any(sum != vec3f()) { motions[body].velocity = velocity; }
  if any(velocity != vec3f()) { motions[body].travel += f32(argument) * plan.substep * velocity; }
}

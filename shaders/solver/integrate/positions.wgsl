// One thread per body: takes in the leftovers' sum, then travels for `argument` substeps (1 or 0).
// Writes only its own entries.

#import "../../common/each.wgsl"
#import "../leftover-sums.wgsl"
#import "../motions.wgsl"
#import "./limits.wgsl"

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  let sum = takeLeftoverSum(body);
  let motion = motionOf(body);
  let velocity = motion.velocity + sum;
  if any(sum != vec3f()) { setVelocity(body, velocity, motion.inverseMass); }
  let travel = motion.travel + f32(argument) * plan.substep * limited(velocity, motion.inverseMass);
  if any(velocity != vec3f()) { setTravel(body, travel, motion.inverseInertia); }
}

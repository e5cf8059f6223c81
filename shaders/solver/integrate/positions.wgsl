// One thread per body: takes in the overflow constraints' sum, then moves for `argument` substeps (1 or 0).
// Writes only its own entries.

#import "../../common/each-body.wgsl"
#import "../overflow.wgsl"
#import "../motions.wgsl"
#import "./limits.wgsl"

fn run(body: u32) {
  let sum = takeOverflowSum(body);
  let motion = motionOf(body);
  let velocity = motion.velocity + sum;
  if any(sum != vec3f()) { setVelocity(body, velocity, motion.inverseMass); }
  let deltaPosition = motion.deltaPosition + f32(argument) * plan.substep * limited(velocity, motion.inverseMass);
  if any(velocity != vec3f()) { setDeltaPosition(body, deltaPosition, motion.inverseInertia); }
}

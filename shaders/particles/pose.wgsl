#import "../model/fields.wgsl"
#import "./fluid.wgsl"

// A particle's place, as a body's is kept.
fn poseOf(slot: u32) -> Pose {
  let position = particles[slot].position;
  return Pose(vec2i(round(position)), sealed(position - round(position)) + particles[slot].residual, vec2f(), vec2f());
}

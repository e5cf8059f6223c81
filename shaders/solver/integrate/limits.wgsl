#import "../../common/step.wgsl"

// A velocity, held to the limits on speed and spin. Only a dynamic body has them.
fn limited(velocity: vec3f, inverseMass: f32) -> vec3f {
  if inverseMass == 0.0 { return velocity; }
  var linear = velocity.xy;
  let speed = length(linear);
  if speed > plan.maxSpeed { linear *= plan.maxSpeed / speed; }
  return vec3f(linear, clamp(velocity.z, -plan.maxSpin, plan.maxSpin));
}

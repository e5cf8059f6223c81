// Twin: sleep/settle.ts

#import "../model/fields.wgsl"

// The most that any point of a body is moved by an (x, y, turn).
fn extent(motion: vec3f, reach: f32) -> f32 {
  return length(motion.xy) + abs(motion.z) * reach;
}

// A body is still up to this speed, m/s.
fn speedLimitOf(own: BodyProperties) -> f32 {
  return select(own.sleepThreshold, 0.0, own.bodyType == KINEMATIC);
}

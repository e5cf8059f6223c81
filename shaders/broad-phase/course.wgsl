// Where a collider's velocity would take it in this step; see `Courses` in the CPU engine.

#import "../common/shrink.wgsl"
#import "../common/step.wgsl"
#import "../model/fields.wgsl"

struct Course {
  // Of its body's centre of mass, and about that.
  deltaPosition: vec3f,
  swing: f32,
  // The share of the step that is beyond its box.
  unseen: f32,
}

// A slow collider's course is all zeros.
fn courseOf(collider: Collider, pose: Pose, deltaPosition: vec3f) -> Course {
  let swing = abs(deltaPosition.z) * (distance(collider.centroid, pose.center) + collider.outerRadius);
  let extent = length(deltaPosition.xy) + swing;
  if extent <= FAST_DISTANCE * unitOf(collider.flags) { return Course(); }
  return Course(deltaPosition, swing, 1.0 - min(1.0, LOOK_AHEAD_RADII * (collider.outerRadius + collider.radius) / extent));
}

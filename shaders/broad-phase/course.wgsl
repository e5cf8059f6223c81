// Where a collider's velocity would take it in this step; see `Courses` in the CPU engine. The kernel declares `colliders`.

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

// `center` is its body's centre of mass. A slow collider's course is all zeros.
fn courseOf(slot: u32, center: vec2f, deltaPosition: vec3f) -> Course {
  let outerRadius = colliders[slot].outerRadius;
  let swing = abs(deltaPosition.z) * (distance(colliders[slot].centroid, center) + outerRadius);
  let extent = length(deltaPosition.xy) + swing;
  var course: Course;
  if extent > FAST_DISTANCE * unitOf(colliders[slot].flags) {
    course = Course(deltaPosition, swing, 1.0 - min(1.0, LOOK_AHEAD_RADII * (outerRadius + colliders[slot].radius) / extent));
  }
  return course;
}

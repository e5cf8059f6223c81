// The box that a collider needs; see `Bounds` in the CPU engine.

#import "../common/shrink.wgsl"
#import "../math/vec2.wgsl"
#import "./box.wgsl"
#import "./course.wgsl"

var<storage, read> vertices: array<Vertex>;

fn isAbsent(slot: u32, island: u32) -> bool {
  return colliders[slot].vertexCount == 0 || (colliders[slot].flags & DISABLED) != 0 || island == GONE;
}

// Around a collider and the part of its course that it looks ahead over, with no margin.
fn enclose(slot: u32, pose: Pose, course: Course) -> vec4f {
  let transform = transformOf(pose);
  var low = EMPTY_BOX.xy;
  var high = EMPTY_BOX.zw;
  let end = colliders[slot].firstVertex + colliders[slot].vertexCount;
  for (var i = colliders[slot].firstVertex; i < end; i++) {
    let point = rotate(transform.zw, vertices[i].point);
    low = min(low, point);
    high = max(high, point);
  }
  low += (1.0 - course.unseen) * (min(course.deltaPosition.xy, vec2f()) - course.swing);
  high += (1.0 - course.unseen) * (max(course.deltaPosition.xy, vec2f()) + course.swing);
  let rounding = ROUNDING * (abs(transform.xy) + max(abs(low), abs(high)));
  let reach = colliders[slot].radius + SPECULATIVE_DISTANCE / 2.0 * unitOf(colliders[slot].flags) + rounding;
  return vec4f(low + (transform.xy - reach), high + (transform.xy + reach));
}

fn boxHolds(outer: vec4f, inner: vec4f) -> bool {
  return all(vec4f(outer.xy, inner.zw) <= vec4f(inner.xy, outer.zw));
}

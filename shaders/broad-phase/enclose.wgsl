// The box that a collider needs; see `Bounds` in the CPU engine.

#import "../common/shrink.wgsl"
#import "../math/vec2.wgsl"
#import "./box.wgsl"
#import "./course.wgsl"

var<storage, read> vertices: array<Vertex>;

fn isAbsent(collider: Collider, island: u32) -> bool {
  return collider.vertexCount == 0 || (collider.flags & DISABLED) != 0 || island == GONE;
}

// Around a collider and the part of its course that it looks ahead over, with no margin.
fn enclose(collider: Collider, pose: Pose, course: Course) -> vec4f {
  let transform = transformOf(pose);
  var low = EMPTY_BOX.xy;
  var high = EMPTY_BOX.zw;
  for (var i = 0u; i < collider.vertexCount; i++) {
    let point = rotate(transform.zw, vertices[collider.firstVertex + i].point);
    low = min(low, point);
    high = max(high, point);
  }
  low += (1.0 - course.unseen) * (min(course.deltaPosition.xy, vec2f()) - course.swing);
  high += (1.0 - course.unseen) * (max(course.deltaPosition.xy, vec2f()) + course.swing);
  let rounding = ROUNDING * (abs(transform.xy) + max(abs(low), abs(high)));
  let reach = collider.radius + SPECULATIVE_DISTANCE / 2.0 * unitOf(collider.flags) + rounding;
  return vec4f(low + (transform.xy - reach), high + (transform.xy + reach));
}

fn boxHolds(outer: vec4f, inner: vec4f) -> bool {
  return all(vec4f(outer.xy, inner.zw) <= vec4f(inner.xy, outer.zw));
}

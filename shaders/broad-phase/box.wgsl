// A box is (minX, minY, maxX, maxY).

// Meets nothing, and adds nothing to a union.
const EMPTY_BOX = vec4f(3e38, 3e38, -3e38, -3e38);

// A collider's fat AABB, and the tick at which it last moved.
struct Bounds {
  box: vec4f,
  // The shift and turn of its course in this step; see course.wgsl.
  course: vec3f,
  movedAt: u32,
}

fn boxesOverlap(a: vec4f, b: vec4f) -> bool {
  return all(vec4f(a.xy, b.xy) <= vec4f(b.zw, a.zw));
}

// A box is (minX, minY, maxX, maxY).

// Meets nothing, and adds nothing to a union.
const EMPTY_BOX = vec4f(3e38, 3e38, -3e38, -3e38);

// A collider's fat AABB, the tick at which it last moved, and what else only the device knows of the collider.
struct Bounds {
  box: vec4f,
  movedAt: u32,
  // Counted in leaves.
  leaf: u32,
  // These two are links, a slot plus one or 0: to the first of the pairs that it owns, and to its body's next collider.
  firstPair: u32,
  nextCollider: u32,
}

fn isEmpty(box: vec4f) -> bool {
  return box.x > box.z;
}

fn grown(box: vec4f, by: f32) -> vec4f {
  return vec4f(box.xy - by, box.zw + by);
}

fn boxesOverlap(a: vec4f, b: vec4f) -> bool {
  return all(vec4f(a.xy, b.xy) <= vec4f(b.zw, a.zw));
}
